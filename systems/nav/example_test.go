package nav_test

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/nav"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

func Example() {
	engine := systems.NewEngine()
	w := engine.World()
	w.Spawn(transform.Position{0, -0.5, 0}, physics.Box(mgl32.Vec3{40, 1, 40}))
	w.Spawn(transform.Position{5, 1, 0}, physics.Box(mgl32.Vec3{1, 2, 12}))
	w.Spawn(transform.Position{}, nav.NewGrid(nav.Settings{Size: mgl32.Vec3{40, 10, 40}}))

	agent := nav.NewAgent()
	agent.SetDestination(mgl32.Vec3{10, 0, -4})
	walker := w.Spawn(transform.Position{}, transform.Rotation{}, agent)

	engine.Advance(10 * time.Second)
	at := ecs.Get[transform.Position](w, walker)
	fmt.Printf("%.0f %.0f, moving %v\n", at[0], at[2], ecs.Get[nav.Agent](w, walker).Moving())
	// Output: 10 -4, moving false
}
