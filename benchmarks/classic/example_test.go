package classic_test

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/benchmarks/classic"
)

type Mover struct{ classic.MonoBehaviour }

func (m *Mover) Update() { m.GetTransform().Translate(mgl32.Vec3{4 * m.DeltaTime(), 0, 0}) }

// Phases tells a tuned scene which hooks do something.
func (*Mover) Phases() classic.Phases { return classic.PhaseUpdate }

func Example() {
	for _, scene := range []*classic.Scene{classic.NewScene(), classic.NewTunedScene()} {
		hero := scene.NewGameObject("Hero", &Mover{})
		scene.Step(250 * time.Millisecond)
		fmt.Println(hero.GetTransform().GetPosition())
	}
	// Output:
	// [1 0 0]
	// [1 0 0]
}
