package ui

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/transform"
)

// Screen lays out a world's widgets whenever it is asked to. It holds nothing of the game's state.
type Screen struct {
	world  *ecs.World
	tree   *transform.Tree
	active *ecs.Query
	fonts  fontStack
	height float32 // in points, or zero for ScreenHeight

	widgets     ecs.Column[Widget]
	alphas      ecs.Column[render.Alpha]
	inactive    ecs.Column[ecs.Inactive]
	textStyles  ecs.Column[TextStyle]
	layouts     ecs.Column[Layout]
	skins       ecs.Column[Skin]
	themes      ecs.Column[Theme]
	buttons     ecs.Column[Button]
	toggles     ecs.Column[Toggle]
	sliders     ecs.Column[Slider]
	dropdowns   ecs.Column[Dropdown]
	textFields  ecs.Column[TextField]
	scrollViews ecs.Column[ScrollView]
	tooltips    ecs.Column[Tooltip]
	dragDrops   ecs.Column[DragDrop]

	// These are kept from one layout to the next, and mended by what has changed.
	nodes        map[ecs.Entity]*node
	roots        []root
	isListedRoot map[ecs.Entity]bool
	changed      *ecs.Query
	moved        []ecs.Entity // have got another parent
	unwatched    []ecs.Entity // are inactive, but have nodes
	stale        bool         // nothing that is kept can be trusted
	work         int          // counts the widgets that have been looked at, for tests of what a frame costs

	// These belong to the layout that is being made.
	mainCamera     mainCamera
	pixels         mgl32.Vec2
	path, children []ecs.Entity
	candidates     []candidate
	selection      []xRange
}

// ScreenOf returns the world's screen, making it on first use.
func ScreenOf(w *ecs.World) *Screen {
	if s := ecs.Resource[Screen](w); s != nil {
		return s
	}
	s := ecs.SetResource(w, Screen{
		world:        w,
		tree:         transform.TreeOf(w),
		widgets:      ecs.Read[Widget](w),
		buttons:      ecs.Read[Button](w),
		alphas:       ecs.Read[render.Alpha](w),
		inactive:     ecs.Read[ecs.Inactive](w),
		textStyles:   ecs.Read[TextStyle](w),
		layouts:      ecs.Read[Layout](w),
		skins:        ecs.Read[Skin](w),
		themes:       ecs.Read[Theme](w),
		toggles:      ecs.Read[Toggle](w),
		sliders:      ecs.Read[Slider](w),
		dropdowns:    ecs.Read[Dropdown](w),
		textFields:   ecs.Read[TextField](w),
		scrollViews:  ecs.Read[ScrollView](w),
		tooltips:     ecs.Read[Tooltip](w),
		dragDrops:    ecs.Read[DragDrop](w),
		nodes:        map[ecs.Entity]*node{},
		isListedRoot: map[ecs.Entity]bool{},
	})
	s.active = w.Query(s.widgets)
	s.mainCamera.query = w.Query(ecs.Read[render.Camera](w))
	s.watch()
	return s
}

// OutsideSnapshots keeps drawing from changing the world's hash.
func (*Screen) OutsideSnapshots() {}

// Height returns how many points high the screen is.
func (s *Screen) Height() float32 { return cmp.Or(s.height, ScreenHeight) }

// SetHeight sets how many points high the screen is: more make every widget smaller.
// A tool can so give a larger window more room. Like the fonts, it is no part of snapshots, and a replay needs the same.
func (s *Screen) SetHeight(points float32) {
	if !within(1, maxPoints, points) {
		panic(fmt.Sprintf("ui: SetHeight: %v is out of range; give points from 1 to a million", points))
	}
	s.height = points
}

// AddFont adds a font for the characters that the built-in one, and those added before, lack.
func (s *Screen) AddFont(font *asset.Font) {
	if font == nil {
		panic("ui: AddFont: the font is nil; load one with asset.LoadFont, and check its error")
	}
	if !slices.Contains(s.Fonts(), font) {
		s.fonts.setFallbacks(append(s.Fonts(), font))
		s.forgetAll()
	}
}

// Fonts returns the fonts that were added, for reading only.
func (s *Screen) Fonts() []*asset.Font { return slices.Clip(s.fonts.fallbacks) }

// Rect returns the corners of an entity's widget on a screen of a size, all in pixels, even while it is inactive or clipped.
// It returns false if there is no widget, or if it follows something that is not shown.
func (s *Screen) Rect(e ecs.Entity, pixels mgl32.Vec2) (least, most mgl32.Vec2, ok bool) {
	s.begin(pixels)
	p, ok := s.locate(e)
	if !ok {
		return least, most, false
	}
	least, most = s.cornersOf(p.rect)
	return least, most, true
}

// cornersOf converts a rectangle to pixels.
func (s *Screen) cornersOf(r rect) (least, most mgl32.Vec2) {
	scale := s.pixels[1] / s.Height()
	return r.corner.Mul(scale), r.end().Mul(scale)
}
