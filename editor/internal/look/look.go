// Package look has the theme, the colours and the sizes that all of the editor's panels share.
package look

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/render/ui"
)

// The sizes, in points.
const (
	TextSize      = 12
	SmallTextSize = 11
	// RowHeight is that of a list's row, and of a field or a button in a panel.
	RowHeight    = 20
	HeaderHeight = 26
	Gap          = 4
	Padding      = 6
	CornerRadius = 3
	// InspectorWidth includes the inspector's own padding and scrollbar.
	InspectorWidth = 270
)

// The surfaces, from the darkest to the lightest.
var (
	// Seam shows between panels.
	Seam   = rgb(0x121316)
	Field  = rgb(0x191b1f)
	Panel  = rgb(0x24262b)
	Header = rgb(0x2d3036)
	Button = rgb(0x3a3e46)
	Border = rgb(0x41454e)
	// Selected fills a selected row, or a button that is switched on.
	Selected = rgb(0x2f5686)
	Accent   = rgb(0x4f9cf0)
	// Playing fills the toolbar while the game runs.
	Playing = rgb(0x1f3550)
	// Clear fills nothing. The zero colour would take the theme's instead.
	Clear = mgl32.Vec4{1, 1, 1, 0}
)

// The colours of text.
var (
	Text = rgb(0xd9dce1)
	// Dim is for labels, hints, and what is inactive.
	Dim = rgb(0x959aa3)
	// Prefab is for an instance of a prefab and what it overrides, and Member for the objects that come with one.
	Prefab  = rgb(0x7fb8f7)
	Member  = rgb(0x8299b8)
	Warning = rgb(0xe8bd5c)
	Error   = rgb(0xf2857d)
)

// Axes has the colours of X, Y and Z.
var Axes = [3]mgl32.Vec4{rgb(0xe8594f), rgb(0x86c94a), rgb(0x4f8ff0)}

// Theme returns the theme, which each root widget of the editor needs.
func Theme() ui.Theme {
	return ui.Theme{
		TextSize:     TextSize,
		CornerRadius: CornerRadius,
		TextColor:    Text,
		AccentColor:  Accent,
		BorderColor:  Border,
		PanelColor:   Panel,
		ButtonColor:  Button,
		FieldColor:   Field,
	}
}

// Dragged is a data component on each draggable widget, which drop targets read. One of its fields is set.
type Dragged struct {
	// ObjectID names an object of the document, and File is the path on the disk of a model or a prefab.
	ObjectID, File string
}

func rgb(hex uint32) mgl32.Vec4 {
	return mgl32.Vec4{float32(hex>>16) / 255, float32(hex>>8&0xff) / 255, float32(hex&0xff) / 255, 1}
}
