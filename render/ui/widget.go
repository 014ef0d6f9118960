package ui

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
)

// The limits of a widget.
const (
	// maxPoints bounds each size and offset.
	maxPoints = 1e6
	// maxTextBytes bounds its text.
	maxTextBytes = 1 << 16
)

// Kind is what a widget shows.
type Kind uint8

// The kinds.
const (
	Panel Kind = iota
	Text
	Image
	Bar
)

// Anchor is one of nine points of a rectangle.
type Anchor uint8

// The anchors, row by row.
const (
	TopLeft Anchor = iota
	Top
	TopRight
	Left
	Center
	Right
	BottomLeft
	Bottom
	BottomRight
)

// pointIn returns where the anchor is in a rectangle of a size.
func (a Anchor) pointIn(size mgl32.Vec2) mgl32.Vec2 {
	return mgl32.Vec2{float32(a%3) / 2 * size[0], float32(a/3) / 2 * size[1]}
}

// Widget is a component that shows something on the screen. Begin with NewWidget.
// The names of its fields are part of the scene file format.
type Widget struct {
	Kind Kind
	// Anchor is the point that it shares with the nearest widget above it in the hierarchy, or else with the screen.
	Anchor Anchor
	// Offset moves it from there, with +Y down.
	Offset mgl32.Vec2
	// Size is its width and height. A Text takes either from its lines where it is 0.
	Size mgl32.Vec2
	// FillScreen has it cover the screen, whatever its Anchor, Offset and Size.
	FillScreen bool
	// Order puts a root over those with a lower one. Of equals, followers are beneath the rest, and older beneath newer.
	Order int

	// Color is that of a panel, of a text, or of a bar's fill. It tints an image.
	Color   mgl32.Vec4
	Texture *asset.Texture
	// Value is how much of a bar is filled, from 0 to 1, and TrackColor lies beneath the fill.
	Value      float32
	TrackColor mgl32.Vec4

	CornerRadius float32
	BorderWidth  float32
	BorderColor  mgl32.Vec4

	// Text, on any other kind than Text, is a centred label in LabelColor.
	Text       string
	TextSize   float32
	LabelColor mgl32.Vec4

	// IgnoresPointer lets the pointer through a panel, an image or a button.
	IgnoresPointer bool

	// Follows puts the anchor where the main camera shows Target's position plus WorldOffset.
	Follows     bool
	Target      ecs.Entity
	WorldOffset mgl32.Vec3
}

// Button is a component that makes its entity's Widget take clicks, also those on widgets beneath it in the hierarchy.
type Button struct {
	// Disabled greys it out. It still keeps the pointer from what lies behind it.
	Disabled bool
}

var white = mgl32.Vec4{1, 1, 1, 1}

// NewWidget returns a white, centred widget with no size.
func NewWidget(kind Kind) Widget {
	return Widget{
		Kind:       kind,
		Anchor:     Center,
		Color:      white,
		Value:      1,
		TrackColor: mgl32.Vec4{0, 0, 0, 0.6},
		TextSize:   20,
		LabelColor: white,
	}
}

// Check returns an error if a field is out of range.
func (w *Widget) Check() error {
	switch {
	case w.Kind > Bar:
		return errors.New("the kind is unknown; use a constant such as ui.Panel")
	case w.Anchor > BottomRight:
		return errors.New("the anchor is unknown; use one of the nine constants")
	case !within(-maxPoints, maxPoints, w.Offset[:]...) || !within(-maxPoints, maxPoints, w.WorldOffset[:]...):
		return errors.New("an offset is out of range; give numbers within a million of 0")
	case !within(0, maxPoints, w.Size[0], w.Size[1], w.TextSize, w.CornerRadius, w.BorderWidth):
		return errors.New("a size is out of range; give points from 0 to a million")
	case !isColor(&w.Color) || !isColor(&w.TrackColor) || !isColor(&w.BorderColor) || !isColor(&w.LabelColor):
		return errors.New("a colour is out of range; give red, green, blue and opacity from 0 to 1")
	case !within(0, 1, w.Value):
		return errors.New("the value is out of range; give a number from 0 to 1")
	case len(w.Text) > maxTextBytes:
		return errors.New("the text is too long; give at most 65,536 bytes")
	case w.Kind == Image && (w.Texture == nil || w.Texture.Image() == nil && w.Texture.Canvas() == nil):
		return errors.New("the image has no texture; give one from asset.NewTexture, LoadTexture or NewRenderTexture")
	}
	return nil
}

// isColor accepts components a little outside 0 to 1, since arithmetic on colours often overshoots and drawing clamps them.
func isColor(c *mgl32.Vec4) bool { return within(-1, 2, c[:]...) }

func within(least, most float32, numbers ...float32) bool {
	for _, n := range numbers {
		if !(n >= least && n <= most) {
			return false
		}
	}
	return true
}
