package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

func TestFreeFallFollowsTheParabola(t *testing.T) {
	l := newLab(t)
	thrown := l.moving(vec{0, 100, 0}, vec{3, 5, 0}, physics.Sphere(0.5))
	bare := l.world.Spawn(physics.NewBody())
	l.body(thrown).Mass = 70
	l.run(100)
	l.near(l.at(thrown), vec{6, 100 + 10 - gravity*2, 0}, 1e-3)
	l.near(l.velocity(thrown), vec{3, 5 - gravity*2, 0}, 1e-3)
	l.near(l.at(bare), vec{0, -gravity * 2, 0}, 1e-3)
}

func TestForceAndTorqueLastOneStep(t *testing.T) {
	l := weightless(t)
	e := l.moving(vec{}, vec{}, physics.Box(vec{1, 2, 3}))
	*l.body(e) = physics.Body{Mass: 6, MaxSpeed: 100, Force: vec{300, 0, 0}, Torque: vec{0, 500, 0}}
	l.run(5)
	l.near(l.velocity(e), vec{300 * dt / 6, 0, 0}, 1e-5)
	l.near(l.at(e), vec{300 * dt / 6 * 4.5 * dt, 0, 0}, 1e-5)
	l.near(l.body(e).AngularVelocity, vec{0, 500 * dt / (6 * (1 + 9) / 12.0), 0}, 1e-5)
}

func TestImpulseAtAPointUsesTheInertiaOfAllParts(t *testing.T) {
	l := weightless(t)
	dumbbell := l.moving(vec{10, 0, 0}, vec{}, physics.Sphere(0.5))
	expect.NoError(t, l.tree.SetParentLocal(l.fixed(vec{4, 0, 0}, physics.Sphere(0.5)), dumbbell))
	expect.NoError(t, l.tree.SetParentLocal(l.fixed(vec{9, 0, 0}, trigger(physics.Sphere(3))), dumbbell))
	l.near(l.CenterOfMass(dumbbell), vec{12, 0, 0}, 1e-6)

	l.AddImpulseAt(dumbbell, l.body(dumbbell), vec{0, 1, 0}, vec{14, 0, 0})
	const spin = 2 / (0.4*0.25 + 4)
	l.near(l.body(dumbbell).AngularVelocity, vec{0, 0, spin}, 1e-6)
	l.run(50)
	l.near(l.CenterOfMass(dumbbell), vec{12, 1, 0}, 1e-4)
	l.near(l.at(dumbbell), vec{12 - 2*float32(math.Cos(spin)), 1 - 2*float32(math.Sin(spin)), 0}, 1e-4)
}

func TestDragSpeedCapAndLocks(t *testing.T) {
	l := newLab(t)
	dragged := l.moving(vec{}, vec{8, 0, 0})
	capped := l.moving(vec{}, vec{})
	locked := l.moving(vec{}, vec{1, 2, 3})
	l.body(dragged).Drag = 2
	l.body(dragged).AngularDrag = 1
	l.body(dragged).AngularVelocity = vec{1, 0, 0}
	l.body(capped).MaxSpeed = 3
	l.body(locked).Locks = physics.PositionY | physics.RotationX
	l.body(locked).AngularVelocity = vec{1, 1, 0}
	l.run(50)
	l.near(l.velocity(dragged), vec{8 * float32(math.Exp(-2)), float32(-gravity / 2 * (1 - math.Exp(-2))), 0}, 1e-3)
	l.near(l.body(dragged).AngularVelocity, vec{1 / math.E, 0, 0}, 1e-4)
	l.near(l.velocity(capped), vec{0, -3, 0}, 1e-5)
	l.near(l.at(locked), vec{1, 0, 3}, 1e-5)
	l.near(l.body(locked).AngularVelocity, vec{0, 1, 0}, 0)
}

func TestLocksHoldAgainstContacts(t *testing.T) {
	l := newLab(t)
	l.fixed(vec{0, -2, 0}, physics.Sphere(2))
	e := l.moving(vec{0.5, 2, 0.5}, vec{}, physics.Box(unit))
	l.body(e).Locks = physics.AllRotation | physics.PositionZ | physics.PositionX
	l.run(100)
	l.near(l.at(e), vec{0.5, 0.5, 0.5}, 0.005)
	expect.Equal(t, l.tree.WorldRotation(e), mgl32.QuatIdent())
}

func TestCollisionsKeepMomentumAndBounceByTheFormula(t *testing.T) {
	eachShape(t, 1, func(t *testing.T, first physics.Collider) {
		eachShape(t, 1, func(t *testing.T, second physics.Collider) {
			for _, bounce := range []float32{0, 0.5, 1} {
				l := weightless(t)
				a := l.moving(vec{-2, 0, 0}, vec{5, 0, 0}, surfaced(first, 0, bounce))
				b := l.moving(vec{2.03, 0, 0}, vec{-1, 0, 0}, second)
				l.body(b).Mass = 3
				l.run(50)
				l.near(l.velocity(a).Add(l.velocity(b).Mul(3)), vec{2, 0, 0}, 1e-4)
				l.near(l.velocity(b).Sub(l.velocity(a)), vec{6 * bounce, 0, 0}, 0.1)
				expect.Equal(t, len(l.entered), 1)
				l.about(l.entered[0].Impulse, float64(0.75*6*(1+bounce)), 0.25)
				l.near(l.entered[0].Normal, vec{1, 0, 0}, 1e-3)
			}
		})
	})
}

func TestGlancingCollisionKeepsAngularMomentum(t *testing.T) {
	l := weightless(t)
	balls := []ecs.Entity{
		l.moving(vec{-3, 0.6, 0}, vec{4, 0, 0}, surfaced(physics.Sphere(0.5), 1, 0.5)),
		l.moving(vec{}, vec{}, physics.Sphere(0.5)),
	}
	l.run(60)
	var momentum vec
	for _, e := range balls {
		momentum = momentum.Add(l.at(e).Cross(l.velocity(e))).Add(l.body(e).AngularVelocity.Mul(0.1))
	}
	l.near(momentum, vec{0, 0, -2.4}, 0.05)
	// Friction stops the slip of 2.4 m/s with an impulse of a seventh of that. The balls part at half the 3.2 m/s at which they met.
	l.about(l.body(balls[1]).AngularVelocity.Len(), 2.4/7*0.5/0.1, 0.05)
	l.about(l.velocity(balls[1]).Len(), math.Hypot(1.5*3.2/2, 2.4/7), 0.05)
}

func TestBounceHeightIsTheSquareOfBounce(t *testing.T) {
	for _, shape := range []physics.Collider{physics.Sphere(0.5), physics.Box(unit)} {
		for _, height := range []float32{1, 2.37, 10} {
			for _, bounce := range []float32{0.3, 0.8, 1} {
				l := newLab(t)
				l.floor()
				e := l.moving(vec{0, height + 0.5, 0}, vec{}, surfaced(shape, 0.6, bounce))
				l.runUntil("it bounces", func() bool { return l.velocity(e)[1] > 0 })
				l.runUntil("it stops rising", func() bool { return l.velocity(e)[1] <= 0 })
				l.about(l.at(e)[1]-0.5, float64(height*bounce*bounce), 0.01*float64(height))
			}
		}
	}
}

func TestFrictionFollowsCoulomb(t *testing.T) {
	l := newLab(t)
	l.fixed(vec{0, -0.5, 0}, surfaced(physics.Box(vec{200, 1, 200}), 0.8, 0))
	box := l.moving(vec{0, 0.5, 0}, vec{3, 0, 4}, surfaced(physics.Box(unit), 0.2, 0))
	ball := l.moving(vec{0, 0.5, -5}, vec{7, 0, 0}, physics.Sphere(0.5))
	l.run(150)
	const distance = 25 / (2 * 0.4 * gravity)
	l.near(l.at(box), vec{0.6 * distance, 0.5, 0.8 * distance}, 0.03)
	l.near(l.velocity(ball), vec{5, 0, 0}, 0.01) // five sevenths, once it rolls
	l.about(l.at(ball)[1], 0.5, 0.001)
}

func TestBoxHoldsOnASlopeUpToTheAngleOfFriction(t *testing.T) {
	for _, angle := range []float64{0.5, 0.65} { // the limit is 0.54
		l := newLab(t)
		l.SetSleeping(false)
		tilt := turned(angle, vec{0, 0, 1})
		l.fixed(vec{}, physics.Box(vec{100, 1, 10}), tilt)
		start := mgl32.Quat(tilt).Rotate(vec{0, 1, 0})
		e := l.moving(start, vec{}, physics.Box(unit), tilt)
		l.run(100)
		l.about(l.at(e).Sub(start).Len(), max(0, 2*gravity*(math.Sin(angle)-0.6*math.Cos(angle))), 0.03)
	}
}

func TestEveryShapeComesToRestOnEveryOther(t *testing.T) {
	eachShape(t, 4, func(t *testing.T, below physics.Collider) {
		eachShape(t, 1, func(t *testing.T, above physics.Collider) {
			l := newLab(t)
			below.Offset = vec{0, -max(below.Height/2, 2), 0}
			above.Offset = vec{0, max(above.Height/2, 0.5), 0}
			l.fixed(vec{}, below, transform.Scale{2, 2, 2})
			e := l.moving(vec{0, 1, 0}, vec{}, above, transform.Scale{0.5, -0.5, 0.5}, turned(math.Pi, vec{1, 0, 0}))
			l.body(e).Locks = physics.PositionX | physics.PositionZ | physics.AllRotation
			l.run(100)
			l.near(l.at(e), vec{}, 0.002)
			expect.Equal(t, l.Asleep(e), true)
			l.about(l.Touching()[0].Impulse, gravity*dt, 0.002)
			l.saw(1, 0)
		})
	})
}

func TestStacksStand(t *testing.T) {
	for _, height := range []int{3, 10, 15} {
		t.Run(fmt.Sprint(height), func(t *testing.T) {
			l := newLab(t)
			l.SetSleeping(false)
			floor := l.floor()
			var top ecs.Entity
			for i := range height {
				at := vec{0.02 * float32(i%2), float32(i) + 0.5, 0}
				top = l.moving(at, vec{}, physics.Box(unit), turned(0.1*float64(i%3), vec{0, 1, 0}))
			}
			start := l.at(top)
			l.run(1000)
			l.near(l.at(top), start, 0.06)
			l.near(l.velocity(top), vec{}, 0.005)
			l.saw(height, 0)
			l.about(l.AppendContacts(nil, floor)[0].Impulse, float64(height)*gravity*dt, 0.02) // The floor bears the whole stack.
		})
	}
}

func TestTumbledShapesSettleOnTheFloor(t *testing.T) {
	l := newLab(t)
	l.floor()
	shapes := []physics.Collider{
		physics.Box(vec{1, 0.4, 2}), physics.Capsule(0.2, 2), physics.Sphere(0.3), physics.AABB(unit.Mul(0.5)),
	}
	var all []ecs.Entity
	for i := range 60 {
		at := vec{float32(i%3) * 0.3, 2 + 2.2*float32(i), float32(i%5) * 0.2}
		e := l.moving(at, vec{}, shapes[i%4], turned(float64(i), vec{1, 2, float32(i % 7)}))
		l.body(e).AngularDrag = 2
		l.body(e).MaxSpeed = 15
		all = append(all, e)
	}
	l.run(1500)
	for _, e := range all {
		if at := l.at(e); !l.Asleep(e) || at[1] < 0.19 || at[1] > 3 || at.Len() > 40 {
			t.Errorf("%v is at %v, going %v", e, at, l.velocity(e))
		}
	}
}

func TestKinematicBodyCarriesAndPushesAndIsNotPushed(t *testing.T) {
	l := newLab(t)
	platform := l.kinematic(vec{0, -0.5, 0}, vec{}, physics.Box(vec{6, 1, 6}))
	rider := l.moving(vec{0, 0.5, 0}, vec{}, physics.Box(unit))
	l.run(60)
	expect.Equal(t, l.Asleep(rider), true)
	for i := range 100 {
		l.body(platform).MoveTo(vec{0.01 * float32(i+1), -0.5 + 0.01*float32(i+1), 0})
		l.run(1)
	}
	l.near(l.at(platform), vec{1, 0.5, 0}, 1e-6)
	l.near(l.at(rider), vec{1, 1.5, 0}, 0.02)

	l.run(30)
	l.near(l.at(platform), vec{1, 0.5, 0}, 1e-6)
	l.body(platform).AngularVelocity = vec{0, 1, 0}
	l.run(50)
	l.near(l.body(rider).AngularVelocity, vec{0, 1, 0}, 0.01)
}

func TestBodiesUnderParents(t *testing.T) {
	l := newLab(t)
	l.floor()
	holder := l.fixed(vec{5, 0, 0}, turned(1, vec{1, 1, 0}), transform.Scale{2, 2, 2})
	cart := l.moving(vec{0, 0.5, 0}, vec{2, 0, 0}, surfaced(physics.Box(unit), 0, 0))
	loose := l.moving(vec{0, 3, 4}, vec{}, physics.Box(unit))
	lamp := l.kinematic(vec{0, 3, 0}, vec{}, physics.Sphere(0.2))
	for _, link := range [][2]ecs.Entity{{loose, cart}, {lamp, cart}, {cart, holder}} {
		expect.NoError(t, l.tree.SetParent(link[0], link[1]))
	}
	l.run(100)
	l.near(l.at(cart), vec{4, 0.5, 0}, 0.002)
	l.near(l.at(loose), vec{0, 0.5, 4}, 0.002)
	l.near(l.at(lamp), vec{4, 3, 0}, 0.002)
	expect.Equal(t, l.Asleep(loose), true)
}

func TestThinSticksFallOverAndLieOnTheFloor(t *testing.T) {
	for _, radius := range []float32{1e-5, 1e-3, 0.004, 0.02} {
		for _, c := range []physics.Collider{physics.Capsule(radius, 1), physics.Box(vec{2 * radius, 1, 2 * radius})} {
			for i := range 8 {
				l := newLab(t)
				l.floor()
				e := l.moving(vec{0, 1, 0}, vec{1, 0, 0}, c, turned(0.3+0.3*float64(i), vec{1, float32(i), 1}))
				for range 150 {
					l.run(1)
					if l.at(e)[1] < -0.03 {
						t.Fatalf("a stick of radius %v has sunk to %v", radius, l.at(e))
					}
				}
				l.about(l.at(e)[1], float64(radius), 0.01)
			}
		}
	}
}

func TestADeactivatedBodyForgetsWhereItWasAskedToGo(t *testing.T) {
	l := weightless(t)
	bullet := l.kinematic(vec{}, vec{}, physics.Sphere(0.1))
	l.run(1)
	l.body(bullet).MoveTo(vec{1, 0, 0})
	l.tree.SetActive(bullet, false)
	l.run(1)
	l.put(bullet, vec{50, 0, 0})
	l.tree.SetActive(bullet, true)
	l.run(1)
	l.near(l.at(bullet), vec{50, 0, 0}, 1e-4)
}

func TestALockedBoxIsNotGluedToWhatItOverlaps(t *testing.T) {
	l := newLab(t)
	l.floor()
	e := l.moving(vec{0, 0.49, 0}, vec{5, 0, 0}, physics.Box(unit))
	l.body(e).Locks = physics.PositionY
	l.run(50)
	l.near(l.at(e), vec{5, 0.49, 0}, 1e-3)
}

func TestALoadKeepsItsPlaceOnATurntable(t *testing.T) {
	l := newLab(t)
	turntable := l.kinematic(vec{0, -0.5, 0}, vec{}, physics.Box(vec{10, 1, 10}))
	l.body(turntable).AngularVelocity = vec{0, 1, 0}
	load := l.moving(vec{2, 0.25, 0}, vec{0, 0, -2}, physics.Box(unit.Mul(0.5)))
	l.body(load).AngularVelocity = vec{0, 1, 0}
	l.run(1000)
	l.about(l.at(load).Sub(vec{0, 0.25, 0}).Len(), 2, 0.03)
	l.near(l.at(load), vec{2 * float32(math.Cos(20)), 0.25, -2 * float32(math.Sin(20))}, 0.1)
}
