// Package player works a scene's UI through its input alone, as a person would.
package player

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"
)

// Frame is how long each of a player's steps is.
const Frame = time.Second / 60

// Game is a scene or an engine.
type Game interface{ Step(dt time.Duration) }

// Input is an input.State, whose package lies above this one.
type Input[Key ~uint8] interface {
	Press(key Key)
	Release(key Key)
	Type(text string)
	MoveMouse(position mgl32.Vec2)
	Scroll(notches mgl32.Vec2)
}

// Player feeds a game's input, and runs a frame after each thing that it does.
type Player[Key ~uint8] struct {
	game   Game
	input  Input[Key]
	button Key
}

// New returns a player that clicks with a button of the mouse.
func New[Key ~uint8](game Game, input Input[Key], button Key) Player[Key] {
	return Player[Key]{game, input, button}
}

// Wait runs a number of frames.
func (p Player[Key]) Wait(frames int) {
	for range frames {
		p.game.Step(Frame)
	}
}

// Down presses a key, and leaves it down.
func (p Player[Key]) Down(key Key) {
	p.input.Press(key)
	p.Wait(1)
}

// Up releases a key.
func (p Player[Key]) Up(key Key) {
	p.input.Release(key)
	p.Wait(1)
}

// Tap presses and releases each key in turn.
func (p Player[Key]) Tap(keys ...Key) {
	for _, key := range keys {
		p.Down(key)
		p.Up(key)
	}
}

// Chord taps keys while a modifier is down.
func (p Player[Key]) Chord(modifier Key, keys ...Key) {
	p.Down(modifier)
	p.Tap(keys...)
	p.Up(modifier)
}

// Type types a text in one frame.
func (p Player[Key]) Type(text string) {
	p.input.Type(text)
	p.Wait(1)
}

// Point moves the mouse.
func (p Player[Key]) Point(at mgl32.Vec2) {
	p.input.MoveMouse(at)
	p.Wait(1)
}

// Click clicks at a place.
func (p Player[Key]) Click(at mgl32.Vec2) {
	p.Point(at)
	p.Tap(p.button)
}

// Drag presses at one place, and releases at another.
func (p Player[Key]) Drag(from, to mgl32.Vec2) {
	p.Point(from)
	p.Down(p.button)
	p.Point(to)
	p.Up(p.button)
}

// Wheel turns the wheel by notches, towards the end of a list.
func (p Player[Key]) Wheel(notches float32) {
	p.input.Scroll(mgl32.Vec2{0, -notches})
	p.Wait(1)
}

// Middle returns the middle of a rectangle that is given by its corners.
func Middle(least, most mgl32.Vec2) mgl32.Vec2 { return least.Add(most).Mul(0.5) }
