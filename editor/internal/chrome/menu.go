package chrome

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/editor/internal/icon"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/render/ui"
)

const menuWidth = 200

// Item is a line of a menu. The zero value is a rule between groups.
type Item struct {
	Label, Shortcut string
	Icon            icon.Icon
	Do              func()
}

// Menu opens a menu with its top left corner at a place in points, or as near to that as fits.
func (p *Popup) Menu(at mgl32.Vec2, items ...Item) {
	var lines []*widgets.Element
	for _, item := range items {
		lines = append(lines, p.menuLine(item))
	}
	var panel *facade.GameObject
	menu := widgets.Panel(lines...).Name("Menu").Keep(&panel).Color(look.Header).Padding(look.Gap).Gap(0).Size(menuWidth, 0)
	// The menu lies beside the button that closes it, so that it does not light up with that.
	outside := Block(look.Clear).Grow(1).OnClick(p.Close)
	p.cover(Block(look.Clear, outside, menu.Anchor(facade.AnchorTopLeft)).Build(p.scene))
	p.isMenu = true
	p.escapes = true

	least, most := Rect(panel)
	room := ScreenSize(p.scene).Sub(most.Sub(least))
	panel.GetWidget().SetOffset(mgl32.Vec2{max(min(at[0], room[0]), 0), max(min(at[1], room[1]), 0)})
}

// MenuUnder opens a menu under a button.
func (p *Popup) MenuUnder(button *facade.GameObject, items ...Item) {
	least, most := Rect(button)
	p.Menu(mgl32.Vec2{least[0], most[1] + 2}, items...)
}

func (p *Popup) menuLine(item Item) *widgets.Element {
	if item.Do == nil {
		return widgets.Column(Block(look.Border).Size(0, 1)).EdgePadding(ui.Insets{Top: 3, Bottom: 3})
	}
	picture := Block(look.Clear).Size(icon.Size, icon.Size)
	if item.Icon != nil {
		picture = Picture(item.Icon)
	}
	choose := func() {
		p.Close()
		item.Do()
	}
	shortcut := widgets.Label(item.Shortcut).TextSize(look.SmallTextSize).Color(look.Dim)
	return Button(item.Label, choose, picture, widgets.Label(item.Label).Grow(1), shortcut).Gap(look.Padding).Color(look.Header)
}
