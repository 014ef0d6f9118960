package physics_test

import (
	"math"
	"testing"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

func TestHullsAndCylindersStack(t *testing.T) {
	hull := physics.Convex(asset.Cube())
	cylinder := physics.Cylinder(0.5, 1)
	for name, shapes := range map[string][]physics.Collider{
		"hulls":     {hull},
		"cylinders": {cylinder},
		"mixed":     {hull, cylinder, physics.Box(unit)},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t)
			l.floor()
			var top ecs.Entity
			for i := range 6 {
				top = l.moving(vec{0, 0.5 + float32(i), 0}, vec{}, shapes[i%len(shapes)], turned(0.3*float64(i), vec{0, 1, 0}))
			}
			l.run(200)
			l.near(l.at(top), vec{0, 5.5, 0}, 0.02)
			expect.Equal(t, l.Asleep(top), true)
		})
	}
}

func TestACylinderRollsDownASlopeByTheFormula(t *testing.T) {
	const slope = 0.2
	l := newLab(t)
	l.SetGravity(vec{float32(gravity * math.Sin(slope)), float32(-gravity * math.Cos(slope)), 0})
	l.floor()
	e := l.moving(vec{0, 0.5, 0}, vec{}, physics.Cylinder(0.5, 2), turned(math.Pi/2, vec{1, 0, 0}))
	l.run(150)
	l.near(l.velocity(e), vec{float32(2.0 / 3 * gravity * math.Sin(slope) * 3), 0, 0}, 0.02)
	l.about(l.at(e)[1], 0.5, 0.002)
}

func TestRollingResistanceBrakesAsASlopeWould(t *testing.T) {
	l := newLab(t)
	l.floor()
	ball := physics.Sphere(0.5)
	ball.RollingResistance = 0.1
	e := l.moving(vec{0, 0.5, 0}, vec{3, 0, 0}, ball)
	l.body(e).AngularVelocity = vec{0, 0, -6}
	l.run(400)
	const braking = 5.0 / 7 * 0.1 * gravity
	l.about(l.at(e)[0], 3*3/(2*braking), 0.05)
	expect.Equal(t, l.Asleep(e), true)
}

func TestAHullHasItsOwnCentreOfMassUnderAnyScale(t *testing.T) {
	wedge := physics.Convex(meshOf(vec{}, vec{4, 0, 0}, vec{0, 4, 0}, vec{0, 0, 4}, vec{}, vec{}))
	l := newLab(t)
	l.floor()
	e := l.moving(vec{}, vec{}, wedge, transform.Scale{-2, 0.5, 1})
	l.near(l.CenterOfMass(e), vec{-2, 0.5, 1}, 1e-5)
	l.run(60)
	l.near(l.at(e), vec{}, 0.005)
	hit, _ := l.Raycast(vec{-2, 9, 1}, vec{0, -1, 0}, 10, physics.Filter{})
	l.about(hit.Point[1], 1, 0.005)
}

func TestRocksSettleInAHeapWithoutSinking(t *testing.T) {
	l := newLab(t)
	l.floor()
	var all []ecs.Entity
	for i := range 40 {
		at := vec{float32(i%2) * 1.05, 0.6 + 1.05*float32(i/4), float32(i/2%2) * 1.05}
		all = append(all, l.moving(at, vec{}, physics.Convex(rock(uint64(i%8))), turned(float64(i), unit)))
	}
	l.run(500)
	for i, e := range all {
		lowest := inf
		for _, vertex := range rock(uint64(i % 8)).Data().Positions {
			lowest = min(lowest, l.pointOf(e, vertex)[1])
		}
		expect.Between(t, lowest, -0.005, 2)
		expect.Equal(t, l.Asleep(e), true)
	}
}
