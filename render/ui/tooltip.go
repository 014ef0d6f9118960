package ui

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
)

const (
	tooltipDelay    = 0.5 // seconds
	tooltipTextSize = 0.8 // a share of the theme's
	tooltipWidth    = 20  // ems, at which its text wraps
	// belowPointer keeps a tooltip clear of the cursor, in points.
	belowPointer = 20
)

// Tooltip is a component that shows a text once the pointer or the focus has rested on its entity's Widget, or on a descendant.
// The names of its fields are part of the scene file format.
type Tooltip struct {
	Text string
}

// Describe implements component.Described.
func (Tooltip) Describe() component.Description {
	return component.Description{Name: "Tooltip", Default: Tooltip{}}
}

// Check returns an error if the text is too long.
func (t *Tooltip) Check() error {
	if len(t.Text) > maxTextBytes {
		return errors.New("the text is too long; give at most 65,536 bytes")
	}
	return nil
}

// tooltipState is the tooltip that shows, or is about to.
type tooltipState struct {
	owner  ecs.Entity
	waited float32
	// byFocus puts it under the focus. Otherwise it is under where the pointer was when it came up.
	byFocus bool
	point   mgl32.Vec2
}

// Tooltip returns the entity whose tooltip shows, or none.
func (p *Pointer) Tooltip() ecs.Entity { return p.state.tooltip.shown() }

func (t *tooltipState) shown() ecs.Entity {
	if t.waited < tooltipDelay {
		return 0
	}
	return t.owner
}

func (p *Pointer) stepTooltip() {
	s := p.state
	byFocus := s.focus.entity != 0 && s.focus.leads
	subject := s.hit.top
	if byFocus {
		subject = s.focus.entity
	}
	owner := nearest(p.screen, p.screen.tooltips, subject)
	busy := s.down[primaryButton] || s.drag.source != 0 || s.list.dropdown != 0
	switch {
	case busy || owner == 0:
		s.tooltip = tooltipState{}
	case owner != s.tooltip.owner || byFocus != s.tooltip.byFocus:
		s.tooltip = tooltipState{owner: owner, byFocus: byFocus}
	case s.tooltip.waited < tooltipDelay:
		s.tooltip.waited += p.deltaTime()
		s.tooltip.point = p.point()
	}
}

func (s *Screen) paintTooltip(c *Canvas, pointer *pointerState) {
	owner := pointer.tooltip.shown()
	tooltip := s.tooltips.Of(owner)
	if tooltip == nil || tooltip.Text == "" {
		return
	}
	beside := rect{pointer.tooltip.point, mgl32.Vec2{0, belowPointer}}
	if pointer.tooltip.byFocus {
		owner = pointer.focus.entity
	}
	at, ok := s.locateShown(owner)
	if !ok {
		return
	}
	if pointer.tooltip.byFocus {
		beside = at.rect
	}

	b := s.overlayBrush(c, at.theme, lettering{tooltipTextSize * at.theme.TextSize, at.theme.Font})
	layout := s.fonts.layOut(tooltip.Text, textOptions{size: b.em, font: b.font, width: tooltipWidth * b.em})
	padding := InsetsOf(sidePadding * b.em)
	popup := s.popupRect(beside, layout.size.Add(padding.size()))
	b.popup(popup)
	c.drawLayout(layout, popup.shrunk(padding).corner, at.theme.TextColor)
}
