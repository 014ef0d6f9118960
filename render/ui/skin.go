package ui

import (
	"errors"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
)

// Role is which part of a Theme a widget takes its look from.
type Role uint8

// The roles.
const (
	// RoleNone takes nothing, but a slider, toggle, dropdown or text field then has its usual role.
	RoleNone Role = iota
	// RoleLabel takes only the size and the colour of text.
	RoleLabel
	RolePanel
	RoleButton
	RoleField
)

// Pictures fill a widget, with one for each state of the control that it is or belongs to. Its Color tints them, unless that is zero.
type Pictures struct {
	// Normal is the widget's own Texture if it is nil. A state that has no picture shows this one, lightened or darkened.
	Normal, Hovered, Pressed, Focused, Disabled *asset.Texture
	// Slices cuts each picture in nine, in its own pixels. The corners keep their size, and the rest stretches.
	Slices Insets
	// PixelSize is how many points a pixel of the corners covers. 0 means 1.
	PixelSize float32
}

func (p *Pictures) check() error {
	if !p.Slices.inRange() || !within(0, maxPoints, p.PixelSize) {
		return errors.New("the slices or the pixel size are out of range; give numbers from 0 to a million")
	}
	slices := p.Slices.size()
	for _, texture := range [...]*asset.Texture{p.Normal, p.Hovered, p.Pressed, p.Focused, p.Disabled} {
		if texture == nil {
			continue
		}
		if texture.Image() == nil {
			return errors.New("a picture is empty; give a texture from asset.NewTexture or LoadTexture")
		}
		if size := pixelsOf(texture); slices[across] >= size[across] || slices[down] >= size[down] {
			return errors.New("the slices leave nothing of a picture to stretch; give less than its width and its height")
		}
	}
	return nil
}

// forState returns the picture that a state has to itself, or nil.
func (p *Pictures) forState(state controlState) *asset.Texture {
	switch state {
	case hovered:
		return p.Hovered
	case pressed:
		return p.Pressed
	case focused:
		return p.Focused
	case disabled:
		return p.Disabled
	default:
		return nil
	}
}

// Skin is a component that gives its entity's Widget a look from the Theme, or pictures.
// The names of its fields are part of the scene file format.
type Skin struct {
	// Role gives the theme's values to those of the widget's colours, text size, corner radius and border that are zero.
	Role Role
	// Pictures, unless they are all zero, replace the role's.
	Pictures Pictures
}

// Describe implements component.Described.
func (Skin) Describe() component.Description {
	return component.Description{
		Name:    "Skin",
		Default: Skin{},
		Hints:   []component.Hint{{Field: "Role", Enum: []string{"None", "Label", "Panel", "Button", "Field"}}},
	}
}

// Check returns an error if a field is out of range.
func (s *Skin) Check() error {
	if s.Role > RoleField {
		return errors.New("the role is unknown; use a constant such as ui.RolePanel")
	}
	return s.Pictures.check()
}

func (s *Screen) roleOf(e ecs.Entity, kind controlKind) Role {
	if skin := s.skins.Of(e); skin != nil && skin.Role != RoleNone {
		return skin.Role
	}
	return kind.usualRole()
}
