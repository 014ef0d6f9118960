package transform_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/transform"
)

func Example() {
	w := systems.NewEngine().World()
	car := w.Spawn(transform.Position{10, 0, 0})
	wheel := w.Spawn(transform.Position{1, 0, 2})
	tree := transform.TreeOf(w)
	if err := tree.SetParentLocal(wheel, car); err != nil {
		log.Fatal(err)
	}

	ecs.Get[transform.Position](w, car)[0] += 5
	fmt.Println(tree.WorldPose(wheel).Position)
	w.Despawn(car)
	fmt.Println(w.Alive(wheel))
	// Output:
	// [16 0 2]
	// false
}

type Wolf struct{}

func ExampleNeighbours() {
	w := ecs.NewWorld()
	w.Spawn(Wolf{}, transform.Position{3, 0, 0})
	w.Spawn(Wolf{}, transform.Position{30, 0, 0})

	wolves := transform.NewNeighbours(w, 5, ecs.With[Wolf](w))
	wolves.Update() // once a frame
	for wolf := range wolves.Within(mgl32.Vec3{0, 0, 0}, 5) {
		fmt.Println(wolf.Entity, wolf.Position)
	}
	// Output: entity(0.1) [3 0 0]
}
