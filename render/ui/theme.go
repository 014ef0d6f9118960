package ui

import (
	"cmp"
	"errors"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/component"
)

// Theme is a component that gives its look to the controls, and the widgets with a Role, of its entity's subtree.
// Its entity needs a Widget. Begin with DefaultTheme. The names of its fields are part of the scene file format.
type Theme struct {
	TextSize, CornerRadius float32

	TextColor mgl32.Vec4
	// AccentColor marks the focus, a selection, and what is on.
	AccentColor mgl32.Vec4
	// BorderColor is that of panels, fields, lists and tooltips.
	BorderColor mgl32.Vec4
	// FieldColor is also that of tracks, lists and tooltips.
	PanelColor, ButtonColor, FieldColor mgl32.Vec4

	// Pictures take the place of the colour, border and corners of their role.
	PanelPictures, ButtonPictures, FieldPictures Pictures
}

// defaultTheme is what scene files leave out, so it must not change.
var defaultTheme = Theme{
	TextSize:     20,
	CornerRadius: 6,
	TextColor:    mgl32.Vec4{0.92, 0.94, 0.97, 1},
	AccentColor:  mgl32.Vec4{0.33, 0.66, 1, 1},
	BorderColor:  mgl32.Vec4{1, 1, 1, 0.16},
	PanelColor:   mgl32.Vec4{0.13, 0.15, 0.2, 1},
	ButtonColor:  mgl32.Vec4{0.21, 0.27, 0.38, 1},
	FieldColor:   mgl32.Vec4{0.05, 0.06, 0.09, 1},
}

// DefaultTheme returns the dark theme that applies where there is no other.
func DefaultTheme() Theme { return defaultTheme }

// Describe implements component.Described.
func (Theme) Describe() component.Description {
	return component.Description{
		Name:    "Theme",
		Default: defaultTheme,
		Hints: []component.Hint{
			{Field: "TextSize", Unit: "pt"},
			{Field: "CornerRadius", Unit: "pt"},
			{Field: "TextColor", Color: true},
			{Field: "AccentColor", Color: true},
			{Field: "BorderColor", Color: true},
			{Field: "PanelColor", Color: true},
			{Field: "ButtonColor", Color: true},
			{Field: "FieldColor", Color: true},
		},
	}
}

// Check returns an error if a field is out of range.
func (t *Theme) Check() error {
	if !within(1, maxPoints, t.TextSize) || !within(0, maxPoints, t.CornerRadius) {
		return errors.New("the text size or the corner radius is out of range; begin with ui.DefaultTheme, and give up to a million points")
	}
	for _, color := range [...]mgl32.Vec4{t.TextColor, t.AccentColor, t.BorderColor, t.PanelColor, t.ButtonColor, t.FieldColor} {
		if !isColor(&color) {
			return errors.New("a colour is out of range; give red, green, blue and opacity from 0 to 1")
		}
	}
	return cmp.Or(t.PanelPictures.check(), t.ButtonPictures.check(), t.FieldPictures.check())
}

// surface is how a role fills a widget.
type surface struct {
	color          mgl32.Vec4
	radius, border float32
	pictures       Pictures
}

func (t *Theme) surfaceOf(role Role) surface {
	switch role {
	case RolePanel:
		return surface{t.PanelColor, 2 * t.CornerRadius, 1, t.PanelPictures}
	case RoleButton:
		return surface{t.ButtonColor, t.CornerRadius, 0, t.ButtonPictures}
	case RoleField:
		return surface{t.FieldColor, t.CornerRadius, 1, t.FieldPictures}
	default:
		return surface{}
	}
}

// fill gives a widget the theme's values where its own are zero. A picture is tinted white instead.
func (t *Theme) fill(w *Widget, from *surface, hasPicture bool) {
	w.TextSize = cmp.Or(w.TextSize, t.TextSize)
	w.LabelColor = cmp.Or(w.LabelColor, t.TextColor)
	switch {
	case w.Kind == Text:
		w.Color = cmp.Or(w.Color, t.TextColor)
	case hasPicture:
		w.Color = cmp.Or(w.Color, white)
	default:
		w.Color = cmp.Or(w.Color, from.color)
		w.CornerRadius = cmp.Or(w.CornerRadius, from.radius)
		w.BorderWidth = cmp.Or(w.BorderWidth, from.border)
		w.BorderColor = cmp.Or(w.BorderColor, t.BorderColor)
	}
}

// faded returns a colour with a share of its opacity.
func faded(color mgl32.Vec4, share float32) mgl32.Vec4 {
	color[3] *= share
	return color
}
