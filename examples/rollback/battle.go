package main

import (
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/transform"
)

// Shot is a player's input: where a shell lands. It is an event, so it is part of the state until it is read.
type Shot struct{ X, Z float32 }

// Rock drifts until a shell splits it.
type Rock struct{ Size int }

const blastRadius = 10

// newBattle returns a field of rocks. Everything that decides its future is in the engine, so it can roll back.
func newBattle() *systems.Engine {
	engine := systems.NewEngine(systems.WithSeed(1))
	w := engine.World()
	random := ecs.WriteResource[systems.Random](w)
	spread := func(reach float32) [3]float32 {
		return [3]float32{reach * (2*random.Get().Float32() - 1), 0, reach * (2*random.Get().Float32() - 1)}
	}
	for range 1000 {
		w.Spawn(Rock{Size: 3}, transform.Position(spread(50)), transform.Velocity(spread(2)))
	}

	shots := ecs.NewReceiver[Shot](w)
	rocks := ecs.Read[Rock](w)
	positions := ecs.Read[transform.Position](w)
	field := w.Query(rocks, positions)
	engine.Add(systems.FixedUpdate, ecs.System{
		Name:   "split rocks",
		Access: []ecs.Term{shots, rocks, positions, random},
		Run: func(ctx *ecs.Context) {
			for shot := range shots.Read() {
				for e := range field.Entities() {
					p := *positions.Of(e)
					size := rocks.Of(e).Size
					dx := p[0] - shot.X
					dz := p[2] - shot.Z
					if dx*dx+dz*dz > blastRadius*blastRadius {
						continue
					}
					ctx.Commands().Despawn(e)
					if size <= 1 {
						continue
					}
					for range 2 {
						ctx.Commands().Spawn(Rock{Size: size - 1}, p, transform.Velocity(spread(8)))
					}
				}
			}
		},
	})
	return engine
}
