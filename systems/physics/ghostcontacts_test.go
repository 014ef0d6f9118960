package physics_test

import (
	"testing"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/physics"
)

func (l *lab) tiles() {
	for x := range 70 {
		tile := physics.Box(vec{1, 1, 4})
		tile.Static = true
		l.fixed(vec{float32(x), -0.5, 0}, tile)
	}
}

func TestSeamsInAFloorDoNotTrip(t *testing.T) {
	for _, size := range []float32{0.22, 1} {
		eachShape(t, size, func(t *testing.T, c physics.Collider) {
			for _, speed := range []float32{0.1, 1, 4, 10.3, 30} {
				l := newLab(t)
				l.tiles()
				height := max(c.Height, size) / 2
				e := l.moving(vec{-0.1, height, 0}, vec{speed, 0, 0}, surfaced(c, 0, 0))
				l.body(e).Locks = physics.AllRotation
				for range 100 {
					l.run(1)
					l.about(l.at(e)[1], float64(height), 0.005)
				}
				l.near(l.velocity(e), vec{speed, 0, 0}, 0.005*float64(speed)+0.005)
				expect.Within(t, l.at(e)[0], -0.1+2*speed, 0.01*speed+0.01)
			}
		})
	}
}

func TestSeamsDoNotDeflectWhatLandsOnThem(t *testing.T) {
	eachShape(t, 0.5, func(t *testing.T, c physics.Collider) {
		for start := range 50 {
			l := newLab(t)
			l.tiles()
			e := l.moving(vec{0.02 * float32(start), 2.25, 0}, vec{8, 0, 0}, surfaced(c, 0, 0.8))
			l.body(e).Locks = physics.AllRotation
			l.run(35)
			l.about(l.velocity(e)[0], 8, 0.05)
			l.about(l.at(e)[0], 0.02*float64(start)+8*35*dt, 0.05)
			expect.Between(t, l.velocity(e)[1], 3.8, 4.8) // It has just bounced, with 0.8 of about 6.2 m/s.
		}
	})
}

func TestSeamsInAWallDoNotStopWhatIsPressedAlongIt(t *testing.T) {
	eachShape(t, 0.8, func(t *testing.T, c physics.Collider) {
		l := weightless(t)
		l.tiles()
		e := l.moving(vec{0, 0.7, 0}, vec{}, surfaced(c, 0, 0))
		l.body(e).Locks = physics.AllRotation
		for range 200 {
			l.body(e).Velocity = vec{4, -4, 0}
			l.run(1)
		}
		l.near(l.at(e), vec{16, max(c.Height, 0.8) / 2, 0}, 0.05)
	})
}

func TestTheBorderOfTwoTerrainsTripsNothing(t *testing.T) {
	for _, shape := range []physics.Collider{physics.Sphere(0.5), physics.Box(unit)} {
		l := newLab(t)
		l.fixed(vec{-32, 0, 0}, land(plain))
		l.fixed(vec{32, 0, 0}, land(plain))
		shape.Friction = 0
		var sliders []ecs.Entity
		for i := range 20 {
			sliders = append(sliders, l.moving(vec{-2 - float32(i)/100, 0.5, float32(2*i) - 20.3}, vec{10, 0, 0}, shape))
		}
		for range 30 {
			l.run(1)
			for _, e := range sliders {
				l.near(l.velocity(e), vec{10, 0, 0}, 0.1)
			}
		}
		for i, e := range sliders {
			l.near(l.at(e), vec{4 - float32(i)/100, 0.5, float32(2*i) - 20.3}, 0.02)
		}
	}
}
