package physics_test

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

func Example() {
	engine := systems.NewEngine()
	w := engine.World()
	w.Spawn(transform.Position{0, -0.5, 0}, physics.Box(mgl32.Vec3{20, 1, 20}))
	ball := w.Spawn(transform.Position{0, 5, 0}, physics.Sphere(0.5), physics.NewBody())

	space := physics.Of(w)
	engine.Add(systems.Contacts, ecs.System{Name: "landings", Access: space.Access(), Run: func(*ecs.Context) {
		for range space.Entered() {
			fmt.Println("landed")
		}
	}})
	engine.Advance(3 * time.Second)

	hit, _ := space.Raycast(mgl32.Vec3{0, 10, 0}, mgl32.Vec3{0, -1, 0}, 100, physics.Filter{})
	fmt.Printf("the ball: %v, %.1f m down\n", hit.Entity == ball, hit.Distance)
	// Output:
	// landed
	// the ball: true, 9.0 m down
}
