package facade

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/render/ui"
)

// ScrollView clips and scrolls the widgets beneath its object's Widget. They are a column, unless a Layout makes them a row or a grid.
type ScrollView struct {
	proxy
	held ui.ScrollView
	face *ui.Widget // It is given to an object that has no Widget.
}

func init() { registerBuiltin((*ScrollView).heldValue) }

func (s *ScrollView) heldValue() *ui.ScrollView { return &s.held }

// NewScrollView returns a scroll view, which gives an object that has no Widget an invisible one of that size.
func NewScrollView(width, height float32) *ScrollView {
	face := newWidget("NewScrollView", ui.Panel, func(w *ui.Widget) {
		w.Size = mgl32.Vec2{width, height}
		w.Color = mgl32.Vec4{}
	})
	return &ScrollView{face: &face.held}
}

// GetScrollView returns the object's ScrollView, or nil.
func (o *GameObject) GetScrollView() *ScrollView { return getBuiltin[*ScrollView](o, TypeScrollView) }

// GetType returns TypeScrollView.
func (*ScrollView) GetType() ComponentType { return TypeScrollView }

func (s *ScrollView) attach(o *GameObject) { attachWithFace(s, o, s.face) }

// GetOffset returns how far the contents have been moved left and up, in points.
func (s *ScrollView) GetOffset() mgl32.Vec2 { return read(s, "ScrollView.GetOffset").Offset }

// SetOffset scrolls. An offset past the end of the contents shows their end.
func (s *ScrollView) SetOffset(offset mgl32.Vec2) {
	change(s, "ScrollView.SetOffset", func(row *ui.ScrollView) { row.Offset = offset })
}
