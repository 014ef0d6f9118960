package main

import (
	"testing"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems"
)

func hashAfterAWhile(options ...systems.Option) uint64 {
	engine := newEcosystem(options...)
	engine.Advance(5 * time.Second)
	return engine.Hash()
}

func TestTheHashDependsOnTheSeedAndNotOnTheWorkers(t *testing.T) {
	want := hashAfterAWhile(systems.WithWorkers(1))
	for _, workers := range []int{2, 3, 16} {
		if got := hashAfterAWhile(systems.WithWorkers(workers)); got != want {
			t.Errorf("%d workers give %x, and one gives %x", workers, got, want)
		}
	}
	if hashAfterAWhile(systems.WithAccessChecks()) != want {
		t.Error("access checks change the hash")
	}
	if hashAfterAWhile(systems.WithSeed(1)) == want {
		t.Error("another seed gives the same hash")
	}
}

func TestEventsAccountForEveryAnimal(t *testing.T) {
	engine := newEcosystem()
	engine.Advance(20 * time.Second)
	c := *ecs.Resource[Census](engine.World())
	if min(c.Rabbits, c.Foxes, c.Born, c.Eaten, c.Starved) == 0 {
		t.Errorf("something has died out or never happened: %+v", c)
	}
	if want := firstRabbits + firstFoxes + c.Born - c.Eaten - c.Starved; c.Rabbits+c.Foxes != want {
		t.Errorf("the events leave %d animals, but the census is %+v", want, c)
	}
}

func TestARestoredWorldGoesTheSameWay(t *testing.T) {
	engine := newEcosystem()
	engine.Advance(time.Second)
	var saved systems.Snapshot
	if err := engine.Snapshot(&saved); err != nil {
		t.Fatal(err)
	}
	engine.Advance(2 * time.Second)
	want := engine.Hash()
	if err := engine.Restore(&saved); err != nil {
		t.Fatal(err)
	}
	engine.Advance(2 * time.Second)
	if got := engine.Hash(); got != want {
		t.Errorf("the second run ends in %x, and the first in %x", got, want)
	}
}
