package ui

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
)

// popupGap lies between a list or a tooltip and what it belongs to, in points.
const popupGap = 4

// brush draws the parts of one control, in its theme and through its filter.
type brush struct {
	canvas *Canvas
	fonts  *fontStack
	theme  *Theme
	filter colorFilter
	clip   bounds
	area   rect // within the padding
	lettering
	textColor mgl32.Vec4
}

// overlayBrush returns a brush for what is drawn over all widgets, and clipped by none.
func (s *Screen) overlayBrush(c *Canvas, theme *Theme, face lettering) brush {
	clip := s.whole().clip
	c.setClip(clip)
	return brush{canvas: c, fonts: &s.fonts, theme: theme, filter: colorFilter{gain: 1, alpha: 1}, clip: clip, lettering: face}
}

func (b *brush) fill(r rect, color mgl32.Vec4, radius float32) {
	b.canvas.drawBox(&box{at: r.corner, size: r.size, color: b.filter.apply(color), radius: radius})
}

// pill fills a rectangle with round ends.
func (b *brush) pill(r rect, color mgl32.Vec4) { b.fill(r, color, maxPoints) }

func (b *brush) outline(r rect, color mgl32.Vec4, radius, width float32) {
	b.canvas.drawBox(&box{at: r.corner, size: r.size, borderColor: b.filter.apply(color), radius: radius, border: width})
}

// popup draws the background of a list or a tooltip.
func (b *brush) popup(r rect) {
	b.fill(r, b.theme.FieldColor, b.theme.CornerRadius)
	b.outline(r, b.theme.BorderColor, b.theme.CornerRadius, 1)
}

// line draws a text on one line from the left of a rectangle, and cuts it off at the right.
func (b *brush) line(text string, r rect, color mgl32.Vec4) {
	layout := b.fonts.layOutLine(text, b.lettering)
	b.canvas.setClip(b.clip.intersect(r.bounds()))
	b.canvas.drawLayout(layout, r.anchored(Left, layout.size).corner, b.filter.apply(color))
	b.canvas.setClip(b.clip)
}

func (s *fontStack) layOutLine(text string, face lettering) *textLayout {
	return s.layOut(text, textOptions{size: face.em, font: face.font, oneLine: true})
}

// popupRect puts a rectangle of a size under another, or over it if only that fits, and keeps it on the screen.
func (s *Screen) popupRect(beside rect, size mgl32.Vec2) rect {
	room := inPoints(s.pixels, s.Height()).Sub(size)
	top := beside.end()[down] + popupGap
	if above := beside.corner[down] - popupGap - size[down]; top > room[down] && above >= 0 {
		top = above
	}
	return rect{clampOffset(mgl32.Vec2{beside.corner[across], top}, room), size}
}

// locateShown is locate for a widget that must be active, and not wholly transparent.
func (s *Screen) locateShown(e ecs.Entity) (p placement, ok bool) {
	if !s.shows(e) {
		return p, false
	}
	p, ok = s.locate(e)
	return p, ok && p.alpha > 0
}
