package physics_test

import (
	"math"
	"testing"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

func TestCollidersWithNoBodyTouchAndStayPut(t *testing.T) {
	l := newLab(t)
	a := l.fixed(vec{}, physics.Sphere(1))
	b := l.fixed(vec{1.5, 0, 0}, physics.Sphere(1))
	l.run(3)
	expect.Equal(t, l.entered, []physics.Contact{{A: a, B: b, Point: vec{0.75, 0, 0}, Normal: vec{1, 0, 0}}})
	expect.Equal(t, l.AppendContacts(nil, b), []physics.Contact{l.entered[0].Flipped()})
	l.near(l.at(b), vec{1.5, 0, 0}, 0)
	l.saw(1, 0)

	l.collider(a).Static = true
	l.run(1)
	l.saw(0, 0)
	l.collider(b).Static = true
	l.run(1)
	l.saw(0, 1)
}

func TestBoxTurnsAndAABBDoesNot(t *testing.T) {
	l := newLab(t)
	l.fixed(vec{0, 0, 1.5}, physics.Sphere(0.1))
	box := l.fixed(vec{}, physics.Box(vec{4, 1, 1}), turned(math.Pi/2, vec{0, 1, 0}))
	l.run(1)
	l.saw(1, 0)
	l.collider(box).Shape = physics.ShapeAABB
	l.run(1)
	l.saw(0, 1)
}

func TestChildColliderBelongsToTheNearestBody(t *testing.T) {
	l := newLab(t)
	floor := l.floor()
	outer := l.moving(vec{0, 5, 0}, vec{})
	middle := l.fixed(vec{0, -1, 0})
	foot := l.fixed(vec{0, -1, 0}, physics.Box(unit))
	twin := l.fixed(vec{0, -0.8, 0}, physics.Box(unit))
	for _, link := range [][2]ecs.Entity{{middle, outer}, {foot, middle}, {twin, middle}} {
		expect.NoError(t, l.tree.SetParentLocal(link[0], link[1]))
	}
	l.run(80)
	l.near(l.at(outer), vec{0, 2.5, 0}, 0.01)
	c := l.Touching()[0]
	expect.Equal(t, [4]ecs.Entity{c.A, c.BodyA, c.B, c.BodyB}, [4]ecs.Entity{floor, 0, foot, outer})
	l.saw(1, 0)

	ecs.Set(l.world, middle, physics.NewBody())
	l.run(50)
	expect.Equal(t, l.Touching()[0].BodyB, middle)
	l.about(l.at(outer)[1], 2.5-gravity/2, 0.02) // With no collider left, it has fallen freely for a second.
	l.near(l.at(foot), vec{0, 0.5, 0}, 0.01)
	l.saw(0, 0)
}

func TestBecomingATriggerEndsTheCollisionAndBeginsAnOverlap(t *testing.T) {
	l := newLab(t)
	l.fixed(vec{}, physics.Sphere(1))
	e := l.fixed(vec{1, 0, 0}, physics.Sphere(1))
	l.run(1)
	l.collider(e).Trigger = true
	l.run(1)
	expect.Equal(t, [3]bool{l.entered[0].Trigger, l.exited[0].Trigger, l.entered[1].Trigger}, [3]bool{false, false, true})
	l.saw(2, 1)
}

func TestLayersThatDoNotInteractPassThrough(t *testing.T) {
	l := newLab(t)
	l.floor()
	l.SetLayersInteract(31, 0, false)
	ghost := l.moving(vec{0, 1, 0}, vec{}, physics.Sphere(0.5), transform.Layer(31))
	l.run(25)
	l.about(l.at(ghost)[1], 1-gravity/8, 1e-3)
	l.saw(0, 0)
	expect.Equal(t, [2]bool{l.LayersInteract(0, 31), l.LayersInteract(31, 31)}, [2]bool{false, true})
	l.SetLayersInteract(0, 31, true)
	l.run(100)
	l.near(l.at(ghost), vec{0, 0.5, 0}, 0.01)
	l.saw(1, 0)
}

func TestSteadyStepAllocatesNothing(t *testing.T) {
	l := newLab(t)
	l.SetSleeping(false)
	l.floor()
	l.fixed(vec{}, trigger(physics.Box(vec{100, 3, 100})))
	var top ecs.Entity
	for i := range 200 {
		top = l.moving(vec{float32(i / 5 * 2), float32(i%5) + 0.5, 0}, vec{}, physics.Box(unit))
	}
	ball := l.moving(vec{0, 4, 9}, vec{}, surfaced(physics.Sphere(0.5), 0.6, 1))
	mover := l.fixed(vec{}, physics.Sphere(0.1))
	expect.NoError(t, l.tree.SetParent(ball, l.fixed(vec{})))
	var x int
	var fastestRise float32
	lowest := inf
	steps := func() {
		for range 200 {
			x++
			lowest = min(lowest, l.at(ball)[1])
			fastestRise = max(fastestRise, l.velocity(ball)[1])
			l.put(mover, vec{float32(x % 20), 0, -5})
			l.body(ball).AddForce(vec{})
			l.run(1)
			l.Raycast(vec{0, 9, 0}, vec{0, -1, 0}, 20, physics.Filter{})
			l.entered = l.entered[:0]
			l.exited = l.exited[:0]
		}
	}
	expect.NoAllocations(t, 1, steps)
	l.about(l.at(top)[1], 4.5, 0.02)
	l.about(lowest, 0.5, 0.02)
	l.about(fastestRise, math.Sqrt(2*gravity*3.5), 0.3)
}

func TestOneContactIsFoundFromEitherSideOfACrowdedFloor(t *testing.T) {
	l := newLab(t)
	floor := l.floor()
	var crates []ecs.Entity
	for i := range 200 {
		crates = append(crates, l.moving(vec{float32(i%20) * 2, 0.5, float32(i/20) * 2}, vec{}, physics.Box(unit)))
	}
	l.run(2)
	for _, crate := range crates {
		fromFloor, found := l.ContactBetween(floor, crate)
		expect.Equal(t, found, true)
		expect.Equal(t, [2]ecs.Entity{fromFloor.A, fromFloor.B}, [2]ecs.Entity{floor, crate})
		l.near(fromFloor.Normal, vec{0, 1, 0}, 1e-3)
		fromCrate, _ := l.ContactBetween(crate, floor)
		expect.Equal(t, fromCrate, fromFloor.Flipped())

		i, _ := l.ContactIndex(crate, floor)
		expect.Equal(t, l.Touching()[i], fromFloor)
		expect.Equal(t, l.AppendContactIndices(nil, crate), []int{i})
	}
	_, found := l.ContactBetween(crates[0], crates[1])
	expect.Equal(t, found, false)
}

func TestAContactWhoseBodyChangesIsRegroupedOnce(t *testing.T) {
	l := newLab(t)
	l.floor()
	crate := l.fixed(vec{0, 0.5, 0}, physics.Box(unit))
	l.run(2)
	expect.Equal(t, len(l.Regrouped()), 0)

	ecs.Set(l.world, crate, physics.NewBody())
	l.run(1)
	expect.Equal(t, len(l.Regrouped()), 1)
	expect.Equal(t, l.Regrouped()[0].BodyB, crate)
	l.run(1)
	expect.Equal(t, len(l.Regrouped()), 0)
	l.saw(1, 0)
}
