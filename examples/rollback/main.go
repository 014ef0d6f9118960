// A headless simulation takes an input 8 ticks late, rolls back, and arrives at the hash of a run that had it on time.
package main

import (
	"fmt"
	"log"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems"
)

const maxDelay = 8 // ticks

// timeline runs a battle, and keeps enough snapshots to take a late input.
type timeline struct {
	engine *systems.Engine
	shots  map[int][]Shot // by tick; outside the engine, so that a rollback does not forget them
	recent [maxDelay]systems.Snapshot
}

func newTimeline() *timeline { return &timeline{engine: newBattle(), shots: map[int][]Shot{}} }

func (t *timeline) tick() int { return int(t.engine.Clock().Frame()) }

func (t *timeline) runTo(end int) error {
	for t.tick() < end {
		if err := t.engine.Snapshot(&t.recent[t.tick()%maxDelay]); err != nil {
			return err
		}
		for _, shot := range t.shots[t.tick()] {
			ecs.NewSender[Shot](t.engine.World()).Send(shot)
		}
		t.engine.Step(systems.DefaultFixedStep)
	}
	return nil
}

// fire takes a shot for a tick, and replays from that tick if it has passed.
func (t *timeline) fire(tick int, shot Shot) error {
	now := t.tick()
	if now-tick > maxDelay {
		return fmt.Errorf("the shot for tick %d is more than %d ticks late", tick, maxDelay)
	}
	t.shots[tick] = append(t.shots[tick], shot)
	if tick >= now {
		return nil
	}
	if err := t.engine.Restore(&t.recent[tick%maxDelay]); err != nil {
		return err
	}
	return t.runTo(now)
}

func main() {
	first := Shot{X: 5, Z: -3}
	second := Shot{X: 8, Z: 0}
	onTime := newTimeline()
	late := newTimeline()
	must(onTime.fire(40, first))
	must(onTime.fire(44, second))
	must(onTime.runTo(48))

	must(late.fire(44, second))
	must(late.runTo(48))
	fmt.Printf("without the shot: %d rocks, same hash: %t\n",
		late.engine.World().Len(), late.engine.Hash() == onTime.engine.Hash())
	must(late.fire(40, first))
	fmt.Printf("after rolling back 8 ticks: %d rocks, same hash: %t\n",
		late.engine.World().Len(), late.engine.Hash() == onTime.engine.Hash())
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
