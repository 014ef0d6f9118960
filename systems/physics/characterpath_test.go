package physics_test

import (
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/physics"
)

func TestCharacterMeetsTriggersThatItWalksThroughBetweenSteps(t *testing.T) {
	l := newLab(t)
	far := l.fixed(vec{20, 1, 0}, trigger(physics.Box(vec{0.01, 4, 4})))
	near := l.fixed(vec{5, 1, 0}, trigger(physics.Sphere(0.1)))
	e := l.walker()
	l.run(1)
	l.Move(e, vec{10, 0, 0})
	l.Move(e, vec{20, 0, 0})
	var saved systems.Snapshot
	expect.NoError(t, l.engine.Snapshot(&saved))
	for range 2 {
		l.run(1)
		expect.Equal(t, len(l.entered), 2)
		expect.Equal(t, l.entered[0].A, near)
		expect.Equal(t, l.entered[1].A, far)
		l.saw(2, 0)
		l.run(3)
		l.saw(0, 2)
		expect.NoError(t, l.engine.Restore(&saved))
	}
}

func TestTeleportedCharacterMeetsNothingOnTheWay(t *testing.T) {
	l := newLab(t)
	l.fixed(vec{5, 1, 0}, trigger(physics.Box(unit)))
	e := l.walker()
	l.run(1)

	l.Move(e, vec{1, 0, 0})
	l.put(e, vec{10, 0, 0})
	l.run(1)
	l.Move(e, vec{1, 0, 0})
	l.put(e, vec{})
	l.Move(e, vec{1, 0, 0})
	l.run(1)
	l.Move(e, vec{10, 0, 0})
	l.world.Despawn(e)
	l.fixed(vec{11, 0.9, 0}, physics.Sphere(0.5)) // takes over its place in the simulation
	l.run(2)
	l.saw(0, 0)
}

func TestCharacterWithAKinematicBodyMeetsThinTriggersToo(t *testing.T) {
	l := newLab(t)
	l.fixed(vec{5, 1, 0}, trigger(physics.Box(vec{0.01, 4, 4})))
	e := l.kinematic(vec{0, 1, 0}, vec{}, physics.Capsule(0.4, 1.8), physics.NewCharacter())
	l.run(1)
	l.Move(e, vec{10, 0, 0})
	l.run(2)
	l.saw(1, 1)
}
