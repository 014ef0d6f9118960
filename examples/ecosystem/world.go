package main

import (
	"math"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/transform"
)

const (
	side         = 128 // of the square meadow, in cells of 1 m; it wraps around
	firstRabbits = 4000
	firstFoxes   = 300
)

// Components. Every animal has a transform.Position, an Animal, and one of the two tags.
type (
	Animal struct {
		Energy  float32 // seconds that it can go without food
		Heading float32 // radians
	}
	Rabbit struct{}
	Fox    struct{}
)

// Events.
type (
	Birth struct{}
	Death struct{ Eaten bool }
)

// Meadow is a resource: how far the grass of each cell has grown, from 0 to 1.
type Meadow struct{ Grass [side * side]float32 }

func cellOf(p transform.Position) int { return int(p[2])%side*side + int(p[0])%side }

func newEcosystem(options ...systems.Option) *systems.Engine {
	engine := systems.NewEngine(append(options, systems.WithFixedStep(100*time.Millisecond))...)
	w := engine.World()
	random := engine.Random()

	meadow := ecs.SetResource(w, Meadow{})
	for cell := range meadow.Grass {
		meadow.Grass[cell] = random.Float32()
	}
	ecs.SetResource(w, Census{})
	populate := func(count int, species any) {
		for range count {
			place := transform.Position{side * random.Float32(), 0, side * random.Float32()}
			w.Spawn(place, Animal{Energy: breedingEnergy * random.Float32(), Heading: 2 * math.Pi * random.Float32()}, species)
		}
	}
	populate(firstRabbits, Rabbit{})
	populate(firstFoxes, Fox{})

	for _, system := range []ecs.System{wander(w), graze(w), hunt(w), breedOrStarve(w), count(w)} {
		engine.Add(systems.FixedUpdate, system)
	}
	return engine
}
