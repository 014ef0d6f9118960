package physics_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

func TestShapesRestOnTerrainWithOneEnterAndOneExit(t *testing.T) {
	eachShape(t, 1, func(t *testing.T, c physics.Collider) {
		l := newLab(t)
		ground := l.fixed(vec{}, land(plain))
		e := l.moving(vec{0.1, 2, 0.25}, vec{}, c)
		l.run(100)
		l.near(l.at(e), vec{0.1, max(0.5, c.Height/2), 0.25}, 0.005)
		l.about(l.Touching()[0].Impulse, gravity*dt, 0.01)
		l.near(l.Touching()[0].Normal, vec{0, 1, 0}, 1e-3)
		expect.Equal(t, l.Asleep(e), true)
		l.saw(1, 0)
		l.put(ground, vec{0, -50, 0})
		l.run(10)
		l.saw(0, 1)
		l.about(l.velocity(e)[1], -10*dt*gravity, 1e-3)
	})
}

func TestShapesSlideOverInnerEdgesWithoutTripping(t *testing.T) {
	eachShape(t, 1, func(t *testing.T, c physics.Collider) {
		for _, velocity := range []vec{{0.7, 0, 0}, {8, 0, 3}, {-10, 0, -10}} {
			l := newLab(t)
			start := vec{0, max(0.5, c.Height/2), 0}
			e := l.moving(start, velocity, surfaced(c, 0, 0))
			l.fixed(vec{}, land(plain))
			l.run(100)
			l.near(l.velocity(e), velocity, 0.01)
			l.near(l.at(e), start.Add(velocity.Mul(2)), 0.02)
			l.saw(1, 0)
		}
	})
}

func TestMotionDownATiltedTerrainFollowsTheFormulas(t *testing.T) {
	const angle = 0.4
	sin, cos := math.Sincos(angle)
	terrain, normal, downhill := incline(angle)
	terrain.Friction = 1
	for name, c := range map[string]struct {
		collider     physics.Collider
		acceleration float64
	}{
		"a ball rolls":  {physics.Sphere(0.5), gravity * sin * 5 / 7},
		"a box slides":  {surfaced(physics.Box(unit), 0.04, 0), gravity * (sin - 0.2*cos)},
		"a box holds":   {physics.Box(unit), 0},
		"a smooth ball": {surfaced(physics.Sphere(0.5), 0, 0), gravity * sin},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t)
			l.fixed(vec{}, terrain)
			e := l.moving(normal.Mul(0.5), vec{}, c.collider, transform.Rotation(mgl32.QuatBetweenVectors(vec{0, 1, 0}, normal)))
			l.run(150)
			l.near(l.velocity(e), downhill.Mul(float32(3*c.acceleration)), 0.05)
			l.about(l.at(e).Dot(normal), 0.5, 0.005)
			l.about(l.at(e).Dot(downhill), 4.5*c.acceleration, 0.1)
			l.saw(1, 0)
		})
	}
}

func TestDitchHoldsABallAndRidgeHoldsAPlank(t *testing.T) {
	l := newLab(t)
	l.fixed(vec{}, land(func(x, _ float64) float64 { return 5 - math.Abs(math.Abs(x)-5) }))
	ball := l.moving(vec{0, 1, 0.2}, vec{}, physics.Sphere(0.5))
	plank := l.moving(vec{5, 5.2, 0.2}, vec{}, physics.Box(vec{3, 0.2, 1}))
	l.run(60)
	l.near(l.at(ball), vec{0, math.Sqrt2 / 2, 0.2}, 0.005)
	l.near(l.at(plank), vec{5, 5.1, 0.2}, 0.01)
	expect.Equal(t, l.Asleep(ball), true)
	l.saw(2, 0)
}

func TestNothingFallsThroughTerrain(t *testing.T) {
	terrain := land(hills)
	for _, size := range []float32{0.1, 1} {
		eachShape(t, size, func(t *testing.T, c physics.Collider) {
			l := newLab(t)
			random := rand.New(rand.NewPCG(3, 4))
			ground := l.fixed(vec{}, terrain)
			for _, speed := range []float32{0, 5, 20, 60, 300} {
				direction := vec{random.Float32() - 0.5, -0.7, random.Float32() - 0.5}
				start := vec{random.Float32() * 9, 4, random.Float32() * 9}
				e := l.moving(start, direction.Mul(speed), c, turned(random.Float64(), direction))
				lowest := inf
				for range 120 {
					l.run(1)
					at := l.at(e)
					if max(at[0], -at[0], at[2], -at[2]) > 31 {
						break
					}
					lowest = min(lowest, l.clearance(ground, at))
				}
				if lowest < 0.3*size || lowest > 1.2*size {
					t.Fatalf("at %v m/s its centre came down to %v above the ground", speed, lowest)
				}
				l.world.Despawn(e)
			}
		})
	}
}

func TestShapesSettleOnRoughGroundAndComeUpIfBuried(t *testing.T) {
	terrain := land(func(x, z float64) float64 { return 0.02*(x*x+z*z) + 0.06*math.Sin(3*x)*math.Sin(4*z+1) })
	eachShape(t, 1, func(t *testing.T, c physics.Collider) {
		for i := range 6 {
			l := newLab(t)
			ground := l.fixed(vec{}, terrain)
			e := l.moving(vec{0.3 * float32(i), float32(i) - 0.5, 0.4}, vec{}, c, turned(float64(i), unit))
			l.body(e).AngularDrag = 3
			l.run(900)
			if above := l.clearance(ground, l.at(e)); !l.Asleep(e) || above < 0.43 || above > 0.8 {
				t.Errorf("drop %d ends %v above the ground, at a speed of %v", i, above, l.velocity(e))
			}
		}
	})
}

func TestTumblingOverTerrainNeitherSinksNorGainsEnergy(t *testing.T) {
	terrain := land(func(x, z float64) float64 { return 0.02*(x*x+z*z) + hills(x, z) })
	for name, c := range map[string]physics.Collider{
		"ball": physics.Sphere(0.3), "boulder": physics.Sphere(2), "pebble": physics.Box(unit.Mul(0.15)), "crate": physics.Box(unit),
		"slab": physics.Box(vec{4, 0.3, 3}), "log": physics.Capsule(0.2, 4),
	} {
		for i := range 5 {
			l := newLab(t)
			start := vec{14 - 3*float32(i), 12, 3 * float32(i)}
			ground := l.fixed(vec{}, terrain)
			e := l.moving(start, vec{}, c, turned(float64(i), vec{1, 2, 3}))
			inner := c
			inner.Radius -= 0.06
			inner.Size = c.Size.Sub(unit.Mul(0.12))
			for step := range 500 {
				l.run(1)
				pose := l.tree.WorldPose(e)
				var sunk []ecs.Entity
				if c.Shape == physics.ShapeBox {
					sunk = l.OverlapBox(pose.Position, inner.Size, pose.Rotation, physics.Filter{})
				} else {
					end := pose.Position.Add(pose.Rotation.Rotate(vec{0, max(c.Height/2-c.Radius, 0), 0}))
					sunk = l.OverlapSphere(end, inner.Radius, physics.Filter{})
				}
				gained := l.velocity(e).LenSqr()/2/gravity + pose.Position[1] - start[1]
				if gained > 0.01 || slices.Contains(sunk, ground) {
					t.Errorf("%s %d, step %d: it has gained %v metres of energy, or sunk into the ground, at %v",
						name, i, step, gained, l.velocity(e))
					break
				}
			}
			expect.Between(t, l.clearance(ground, l.at(e)), 0.05, 3)
		}
	}
}

func TestLevelTerrainActsAsAFloorDoes(t *testing.T) {
	for _, c := range []physics.Collider{physics.Sphere(0.5), physics.Capsule(0.2, 4), physics.Box(vec{1, 2, 1})} {
		onFloor := newLab(t)
		onTerrain := newLab(t)
		onFloor.floor()
		onTerrain.fixed(vec{}, land(plain))
		var e ecs.Entity
		for _, l := range []*lab{onFloor, onTerrain} {
			e = l.moving(vec{0, 8, 0}, vec{2, 0, 1}, surfaced(c, 0.6, 0.3), turned(1.2, vec{1, 0, 0}))
			l.run(70)
			expect.Between(t, l.at(e)[0], 2, 2.85)
			expect.Between(t, l.at(e)[1], 0.2, 2)
			expect.Between(t, l.velocity(e)[1], 0.5, 4) // It has bounced, and is still rising.
		}
		onTerrain.near(onTerrain.at(e), onFloor.at(e), 0.1) // A bounce magnifies small differences.
	}
}
