package physics_test

import (
	"testing"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/physics"
)

var thinWall = physics.Box(vec{0.1, 100, 100})

func TestSmallFastShapesStopAtAThinWall(t *testing.T) {
	eachShape(t, 0.05, func(t *testing.T, c physics.Collider) {
		for speed := float32(5); speed <= 300; speed += 7.375 {
			for kind := range 3 {
				l := newLab(t)
				wall := l.kinematic(vec{}, vec{}, thinWall)
				switch kind {
				case 0:
					ecs.Remove[physics.Body](l.world, wall)
				case 1:
					*l.body(wall) = physics.Body{Mass: 1e6, MaxSpeed: 1}
				}
				c.Bounce = float32(int(speed)%2) * 0.9
				ball := l.moving(vec{-3.3, 0, 0}, vec{speed, 0, float32(kind) * speed / 4}, c, turned(float64(speed), vec{1, 2, 3}))
				for range 45 {
					l.run(1)
					if l.at(ball)[0] > -0.05 {
						t.Fatalf("at %v m/s it is at %v, against a wall of kind %d", speed, l.at(ball), kind)
					}
				}
				expect.Greater(t, len(l.entered), 0)
				l.about(l.entered[0].Point[0], -0.05, 0.03)
				if c.Shape == physics.ShapeSphere || c.Shape == physics.ShapeAABB { // The others turn some of the impact into spin.
					expect.Within(t, l.velocity(ball)[0], -c.Bounce*speed, 0.01*speed)
				}
			}
		}
	})
}

func TestFastBallStaysInAClosedRoom(t *testing.T) {
	for speed := float32(30); speed <= 300; speed += 27 {
		l := newLab(t)
		for axis := range 3 {
			for _, side := range []float32{-1, 1} {
				size := unit.Mul(2.2)
				at := vec{}
				size[axis] = 0.1
				at[axis] = side
				l.fixed(at, physics.Box(size))
			}
		}
		ball := l.moving(vec{}, vec{3, 1, 2}.Normalize().Mul(speed), surfaced(physics.Sphere(0.025), 0, 1))
		for range 300 {
			l.run(1)
			l.near(l.at(ball), vec{}, 0.95)
		}
		expect.Between(t, l.velocity(ball).Len(), speed*0.9, speed*1.01)
		expect.Greater(t, len(l.entered), 50)
	}
}

func TestBallThatIsKnockedAtAWallStopsAtIt(t *testing.T) {
	l := weightless(t)
	l.fixed(vec{}, thinWall)
	ball := l.moving(vec{-0.5, 0, 0}, vec{}, surfaced(physics.Sphere(0.025), 0, 1))
	hammer := l.moving(vec{-1.4, 0, 0}, vec{200, 0, 0}, physics.Sphere(0.1))
	l.body(hammer).Mass = 5
	gate := l.fixed(vec{-0.25, 0, 0}, trigger(physics.Box(vec{0.01, 1, 1})))
	furthestBall := -inf
	furthestHammer := -inf
	for range 10 {
		l.run(1)
		furthestBall = max(furthestBall, l.at(ball)[0])
		furthestHammer = max(furthestHammer, l.at(hammer)[0])
	}
	expect.Between(t, furthestBall, -0.08, -0.05)
	expect.Between(t, furthestHammer, -0.25, -0.1)
	expect.Greater(t, count(l.entered, ball, gate), 0)
}

func TestFastBallsMeetHeadOnAndAFastWallHitsASleeper(t *testing.T) {
	l := weightless(t)
	small := physics.Sphere(0.025)
	a := l.moving(vec{-10, 0, 0}, vec{300, 0, 0}, small)
	b := l.moving(vec{10, 0, 0}, vec{-300, 0, 0}, small)
	sleeper := l.moving(vec{0, 0, 500}, vec{}, small)
	l.run(40)
	l.near(l.at(b).Sub(l.at(a)), vec{0.05, 0, 0}, 0.01)
	expect.Equal(t, l.Asleep(sleeper), true)
	wall := l.kinematic(vec{-10, 0, 500}, vec{200, 0, 0}, thinWall)
	l.run(5)
	l.near(l.at(wall), vec{10, 0, 500}, 1e-4)
	l.near(l.at(sleeper), vec{10.075, 0, 500}, 0.01)
}

func TestNearMissAtSpeedIsNotDeflected(t *testing.T) {
	eachShape(t, 1, func(t *testing.T, post physics.Collider) {
		for x := float32(-9); x < -3; x += 0.37 {
			l := weightless(t)
			l.fixed(vec{}, post)
			ball := l.moving(vec{x, 0, 0.56}, vec{300, 0, 0}, physics.Sphere(0.05))
			l.run(4)
			l.near(l.velocity(ball), vec{300, 0, 0}, 0)
			l.near(l.at(ball), vec{x + 300*4*dt, 0, 0.56}, 1e-4)
			l.saw(0, 0)
		}
	})
}

func TestThinTriggersAreReportedInTheOrderPassedAndNotBehindAWall(t *testing.T) {
	eachShape(t, 0.05, func(t *testing.T, c physics.Collider) {
		l := weightless(t)
		gate := trigger(physics.Box(vec{0.01, 2, 2}))
		l.fixed(vec{4.5, 0, 0}, gate)
		wall := l.fixed(vec{4, 0, 0}, thinWall)
		second := l.fixed(vec{2, 0, 0}, gate)
		first := l.fixed(vec{1, 0, 0}, gate)
		shot := l.moving(vec{}, vec{300, 0, 0}, c)
		l.run(3)
		var order []ecs.Entity
		for _, contact := range l.entered {
			order = append(order, contact.A)
		}
		expect.Equal(t, order, []ecs.Entity{first, second, wall})
		l.near(l.entered[0].Point, vec{1, 0, 0}, 0.03)
		l.near(l.at(shot), vec{3.925, 0, 0}, 0.01)
		l.saw(3, 2)
	})
}

func TestTeleportPassesThroughNothing(t *testing.T) {
	l := weightless(t)
	l.fixed(vec{}, thinWall)
	l.fixed(vec{1, 0, 0}, trigger(thinWall))
	e := l.moving(vec{-5, 0, 0}, vec{}, physics.Sphere(0.5))
	l.run(1)
	l.put(e, vec{5, 0, 0})
	l.run(1)
	l.near(l.at(e), vec{5, 0, 0}, 0)
	l.saw(0, 0)
}

func count(contacts []physics.Contact, a, b ecs.Entity) (n int) {
	for _, c := range contacts {
		if c.A == min(a, b) && c.B == max(a, b) {
			n++
		}
	}
	return n
}
