package input

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// The dead zones are parts of the whole travel. They are taken out when a value is fed, so a pad at rest records nothing.
const (
	StickDeadZone   = 0.2
	TriggerDeadZone = 0.05
)

// A trigger or a stick's direction goes down as a key at one value and comes up at a lower, so that it does not chatter.
const (
	pressThreshold   = 0.5
	releaseThreshold = 0.4
)

// Stick is a thumb stick.
type Stick uint8

// The sticks of any pad; On picks one.
const (
	LeftStick Stick = iota
	RightStick
)

// On returns the same stick on one pad.
func (s Stick) On(pad Pad) Stick {
	pad.span() // panics if there is no such pad
	return s%2 + 2*Stick(pad)
}

func (s Stick) pad() Pad { return Pad(s / 2) }

func (s Stick) directions() Directions {
	up := (PadLeftStickUp + 4*Key(s%2)).On(s.pad())
	return Directions{Up: up, Left: up + 1, Down: up + 2, Right: up + 3}
}

// Stick returns where a stick points: +X is right, +Y is up, and the length is at most 1.
func (s *State) Stick(stick Stick) mgl32.Vec2 {
	d := stick.directions()
	return clampToUnit(s.Value(d.Right)-s.Value(d.Left), s.Value(d.Up)-s.Value(d.Down))
}

// Value returns how far a key is down, from 0 to 1. Only triggers and the directions of sticks have values between.
func (s *State) Value(key Key) (value float32) {
	if pad, ok := key.Pad(); ok {
		first, end := pad.span()
		for i := first; i < end; i++ {
			if v := s.sampledPads[i].travel(key.On(AnyPad)); v > value {
				value = min(v, 1)
			}
		}
	}
	if value == 0 && s.Held(key) {
		return 1
	}
	return value
}

// MoveStick feeds in a stick's position, with +Y up. Its length is stretched so that it starts from 0 at the edge
// of the round dead zone. A position that is not finite counts as the centre.
func (s *State) MoveStick(stick Stick, position mgl32.Vec2) {
	i, _ := stick.pad().span()
	x, y := float64(position[0]), float64(position[1])
	s.pads[i].Sticks[stick%2] = mgl32.Vec2{}
	length := math.Hypot(x, y)
	if length > StickDeadZone && !math.IsInf(length, 0) {
		scale := applyDeadZone(length, StickDeadZone) / length
		s.pads[i].Sticks[stick%2] = mgl32.Vec2{float32(x * scale), float32(y * scale)}
	}
	d := stick.directions()
	for key := d.Up; key <= d.Right; key++ {
		s.updateAnalogKey(key, &s.pads[i])
	}
}

// PullTrigger feeds in how far PadLeftTrigger or PadRightTrigger is pulled, from 0 to 1. Value reads it.
func (s *State) PullTrigger(trigger Key, pull float32) {
	side := trigger.On(AnyPad) - PadLeftTrigger
	if side > 1 {
		panic(fmt.Sprintf("input: PullTrigger: %v is not a trigger; give input.PadLeftTrigger or input.PadRightTrigger", trigger))
	}
	pad, _ := trigger.Pad()
	i, _ := pad.span()
	s.pads[i].Triggers[side] = float32(applyDeadZone(float64(pull), TriggerDeadZone))
	s.updateAnalogKey(trigger, &s.pads[i])
}

// updateAnalogKey presses or releases the key of a trigger or of a stick's direction, by how far it has moved.
func (s *State) updateAnalogKey(key Key, pad *FedPad) {
	travel := pad.travel(key.On(AnyPad))
	staysDown := travel > releaseThreshold && s.down[fedKey(key)]
	s.feedPadKey(key, travel >= pressThreshold || staysDown)
}

// travel is 0 for a button, and below 0 for the direction that a stick points away from.
func (p *FedPad) travel(key Key) float32 {
	switch {
	case key >= PadLeftStickUp:
		stick := p.Sticks[(key-PadLeftStickUp)/4]
		return [...]float32{stick[1], -stick[0], -stick[1], stick[0]}[(key-PadLeftStickUp)%4]
	case key >= PadLeftTrigger:
		return p.Triggers[key-PadLeftTrigger]
	}
	return 0
}

func applyDeadZone(travel, zone float64) float64 {
	if travel > zone {
		return min((travel-zone)/(1-zone), 1)
	}
	return 0
}

// clampToUnit keeps a diagonal from being faster than a straight line.
func clampToUnit(x, y float32) mgl32.Vec2 {
	if squared := x*x + y*y; squared > 1 {
		length := float32(math.Sqrt(float64(squared)))
		return mgl32.Vec2{x / length, y / length}
	}
	return mgl32.Vec2{x, y}
}
