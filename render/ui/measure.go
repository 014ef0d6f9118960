package ui

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
)

// node keeps the sizes of a widget that is a container, lies in one, or fits its contents.
// It holds only what can be worked out again, so it is no part of snapshots.
type node struct {
	entity ecs.Entity
	// container has the node as its cell at index. It is nil for a widget that is placed freely.
	container *node
	index     int

	request    request
	hasRequest bool
	inherited  lettering // that of the theme above it when the request was made

	width, height       float32 // its natural size, where the height is that at heightWidth
	heightWidth         float32
	narrowest           float32 // the width that it can make do with by wrapping text, which is measured with the natural one
	hasWidth, hasHeight bool

	cells     []*node
	floating  []ecs.Entity // children that follow an object or fill the screen, and so take no cell
	listed    bool
	tracks    [2]tracks
	rowsWidth float32 // the inner width that the rows were measured for
}

// request is all that a widget's size and its cells depend on, but for its children.
// A write that leaves it the same, such as of a colour, costs no layout.
type request struct {
	layout          Layout
	size            mgl32.Vec2
	floats, scrolls bool
	themed          lettering // that of the theme that applies to it

	// These are zero if the size is given.
	text  string
	face  lettering
	wraps bool
	inset Insets     // around the text, within the padding
	least mgl32.Vec2 // what a control needs, within the padding
}

// requestOf reads a widget's components, given the lettering of the theme above it.
func (s *Screen) requestOf(e ecs.Entity, themed lettering) request {
	if theme := s.themes.Of(e); theme != nil {
		themed = theme.lettering()
	}
	w := s.widgets.Of(e)
	r := request{size: w.Size, floats: w.floats(), scrolls: s.scrollViews.Of(e) != nil, themed: themed}
	if layout := s.layouts.Of(e); layout != nil {
		r.layout = *layout
	}
	if r.scrolls && r.layout.Flow == Free {
		r.layout.Flow = Column
	}
	if w.Size[0] > 0 && w.Size[1] > 0 {
		return r
	}

	kind, _ := s.controlOf(e)
	role := s.roleOf(e, kind)
	r.text = w.Text
	r.face = s.letteringOf(e, role, themed)
	if style := s.textStyles.Of(e); style != nil {
		r.wraps = style.Wrap
	}
	r.inset = textInset(kind, role, r.face.em)
	r.least = kind.leastSize(r.face.em)
	return r
}

// floats reports whether the widget's place has nothing to do with its parent's.
func (w *Widget) floats() bool { return w.Follows || w.FillScreen }

// nodeOf returns a widget's node, making it on first use.
func (s *Screen) nodeOf(e ecs.Entity) *node {
	n := s.nodes[e]
	if n == nil {
		n = &node{entity: e}
		s.nodes[e] = n
		if s.inactive.Of(e) != nil {
			s.unwatched = append(s.unwatched, e)
		}
	}
	return n
}

// prepare makes sure of a node's request, under a theme with a lettering.
func (s *Screen) prepare(n *node, themed lettering) *node {
	if !n.hasRequest || n.inherited != themed {
		n.request = s.requestOf(n.entity, themed)
		n.hasRequest = true
		n.inherited = themed
		n.forgetSizes()
	}
	return n
}

func (n *node) forgetSizes() {
	n.hasWidth = false
	n.hasHeight = false
	n.tracks[across].measured = false
	n.tracks[down].measured = false
}

func (n *node) isContainer() bool { return n.request.layout.Flow != Free }

// list finds a container's cells: the nearest active widgets beneath it, in the order of the hierarchy.
func (s *Screen) list(n *node) {
	if n.listed {
		return
	}
	for _, cell := range n.cells {
		if cell.container == n {
			cell.container = nil
		}
	}
	clear(n.cells)
	n.cells = n.cells[:0]
	n.floating = n.floating[:0]
	s.tree.Walk(n.entity, func(e ecs.Entity) bool {
		s.work++
		w := s.widgets.Of(e)
		switch {
		case e == n.entity:
			return true
		case w == nil:
			return !s.tree.SwitchedOff(e)
		case !s.tree.Active(e):
		case w.floats():
			n.floating = append(n.floating, e)
			s.nodeOf(e).container = n
		default:
			cell := s.nodeOf(e)
			cell.container = n
			cell.index = len(n.cells)
			n.cells = append(n.cells, cell)
		}
		return false
	})
	n.listed = true
}

// columnCount returns how many cells a listed container has to a row.
func (n *node) columnCount() int {
	switch n.request.layout.Flow {
	case Row:
		return max(len(n.cells), 1)
	case Grid:
		return min(max(n.request.layout.Columns, 1), maxColumns)
	default:
		return 1
	}
}

// growth returns a cell's share of the room along an axis of its container.
func (n *node) growth(cell *node, axis int) float32 {
	if (n.request.layout.Flow == Column) != (axis == down) {
		return 0
	}
	return cell.request.layout.Grow
}

// lengthIn returns how long a cell's widget is along an axis of its container, in a track of a size.
func (n *node) lengthIn(cell *node, axis int, trackSize float32) float32 {
	if given := cell.request.size[axis]; given > 0 && !(n.growth(cell, axis) > 0) {
		return given
	}
	return trackSize
}

// textExtent returns the size of a widget's own text at a width, which is 0 for no limit.
func (s *Screen) textExtent(n *node, width float32) mgl32.Vec2 {
	r := &n.request
	if r.text == "" {
		return mgl32.Vec2{}
	}
	w := *s.widgets.Of(n.entity)
	style := s.setIn(r.face, n.entity, &w)
	return s.layOutText(&style, &w, width).size
}

// setIn gives a copy of a widget the size of a lettering, and returns its text's style with the font.
func (s *Screen) setIn(face lettering, e ecs.Entity, w *Widget) (style TextStyle) {
	if own := s.textStyles.Of(e); own != nil {
		style = *own
	}
	style.Font = face.font
	w.TextSize = face.em
	return style
}

// naturalWidth returns the width that a widget has been given, or else the one that its contents need.
func (s *Screen) naturalWidth(n *node) float32 {
	r := &n.request
	if r.size[across] > 0 {
		return r.size[across]
	}
	if !n.hasWidth {
		width := max(s.textExtent(n, 0)[across]+r.inset.size()[across], r.least[across])
		narrowest := width
		if r.wraps {
			narrowest = min(width, max(leastWrapWidth*r.face.em+r.inset.size()[across], r.least[across]))
		}
		if n.isContainer() {
			columns := s.measureColumns(n)
			width = max(width, columns.natural)
			narrowest = max(narrowest, columns.narrowest(r.layout.Gap))
		}
		n.width = width + r.layout.Padding.size()[across]
		n.narrowest = narrowest + r.layout.Padding.size()[across]
		n.hasWidth = true
	}
	return n.width
}

// leastWrapWidth is how far a row or a grid narrows a wrapped text, in ems. Most words fit in it.
const leastWrapWidth = 5

// naturalHeight is naturalWidth for the height, which depends on the width because text wraps.
func (s *Screen) naturalHeight(n *node, width float32) float32 {
	r := &n.request
	if r.size[down] > 0 {
		return r.size[down]
	}
	if !n.hasHeight || n.heightWidth != width {
		padding := r.layout.Padding.size()
		inset := r.inset.size()
		inner := max(width-padding[across], 0)
		height := max(s.textExtent(n, max(inner-inset[across], 0)+wrapSlack)[down]+inset[down], r.least[down])
		if n.isContainer() {
			height = max(height, s.measureRows(n, inner).natural)
		}
		n.height = height + padding[down]
		n.heightWidth = width
		n.hasHeight = true
	}
	return n.height
}

// wrapSlack keeps a text on one line in the width that was measured for it, after padding has been added and taken away.
const wrapSlack = 1.0 / 64

func (s *Screen) measureColumns(n *node) *tracks {
	columns := &n.tracks[across]
	if columns.measured {
		return columns
	}
	s.list(n)
	count := n.columnCount()
	columns.reset(count)
	for i, cell := range n.cells {
		s.work++
		s.prepare(cell, n.request.themed)
		width := s.naturalWidth(cell)
		narrowest := cmp.Or(cell.request.size[across], cell.narrowest)
		columns.include(i%count, width, narrowest, cell.request.size[across], n.growth(cell, across))
	}
	columns.finishMeasuring(n.request.layout.Gap)
	return columns
}

// fitColumns places a container's columns in the width within its padding.
func (s *Screen) fitColumns(n *node, inner float32) *tracks {
	layout := &n.request.layout
	columns := &n.tracks[across]
	if layout.Flow == Column {
		columns.stretch(inner)
		return columns
	}
	s.measureColumns(n)
	if n.request.scrolls && layout.Flow == Row {
		inner = max(inner, columns.natural)
	}
	columns.fit(inner, layout.Gap, layout.Flow == Grid)
	return columns
}

func (s *Screen) measureRows(n *node, innerWidth float32) *tracks {
	rows := &n.tracks[down]
	columns := s.fitColumns(n, innerWidth)
	if rows.measured && n.rowsWidth == innerWidth {
		return rows
	}
	s.list(n)
	count := n.columnCount()
	rows.reset((len(n.cells) + count - 1) / count)
	for i, cell := range n.cells {
		s.work++
		s.prepare(cell, n.request.themed)
		width := n.lengthIn(cell, across, columns.list[i%count].size)
		height := s.naturalHeight(cell, width)
		rows.include(i/count, height, height, cell.request.size[down], n.growth(cell, down))
	}
	rows.finishMeasuring(n.request.layout.Gap)
	n.rowsWidth = innerWidth
	return rows
}

// arrange places a container's tracks in the size within its padding.
func (s *Screen) arrange(n *node, inner mgl32.Vec2) {
	rows := s.measureRows(n, inner[across])
	height := inner[down]
	if n.request.scrolls {
		height = max(height, rows.natural)
	}
	if n.request.layout.Flow == Row {
		rows.stretch(height)
	} else {
		rows.fit(height, n.request.layout.Gap, false)
	}
}

// cellRect returns where a cell of an arranged container is, given where the first begins.
func (n *node) cellRect(index int, origin mgl32.Vec2) rect {
	count := n.columnCount()
	column := &n.tracks[across].list[index%count]
	row := &n.tracks[down].list[index/count]
	return rect{origin.Add(mgl32.Vec2{column.start, row.start}), mgl32.Vec2{column.size, row.size}}
}
