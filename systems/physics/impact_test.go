package physics_test

import (
	"math"
	"testing"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/physics"
)

func TestEnterHasTheImpulseOfTheImpactAtAnyDistance(t *testing.T) {
	for _, speed := range []float32{2, 10, 50} {
		for gap := range 40 {
			l := weightless(t)
			l.fixed(vec{2 + 0.005*float32(gap), 0, 0}, physics.Box(vec{1, 9, 9}))
			l.moving(vec{}, vec{speed, 0, 0}, physics.Sphere(0.5))
			l.run(40)
			l.about(l.entered[0].Impulse, float64(speed), 0.05*float64(speed))
		}
	}
}

func TestTriggerJustBeforeAWallIsEnteredFirst(t *testing.T) {
	for start := range 40 {
		l := weightless(t)
		wall := l.fixed(vec{10, 0, 0}, physics.Box(vec{1, 9, 9}))
		hitbox := l.fixed(vec{9.3, 0, 0}, trigger(physics.Box(vec{0.1, 9, 9})))
		shot := l.moving(vec{0.1 * float32(start), 0, 0}, vec{200, 0, 0}, physics.Sphere(0.05))
		l.run(5)
		expect.Equal(t, []ecs.Entity{l.entered[0].A, l.entered[1].A}, []ecs.Entity{hitbox, wall})
		l.near(l.at(shot), vec{9.45, 0, 0}, 0.01)
	}
}

func TestDynamicBodyThatIsMovedStopsAtAWallAndStillFalls(t *testing.T) {
	l := newLab(t)
	l.floor()
	l.fixed(vec{3, 2, 0}, physics.Box(vec{0.3, 4, 40}))
	e := l.moving(vec{0, 2, 0}, vec{}, surfaced(physics.Capsule(0.4, 1.8), 0, 0))
	l.body(e).Locks = physics.AllRotation
	for range 100 {
		l.body(e).MoveTo(l.at(e).Add(vec{0.1, 0, 0.05}))
		l.run(1)
	}
	l.run(20)
	l.near(l.at(e), vec{2.45, 0.9, 5}, 0.01)
}

func TestSmallBallRollsOnAtSpeed(t *testing.T) {
	l := newLab(t)
	l.floor()
	e := l.moving(vec{-90, 0.02, 0}, vec{20, 0, 0}, physics.Sphere(0.02))
	l.run(150)
	l.about(l.velocity(e)[0], 20*5/7.0, 0.1)
	expect.Between(t, l.at(e)[0], -90+3*20*5/7.0, -90+3*20)
	l.about(l.at(e)[1], 0.02, 0.001)
}

func TestAPoolBallIsCutAlongTheLineOfCentres(t *testing.T) {
	ball := surfaced(physics.Sphere(0.0286), 0, 1)
	for _, cut := range []float64{0.3, 0.8, 1.2} {
		l := weightless(t)
		sin := float32(math.Sin(cut))
		cos := float32(math.Cos(cut))
		l.moving(vec{-0.4, 0, 2 * ball.Radius * sin}, vec{2, 0, 0}, ball)
		struck := l.moving(vec{}, vec{}, ball)
		l.run(20)
		l.near(l.velocity(struck), vec{cos, 0, -sin}.Mul(2*cos), 0.02)
	}
}
