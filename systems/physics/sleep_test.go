package physics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

func TestSleepersWakeWhenTheirSupportGoes(t *testing.T) {
	ways := map[string]func(l *lab, support, holder ecs.Entity){
		"despawned":      func(l *lab, e, _ ecs.Entity) { l.world.Despawn(e) },
		"deactivated":    func(l *lab, e, _ ecs.Entity) { l.tree.SetActive(e, false) },
		"teleported":     func(l *lab, e, _ ecs.Entity) { l.put(e, vec{9, 0.5, 0}) },
		"parent moved":   func(l *lab, _, holder ecs.Entity) { l.put(holder, vec{9, 0, 0}) },
		"loses collider": func(l *lab, e, _ ecs.Entity) { ecs.Remove[physics.Collider](l.world, e) },
		"turns trigger":  func(l *lab, e, _ ecs.Entity) { l.collider(e).Trigger = true },
		"shrinks":        func(l *lab, e, _ ecs.Entity) { ecs.Set(l.world, e, transform.Scale{1, 0.2, 1}) },
		"layer ignored":  func(l *lab, _, _ ecs.Entity) { l.SetLayersInteract(0, 3, false) },
		"layer changed":  func(l *lab, e, _ ecs.Entity) { ecs.Set(l.world, e, transform.Layer(4)) },
	}
	for name, takeAway := range ways {
		for _, kind := range []string{"fixed", "kinematic", "dynamic"} {
			t.Run(name+"/"+kind, func(t *testing.T) {
				l := newLab(t)
				l.SetLayersInteract(0, 4, false)
				l.floor()
				holder := l.fixed(vec{})
				support := l.moving(vec{0, 0.5, 0}, vec{}, physics.Box(unit), transform.Layer(3))
				l.body(support).Kinematic = kind == "kinematic"
				if kind == "fixed" {
					ecs.Remove[physics.Body](l.world, support)
				}
				expect.NoError(t, l.tree.SetParent(support, holder))
				l.moving(vec{0, 1.5, 0}, vec{}, physics.Box(unit))
				top := l.moving(vec{0, 2.5, 0}, vec{}, physics.Box(unit))
				l.run(80)
				expect.Equal(t, l.Asleep(top), true)
				takeAway(l, support, holder)
				l.run(40)
				// The two boxes come down on the floor, or on what is left of a support that has shrunk.
				expect.Between(t, l.at(top)[1], 1.49, 2.11)
			})
		}
	}
}

func TestSleeperWakesToAnyPushAndOthersSleepOn(t *testing.T) {
	for name, push := range map[string]func(*lab, ecs.Entity){
		"force":    func(l *lab, e ecs.Entity) { l.body(e).AddForce(vec{200, 0, 0}) },
		"impulse":  func(l *lab, e ecs.Entity) { l.body(e).AddImpulse(vec{4, 0, 0}) },
		"ball":     func(l *lab, _ ecs.Entity) { l.moving(vec{-2, 0.5, 0}, vec{10, 0, 0}, physics.Sphere(0.4)) },
		"ram":      func(l *lab, _ ecs.Entity) { l.kinematic(vec{-1.2, 0.6, 0}, vec{1, 0, 0}, physics.Box(unit)) },
		"intruder": func(l *lab, _ ecs.Entity) { l.fixed(vec{-0.7, 0.6, 0}, physics.Box(unit)) },
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t)
			l.floor()
			e := l.moving(vec{0, 0.5, 0}, vec{}, physics.Box(unit))
			other := l.moving(vec{0, 0.5, 5}, vec{}, physics.Box(unit))
			l.run(60)
			push(l, e)
			l.run(25)
			expect.Between(t, l.at(e)[0], 0.1, 2)
			expect.Between(t, l.at(e)[1], 0.49, 0.71)
			expect.Equal(t, l.Asleep(other), true)
		})
	}
}

func TestSleepingKeepsContactsAndWritesNothing(t *testing.T) {
	l := newLab(t)
	l.floor()
	e := l.moving(vec{0, 0.5, 0}, vec{}, physics.Box(unit))
	l.run(60)
	written := l.world.Query(ecs.Changed[transform.Position](l.world), ecs.Changed[physics.Body](l.world))
	for range written.Tables() {
	}
	l.run(10)
	expect.Equal(t, written.Count(), 0)
	expect.Equal(t, len(l.Touching()), 1)
	l.saw(1, 0)

	l.SetGravity(vec{0, 5, 0})
	l.run(50)
	l.about(l.at(e)[1], 3, 0.1)
}

func TestSlowDriftDoesNotFallAsleep(t *testing.T) {
	l := weightless(t)
	e := l.moving(vec{}, vec{0.01, 0, 0}, physics.Sphere(0.5))
	l.run(500)
	l.near(l.at(e), vec{0.1, 0, 0}, 1e-5)
}

func TestSleeperStruckAtAnyMomentStaysOnTheFloor(t *testing.T) {
	for wait := range 40 {
		l := newLab(t)
		l.floor()
		box := l.moving(vec{0, 0.5, 0}, vec{}, physics.AABB(unit))
		l.run(wait)
		ball := l.moving(vec{0, 1.7, 0}, vec{0, -2, 0}, physics.Sphere(0.5))
		l.run(60)
		l.near(l.at(box), vec{0, 0.5, 0}, 0.01)
		l.near(l.at(ball), vec{0, 1.5, 0}, 0.01)
	}
}

func onTheMoon(t *testing.T, slope float64) *lab {
	l := newLab(t)
	l.SetGravity(vec{0, -1.62, 0})
	ecs.Set(l.world, l.floor(), turned(-slope, vec{0, 0, 1}))
	return l
}

func TestWhatGathersSpeedSlowlyStaysAwake(t *testing.T) {
	const slope = 0.05
	// A solid ball rolls down a slope with five sevenths of gravity's pull along it.
	pull := 5.0 / 7 * 1.62 * math.Sin(slope)

	t.Run("ball on a slope", func(t *testing.T) {
		l := onTheMoon(t, slope)
		ball := l.moving(vec{0, 0.5, 0}, vec{}, physics.Sphere(0.5))
		l.run(500)
		l.about(l.at(ball)[0], pull*10*10/2, 0.1)
	})
	t.Run("ball that rolls up and back", func(t *testing.T) {
		l := onTheMoon(t, slope)
		ball := l.moving(vec{0, 0.5, 0}, vec{-0.2, 0, 0}, physics.Sphere(0.5))
		l.body(ball).AngularVelocity = vec{0, 0, 0.4}
		l.run(500)
		l.about(l.at(ball)[0], -0.2*10+pull*10*10/2, 0.1)
	})
	t.Run("post past its tipping point", func(t *testing.T) {
		l := onTheMoon(t, 0)
		post := l.moving(vec{0, 1.03, 0}, vec{}, physics.Box(vec{0.5, 2, 0.5}), turned(0.27, vec{0, 0, 1}))
		l.run(1000)
		l.about(l.at(post)[1], 0.25, 0.01)
		expect.Equal(t, l.Asleep(post), true)
	})
}

func TestATallPyramidThatSwaysFallsAsleep(t *testing.T) {
	const rows = 25
	l := newLab(t)
	l.floor()
	var top ecs.Entity
	for row := range rows {
		for i := range rows - row {
			top = l.moving(vec{1.02 * (float32(i) + float32(row)/2), 0.5 + float32(row), 0}, vec{}, physics.Box(unit))
		}
	}
	l.runUntil("it sleeps", func() bool { return l.Asleep(top) })
	l.near(l.at(top), vec{12.24, 24.5, 0}, 0.05)
}

func TestAThinStackSleepsBeforeItBuckles(t *testing.T) {
	const size = 0.1
	l := newLab(t)
	l.floor()
	random := rand.New(rand.NewPCG(1, 2))
	var top ecs.Entity
	for i := range 10 {
		at := vec{0.03 * random.Float32(), 0.5 + float32(i), 0.03 * random.Float32()}
		top = l.moving(at.Mul(size), vec{}, physics.Box(unit.Mul(size)))
	}
	l.run(500)
	l.near(l.at(top), vec{0, 0.95, 0}, 0.03)
}
