package animation_test

import (
	"fmt"
	"log"
	"time"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/cmd/game/arena/art"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/transform"
)

func Example() {
	model, err := asset.NewLibrary(art.Files).Model("hero.glb")
	if err != nil {
		log.Fatal(err)
	}
	states, err := animation.NewStates(model,
		animation.State{Type: animation.Idle, Motion: animation.Motion{Clip: "Idle", Loop: true}},
		animation.State{Type: animation.Attack, Next: animation.Idle,
			Motion: animation.Motion{Clip: "Attack", Events: []animation.ClipEvent{{Time: 0.25, Name: "hit"}}}},
	)
	if err != nil {
		log.Fatal(err)
	}
	engine := systems.NewEngine()
	w := engine.World()
	events := ecs.NewReceiver[animation.Event](w)
	hero := w.Spawn(transform.Position{}, animation.NewAnimator(model), animation.NewMachine(states))

	ecs.Get[animation.Machine](w, hero).Request(animation.Attack)
	engine.Advance(time.Second)
	for event := range events.Read() {
		fmt.Println(event.Name)
	}
	fmt.Println(ecs.Get[animation.Machine](w, hero).State())
	// Output:
	// hit
	// Idle
}
