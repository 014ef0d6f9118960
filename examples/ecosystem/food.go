package main

import (
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/transform"
)

const (
	grassGrowth  = 0.2 // of its full height, each second
	grassEnergy  = 2   // from a full-grown cell
	rabbitEnergy = 1.5
)

// graze grows the grass and feeds it to rabbits. Two may want one cell, so this loop is not parallel.
func graze(w *ecs.World) ecs.System {
	positions := ecs.Read[transform.Position](w)
	animals := ecs.Write[Animal](w)
	meadow := ecs.WriteResource[Meadow](w)
	rabbits := w.Query(positions, animals, ecs.With[Rabbit](w))
	return ecs.System{
		Name:   "graze",
		Access: []ecs.Term{positions, animals, meadow},
		Run: func(ctx *ecs.Context) {
			grass := &meadow.Get().Grass
			growth := grassGrowth * ctx.DeltaTime()
			for cell := range grass {
				grass[cell] = min(grass[cell]+growth, 1)
			}
			for table := range rabbits.Tables() {
				p := positions.In(table)
				a := animals.In(table)
				for i := range p {
					cell := cellOf(p[i])
					a[i].Energy += grass[cell] * grassEnergy
					grass[cell] = 0
				}
			}
		},
	}
}

// hunt has each fox eat a rabbit that is in its cell.
func hunt(w *ecs.World) ecs.System {
	positions := ecs.Read[transform.Position](w)
	animals := ecs.Write[Animal](w)
	deaths := ecs.NewSender[Death](w)
	rabbits := w.Query(positions, ecs.With[Rabbit](w))
	foxes := w.Query(positions, animals, ecs.With[Fox](w))
	var prey [side * side]ecs.Entity // filled anew in each run, so hashes and snapshots can do without it
	return ecs.System{
		Name:   "hunt",
		Access: []ecs.Term{positions, animals, deaths},
		Run: func(ctx *ecs.Context) {
			clear(prey[:])
			for rabbit := range rabbits.Entities() {
				prey[cellOf(*positions.Of(rabbit))] = rabbit
			}
			for fox := range foxes.Entities() {
				if cell := cellOf(*positions.Of(fox)); prey[cell] != 0 {
					animals.Of(fox).Energy += rabbitEnergy
					ctx.Commands().Despawn(prey[cell])
					deaths.Send(Death{Eaten: true})
					prey[cell] = 0
				}
			}
		},
	}
}
