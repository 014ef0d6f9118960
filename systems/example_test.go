package systems_test

import (
	"fmt"
	"log"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/transform"
)

type (
	Wind     struct{ X float32 }
	Anchored struct{}
)

func Example() {
	engine := systems.NewEngine()
	w := engine.World()
	leaves := w.SpawnN(1000, transform.Position{}, Wind{X: 2})
	tree := w.Spawn(transform.Position{}, Wind{X: 2}, Anchored{})

	pos := ecs.Write[transform.Position](w)
	wind := ecs.Read[Wind](w)
	blown := w.Query(pos, wind, ecs.Without[Anchored](w))
	engine.Add(systems.Update, ecs.System{
		Name:   "wind",
		Access: []ecs.Term{pos, wind},
		Run: func(ctx *ecs.Context) {
			dt := ctx.DeltaTime()
			for table := range blown.Tables() {
				p := pos.In(table)
				v := wind.In(table) // plain slices of equal length
				for i := range p {
					p[i][0] += v[i].X * dt
				}
			}
		},
	})
	engine.Step(250 * time.Millisecond)
	fmt.Println(*pos.Of(leaves[0]), *pos.Of(tree))
	// Output: [0.5 0 0] [0 0 0]
}

func ExampleEngine_Restore() {
	const dt = 20 * time.Millisecond
	engine := systems.NewEngine()
	engine.World().Spawn(transform.Position{}, transform.Velocity{1, 0, 0})
	before := engine.Hash()

	var saved systems.Snapshot // reusable
	if err := engine.Snapshot(&saved); err != nil {
		log.Fatal(err)
	}
	engine.Step(dt)
	if err := engine.Restore(&saved); err != nil {
		log.Fatal(err)
	}

	fmt.Println(engine.Hash() == before)
	// Output: true
}
