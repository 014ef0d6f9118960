package systems_test

import (
	"fmt"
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
	leaf, tree := w.Spawn(transform.Position{}, Wind{X: 2}), w.Spawn(transform.Position{}, Wind{X: 2}, Anchored{})

	pos, wind := ecs.Write[transform.Position](w), ecs.Read[Wind](w)
	blown := w.Query(pos, wind, ecs.Without[Anchored](w))
	engine.Add(systems.Update, ecs.System{
		Name:   "wind",
		Access: []ecs.Term{pos, wind},
		Run: func(ctx *ecs.Context) {
			dt := ctx.DeltaTime()
			for table := range blown.Tables() {
				p, v := pos.In(table), wind.In(table)
				for i := range p {
					p[i][0] += v[i].X * dt
				}
			}
		},
	})
	engine.Step(250 * time.Millisecond)
	fmt.Println(*pos.Of(leaf), *pos.Of(tree))
	// Output: [0.5 0 0] [0 0 0]
}
