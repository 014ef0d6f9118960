// Package sandbox has the scene and the scripts with which the game command opens the editor.
package sandbox

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/cmd/game/dungeon"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems"
)

// New returns an empty scene whose files may use the scripts of this package, and those of the dungeon.
func New(seed uint64) *facade.Scene {
	options := append(dungeon.Scripts(),
		facade.WithScript[*Walker]("Walker"),
		facade.WithScript[*Spinner]("Spinner"),
		facade.WithEngineOptions(systems.WithSeed(seed)),
	)
	scene := facade.NewScene(options...)
	dungeon.BindActions(scene.Input())
	return scene
}

// Spinner turns its object about the upright axis.
type Spinner struct {
	facade.MonoBehaviour
	// DegreesPerSecond is 90 if it is zero.
	DegreesPerSecond float32
}

// Update turns.
func (s *Spinner) Update() {
	s.GetTransform().Rotate(up, mgl32.DegToRad(cmp.Or(s.DegreesPerSecond, 90))*s.DeltaTime())
}
