package main

import (
	"math"
	"math/rand/v2"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/transform"
)

const (
	speed          = 3  // m/s
	breedingEnergy = 10 // at which an animal splits its energy with a cub
)

// wander walks every animal, in parallel.
func wander(w *ecs.World) ecs.System {
	positions := ecs.Write[transform.Position](w)
	animals := ecs.Write[Animal](w)
	random := ecs.WriteResource[systems.Random](w)
	walkers := w.Query(positions, animals)
	return ecs.System{
		Name:   "wander",
		Access: []ecs.Term{positions, animals, random},
		Run: func(ctx *ecs.Context) {
			// Chunks run in any order, so they cannot share a source: each animal seeds its own.
			seed := random.Get().Uint64()
			walkers.Parallel(ctx, func(ctx *ecs.Context, chunk ecs.Table) {
				p := positions.In(chunk)
				a := animals.In(chunk)
				dt := ctx.DeltaTime()
				for i, entity := range chunk.Entities() {
					own := rand.New(rand.NewPCG(seed, uint64(entity)))
					a[i].Heading += own.Float32() - 0.5
					sin, cos := math.Sincos(float64(a[i].Heading))
					p[i][0] = wrap(p[i][0] + float32(cos)*speed*dt)
					p[i][2] = wrap(p[i][2] + float32(sin)*speed*dt)
					a[i].Energy -= dt
				}
			})
		},
	}
}

func wrap(x float32) float32 { return float32(math.Mod(float64(x)+side, side)) }

// breedOrStarve changes the population from a parallel loop, so it records commands.
func breedOrStarve(w *ecs.World) ecs.System {
	positions := ecs.Read[transform.Position](w)
	animals := ecs.Write[Animal](w)
	living := w.Query(positions, animals)
	each := func(ctx *ecs.Context, chunk ecs.Table) {
		p := positions.In(chunk)
		a := animals.In(chunk)
		commands := ctx.Commands()
		for i, entity := range chunk.Entities() {
			switch {
			case a[i].Energy <= 0:
				commands.Despawn(entity)
				ecs.SendLater(commands, Death{})
			case a[i].Energy >= breedingEnergy:
				a[i].Energy /= 2
				var species any = Rabbit{}
				if ecs.Has[Fox](w, entity) {
					species = Fox{}
				}
				commands.Spawn(p[i], Animal{Energy: a[i].Energy, Heading: a[i].Heading + math.Pi}, species)
				ecs.SendLater(commands, Birth{})
			}
		}
	}
	return ecs.System{
		Name:   "breed or starve",
		After:  []string{"hunt"}, // so that the eaten are gone, and do not also starve
		Access: []ecs.Term{positions, animals},
		Run:    func(ctx *ecs.Context) { living.Parallel(ctx, each) },
	}
}
