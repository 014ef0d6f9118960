package main

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems/input"
)

// Crate turns when it is kicked, and keeps count.
type Crate struct {
	facade.MonoBehaviour
	Kicks int
	Score *facade.GameObject
}

func (c *Crate) Update() {
	if c.Input().JustPressed(input.KeySpace) {
		c.Kicks++
		c.GetTransform().Rotate(mgl32.Vec3{0, 1, 0}, 0.4)
	}
	if c.Input().JustPressed(input.KeyEscape) {
		c.Scene().Quit()
	}
	c.Score.GetWidget().SetText(fmt.Sprintf("Kicks: %d\nSpace kicks. Esc saves and quits.", c.Kicks))
}
