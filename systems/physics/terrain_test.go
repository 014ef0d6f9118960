package physics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/internal/testutil/expect"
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
	sin := float32(math.Sin(angle))
	cos := float32(math.Cos(angle))
	terrain = land(func(x, z float64) float64 { return -math.Tan(angle) * (0.8*x + 0.6*z) })
	normal = vec{0.8 * sin, cos, 0.6 * sin}
	downhill = vec{0.8 * cos, -sin, 0.6 * cos}
	return terrain, normal, downhill
}

func (l *lab) clearance(terrain ecs.Entity, at vec) float32 {
	height, _, _ := l.TerrainSurface(terrain, at[0], at[2])
	return at[1] - height
}

func TestTerrainQueriesAgreeWithEveryDrawnTriangle(t *testing.T) {
	l := newLab(t)
	random := rand.New(rand.NewPCG(1, 2))
	between := func(low, high float32) float32 { return low + (high-low)*random.Float32() }
	data := asset.HeightMapData{Columns: 36, Rows: 7, Spacing: 0.5}
	for range data.Columns * data.Rows {
		data.Heights = append(data.Heights, between(-0.5, 0.5))
	}
	heightMap, _ := asset.NewHeightMap(data)
	position := vec{3, 1, -2}
	scale := vec{0.5, 1.5, 2}
	e := l.fixed(position, physics.NewTerrain(heightMap, nil), transform.Scale(scale), turned(1, unit))
	var triangles []geom.Shape
	for _, chunk := range heightMap.Chunks() {
		for i, index := range chunk.Data().Indices {
			if i%3 == 0 {
				triangles = append(triangles, geom.Shape{Kind: geom.Triangle})
			}
			corner := geom.VecOf(&chunk.Data().Positions[index])
			triangles[len(triangles)-1].Axes[i%3] = corner.Mul(geom.VecOf(&scale)).Add(geom.VecOf(&position))
		}
	}
	hits := 0
	for i := range 400 {
		origin := position.Add(vec{between(-4, 4), between(1.5, 3), between(-2.9, 2.9)})
		radius := float32(i%2) * between(0.05, 0.6)
		direction := vec{between(-1, 1), between(-1, 0), between(-1, 1)}.Normalize()
		sphere := geom.Shape{Kind: geom.Sphere, Centre: geom.VecOf(&origin), Radius: float64(radius)}
		want := math.Inf(1)
		for j := range triangles {
			if at, hit := geom.Cast(&sphere, &triangles[j], geom.VecOf(&direction), 50, 0); hit {
				want = min(want, at)
			}
		}
		hit, found := l.Raycast(origin, direction, inf, physics.Filter{})
		if radius > 0 {
			hit, found = l.SphereCast(origin, radius, direction, inf, physics.Filter{})
		}
		expect.Equal(t, found, want < 50)
		if !found {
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
	expect.Greater(t, hits, 150)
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

// litterHills drops n bodies on hills that are the only terrain, and waits for them to land.
func (l *lab) litterHills(n int) (ground ecs.Entity, bodies []ecs.Entity) {
	l.SetSleeping(false)
	ground = l.fixed(vec{}, land(hills))
	shapes := [...]physics.Collider{physics.Sphere(0.5), physics.Box(unit), physics.Capsule(0.4, 1.8)}
	for i := range n {
		bodies = append(bodies, l.moving(vec{float32(i%10)*4 - 20, 3, float32(i/10)*4 - 20}, vec{}, shapes[i%3]))
	}
	l.run(100)
	return ground, bodies
}

func TestTerrainRollsBackAndAllocatesNothing(t *testing.T) {
	l := newLab(t)
	ground, bodies := l.litterHills(9)
	for _, e := range bodies {
		expect.Between(t, l.clearance(ground, l.at(e)), 0.38, 1.1)
	}
	var snapshot systems.Snapshot
	expect.NoError(t, l.engine.Snapshot(&snapshot))
	l.run(30)
	want := l.engine.Hash()
	expect.NoError(t, l.engine.Restore(&snapshot))
	l.run(30)
	expect.Equal(t, l.engine.Hash(), want)
	expect.NoAllocations(t, 30, func() {
		l.Step(dt)
		l.Raycast(vec{0, 9, 0}, vec{1, -1, 0}, inf, physics.Filter{})
	})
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
	ground := l.fixed(vec{}, land(hills))
	e := l.fixed(vec{}, physics.Capsule(0.4, 1.8), physics.NewCharacter())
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
