// Package player works a scene's UI through its input alone, as a person would.
package player

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/systems/input"
)

// Frame is how long each of a player's steps is.
const Frame = time.Second / 60

// Game is a scene or an engine.
type Game interface{ Step(dt time.Duration) }

// Player feeds a game's input, and runs a frame after each thing that it does.
type Player struct {
	Game  Game
	Input *input.State
}

// Wait runs a number of frames.
func (p Player) Wait(frames int) {
	for range frames {
		p.Game.Step(Frame)
	}
}

// Down presses a key, and leaves it down.
func (p Player) Down(key input.Key) {
	p.Input.Press(key)
	p.Wait(1)
}

// Up releases a key.
func (p Player) Up(key input.Key) {
	p.Input.Release(key)
	p.Wait(1)
}

// Tap presses and releases each key in turn.
func (p Player) Tap(keys ...input.Key) {
	for _, key := range keys {
		p.Down(key)
		p.Up(key)
	}
}

// Chord taps keys while a modifier is down.
func (p Player) Chord(modifier input.Key, keys ...input.Key) {
	p.Down(modifier)
	p.Tap(keys...)
	p.Up(modifier)
}

// Type types a text in one frame.
func (p Player) Type(text string) {
	p.Input.Type(text)
	p.Wait(1)
}

// Point moves the mouse.
func (p Player) Point(at mgl32.Vec2) {
	p.Input.MoveMouse(at)
	p.Wait(1)
}

// Click clicks at a place.
func (p Player) Click(at mgl32.Vec2) {
	p.Point(at)
	p.Tap(input.MouseLeft)
}

// Drag presses at one place, and releases at another.
func (p Player) Drag(from, to mgl32.Vec2) {
	p.Point(from)
	p.Down(input.MouseLeft)
	p.Point(to)
	p.Up(input.MouseLeft)
}

// Wheel turns the wheel by notches, towards the end of a list.
func (p Player) Wheel(notches float32) {
	p.Input.Scroll(mgl32.Vec2{0, -notches})
	p.Wait(1)
}

// Middle returns the middle of a rectangle that is given by its corners.
func Middle(least, most mgl32.Vec2) mgl32.Vec2 { return least.Add(most).Mul(0.5) }
