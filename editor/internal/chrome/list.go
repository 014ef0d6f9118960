package chrome

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/render/ui"
)

// pageRows is how many rows a page has. The list is a column of pages, since one widget can be only so high.
const pageRows = 4096

// scrollbarWidth is the room that a grid leaves on its right.
const scrollbarWidth = 12

// endRoom lies after the last row, so that a drop can go there.
const endRoom = 12

// Cell shows whichever item of a List it is given.
type Cell interface {
	Object() *facade.GameObject
	Show(index int)
}

// List is a scroll view of any number of items, which has widgets only for those in view.
type List struct {
	view  *facade.GameObject
	pages []*facade.GameObject
	slots []slot
	// carried is the cell that is being dragged, or nil.
	carried  Cell
	newCell  func(parent *facade.GameObject) Cell
	wanted   mgl32.Vec2 // the size of a cell, whose width is 0 for one column
	count    int
	grid     grid
	shown    span
	outdated bool
}

type slot struct {
	Cell
	index int // -1 while it is free
}

type grid struct {
	columns int
	width   float32 // of a cell
}

type span struct{ first, end int }

func (s span) has(index int) bool { return index >= s.first && index < s.end }

// NewList builds a list whose cells have a size. With a width of 0 it has one column, and otherwise as many as fit.
func NewList(parent *facade.GameObject, cell mgl32.Vec2, newCell func(parent *facade.GameObject) Cell) *List {
	view := widgets.ScrollView().Name("List").Gap(0).EdgePadding(ui.Insets{Bottom: endRoom}).BuildIn(parent)
	return &List{view: view, newCell: newCell, wanted: cell, grid: grid{columns: 1}}
}

// Object returns the scroll view.
func (l *List) Object() *facade.GameObject { return l.view }

// SetCount sets the number of items, and has the next Update show them afresh.
func (l *List) SetCount(count int) {
	l.count = count
	l.outdated = true
}

// Update gives cells to the items that are in view.
func (l *List) Update() {
	l.followDrag()
	least, most := Rect(l.view)
	size := most.Sub(least)
	if next := l.gridIn(size[0]); next != l.grid || l.outdated {
		l.grid = next
		l.outdated = true
		l.sizePages()
	}
	top := l.offset(size[1])
	shown := span{
		first: int(top/l.wanted[1]) * l.grid.columns,
		end:   min(int((top+size[1])/l.wanted[1]+1)*l.grid.columns, l.count),
	}
	if shown != l.shown || l.outdated {
		l.shown = shown
		l.fill()
		l.outdated = false
	}
}

// followDrag takes a dragged cell out of the list, since it must stand for its item however far that scrolls.
// It is hidden meanwhile, as its copy at the pointer would cover the place where it lands.
func (l *List) followDrag() {
	dragged := l.view.Scene().GetDragged()
	if l.carried != nil && l.carried.Object() != dragged {
		l.carried.Object().SetAlpha(1)
		l.carried.Object().SetActive(false)
		l.slots = append(l.slots, slot{l.carried, -1})
		l.carried = nil
	}
	if at := slices.IndexFunc(l.slots, func(s slot) bool { return s.Object() == dragged }); at >= 0 {
		l.carried = l.slots[at].Cell
		dragged.SetAlpha(0)
		l.slots = slices.Delete(l.slots, at, at+1)
		l.outdated = true
	}
}

func (l *List) gridIn(width float32) grid {
	if l.wanted[0] == 0 {
		return grid{1, max(width, 1)}
	}
	width = max(width-scrollbarWidth, 1)
	columns := max(int(width/l.wanted[0]), 1)
	return grid{columns, width / float32(columns)}
}

func (l *List) rows() int { return (l.count + l.grid.columns - 1) / l.grid.columns }

// offset returns how far the list is scrolled. The view's own may be past the end of a list that has shrunk.
func (l *List) offset(height float32) float32 {
	most := float32(l.rows())*l.wanted[1] + endRoom - height
	return max(min(l.view.GetScrollView().GetOffset()[1], most), 0)
}

func (l *List) sizePages() {
	rows := l.rows()
	for len(l.pages)*pageRows < rows {
		l.pages = append(l.pages, Block(look.Clear).Name("Page").BuildIn(l.view))
	}
	for i, page := range l.pages {
		own := min(max(rows-i*pageRows, 0), pageRows)
		page.GetWidget().SetSize(mgl32.Vec2{0, float32(own) * l.wanted[1]})
	}
}

func (l *List) fill() {
	for i := range l.slots {
		s := &l.slots[i]
		switch {
		case !l.shown.has(s.index):
			s.index = -1
		case l.outdated:
			l.show(s, s.index)
		}
	}
	for index := l.shown.first; index < l.shown.end; index++ {
		if l.find(index) == nil {
			l.show(l.freeSlot(), index)
		}
	}
	for _, s := range l.slots {
		s.Object().SetActive(s.index >= 0)
	}
}

func (l *List) find(index int) *slot {
	for i := range l.slots {
		if l.slots[i].index == index {
			return &l.slots[i]
		}
	}
	return nil
}

func (l *List) freeSlot() *slot {
	if free := l.find(-1); free != nil {
		return free
	}
	l.slots = append(l.slots, slot{Cell: l.newCell(l.pages[0])})
	return &l.slots[len(l.slots)-1]
}

func (l *List) show(s *slot, index int) {
	s.index = index
	row := index / l.grid.columns
	o := s.Object()
	if page := l.pages[row/pageRows].GetTransform(); o.GetTransform().GetParent() != page {
		_ = o.GetTransform().SetParentLocal(page) // A page is never beneath a cell.
	}
	widget := o.GetWidget()
	widget.SetAnchor(facade.AnchorTopLeft)
	widget.SetOffset(mgl32.Vec2{float32(index%l.grid.columns) * l.grid.width, float32(row%pageRows) * l.wanted[1]})
	widget.SetSize(mgl32.Vec2{l.grid.width, l.wanted[1]})
	s.Show(index)
}

// Reveal scrolls by the least that shows an item.
func (l *List) Reveal(index int) {
	least, most := Rect(l.view)
	height := most[1] - least[1]
	top := float32(index/l.grid.columns) * l.wanted[1]
	offset := min(max(l.offset(height), top+l.wanted[1]-height), top)
	l.view.GetScrollView().SetOffset(mgl32.Vec2{0, offset})
}

// RowTop returns where a row begins, in points from the top of the view.
func (l *List) RowTop(row int) float32 {
	least, most := Rect(l.view)
	return float32(row)*l.wanted[1] - l.offset(most[1]-least[1])
}

// PointedRow returns the row that is level with the pointer, which may be past the last, and how far down it that is from 0 to 1.
func (l *List) PointedRow() (row int, share float32) {
	least, _ := Rect(l.view)
	rows := max(Pointer(l.view.Scene())[1]-least[1]-l.RowTop(0), 0) / l.wanted[1]
	return int(rows), rows - float32(int(rows))
}
