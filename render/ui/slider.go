package ui

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
)

const (
	// maxSliderValue bounds the ends of a slider.
	maxSliderValue = 1e9
	// keySteps is how many presses of a key cross a slider that has no Step.
	keySteps = 20
	// knobSize is a share of the slider's height.
	knobSize = 0.55
)

// Slider is a component that makes its entity's Widget a knob on a track, for a number.
// The names of its fields are part of the scene file format.
type Slider struct {
	Value, Min, Max float32
	// Step, unless it is 0, has the player choose among Min plus its multiples, and Max.
	Step     float32
	Disabled bool
}

// Describe implements component.Described.
func (Slider) Describe() component.Description {
	return component.Description{Name: "Slider", Default: Slider{Max: 1}}
}

// Check returns an error if a field is out of range.
func (s *Slider) Check() error {
	switch {
	case !within(-maxSliderValue, maxSliderValue, s.Min, s.Max) || s.Min >= s.Max:
		return errors.New("the range is wrong; give a Min below the Max, both within a billion of 0")
	case !within(s.Min, s.Max, s.Value):
		return errors.New("the value is out of range; give a number from the Min to the Max")
	case !within(0, maxSliderValue, s.Step):
		return errors.New("the step is out of range; give a number from 0 to a billion")
	}
	return nil
}

// snapped returns the value nearest to a number that the player may choose, with a step that may be 0.
func (s *Slider) snapped(value float64, step float32) float32 {
	if step > 0 && value < float64(s.Max) {
		value = float64(s.Min) + math.Round((value-float64(s.Min))/float64(step))*float64(step)
	}
	return clamp(float32(value), s.Min, s.Max)
}

// knobTravel returns the line along which the middle of a slider's knob moves, and the knob's size.
func knobTravel(area rect) (line rect, knob float32) {
	knob = min(knobSize*area.size[down], area.size[across])
	return area.anchored(Center, mgl32.Vec2{area.size[across] - knob, 0}), knob
}

// slideToPointer puts a slider's knob under the pointer.
func (p *Pointer) slideToPointer(e ecs.Entity) {
	at, ok := p.screen.locate(e)
	if !ok {
		return
	}
	slider := p.screen.sliders.Of(e)
	line, _ := knobTravel(at.padded())
	share := clamp((p.point()[across]-line.corner[across])/line.size[across], 0, 1)
	value := float64(slider.Min) + float64(share)*(float64(slider.Max)-float64(slider.Min))
	p.setSlider(e, slider.snapped(value, slider.Step))
}

// stepSlider moves a slider by one step, up for a sign of 1 and down for -1.
func (p *Pointer) stepSlider(e ecs.Entity, sign float32) {
	slider := p.screen.sliders.Of(e)
	step := slider.Step
	if step == 0 {
		step = (slider.Max - slider.Min) / keySteps
	}
	// Just over half a step rounds to the next mark, also from a value that lies between two.
	p.setSlider(e, slider.snapped(float64(slider.Value)+0.55*float64(sign*step), step))
}

func (p *Pointer) setSlider(e ecs.Entity, value float32) {
	if value != p.screen.sliders.Of(e).Value {
		ecs.Get[Slider](p.screen.world, e).Value = value
		p.emit(Event{Kind: Changed, Entity: e})
	}
}

func (b *brush) paintSlider(slider *Slider) {
	line, knob := knobTravel(b.area)
	share := clamp((slider.Value-slider.Min)/(slider.Max-slider.Min), 0, 1)
	track := b.area.anchored(Center, mgl32.Vec2{b.area.size[across], 0.3 * knob})
	b.pill(track, b.theme.ButtonColor)
	track.size[across] = knob/2 + share*line.size[across]
	b.pill(track, b.theme.AccentColor)
	corner := line.corner.Add(mgl32.Vec2{share*line.size[across] - knob/2, -knob / 2})
	b.pill(rect{corner, mgl32.Vec2{knob, knob}}, b.theme.TextColor)
}
