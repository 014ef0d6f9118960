package ui

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
)

// colorFilter is what a button's state, and the opacity of a widget and its ancestors, do to the widget's colours.
type colorFilter struct{ gain, lift, desaturation, alpha float32 }

var (
	restingFilter  = colorFilter{gain: 1}
	hoveredFilter  = colorFilter{gain: 0.95, lift: 0.13}
	pressedFilter  = colorFilter{gain: 0.72}
	disabledFilter = colorFilter{gain: 0.6, desaturation: 0.8}
)

func (f *colorFilter) apply(color mgl32.Vec4) mgl32.Vec4 {
	grey := (color[0] + color[1] + color[2]) / 3
	for i := range 3 {
		color[i] = (color[i]+(grey-color[i])*f.desaturation)*f.gain + f.lift
	}
	color[3] *= f.alpha
	return color
}

// Draw begins the canvas for a picture of a size in pixels, and draws the world's widgets on it.
func (s *Screen) Draw(c *Canvas, width, height int) {
	c.Begin(width, height, s.Fonts()...)
	s.fonts.beginFrame()
	if width <= 0 || height <= 0 || s.active.Count() == 0 {
		return
	}
	pointer := ecs.Resource[pointerState](s.world)
	s.layOut(c.pixels, false, func(p *placement) {
		filter := s.buttonFilter(p.button, pointer)
		filter.alpha = p.alpha
		s.paint(c, p, &filter)
	})
}

// buttonFilter returns the filter for a button's state. The button may be zero, and the pointer nil.
func (s *Screen) buttonFilter(button ecs.Entity, pointer *pointerState) colorFilter {
	switch {
	case button == 0:
		return restingFilter
	case s.buttons.Of(button).Disabled:
		return disabledFilter
	case pointer == nil || pointer.hovered != button:
		return restingFilter
	case pointer.pressed == button:
		return pressedFilter
	default:
		return hoveredFilter
	}
}

// paint draws one widget: its fill, then its border, and then its text.
func (s *Screen) paint(c *Canvas, p *placement, filter *colorFilter) {
	w := p.widget
	b := box{at: p.corner, size: p.size, radius: w.CornerRadius}
	textColor := w.LabelColor
	switch w.Kind {
	case Text:
		textColor = w.Color
	case Bar:
		part := b
		part.color = filter.apply(w.TrackColor)
		c.drawBox(&part)
		part.color = filter.apply(w.Color)
		part.cut = 1 - mgl32.Clamp(w.Value, 0, 1)
		c.drawBox(&part)
	case Image:
		b.texture = w.Texture
		b.color = filter.apply(w.Color)
	case Panel:
		b.color = filter.apply(w.Color)
	}
	b.border = w.BorderWidth
	b.borderColor = filter.apply(w.BorderColor)
	c.drawBox(&b)

	s.drawText(c, p.entity, w, p.corner, p.size, textColor, filter)
}
