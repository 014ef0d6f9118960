package facade

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/render/ui"
)

// Layout arranges the widgets beneath its object's Widget, and says how that stretches in its parent.
// Where the widget's size is 0 it fills its cell, or outside a row, column or grid fits its contents.
type Layout struct {
	proxy
	held ui.Layout
	face *ui.Widget // It is given to an object that has no Widget.
}

func init() { registerBuiltin((*Layout).heldValue) }

func (l *Layout) heldValue() *ui.Layout { return &l.held }

// NewLayout returns a layout that leaves children to their anchors, for its padding, growth or clipping.
func NewLayout() *Layout { return &Layout{} }

// NewRow returns a layout from left to right. Like a column and a grid, it gives an object that has no Widget an invisible one.
func NewRow(gap float32) *Layout { return newLayout("NewRow", ui.Layout{Flow: ui.Row, Gap: gap}) }

// NewColumn returns a layout from top to bottom.
func NewColumn(gap float32) *Layout {
	return newLayout("NewColumn", ui.Layout{Flow: ui.Column, Gap: gap})
}

// NewGrid returns a layout that fills rows of a number of cells.
func NewGrid(columns int, gap float32) *Layout {
	return newLayout("NewGrid", ui.Layout{Flow: ui.Grid, Columns: columns, Gap: gap})
}

func newLayout(call string, layout ui.Layout) *Layout {
	face := ui.NewWidget(ui.Panel)
	face.Color = mgl32.Vec4{}
	face.IgnoresPointer = true
	l := &Layout{face: &face}
	change(l, call, func(row *ui.Layout) { *row = layout })
	return l
}

// GetLayout returns the object's Layout, or nil.
func (o *GameObject) GetLayout() *Layout { return getBuiltin[*Layout](o, TypeLayout) }

// GetType returns TypeLayout.
func (*Layout) GetType() ComponentType { return TypeLayout }

func (l *Layout) attach(o *GameObject) { attachWithFace(l, o, l.face) }

// GetFlow returns how children are arranged, and a grid's number of columns.
func (l *Layout) GetFlow() (flow ui.Flow, columns int) {
	row := read(l, "Layout.GetFlow")
	return row.Flow, row.Columns
}

// SetFlow sets how children are arranged. Only ui.Grid uses the number of columns.
func (l *Layout) SetFlow(flow ui.Flow, columns int) {
	change(l, "Layout.SetFlow", func(row *ui.Layout) {
		row.Flow = flow
		row.Columns = columns
	})
}

// GetPadding returns the room inside the edges.
func (l *Layout) GetPadding() ui.Insets { return read(l, "Layout.GetPadding").Padding }

// SetPadding sets the room between the widget's edges and its children or its text.
func (l *Layout) SetPadding(padding ui.Insets) {
	change(l, "Layout.SetPadding", func(row *ui.Layout) { row.Padding = padding })
}

// GetGap returns the room between cells.
func (l *Layout) GetGap() float32 { return read(l, "Layout.GetGap").Gap }

// SetGap sets the room between cells.
func (l *Layout) SetGap(gap float32) {
	change(l, "Layout.SetGap", func(row *ui.Layout) { row.Gap = gap })
}

// GetGrow returns the widget's share of its parent's spare room.
func (l *Layout) GetGrow() float32 { return read(l, "Layout.GetGrow").Grow }

// SetGrow sets the widget's share of the room that its siblings leave in a row, a column or the columns of a grid.
// Its size is then its least. With any other parent, it fills that where its size is 0.
func (l *Layout) SetGrow(grow float32) {
	change(l, "Layout.SetGrow", func(row *ui.Layout) { row.Grow = grow })
}

// GetClip reports whether descendants are clipped.
func (l *Layout) GetClip() bool { return read(l, "Layout.GetClip").Clip }

// SetClip hides what descendants have outside the widget, from the pointer too.
func (l *Layout) SetClip(clip bool) { write(l, "Layout.SetClip").Clip = clip }
