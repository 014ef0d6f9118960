package main

import "github.com/facet/facet/ecs"

// Census is a resource: who lives now, and what has happened so far.
type Census struct {
	Rabbits, Foxes       int
	Born, Eaten, Starved int
}

// count returns the system that keeps the Census up to date.
func count(w *ecs.World) ecs.System {
	census := ecs.WriteResource[Census](w)
	births := ecs.NewReceiver[Birth](w)
	deaths := ecs.NewReceiver[Death](w)
	rabbits := w.Query(ecs.With[Rabbit](w))
	foxes := w.Query(ecs.With[Fox](w))
	return ecs.System{
		Name:   "count",
		After:  []string{"breed or starve"}, // That system's spawns and despawns have then been applied.
		Access: []ecs.Term{census, births, deaths},
		Run: func(*ecs.Context) {
			c := census.Get()
			c.Rabbits = rabbits.Count()
			c.Foxes = foxes.Count()
			for range births.Read() {
				c.Born++
			}
			for death := range deaths.Read() {
				if death.Eaten {
					c.Eaten++
				} else {
					c.Starved++
				}
			}
		},
	}
}
