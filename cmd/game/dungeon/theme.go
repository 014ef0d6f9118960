package dungeon

import (
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/render/ui"
)

var (
	gold  = mgl32.Vec4{1, 0.78, 0.38, 1}
	blood = mgl32.Vec4{0.8, 0.2, 0.16, 1}
	faint = mgl32.Vec4{0.8, 0.77, 0.72, 1}
)

func theme() ui.Theme {
	look := ui.DefaultTheme()
	look.TextColor = mgl32.Vec4{0.97, 0.94, 0.87, 1}
	look.AccentColor = gold
	look.BorderColor = mgl32.Vec4{1, 0.78, 0.38, 0.3}
	look.PanelColor = mgl32.Vec4{0.1, 0.085, 0.09, 0.93}
	look.ButtonColor = mgl32.Vec4{0.3, 0.22, 0.17, 1}
	look.FieldColor = mgl32.Vec4{0.045, 0.04, 0.045, 0.85}
	return look
}

// centred is a label in the middle of its cell.
func centred(text string, size float32) *widgets.Element {
	return widgets.Label(text).Name("Label").TextSize(size).Anchor(facade.AnchorCenter)
}

// slot is a square that shows an item's icon, and its number if there are several.
func slot(item Item, side float32) *widgets.Element {
	var contents []*widgets.Element
	if item.Icon != nil {
		contents = append(contents, widgets.Image(item.Icon, 0.8*side, 0.8*side))
	}
	if item.Count > 1 {
		contents = append(contents, centred(strconv.Itoa(item.Count), 18).Anchor(facade.AnchorBottomRight).Offset(-5, -1))
	}
	return widgets.Of(facade.NewPanel(side, side, mgl32.Vec4{}), contents...).Name("Slot").Role(ui.RoleField)
}
