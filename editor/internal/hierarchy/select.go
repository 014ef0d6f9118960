package hierarchy

import (
	"slices"
	"time"

	"github.com/facet/facet/editor/internal/chrome"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems/input"
)

const doubleClickTime = 400 * time.Millisecond

// clicks is what one click leaves for the next.
type clicks struct {
	// A range runs from the anchor to the cursor, which is the object that was chosen last.
	anchor, cursor string
	// last was clicked at a time.
	last string
	at   time.Duration
	// hasKeys says that the latest press was in the list.
	hasKeys bool
}

func (p *Panel) click(row int) {
	id := p.tree.at(row).ID
	keys := p.scene.Input()
	now := p.scene.Clock().UnscaledElapsed()
	switch {
	case chrome.Shift(keys):
		p.selectRange(row, chrome.Control(keys))
	case chrome.Control(keys):
		p.toggle(id)
	default:
		p.selectOnly(id)
		if id == p.clicks.last && now-p.clicks.at < doubleClickTime {
			p.host.Focus()
		}
		p.clicks.last = id
		p.clicks.at = now
	}
}

// choose selects objects without unfolding or scrolling, which a selection from elsewhere causes.
func (p *Panel) choose(ids ...string) {
	p.doc.Select(ids...)
	p.readSelection()
}

func (p *Panel) selectOnly(id string) {
	p.choose(id)
	p.clicks.anchor = id
	p.clicks.cursor = id
}

func (p *Panel) toggle(id string) {
	ids := slices.Clone(p.doc.Selection())
	if at := slices.Index(ids, id); at >= 0 {
		ids = slices.Delete(ids, at, at+1)
	} else {
		ids = append(ids, id)
	}
	p.choose(ids...)
	p.clicks.anchor = id
	p.clicks.cursor = id
}

func (p *Panel) selectRange(row int, add bool) {
	anchor, found := p.tree.rowOf(p.clicks.anchor)
	if !found {
		p.selectOnly(p.tree.at(row).ID)
		return
	}
	var ids []string
	if add {
		ids = slices.Clone(p.doc.Selection())
	}
	for r := min(anchor, row); r <= max(anchor, row); r++ {
		if id := p.tree.at(r).ID; !add || !p.selected[id] {
			ids = append(ids, id)
		}
	}
	p.choose(ids...)
	p.clicks.cursor = p.tree.at(row).ID
}

// SelectAll selects every object that has a row.
func (p *Panel) SelectAll() {
	ids := make([]string, len(p.tree.rows))
	for row := range ids {
		ids[row] = p.tree.at(row).ID
	}
	p.choose(ids...)
}

// ReadClicks takes those that are on no button. Call it before Update, unless something covers the panel.
func (p *Panel) ReadClicks() {
	keys := p.scene.Input()
	if keys.JustPressed(input.MouseLeft) || keys.JustPressed(input.MouseRight) {
		p.clicks.hasKeys = chrome.IsUnderPointer(p.list.Object())
		if p.clicks.hasKeys {
			p.press(keys)
		}
	}
}

func (p *Panel) press(keys *input.State) {
	row, _ := p.list.PointedRow()
	onScrollbar := ui.PointerOf(p.scene.World()).Hovered() == 0 && p.list.RowTop(0) < 0
	switch {
	case row >= len(p.tree.rows) && !onScrollbar:
		p.choose()
	case row < len(p.tree.rows) && keys.JustPressed(input.MouseRight) && !p.selected[p.tree.at(row).ID]:
		p.selectOnly(p.tree.at(row).ID)
	}
	if keys.JustPressed(input.MouseRight) {
		p.host.ContextMenu()
	}
}

// ReadArrows has the arrow keys move among the rows, if the latest press was on those. Call it before Update.
func (p *Panel) ReadArrows() {
	keys := p.scene.Input()
	t := &p.tree
	row, found := t.rowOf(p.clicks.cursor)
	if !found || !p.clicks.hasKeys {
		return
	}
	i := t.rows[row]
	switch {
	case keys.Repeated(input.KeyUp) && row > 0:
		p.moveTo(row - 1)
	case keys.Repeated(input.KeyDown) && row < len(t.rows)-1:
		p.moveTo(row + 1)
	case t.isSearching():
	case keys.Repeated(input.KeyRight) && t.hasChildren(i):
		p.setUnfolded(i, true)
	case keys.Repeated(input.KeyLeft) && t.hasChildren(i) && t.isUnfolded(i):
		p.setUnfolded(i, false)
	case keys.Repeated(input.KeyLeft) && t.nodes[i].parent != none:
		parent, _ := t.rowOf(t.nodes[i].Parent)
		p.moveTo(parent)
	}
}

func (p *Panel) moveTo(row int) {
	p.reveal = p.tree.at(row).ID
	if chrome.Shift(p.scene.Input()) {
		p.selectRange(row, false)
	} else {
		p.selectOnly(p.reveal)
	}
}
