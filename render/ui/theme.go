package ui

import (
	"cmp"
	"errors"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
)

// Theme is a component that gives its look to the controls, and the widgets with a Role, of its entity's subtree.
// Its entity needs a Widget. Begin with DefaultTheme. The names of its fields are part of the scene file format.
type Theme struct {
	TextSize, CornerRadius float32
	// Font comes before the built-in one, unless it is nil or a TextStyle has another.
	Font *asset.Font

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

// lettering is the size and the font of a text. The font is nil for the built-in one.
type lettering struct {
	em   float32
	font *asset.Font
}

func (t *Theme) lettering() lettering { return lettering{t.TextSize, t.Font} }

// letteringOf returns how a widget's text is set. With a role, what the widget leaves open comes from the theme's.
func (s *Screen) letteringOf(e ecs.Entity, role Role, themed lettering) lettering {
	face := lettering{em: s.widgets.Of(e).TextSize}
	if style := s.textStyles.Of(e); style != nil {
		face.font = style.Font
	}
	if role == RoleNone {
		return face
	}
	return lettering{cmp.Or(face.em, themed.em), cmp.Or(face.font, themed.font)}
}

// controlLettering is letteringOf for a control that draws a text of its own, which always has a role.
func (s *Screen) controlLettering(p *placement) lettering {
	return s.letteringOf(p.entity, RoleLabel, p.theme.lettering())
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

// fill gives a widget the theme's values where its own are zero. A picture has its own colours and edge.
func (t *Theme) fill(w *Widget, from *surface) {
	w.LabelColor = cmp.Or(w.LabelColor, t.TextColor)
	switch {
	case w.Kind == Text:
		w.Color = cmp.Or(w.Color, t.TextColor)
	case w.Texture == nil:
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
