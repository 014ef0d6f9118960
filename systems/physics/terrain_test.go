package physics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/expect"
	"github.com/facet/facet/internal/geom"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// land is 64 metres square, with a sample every half metre.
func land(height func(x, z float64) float64) physics.Terrain {
	data := asset.HeightMapData{Columns: 129, Rows: 129, Spacing: 0.5}
	for i := range data.Columns * data.Rows {
		data.Heights = append(data.Heights, float32(height(float64(i%129)/2-32, float64(i/129)/2-32)))
	}
	heightMap, _ := asset.NewHeightMap(data)
	return physics.NewTerrain(heightMap, nil)
}

func plain(_, _ float64) float64 { return 0 }
func hills(x, z float64) float64 { return 1.5*math.Sin(x/3)*math.Cos(z/4) + 0.1*math.Sin(2*x+z) }

// incline falls towards downhill, which runs along neither the grid nor its diagonals.
func incline(angle float64) (terrain physics.Terrain, normal, downhill vec) {
	sin, cos := float32(math.Sin(angle)), float32(math.Cos(angle))
	return land(func(x, z float64) float64 { return -math.Tan(angle) * (0.8*x + 0.6*z) }), vec{0.8 * sin, cos, 0.6 * sin}, vec{0.8 * cos, -sin, 0.6 * cos}
}

func (l *lab) clearance(terrain ecs.Entity, at vec) float32 {
	height, _, _ := l.TerrainSurface(terrain, at[0], at[2])
	return at[1] - height
}

func TestTerrainQueriesAgreeWithEveryDrawnTriangle(t *testing.T) {
	l, random := newLab(t), rand.New(rand.NewPCG(1, 2))
	between := func(low, high float32) float32 { return low + (high-low)*random.Float32() }
	data := asset.HeightMapData{Columns: 36, Rows: 7, Spacing: 0.5}
	for range data.Columns * data.Rows {
		data.Heights = append(data.Heights, between(-0.5, 0.5))
	}
	heightMap, _ := asset.NewHeightMap(data)
	position, scale := vec{3, 1, -2}, vec{0.5, 1.5, 2}
	e := l.fixed(position, physics.NewTerrain(heightMap, nil), transform.Scale(scale), turned(1, unit))
	var triangles []geom.Shape
	for _, chunk := range heightMap.Chunks() {
		for i, index := range chunk.Data().Indices {
			if i%3 == 0 {
				triangles = append(triangles, geom.Shape{Kind: geom.Triangle})
			}
			triangles[len(triangles)-1].Axes[i%3] = geom.VecOf(&chunk.Data().Positions[index]).Mul(geom.VecOf(&scale)).Add(geom.VecOf(&position))
		}
	}
	hits := 0
	for i := range 400 {
		origin, radius := position.Add(vec{between(-4, 4), between(1.5, 3), between(-2.9, 2.9)}), float32(i%2)*between(0.05, 0.6)
		direction := vec{between(-1, 1), between(-1, 0), between(-1, 1)}.Normalize()
		sphere, want := geom.Shape{Kind: geom.Sphere, Centre: geom.VecOf(&origin), Radius: float64(radius)}, math.Inf(1)
		for j := range triangles {
			if at, hit := geom.Cast(&sphere, &triangles[j], geom.VecOf(&direction), 50, 0); hit {
				want = min(want, at)
			}
		}
		hit, found := l.Raycast(origin, direction, inf, physics.Filter{})
		if radius > 0 {
			hit, found = l.SphereCast(origin, radius, direction, inf, physics.Filter{})
		}
		if expect.Equal(t, found, want < 50); !found {
			continue
		}
		hits++
		l.about(hit.Distance, want, 1e-3)
		l.about(l.clearance(e, hit.Point), 0, 1e-3)
		if radius > 0 {
			expect.Equal(t, l.OverlapSphere(origin.Add(direction.Mul(hit.Distance)), radius+0.01, physics.Filter{}), []ecs.Entity{e})
			expect.Equal(t, l.OverlapSphere(origin.Add(direction.Mul(hit.Distance)), radius-0.01, physics.Filter{}), nil)
		} else {
			_, normal, _ := l.TerrainSurface(e, hit.Point[0], hit.Point[2])
			l.near(hit.Normal, normal, 1e-4)
			expect.Equal(t, l.RaycastAll(origin, direction, inf, physics.Filter{}), []physics.Hit{hit})
		}
	}
	expect.Equal(t, hits > 150, true)
}

func TestRaysDoNotSlipBetweenTriangles(t *testing.T) {
	l := newLab(t)
	l.fixed(vec{}, land(hills))
	for x := float32(-32); x <= 32; x += 0.5 {
		hit, _ := l.Raycast(vec{x, 9, x}, vec{0, -1, 0}, inf, physics.Filter{})
		l.about(hit.Distance, 9-hills(float64(x), float64(x)), 1e-5)
	}
	_, fromInside := l.Raycast(vec{0, -1, 0}, vec{1, 0.1, 0}, inf, physics.Filter{})
	expect.Equal(t, fromInside, false)
	expect.Equal(t, len(l.OverlapBox(vec{0, -1, 0}, unit.Mul(0.1), mgl32.Quat{}, physics.Filter{})), 1)
}

func TestShapesRestOnTerrainWithOneEnterAndOneExit(t *testing.T) {
	eachShape(t, 1, func(t *testing.T, c physics.Collider) {
		l := newLab(t)
		ground, e := l.fixed(vec{}, land(plain)), l.moving(vec{0.1, 2, 0.25}, vec{}, c)
		l.run(100)
		l.near(l.at(e), vec{0.1, max(0.5, c.Height/2), 0.25}, 0.005)
		l.about(l.Touching()[0].Impulse, gravity*dt, 0.01)
		l.near(l.Touching()[0].Normal, vec{0, 1, 0}, 1e-3)
		expect.Equal(t, l.Asleep(e), true)
		l.saw(1, 0)
		l.put(ground, vec{0, -50, 0})
		l.run(10)
		l.saw(0, 1)
	})
}

func TestShapesSlideOverInnerEdgesWithoutTripping(t *testing.T) {
	eachShape(t, 1, func(t *testing.T, c physics.Collider) {
		for _, velocity := range []vec{{0.7, 0, 0}, {8, 0, 3}, {-10, 0, -10}} {
			l, start := newLab(t), vec{0, max(0.5, c.Height/2), 0}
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
			l.saw(1, 0)
		})
	}
}

func TestDitchHoldsABallAndRidgeHoldsAPlank(t *testing.T) {
	l := newLab(t)
	l.fixed(vec{}, land(func(x, _ float64) float64 { return 5 - math.Abs(math.Abs(x)-5) }))
	ball, plank := l.moving(vec{0, 1, 0.2}, vec{}, physics.Sphere(0.5)), l.moving(vec{5, 5.2, 0.2}, vec{}, physics.Box(vec{3, 0.2, 1}))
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
			l, random := newLab(t), rand.New(rand.NewPCG(3, 4))
			ground := l.fixed(vec{}, terrain)
			for _, speed := range []float32{0, 5, 20, 60, 300} {
				direction := vec{random.Float32() - 0.5, -0.7, random.Float32() - 0.5}
				e := l.moving(vec{random.Float32() * 9, 4, random.Float32() * 9}, direction.Mul(speed), c, turned(random.Float64(), direction))
				for range 120 {
					l.run(1)
					if at := l.at(e); max(at[0], -at[0], at[2], -at[2]) > 31 {
						break
					} else if l.clearance(ground, at) < 0.3*size {
						t.Fatalf("at %v m/s its centre came %v above the ground", speed, l.clearance(ground, at))
					}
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
			ground, e := l.fixed(vec{}, terrain), l.moving(vec{0.3 * float32(i), float32(i) - 0.5, 0.4}, vec{}, c, turned(float64(i), unit))
			l.body(e).AngularDrag = 1
			l.run(900)
			if above := l.clearance(ground, l.at(e)); !l.Asleep(e) || above < 0.43 || above > 0.8 {
				t.Errorf("drop %d ends %v above the ground, at a speed of %v", i, above, l.velocity(e))
			}
		}
	})
}

func TestCharacterWalksOverHillsAndNotUpCliffs(t *testing.T) {
	for _, c := range []physics.Collider{physics.Capsule(0.4, 1.8), physics.Box(vec{0.8, 1.8, 0.8})} {
		l := newLab(t)
		ground := l.fixed(vec{}, land(func(x, z float64) float64 { return hills(x, z) + 3*max(x-20, 0) }))
		e := l.fixed(vec{-20, -1, -8}, c, physics.NewCharacter())
		l.Move(e, vec{0, -1, 0})
		l.Move(e, vec{0, -1, 0})
		for range 380 {
			moved := l.Move(e, vec{0.1, -0.02, 0.03})
			l.near(vec{moved[0], 0, moved[2]}, vec{0.1, 0, 0.03}, 0.01)
			l.about(l.clearance(ground, l.at(e)), 1.1, 0.21)
			expect.Equal(t, ecs.Get[physics.Character](l.world, e).Ground.Entity, ground)
		}
		for range 100 {
			l.Move(e, vec{0.1, -0.02, 0})
		}
		l.about(l.at(e)[0], 19.8, 0.3)
	}
}

func TestShotThroughTerrainTriggersOnce(t *testing.T) {
	l := weightless(t)
	l.fixed(vec{}, land(hills))
	l.kinematic(vec{0, 5, 0}, vec{0, -400, 0}, trigger(physics.Sphere(0.1)))
	l.run(5)
	l.saw(1, 1)
}

func TestTerrainUnderABodyIsRefused(t *testing.T) {
	l := newLab(t)
	l.moving(vec{}, vec{}, land(plain))
	expect.Panic(t, func() { l.run(1) }, "terrain", "Body")
}

func (l *lab) litterHills(n int) {
	l.SetSleeping(false)
	l.fixed(vec{}, land(hills))
	for i := range n {
		shapes := [...]physics.Collider{physics.Sphere(0.5), physics.Box(unit), physics.Capsule(0.4, 1.8)}
		l.moving(vec{float32(i%10)*4 - 20, 3, float32(i/10)*4 - 20}, vec{}, shapes[i%3])
	}
	l.run(100)
}

func TestTerrainRollsBackAndAllocatesNothing(t *testing.T) {
	l := newLab(t)
	l.litterHills(9)
	var snapshot systems.Snapshot
	expect.NoError(t, l.engine.Snapshot(&snapshot))
	l.run(30)
	want := l.engine.Hash()
	expect.NoError(t, l.engine.Restore(&snapshot))
	l.run(30)
	expect.Equal(t, l.engine.Hash(), want)
	expect.Equal(t, testing.AllocsPerRun(30, func() {
		l.Step(dt)
		l.Raycast(vec{0, 9, 0}, vec{1, -1, 0}, inf, physics.Filter{})
	}), 0)
}

func BenchmarkTerrain(b *testing.B) {
	l := newLab(b)
	l.litterHills(100)
	b.Run("step of 100 bodies", func(b *testing.B) {
		for b.Loop() {
			l.Step(dt)
		}
	})
	l = newLab(b)
	ground, e := l.fixed(vec{}, land(hills)), l.fixed(vec{}, physics.Capsule(0.4, 1.8), physics.NewCharacter())
	b.Run("height", func(b *testing.B) {
		for b.Loop() {
			l.TerrainSurface(ground, 3.3, 4.4)
		}
	})
	b.Run("ray", func(b *testing.B) {
		for b.Loop() {
			l.RaycastTerrain(ground, vec{-10, 20, -20}, vec{0.5, -1, 1}, inf)
		}
	})
	b.Run("move", func(b *testing.B) {
		for step := float32(0.1); b.Loop(); step = -step {
			l.Move(e, vec{step, -0.02, 0})
		}
	})
}
