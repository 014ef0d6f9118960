// Package chrome has the parts that the editor's panels are made of: buttons, long lists, menus, dialogs and seams.
package chrome

import (
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/editor/internal/icon"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/render/ui"
)

// maxTextBytes is a little under what a widget holds.
const maxTextBytes = 60_000

// Block is a rectangle of a colour, whose children go where their anchors say.
func Block(color mgl32.Vec4, children ...*widgets.Element) *widgets.Element {
	return widgets.Of(facade.NewPanel(0, 0, color), children...)
}

// Picture shows an icon, in the colour of text.
func Picture(picture icon.Icon) *widgets.Element {
	return widgets.Image(picture(), icon.Size, icon.Size).Color(look.Text)
}

// Button is a row of pictures and labels that takes clicks.
func Button(name string, onClick func(), contents ...*widgets.Element) *widgets.Element {
	return widgets.Row(contents...).Name(name).Gap(3).Role(ui.RoleButton).Size(0, look.RowHeight+2).
		EdgePadding(ui.Insets{Left: look.Padding, Right: look.Padding}).OnClick(onClick)
}

// Header is the bar at the top of a panel.
func Header(contents ...*widgets.Element) *widgets.Element {
	return widgets.Row(contents...).Name("Header").Color(look.Header).Size(0, look.HeaderHeight).Gap(look.Gap).Clip().
		EdgePadding(ui.Insets{Left: look.Padding + 2, Right: look.Gap})
}

// Search is a field that filters a list.
func Search(onChange func(Query)) *widgets.Element {
	parse := func(text string) { onChange(strings.Fields(strings.ToLower(text))) }
	return widgets.TextField("", "Search", parse).Size(0, look.RowHeight)
}

// Query is the words of a search, in lower case.
type Query []string

// Matches reports whether a name has all of the words, in any case.
func (q Query) Matches(name string) bool {
	name = strings.ToLower(name)
	for _, word := range q {
		if !strings.Contains(name, word) {
			return false
		}
	}
	return true
}

// Fit cuts a text to what a widget holds.
func Fit(text string) string {
	if len(text) <= maxTextBytes {
		return text
	}
	return strings.ToValidUTF8(text[:maxTextBytes], "") + "…"
}

// Rect returns the corners of an object's widget, in points.
func Rect(o *facade.GameObject) (least, most mgl32.Vec2) {
	least, most = o.GetWidget().GetScreenRect()
	return inPoints(o.Scene(), least), inPoints(o.Scene(), most)
}

// Pointer returns where the pointer is, in points.
func Pointer(scene *facade.Scene) mgl32.Vec2 { return inPoints(scene, scene.Input().MousePosition()) }

// ScreenSize returns the window's size, in points.
func ScreenSize(scene *facade.Scene) mgl32.Vec2 { return inPoints(scene, scene.Input().ScreenSize()) }

func inPoints(scene *facade.Scene, pixels mgl32.Vec2) mgl32.Vec2 {
	return pixels.Mul(ui.ScreenOf(scene.World()).Height() / scene.Input().ScreenSize()[1])
}

// IsUnderPointer reports whether the pointer is within an object's widget, whatever covers that.
func IsUnderPointer(o *facade.GameObject) bool {
	least, most := o.GetWidget().GetScreenRect()
	at := o.Scene().Input().MousePosition()
	return at[0] >= least[0] && at[1] >= least[1] && at[0] < most[0] && at[1] < most[1]
}
