package ui

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/component"
)

// Describe implements component.Described.
func (Widget) Describe() component.Description {
	return component.Description{
		Name:    "Widget",
		Default: NewWidget(Panel),
		Hints: []component.Hint{
			{Field: "Kind", Enum: []string{"Panel", "Text", "Image", "Bar"}},
			{Field: "Anchor", Enum: []string{"TopLeft", "Top", "TopRight", "Left", "Center", "Right", "BottomLeft", "Bottom", "BottomRight"}},
			{Field: "Offset", Unit: "pt"},
			{Field: "Size", Unit: "pt", Initial: mgl32.Vec2{100, 40}},
			{Field: "Color", Color: true},
			{Field: "Value", Max: 1},
			{Field: "TrackColor", Color: true},
			{Field: "CornerRadius", Unit: "pt"},
			{Field: "BorderWidth", Unit: "pt"},
			{Field: "BorderColor", Color: true},
			{Field: "TextSize", Unit: "pt"},
			{Field: "LabelColor", Color: true},
			{Field: "WorldOffset", Unit: "m"},
		},
	}
}

// Describe implements component.Described.
func (Button) Describe() component.Description {
	return component.Description{
		Name:    "Button",
		Default: Button{},
	}
}
