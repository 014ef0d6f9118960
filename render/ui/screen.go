package ui

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/transform"
)

// Screen lays out a world's widgets whenever it is asked to. It holds nothing of the game's state.
type Screen struct {
	world    *ecs.World
	tree     *transform.Tree
	widgets  ecs.Column[Widget]
	buttons  ecs.Column[Button]
	alphas   ecs.Column[render.Alpha]
	inactive ecs.Column[ecs.Inactive]
	active   *ecs.Query

	fonts      fontStack
	textStyles ecs.Column[TextStyle]

	// These belong to the layout that is being made.
	mainCamera mainCamera
	pixels     mgl32.Vec2
	roots      []root
	stack      []placement // of the entity that is being placed, and its ancestors
}

// ScreenOf returns the world's screen, making it on first use.
func ScreenOf(w *ecs.World) *Screen {
	if s := ecs.Resource[Screen](w); s != nil {
		return s
	}
	s := ecs.SetResource(w, Screen{
		world:    w,
		tree:     transform.TreeOf(w),
		widgets:  ecs.Read[Widget](w),
		buttons:  ecs.Read[Button](w),
		alphas:   ecs.Read[render.Alpha](w),
		inactive: ecs.Read[ecs.Inactive](w),
	})
	s.textStyles = ecs.Read[TextStyle](w)
	s.active = w.Query(s.widgets)
	s.mainCamera.query = w.Query(ecs.Read[render.Camera](w))
	return s
}

// OutsideSnapshots keeps drawing from changing the world's hash.
func (*Screen) OutsideSnapshots() {}

// AddFont adds a font for the characters that the built-in one, and those added before, lack.
func (s *Screen) AddFont(font *asset.Font) {
	if font == nil {
		panic("ui: AddFont: the font is nil; load one with asset.LoadFont, and check its error")
	}
	if !slices.Contains(s.Fonts(), font) {
		s.fonts.setFallbacks(append(s.Fonts(), font))
	}
}

// Fonts returns the fonts that were added, for reading only.
func (s *Screen) Fonts() []*asset.Font { return slices.Clip(s.fonts.fallbacks) }

// Rect returns the corners of an entity's widget on a screen of a size, all in pixels, even while it is inactive.
// It returns false if there is no widget, or if it follows something that is not shown.
func (s *Screen) Rect(e ecs.Entity, pixels mgl32.Vec2) (least, most mgl32.Vec2, ok bool) {
	p := s.beginLayout(pixels)
	for member := e; member != 0; member = s.tree.Parent(member) {
		s.stack = append(s.stack, placement{entity: member})
	}

	// Only the entity and its ancestors are placed, from the top of the hierarchy down.
	for _, member := range slices.Backward(s.stack) {
		p.entity = member.entity
		p.widget = s.widgets.Of(member.entity)
		if p.widget != nil && !s.place(&p) {
			return least, most, false
		}
	}
	if p.widget == nil {
		return least, most, false
	}
	scale := pixels[1] / ScreenHeight
	return p.corner.Mul(scale), p.corner.Add(p.size).Mul(scale), true
}

// hitTest returns the top widget that blocks the pointer at a point, in pixels, and the button that it belongs to.
func (s *Screen) hitTest(point, pixels mgl32.Vec2) (widget, button ecs.Entity) {
	point = point.Mul(ScreenHeight / pixels[1])
	s.layOut(pixels, true, func(p *placement) {
		x := point[0] - p.corner[0]
		y := point[1] - p.corner[1]
		inside := x >= 0 && y >= 0 && x < p.size[0] && y < p.size[1]
		if inside && p.blocksPointer() {
			widget = p.entity
			button = p.button
		}
	})
	return widget, button
}
