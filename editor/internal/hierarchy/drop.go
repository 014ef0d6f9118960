package hierarchy

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/editor/internal/chrome"
	"github.com/facet/facet/editor/internal/icon"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
)

// edgeShare is how much of a row, at its top and at its bottom, stands for the gap between it and the next.
const edgeShare = 0.25

// landing is where in the tree a drop goes.
type landing struct {
	parentID, beforeID string
	// The marker is a frame around the row, or else a line above it at a depth.
	row, depth int
	framed     bool
}

func (p *Panel) landingAtPointer() landing {
	t := &p.tree
	row, share := p.list.PointedRow()
	if row >= len(t.rows) {
		return landing{row: len(t.rows)}
	}
	i := t.rows[row]
	n := &t.nodes[i]
	switch {
	case t.isSearching() || share >= edgeShare && share <= 1-edgeShare:
		return landing{parentID: n.ID, row: row, framed: true}
	case share < edgeShare:
		return landing{parentID: n.Parent, beforeID: n.ID, row: row, depth: n.depth}
	case t.hasChildren(i) && t.isUnfolded(i):
		return landing{parentID: n.ID, beforeID: t.nodes[i+1].ID, row: row + 1, depth: n.depth + 1}
	}
	return landing{parentID: n.Parent, beforeID: t.nextSibling(i), row: row + 1, depth: n.depth}
}

func (p *Panel) drop(_, widget *facade.GameObject) {
	dragged := facade.Data[look.Dragged](widget).Get()
	to := p.landingAtPointer()
	switch {
	case dragged.ObjectID != "" && dragged.ObjectID == to.parentID:
		// It has been put back where it was picked up.
	case dragged.File != "":
		p.host.Place(dragged.File, to.parentID, to.beforeID)
	case p.selected[dragged.ObjectID]:
		p.move(p.doc.Selection(), to)
	case dragged.ObjectID != "":
		p.move([]string{dragged.ObjectID}, to)
	}
}

func (p *Panel) move(ids []string, to landing) {
	t := &p.tree
	// What is moved cannot be what it goes before.
	for to.beforeID != "" && slices.Contains(ids, to.beforeID) {
		to.beforeID = t.nextSibling(t.byID[to.beforeID])
	}
	ids = slices.SortedFunc(slices.Values(ids), func(a, b string) int { return t.byID[a] - t.byID[b] })
	err := p.doc.Reparent(ids, to.parentID, to.beforeID)
	if err == nil && to.parentID != "" {
		p.setUnfolded(t.byID[to.parentID], true)
	}
	p.host.Report(err)
}

func newMarker(parent *facade.GameObject) *facade.GameObject {
	marker := chrome.Block(look.Clear).Name("Marker").Anchor(facade.AnchorTopLeft).BuildIn(parent)
	marker.GetWidget().SetBorder(1, look.Accent)
	marker.GetWidget().SetBlocksPointer(false)
	marker.SetActive(false)
	return marker
}

// updateMarker shows where what is being dragged would land.
func (p *Panel) updateMarker() {
	shown := p.scene.GetDragged() != nil && chrome.IsUnderPointer(p.list.Object())
	if shown != p.marker.IsActive() {
		p.marker.SetActive(shown)
	}
	if !shown {
		return
	}
	to := p.landingAtPointer()
	least, most := chrome.Rect(p.list.Object())
	corner := mgl32.Vec2{0, p.list.RowTop(to.row)}
	height := float32(look.RowHeight)
	if !to.framed {
		corner = corner.Add(mgl32.Vec2{p.tree.indent(to.depth) + icon.Size, -1})
		height = 2
	}
	p.marker.GetWidget().SetOffset(corner)
	p.marker.GetWidget().SetSize(mgl32.Vec2{max(most[0]-least[0]-corner[0], 1), height})
}
