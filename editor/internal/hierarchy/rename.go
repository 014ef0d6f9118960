package hierarchy

import (
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/editor/internal/chrome"
	"github.com/facet/facet/editor/internal/icon"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/systems/input"
)

// renaming is a field that lies over a row.
type renaming struct {
	field *facade.GameObject
	id    string // It is empty while the field is hidden.
	name  string
}

func (r *renaming) build(parent *facade.GameObject, submit func()) {
	r.field = widgets.TextField("", "Name", nil).Name("New name").Anchor(facade.AnchorTopLeft).BuildIn(parent)
	r.field.GetTextField().SetOnSubmit(func(string) { submit() })
	r.field.SetActive(false)
}

// Rename lets the user type another name for the object that was selected last.
func (p *Panel) Rename() {
	selection := p.doc.Selection()
	if len(selection) == 0 {
		return
	}
	id := selection[len(selection)-1]
	p.followDocument()
	p.tree.unfoldAbove(id)
	p.rowsChanged = true
	p.reveal = id
	p.Update()
	i, found := p.tree.byID[id]
	if !found {
		return
	}
	r := &p.renaming
	r.id = id
	r.field.GetTextField().SetText(p.tree.nodes[i].name)
	r.name = r.field.GetTextField().GetText()
	r.field.SetActive(true)
	p.placeField()
	p.scene.SetFocus(r.field)
}

// updateRenaming takes the name once the field is left, but not if that is by Escape.
func (p *Panel) updateRenaming() {
	r := &p.renaming
	keys := p.scene.Input()
	switch {
	case r.id == "":
	case keys.Uncaptured().JustPressed(input.KeyEscape):
		p.hideField()
	case p.scene.GetFocus() != r.field || !keys.KeyboardCaptured():
		p.finishRenaming()
	default:
		p.placeField()
	}
}

// placeField puts the field over its row, or at the top if a search hides that.
func (p *Panel) placeField() {
	offset := mgl32.Vec2{look.Gap, 0}
	if row, found := p.tree.rowOf(p.renaming.id); found {
		left := p.tree.indent(p.tree.at(row).depth) + 2*icon.Size - look.Gap
		offset = mgl32.Vec2{left, mgl32.Clamp(p.list.RowTop(row), -look.RowHeight, chrome.ScreenSize(p.scene)[1])}
	}
	least, most := chrome.Rect(p.list.Object())
	widget := p.renaming.field.GetWidget()
	widget.SetOffset(offset)
	widget.SetSize(mgl32.Vec2{max(most[0]-least[0]-offset[0]-look.Padding, icon.Size), look.RowHeight})
}

func (p *Panel) finishRenaming() {
	r := p.renaming
	p.hideField()
	if name := strings.TrimSpace(r.field.GetTextField().GetText()); name != r.name && name != "" {
		p.host.Report(p.doc.Rename(r.id, name))
	}
}

func (p *Panel) hideField() {
	r := &p.renaming
	r.id = ""
	r.field.SetActive(false)
	// The focus that the field was given would go on to other controls, and have the keys work those.
	next := p.scene.GetFocus()
	if next == r.field || !p.scene.Input().KeyboardCaptured() {
		p.scene.SetFocus(nil)
	}
}
