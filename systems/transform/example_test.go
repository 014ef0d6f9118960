package transform_test

import (
	"fmt"
	"log"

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
