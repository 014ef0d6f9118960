package hierarchy

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/editor/internal/chrome"
	"github.com/facet/facet/editor/internal/icon"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/render/ui"
)

const (
	indentStep = 14 // points
	// maxIndents keeps the names of a deep hierarchy in view.
	maxIndents = 10
	// inactiveOpacity is that of the row of an object that is switched off.
	inactiveOpacity = 0.45
)

// row is the widgets that show one node.
type row struct {
	panel                        *Panel
	index                        int
	object, fold, picture, label *facade.GameObject
}

func (p *Panel) newRow(parent *facade.GameObject) chrome.Cell {
	r := &row{panel: p}
	r.object = widgets.Row(
		chrome.Picture(icon.Folded).Name("Fold").Size(icon.Size, icon.Size).OnClick(r.clickFold).Keep(&r.fold),
		chrome.Picture(icon.Empty).Keep(&r.picture),
		widgets.Label("").Offset(look.Gap, 0).Keep(&r.label),
	).Gap(0).Color(look.Panel).OnClick(r.click).Draggable().BuildIn(parent)
	return r
}

func (r *row) Object() *facade.GameObject { return r.object }

func (r *row) Show(index int) {
	r.index = index
	t := &r.panel.tree
	n := t.at(index)
	r.object.SetName("Row " + n.ID)
	facade.Data[look.Dragged](r.object).Set(look.Dragged{ObjectID: n.ID})
	r.object.GetLayout().SetPadding(ui.Insets{Left: t.indent(n.depth)})
	fill := look.Panel
	if r.panel.selected[n.ID] {
		fill = look.Selected
	}
	r.object.GetWidget().SetColor(fill)

	arrow := icon.Folded
	if t.isUnfolded(t.rows[index]) {
		arrow = icon.Unfolded
	}
	tint := look.Clear
	if r.canFold() {
		tint = look.Dim
	}
	r.fold.GetWidget().SetTexture(arrow())
	r.fold.GetWidget().SetColor(tint)

	r.picture.GetWidget().SetTexture(n.icon()())
	r.picture.GetWidget().SetColor(n.color(look.Dim))
	r.label.GetWidget().SetText(chrome.Fit(cmp.Or(n.name, n.ID)))
	r.label.GetWidget().SetColor(n.color(look.Text))
}

func (t *tree) indent(depth int) float32 {
	if t.isSearching() {
		depth = 0
	}
	return 2 + indentStep*float32(min(depth, maxIndents))
}

func (r *row) canFold() bool {
	t := &r.panel.tree
	return t.hasChildren(t.rows[r.index]) && !t.isSearching()
}

func (r *row) click() { r.panel.click(r.index) }

func (r *row) clickFold() {
	if !r.canFold() {
		r.click()
		return
	}
	i := r.panel.tree.rows[r.index]
	r.panel.setUnfolded(i, !r.panel.tree.isUnfolded(i))
}

func (n *node) icon() icon.Icon {
	o := n.Object
	switch {
	case n.Prefab != "":
		return icon.Prefab
	case o.IsDestroyed():
		return icon.Empty
	case o.GetCamera() != nil:
		return icon.Camera
	case o.GetRenderer() != nil:
		return icon.Model
	case o.GetLight() != nil:
		return icon.Light
	}
	return icon.Empty
}

// color tells instances and their members from plain objects, and fades what is inactive.
func (n *node) color(plain mgl32.Vec4) mgl32.Vec4 {
	color := plain
	if n.Member != "" {
		color = look.Member
	} else if n.Prefab != "" {
		color = look.Prefab
	}
	if n.Object.IsDestroyed() || !n.Object.IsActiveInHierarchy() {
		color[3] = inactiveOpacity
	}
	return color
}
