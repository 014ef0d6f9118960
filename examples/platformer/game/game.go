// Package game is the platformer without its window, so that its tests need no display.
package game

import (
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems/input"
)

// New returns the game, ready to be stepped.
func New() *facade.Scene {
	scene := facade.NewScene()
	in := scene.Input()
	in.BindVector("move", input.WASD, input.Arrows, input.LeftStick)
	in.Bind("jump", input.KeySpace, input.PadA)
	in.Bind("restart", input.KeyR, input.PadStart)
	buildLevel(scene)
	return scene
}
