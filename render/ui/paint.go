package ui

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
)

// The ring around the focus and around the target of a drag, in points.
const (
	ringWidth = 2
	ringGap   = 2
)

// draggedOpacity is that of a widget in its place, while its copy is being dragged.
const draggedOpacity = 0.35

// colorFilter is what a control's state, and the opacity of a widget and its ancestors, do to the widget's colours.
type colorFilter struct{ gain, lift, desaturation, alpha float32 }

var stateFilters = [...]colorFilter{
	resting:  {gain: 1},
	hovered:  {gain: 0.95, lift: 0.13},
	pressed:  {gain: 0.72},
	focused:  {gain: 1},
	disabled: {gain: 0.6, desaturation: 0.8},
}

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
	c.begin(width, height, s.Height(), s.Fonts())
	s.fonts.beginFrame()
	s.begin(c.pixels)
	if width <= 0 || height <= 0 || s.active.Count() == 0 {
		return
	}
	var still pointerState
	pointer := ecs.Resource[pointerState](s.world)
	if pointer == nil {
		pointer = &still
	}

	opacity := float32(1)
	s.walk(&visitor{
		enter: func(p placement) {
			if p.entity == pointer.drag.source {
				opacity = draggedOpacity
			}
			p.alpha *= opacity
			s.paint(c, &p, pointer)
		},
		leave: func(p placement) {
			if p.entity == pointer.drag.source {
				opacity = 1
			}
			s.paintOverChildren(c, &p, pointer)
		},
	})
	s.paintList(c, &pointer.list)
	s.paintDragged(c, pointer)
	s.paintTooltip(c, pointer)
	c.setClip(s.whole().clip)
}

// paint draws one widget: its fill and its border, then the parts of a control, and then its text.
func (s *Screen) paint(c *Canvas, p *placement, pointer *pointerState) {
	e := p.entity
	w := *p.widget
	kind, _ := s.controlOf(e)
	role := s.roleOf(e, kind)
	surface := p.theme.surfaceOf(role)
	if skin := s.skins.Of(e); skin != nil && skin.Pictures != (Pictures{}) {
		surface.pictures = skin.Pictures
	}
	state := s.stateOf(p.control, pointer)
	filter := stateFilters[state]
	filter.alpha = p.alpha

	// A picture that is made for the state needs no lightening or darkening.
	fillFilter := filter
	if w.Kind != Image {
		w.Texture = nil
	}
	w.Texture = cmp.Or(surface.pictures.Normal, w.Texture)
	if own := surface.pictures.forState(state); own != nil {
		w.Texture = own
		fillFilter = colorFilter{gain: 1, alpha: p.alpha}
	}
	if w.Texture != nil && surface.pictures != (Pictures{}) {
		w.Color = cmp.Or(w.Color, white)
	}
	if role != RoleNone {
		p.theme.fill(&w, &surface)
	}

	c.setClip(p.clip)
	paintFill(c, p.rect, &w, &surface.pictures, &fillFilter)
	b := brush{
		canvas:    c,
		fonts:     &s.fonts,
		theme:     p.theme,
		filter:    filter,
		clip:      p.clip,
		area:      p.padded(),
		lettering: s.letteringOf(e, role, p.theme.lettering()),
		textColor: w.LabelColor,
	}
	if w.Kind == Text {
		b.textColor = w.Color
	}
	switch kind {
	case toggleControl:
		b.paintToggle(s.toggles.Of(e))
		// Its label begins beside the switch.
		w.Kind = Text
		w.Anchor = Left
	case sliderControl:
		b.paintSlider(s.sliders.Of(e))
	case dropdownControl:
		b.paintDropdown(s.dropdowns.Of(e))
	case textFieldControl:
		s.paintTextField(&b, e, &pointer.editor)
	}

	area := b.area.shrunk(textInset(kind, role, b.em))
	if p.node != nil {
		area.size[across] += wrapSlack
	}
	style := s.setIn(b.lettering, e, &w)
	s.drawText(c, &style, &w, area.corner, area.size, b.textColor, &filter)
}

func paintFill(c *Canvas, r rect, w *Widget, pictures *Pictures, filter *colorFilter) {
	b := box{at: r.corner, size: r.size, radius: w.CornerRadius}
	color := filter.apply(w.Color)
	switch {
	case w.Kind == Bar:
		part := b
		part.color = filter.apply(w.TrackColor)
		c.drawBox(&part)
		part.color = color
		part.texture = w.Texture
		part.cut = 1 - mgl32.Clamp(w.Value, 0, 1)
		c.drawBox(&part)
	case w.Kind == Text && w.Texture == nil:
	case pictures.Slices != Insets{} && w.Texture != nil && w.Texture.Image() != nil:
		c.drawNineSlice(r, w.Texture, pictures, color)
	default:
		b.texture = w.Texture
		b.color = color
	}
	b.border = w.BorderWidth
	b.borderColor = filter.apply(w.BorderColor)
	c.drawBox(&b)
}

// paintOverChildren draws a widget's scrollbars and its ring.
func (s *Screen) paintOverChildren(c *Canvas, p *placement, pointer *pointerState) {
	ringed := pointer.focus.marks(p.entity) || pointer.drag.target == p.entity || pointer.editor.field == p.entity
	if !ringed && p.node == nil {
		return
	}
	c.setClip(p.clip)
	b := brush{canvas: c, filter: colorFilter{gain: 1, alpha: p.alpha}}
	s.paintScrollbars(&b, p, pointer)
	if ringed {
		const reach = ringGap + ringWidth
		b.outline(p.shrunk(InsetsOf(-reach)), p.theme.AccentColor, cmp.Or(p.widget.CornerRadius, p.theme.CornerRadius)+reach, ringWidth)
	}
}
