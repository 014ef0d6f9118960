package ui

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
)

// The size of a toggle's switch, in ems.
const (
	switchWidth  = 2.2
	switchHeight = 1.2
)

// Toggle is a component that makes its entity's Widget a switch, with the widget's text beside it.
// The names of its fields are part of the scene file format.
type Toggle struct {
	On       bool
	Disabled bool
}

// Describe implements component.Described.
func (Toggle) Describe() component.Description {
	return component.Description{Name: "Toggle", Default: Toggle{}}
}

func (p *Pointer) flip(e ecs.Entity) {
	toggle := ecs.Get[Toggle](p.screen.world, e)
	toggle.On = !toggle.On
	p.emit(Event{Kind: Changed, Entity: e})
}

func (b *brush) paintToggle(toggle *Toggle) {
	track := b.area.anchored(Left, mgl32.Vec2{switchWidth, switchHeight}.Mul(b.em))
	color := b.theme.ButtonColor
	side := Left
	if toggle.On {
		color = b.theme.AccentColor
		side = Right
	}
	b.pill(track, color)
	inner := track.shrunk(InsetsOf(0.15 * b.em))
	b.pill(inner.anchored(side, mgl32.Vec2{inner.size[down], inner.size[down]}), b.theme.TextColor)
}
