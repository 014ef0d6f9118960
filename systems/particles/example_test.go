package particles_test

import (
	"fmt"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/particles"
	"github.com/facet/facet/systems/transform"
)

func Example() {
	engine := systems.NewEngine()
	w := engine.World()
	sparks := w.Spawn(transform.Position{}, particles.Emitter{Settings: particles.Settings{
		Burst: 40, Lifetime: 0.5, Speed: 6, Size: 0.3, Color: mgl32.Vec4{1, 0.7, 0.2, 1},
	}})

	for range 2 {
		engine.Advance(400 * time.Millisecond)
		fmt.Println(len(slices.Collect(ecs.Get[particles.Emitter](w, sparks).All())), "alive")
	}
	// Output:
	// 40 alive
	// 0 alive
}
