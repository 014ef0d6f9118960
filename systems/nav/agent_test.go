package nav

import (
	"math/rand/v2"
	"testing"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
)

func TestAgentKeepsItsPaceTurnsAndStopsShort(t *testing.T) {
	l := newLab()
	e := l.send(vec{}, vec{10, 0, 0})
	l.agents.Of(e).StoppingDistance = 2
	l.Step(frame)
	look := l.tree.WorldRotation(e).Rotate(vec{0, 0, -1})
	expect.Near(t, look[:], []float32{0.19867, 0, -0.98007}, 1e-4) // turned by 12/60 radians
	l.run(59)
	look = l.tree.WorldRotation(e).Rotate(vec{0, 0, -1})
	expect.Near(t, append(look[:], l.at(e)[0]), []float32{1, 0, 0, 3.5}, 1e-3)
	l.run(90)
	expect.Within(t, l.at(e)[0], 8, 2e-3)
	l.agents.Of(e).SetDestination(vec{10, 0, 0})
	expect.Equal(t, l.agents.Of(e).Moving(), false)
}

func TestAgentsArriveAndNeverLeaveTheGround(t *testing.T) {
	for seed := range 16 {
		l := newLab()
		r := rand.New(rand.NewPCG(3, uint64(seed)))
		l.scatter(r, 45)
		var all []ecs.Entity
		for range 30 {
			all = append(all, l.send(anywhere(r), anywhere(r)))
		}
		dt := []float32{frame, 0.1}[seed%2]
		for range int(60 / dt) {
			l.Step(dt)
			for _, e := range all {
				if !l.IsWalkable(l.grid, l.at(e)) {
					t.Fatalf("seed %d: %v is off the ground", seed, l.at(e))
				}
			}
		}
		for _, e := range all {
			if l.agents.Of(e).Moving() {
				t.Errorf("seed %d: stuck at %v: %+v", seed, l.at(e), *l.agents.Of(e))
			}
		}
	}
}

func TestAgentsPassEachOther(t *testing.T) {
	l := newLab()
	a := l.send(vec{-5, 0, 0}, vec{9, 0, 0})
	b := l.send(vec{3, 0, 0}, vec{-5, 0, 0})
	standing := l.agent(vec{6, 0, 0})
	for range 300 {
		l.Step(frame)
		expect.Greater(t, min(l.at(a).Sub(l.at(b)).Len(), l.at(a).Sub(l.at(standing)).Len()), 0.65)
	}
	expect.Near(t, []float32{l.at(a)[0], l.at(b)[0]}, []float32{9, -5}, 0.01)
	expect.Less(t, l.at(standing).Sub(vec{6, 0, 0}).Len(), 0.2)
}

func TestCrowdSettles(t *testing.T) {
	for _, repeat := range []bool{false, true} {
		l := newLab()
		r := rand.New(rand.NewPCG(4, 4))
		var all []ecs.Entity
		for range 100 {
			all = append(all, l.send(anywhere(r), vec{}))
		}
		for range 1200 {
			if repeat {
				for _, e := range all {
					l.agents.Of(e).SetDestination(vec{})
				}
			}
			l.Step(frame)
		}
		for _, e := range all {
			// A hundred discs of radius 0.4 cover one of radius 4.
			if a := l.agents.Of(e); a.Moving() || a.Velocity().Len() > 0 || l.at(e).Len() > 6 {
				t.Fatalf("repeat %v: at %v: %+v", repeat, l.at(e), *a)
			}
		}
	}
}

func TestChaserNeverStands(t *testing.T) {
	l := newLab()
	l.box(vec{0, 1, 0}, vec{1, 2, 20})
	l.box(vec{8, 1, 4}, vec{2, 2, 2})
	e := l.agent(vec{-10, 0, 0})
	for i := range 400 {
		l.agents.Of(e).SetDestination(vec{8, 0, -10 + float32(i)*3*frame})
		l.Step(frame)
		if speed := l.agents.Of(e).Velocity().Len(); speed < 2 {
			t.Fatalf("frame %d: the speed is %v at %v", i, speed, l.at(e))
		}
	}
}

func TestAnAgentIsComparedWithNoMoreThanALimitOfOthers(t *testing.T) {
	// The first has a Radius that puts all in one bucket and reaches them all.
	c := crowd{walkers: make([]walker, maxCompared+2)}
	for i := range c.walkers {
		c.walkers[i] = walker{position: point{float32(i), 0}, agent: &Agent{}}
	}
	c.walkers[0].radius = maxLength
	c.separate(1)
	expect.NotEqual(t, c.walkers[maxCompared].push, point{})
	expect.Equal(t, c.walkers[maxCompared+1].push, point{})
}

func TestRollbackRepeatsAcrossABake(t *testing.T) {
	l := newLab()
	r := rand.New(rand.NewPCG(5, 5))
	l.scatter(r, 30)
	for range 200 {
		l.send(anywhere(r), anywhere(r))
	}
	l.run(2)
	var snapshot ecs.Snapshot
	expect.NoError(t, l.world.Snapshot(&snapshot))
	play := func() uint64 {
		l.run(30)
		l.box(vec{}, vec{9, 4, 9})
		l.Bake(l.grid)
		l.run(30)
		return l.world.Hash()
	}
	first := play()
	expect.NoError(t, l.world.Restore(&snapshot))
	expect.Equal(t, play(), first)
	expect.NoAllocations(t, 30, func() { l.Step(frame) })
}
