package widgets

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render/ui"
)

// The spacing that elements have at first, in points.
const (
	gap          = 8
	panelPadding = 20
)

// scrollPadding leaves room for the focus ring, and on the right for the scrollbar.
var scrollPadding = ui.Insets{Left: 4, Top: 4, Right: 16, Bottom: 4}

// themed returns an element whose size and look are all zero, and so come from its contents and its role.
func themed(name string, parts ...facade.Component) *Element {
	widget := facade.NewPanel(0, 0, mgl32.Vec4{})
	widget.SetTextSize(0)
	widget.SetLabelColor(mgl32.Vec4{})
	return &Element{name: name, widget: widget, parts: parts}
}

func container(name string, layout *facade.Layout, children []*Element) *Element {
	e := themed(name, layout)
	e.widget.SetBlocksPointer(false)
	e.children = children
	return e
}

// Row puts its children from left to right. Like a column and a grid, it is invisible.
func Row(children ...*Element) *Element { return container("Row", facade.NewRow(gap), children) }

// Column puts its children from top to bottom.
func Column(children ...*Element) *Element {
	return container("Column", facade.NewColumn(gap), children)
}

// Grid fills rows of a number of cells with its children.
func Grid(columns int, children ...*Element) *Element {
	return container("Grid", facade.NewGrid(columns, gap), children)
}

// Panel is a column with padding, on the theme's background.
func Panel(children ...*Element) *Element {
	return Column(children...).Name("Panel").Padding(panelPadding).Role(ui.RolePanel)
}

// ScrollView is a column that scrolls. It takes the room that its siblings leave, or at least its Size.
func ScrollView(children ...*Element) *Element {
	e := Column(children...).Name("ScrollView").Grow(1).solid()
	e.layout().SetPadding(scrollPadding)
	e.parts = append(e.parts, facade.NewScrollView(0, 0))
	return e
}

// Spacer takes the room that its siblings leave, and shows nothing.
func Spacer() *Element { return container("Spacer", facade.NewLayout(), nil).Grow(1) }

// Label is a text, on the left of its cell.
func Label(text string) *Element {
	return Of(facade.NewText(text, 0)).Name(text).Color(mgl32.Vec4{}).Anchor(facade.AnchorLeft).Role(ui.RoleLabel)
}

// Image is a texture, stretched to a size.
func Image(texture *asset.Texture, width, height float32) *Element {
	return Of(facade.NewImage(texture, width, height)).Name("Image")
}

// Box is a text on the theme's button colour that takes no clicks, such as an item to drag.
func Box(text string) *Element {
	e := themed(text).Role(ui.RoleButton)
	e.widget.SetText(text)
	return e
}

// Button calls a func when it is clicked.
func Button(label string, onClick func()) *Element { return Box(label).OnClick(onClick) }

// Toggle is a switch with a label.
func Toggle(label string, on bool, onChange func(on bool)) *Element {
	toggle := facade.NewToggle("")
	toggle.SetOn(on)
	toggle.SetOnChange(onChange)
	e := themed(label, toggle)
	e.widget.SetText(label)
	return e
}

// Slider chooses a number in a range.
func Slider(min, max, value float32, onChange func(value float32)) *Element {
	slider := facade.NewSlider(min, max)
	slider.SetValue(value)
	slider.SetOnChange(onChange)
	return themed("Slider", slider)
}

// Dropdown chooses one of several options.
func Dropdown(options []string, selected int, onChange func(selected int)) *Element {
	dropdown := facade.NewDropdown(options...)
	dropdown.SetSelected(selected)
	dropdown.SetOnChange(onChange)
	return themed("Dropdown", dropdown)
}

// TextField edits a line of text.
func TextField(text, placeholder string, onChange func(text string)) *Element {
	field := facade.NewTextField(placeholder)
	field.SetText(text)
	field.SetOnChange(onChange)
	return themed("TextField", field)
}
