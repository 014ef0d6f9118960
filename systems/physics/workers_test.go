package physics_test

import (
	"math/rand/v2"
	"testing"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/physics"
)

// fairground has all that a step can spread over workers: one large island and many small ones,
// bodies in flight, joints, a mesh, a terrain, triggers, and a moving platform.
func fairground(t *testing.T, options ...systems.Option) (l *lab, bodies []ecs.Entity) {
	l = newLab(t, options...)
	l.floor()
	l.fixed(vec{40, 2, 0}, physics.Mesh(meshOf(sheet(20, 20, hills)...)))
	l.fixed(vec{-60, 2, 0}, land(hills))
	l.fixed(vec{40, 4, 0}, trigger(physics.Box(vec{20, 1, 20})))
	l.body(l.kinematic(vec{3, 0.2, 3}, vec{}, physics.Box(vec{4, 0.4, 0.4}))).AngularVelocity = vec{0, 1, 0}

	rolling := physics.Sphere(0.45)
	rolling.RollingResistance = 0.1
	shapes := []physics.Collider{
		physics.Box(unit), surfaced(physics.Sphere(0.5), 0.3, 0.5), physics.Convex(rock(1)),
		physics.Box(unit), physics.Cylinder(0.5, 1), physics.Capsule(0.3, 1), rolling,
	}
	for i := range 300 {
		at := vec{float32(i%8) * 0.98, 0.5 + float32(i/64), float32(i/8%8) * 0.98}
		bodies = append(bodies, l.moving(at, vec{}, shapes[i%len(shapes)]))
		if i%8 == 1 {
			ecs.Set(l.world, bodies[i], joined(physics.HingeJoint(bodies[i-1], vec{-0.5, 0, 0}, alongZ)))
		}
	}
	for i := range 200 {
		at := vec{float32(i%10)*1.8 + 32 - 100*float32(i/100), 5, float32(i/10%10)*1.8 - 8}
		bodies = append(bodies, l.moving(at, vec{0, -float32(i % 30), 0}, shapes[i%len(shapes)]))
	}
	for i := range 60 {
		weak := physics.BallJoint(0, vec{-1, 0, 0}, alongX)
		weak.BreakForce = 10 + float32(i)/2
		bodies = append(bodies, l.moving(vec{0, 5, 20 + 1.5*float32(i)}, vec{}, shapes[i%len(shapes)], joined(weak)))
	}
	return l, bodies
}

func TestOneHashAtAnyWorkerCountWithKernelsOnOrOff(t *testing.T) {
	play := func(options ...systems.Option) (hashes []uint64) {
		l, _ := fairground(t, options...)
		for range 5 {
			l.run(12)
			hashes = append(hashes, l.engine.Hash())
		}
		expect.Greater(t, len(l.Touching()), 600)
		return hashes
	}
	want := play(systems.WithWorkers(1), systems.WithVectorKernels(false))
	expect.Equal(t, play(systems.WithWorkers(1)), want)
	expect.Equal(t, play(systems.WithWorkers(2)), want)
	expect.Equal(t, play(systems.WithWorkers(7), systems.WithVectorKernels(false)), want)
}

func TestABusyStepAllocatesNothing(t *testing.T) {
	l, _ := fairground(t, systems.WithWorkers(1))
	l.run(150)
	expect.NoAllocations(t, 20, func() { l.Step(dt) })
}

// A snapshot copies only the pages that physics says it has written, so a write that it fails to note shows as another hash.
// The things here stand far enough apart in their pools to have pages of their own.
func TestReusedSnapshotsMissNoWrite(t *testing.T) {
	l := newLab(t)
	random := rand.New(rand.NewPCG(7, 8))
	l.fixed(vec{}, physics.Mesh(meshOf(sheet(400, 8, plain)...)))
	var all []ecs.Entity
	place := func(i int) vec { return vec{float32(i%30)*3 - 45, 0.5, float32(i/30)*3 - 45} }
	for i := range 600 {
		switch i % 4 {
		case 0:
			all = append(all, l.fixed(place(i), physics.Box(unit)))
		case 1:
			all = append(all, l.moving(place(i), vec{}, physics.Box(unit)))
		case 2:
			all = append(all, l.moving(place(i-1).Add(alongY), vec{}, physics.Box(unit)))
		default:
			all = append(all, l.moving(place(i), vec{}, physics.Box(unit), joined(physics.DistanceJoint(all[i/2], vec{}, vec{}))))
		}
	}
	l.run(60)

	changes := []func(e, other ecs.Entity){
		func(e, _ ecs.Entity) { l.Wake(e) },
		func(e, _ ecs.Entity) { l.put(e, l.tree.LocalPose(e).Position.Add(vec{0, 0.01, 0})) },
		func(e, _ ecs.Entity) { l.tree.SetActive(e, !l.tree.Active(e)) },
		func(e, _ ecs.Entity) { l.collider(e).Trigger = !l.collider(e).Trigger },
		func(e, _ ecs.Entity) { l.collider(e).Friction = random.Float32() },
		func(e, _ ecs.Entity) { ecs.Remove[physics.Body](l.world, e) },
		func(e, _ ecs.Entity) { ecs.Set(l.world, e, physics.NewBody()) },
		func(e, _ ecs.Entity) { l.world.Despawn(e) },
		func(e, other ecs.Entity) { _ = l.tree.SetParent(e, other) }, // A cycle may be refused.
		func(e, other ecs.Entity) { ecs.Set(l.world, e, joined(physics.DistanceJoint(other, vec{}, vec{}))) },
		func(e, _ ecs.Entity) {
			ecs.Set(l.world, e, physics.NewCharacter())
			l.Move(e, vec{0.1, 0, 0})
		},
	}
	var ring [3]systems.Snapshot
	var hashes [3]uint64
	for round := range 400 {
		e := all[random.IntN(len(all))]
		if other := all[random.IntN(len(all))]; e != other && l.world.Alive(e) && l.world.Alive(other) {
			changes[random.IntN(len(changes))](e, other)
		}
		l.run([]int{0, 1, 1, 2, 40}[random.IntN(5)])
		if slot := random.IntN(3); hashes[slot] == 0 || round%3 == 0 {
			expect.NoError(t, l.engine.Snapshot(&ring[slot]))
			hashes[slot] = l.engine.Hash()
		} else {
			expect.NoError(t, l.engine.Restore(&ring[slot]))
			expect.Equal(t, l.engine.Hash(), hashes[slot])
		}
	}
}
