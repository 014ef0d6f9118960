package ui

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
)

// shade is what a button's state, and the objects' opacity, do to a colour.
type shade struct{ gain, lift, greying, alpha float32 }

var (
	restingShade  = shade{gain: 1}
	hoveredShade  = shade{gain: 0.95, lift: 0.13}
	pressedShade  = shade{gain: 0.72}
	disabledShade = shade{gain: 0.6, greying: 0.8}
)

func (s *shade) of(color mgl32.Vec4) mgl32.Vec4 {
	grey := (color[0] + color[1] + color[2]) / 3
	for i := range 3 {
		color[i] = (color[i]+(grey-color[i])*s.greying)*s.gain + s.lift
	}
	color[3] *= s.alpha
	return color
}

// Draw begins the canvas for a picture of a size in pixels, and draws the world's widgets on it.
func (s *Screen) Draw(c *Canvas, width, height int) {
	c.Begin(width, height, s.Fonts()...)
	if width <= 0 || height <= 0 || s.active.Count() == 0 {
		return
	}
	pointer := ecs.Resource[pointerState](s.world)
	s.layOut(c.pixels, false, func(p *placement) {
		shade := s.shadeOf(p.button, pointer)
		shade.alpha = p.alpha
		paint(c, p, &shade)
	})
}

func (s *Screen) shadeOf(button ecs.Entity, pointer *pointerState) shade {
	switch {
	case button == 0:
	case s.buttons.Of(button).Disabled:
		return disabledShade
	case pointer == nil || pointer.hovered != button:
	case pointer.pressed == button:
		return pressedShade
	default:
		return hoveredShade
	}
	return restingShade
}

func paint(c *Canvas, p *placement, shade *shade) {
	w := p.widget
	b := box{at: p.corner, size: p.size, radius: w.CornerRadius}
	anchor := Center
	ink := w.LabelColor
	switch w.Kind {
	case Text:
		anchor = w.Anchor
		ink = w.Color
	case Bar:
		part := b
		part.color = shade.of(w.TrackColor)
		c.box(&part)
		part.color, part.cut = shade.of(w.Color), 1-mgl32.Clamp(w.Value, 0, 1)
		c.box(&part)
	case Image:
		b.texture, b.color = w.Texture, shade.of(w.Color)
	case Panel:
		b.color = shade.of(w.Color)
	}
	b.border, b.borderColor = w.BorderWidth, shade.of(w.BorderColor)
	c.box(&b)
	c.text(w.Text, p.corner.Add(anchor.in(p.size)), anchor, w.TextSize, shade.of(ink))
}
