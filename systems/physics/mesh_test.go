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
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

func meshOf(corners ...vec) *asset.Mesh {
	mesh, err := asset.NewMesh(asset.MeshData{Positions: corners})
	if err != nil {
		panic(err)
	}
	return mesh
}

// sheet returns the corners of a square of cells about the origin, with two triangles in each and no vertex shared.
func sheet(side float32, cells int, height func(x, z float64) float64) (corners []vec) {
	at := func(column, row int) vec {
		x := side * (float32(column)/float32(cells) - 0.5)
		z := side * (float32(row)/float32(cells) - 0.5)
		return vec{x, float32(height(float64(x), float64(z))), z}
	}
	for row := range cells {
		for column := range cells {
			corners = append(corners, at(column, row), at(column, row+1), at(column+1, row+1))
			corners = append(corners, at(column, row), at(column+1, row+1), at(column+1, row))
		}
	}
	return corners
}

// asArtistsLeaveIt flips some triangles, doubles some, adds some with no area, and cuts some in two, which makes T-junctions.
func asArtistsLeaveIt(corners []vec) (messy []vec) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := 0; i < len(corners); i += 3 {
		a, b, c := corners[i], corners[i+1], corners[i+2]
		middle := a.Add(b).Mul(0.5)
		switch random.IntN(5) {
		case 0:
			messy = append(messy, a, c, b)
		case 1:
			messy = append(messy, a, b, c, c, b, a)
		case 2:
			messy = append(messy, a, a, b, a, middle, b, a, b, c)
		case 3:
			messy = append(messy, a, middle, c, middle, b, c)
		default:
			messy = append(messy, a, b, c)
		}
	}
	return messy
}

// rock is a lumpy hull that is about a metre across.
func rock(seed uint64) *asset.Mesh {
	random := rand.New(rand.NewPCG(seed, 1))
	var points []vec
	for range 18 {
		direction := vec{float32(random.NormFloat64()), float32(random.NormFloat64()), float32(random.NormFloat64())}
		points = append(points, direction.Normalize().Mul(0.5))
	}
	return meshOf(points...)
}

// eachSolid gives each shape that a dynamic body may have, a metre high.
func eachSolid(t *testing.T, test func(t *testing.T, c physics.Collider)) {
	for name, c := range map[string]physics.Collider{
		"sphere":   physics.Sphere(0.5),
		"box":      physics.Box(unit),
		"capsule":  physics.Capsule(0.4, 1),
		"cylinder": physics.Cylinder(0.5, 1),
		"hull":     physics.Convex(asset.Cube()),
	} {
		t.Run(name, func(t *testing.T) { test(t, c) })
	}
}

// flatFloors all have their tops at 0, and reach 10 metres each way.
var flatFloors = map[string]func(*lab){
	"fine mesh":  func(l *lab) { l.fixed(vec{}, physics.Mesh(meshOf(sheet(20, 80, plain)...))) },
	"messy mesh": func(l *lab) { l.fixed(vec{}, physics.Mesh(meshOf(asArtistsLeaveIt(sheet(20, 40, plain))...))) },
	"mirrored": func(l *lab) {
		l.fixed(vec{}, physics.Mesh(meshOf(sheet(2, 30, plain)...)), transform.Scale{-10, 0, 10})
	},
	"mesh tiles": func(l *lab) { l.tile(physics.Mesh(asset.Cube())) },
	"hull tiles": func(l *lab) { l.tile(physics.Convex(asset.Cube())) },
	"cubes in one mesh": func(l *lab) {
		var corners []vec
		for _, centre := range tileCentres() {
			for _, index := range asset.Cube().Data().Indices {
				corners = append(corners, centre.Add(asset.Cube().Data().Positions[index]))
			}
		}
		l.fixed(vec{}, physics.Mesh(meshOf(corners...)))
	},
}

func tileCentres() (centres []vec) {
	for i := range 400 {
		centres = append(centres, vec{float32(i%20) - 9.5, -0.5, float32(i/20) - 9.5})
	}
	return centres
}

func (l *lab) tile(c physics.Collider) {
	c.Static = true
	for _, centre := range tileCentres() {
		l.fixed(centre, c)
	}
}

func TestInnerEdgesTripNothing(t *testing.T) {
	cross := func(t *testing.T, floor func(*lab), c physics.Collider, velocity vec) (end vec, highest float32) {
		l := newLab(t)
		floor(l)
		e := l.moving(vec{-8.3, 0.5, -3.1}, velocity, surfaced(c, 0.01, 0))
		if c.Shape == physics.ShapeCapsule {
			l.body(e).Locks = physics.AllRotation
		}
		for range int(12 / velocity[0] / dt) {
			l.run(1)
			highest = max(highest, l.at(e)[1])
		}
		return l.at(e), highest
	}
	for name, floor := range flatFloors {
		t.Run(name, func(t *testing.T) {
			eachSolid(t, func(t *testing.T, c physics.Collider) {
				for _, velocity := range []vec{{5, 0, 0}, {6, 0, 2.3}, {30, -2, 7}} {
					want, _ := cross(t, func(l *lab) { l.floor() }, c, velocity)
					got, highest := cross(t, floor, c, velocity)
					expect.Near(t, got[:], want[:], 0.05)
					expect.Between(t, highest, 0.498, 0.503)
				}
			})
		})
	}
}

func TestABallRollsAcrossAFineMeshAsOnABox(t *testing.T) {
	roll := func(floor func(*lab)) (*lab, ecs.Entity) {
		l := newLab(t)
		floor(l)
		ball := l.moving(vec{-9, 0.3, -4}, vec{4, 0, 1.7}, physics.Sphere(0.3))
		l.run(250)
		return l, ball
	}
	onBox, first := roll(func(l *lab) { l.floor() })
	onMesh, second := roll(flatFloors["fine mesh"])
	onMesh.near(onMesh.at(second), onBox.at(first), 1e-3)
	onMesh.near(onMesh.velocity(second), vec{4, 0, 1.7}.Mul(5.0/7), 1e-3)
	onMesh.saw(1, 0)
}

func TestEachSolidSettlesOnARoughMesh(t *testing.T) {
	ground := physics.Mesh(meshOf(asArtistsLeaveIt(sheet(24, 48, hills))...))
	eachSolid(t, func(t *testing.T, c physics.Collider) {
		l := newLab(t)
		l.fixed(vec{}, ground)
		c.RollingResistance = 0.5
		var all []ecs.Entity
		for i := range 16 {
			all = append(all, l.moving(vec{float32(i%4)*3 - 4, 4, float32(i/4)*3 - 4}, vec{}, c, turned(float64(i), unit)))
		}
		l.run(500)
		for _, e := range all {
			at := l.at(e)
			expect.Between(t, at[1]-float32(hills(float64(at[0]), float64(at[2]))), 0.3, 0.9)
			expect.Equal(t, l.Asleep(e), true)
		}
	})
}

func TestNothingEndsBeneathASurfaceAtAnySpeed(t *testing.T) {
	bumps := func(x, z float64) float64 { return 2 * math.Sin(x/2) * math.Cos(0.4*z) }
	grounds := map[string]any{"terrain": land(bumps), "mesh": physics.Mesh(meshOf(sheet(64, 128, bumps)...))}
	for name, ground := range grounds {
		t.Run(name, func(t *testing.T) {
			eachSolid(t, func(t *testing.T, c physics.Collider) {
				l := newLab(t)
				l.fixed(vec{}, ground, transform.Layer(1))
				l.SetLayersInteract(0, 0, false)
				random := rand.New(rand.NewPCG(1, 2))
				var all []ecs.Entity
				for i := range 90 {
					heading := vec{random.Float32() * 0.6, -1, random.Float32() * 0.6}.Normalize()
					size := transform.Scale(unit.Mul([]float32{0.02, 0.1, 1}[i%3]))
					start := vec{random.Float32()*10 - 15, 7 + random.Float32()*10, random.Float32()*10 - 15}
					e := l.moving(start, heading.Mul(30+969*random.Float32()), c, size, turned(float64(i), unit))
					all = append(all, e)
					if i%5 == 0 {
						part := l.fixed(vec{3, 0, 0}, c)
						expect.NoError(t, l.tree.SetParentLocal(part, e))
						all = append(all, part)
					}
				}
				for range 30 {
					l.run(1)
					for _, e := range all {
						at := l.at(e)
						if max(at[0], -at[0], at[2], -at[2]) > 27 {
							l.tree.SetActive(e, false)
						} else if hit, found := l.Raycast(vec{at[0], 9, at[2]}, vec{0, -1, 0}, 20, physics.Filter{IgnoredLayers: 1}); found && l.tree.Active(e) {
							expect.Greater(t, at[1], hit.Point[1]-1e-4)
						}
					}
				}
			})
		})
	}
}

func TestAHeavyBodyCannotPressALightOneThroughAMesh(t *testing.T) {
	l := newLab(t)
	flatFloors["fine mesh"](l)
	light := l.moving(vec{0.1, 0.05, 0.1}, vec{}, physics.Box(unit.Mul(0.1)))
	heavy := l.moving(vec{0, 3, 0}, vec{0, -20, 0}, physics.Box(unit))
	l.body(light).Mass = 0.01
	l.body(heavy).Mass = 10_000
	for range 100 {
		l.run(1)
		if at := l.at(light); at.Len() < 10 { // It may be squirted off the floor.
			expect.Greater(t, at[1], 0)
		}
	}
	expect.Between(t, l.at(heavy)[1], 0.45, 0.61)
}

func TestAKinematicMeshCarriesAndPushes(t *testing.T) {
	l := newLab(t)
	deck := l.kinematic(vec{}, vec{0, 1, 0}, physics.Mesh(meshOf(sheet(20, 4, plain)...)))
	l.body(deck).AngularVelocity = vec{0, 0.5, 0}
	crate := l.moving(vec{3, 0.5, 0}, vec{0, 1, -1.5}, physics.Box(unit))
	l.run(100)
	l.near(l.at(crate), vec{3 * float32(math.Cos(1)), 2.5, -3 * float32(math.Sin(1))}, 0.05)

	l.body(deck).Velocity = vec{0, 100, 0}
	l.run(5)
	l.about(l.at(crate)[1]-l.at(deck)[1], 0.5, 0.05)
}

func TestMeshQueriesAgreeWithEveryTriangleUnderAnyScale(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	anywhere := func(reach float32) vec {
		return vec{random.Float32()*2 - 1, random.Float32()*2 - 1, random.Float32()*2 - 1}.Mul(reach)
	}
	var corners []vec
	for range 200 {
		middle := anywhere(3)
		corners = append(corners, middle.Add(anywhere(1)), middle.Add(anywhere(1)), middle.Add(anywhere(1)))
	}
	for _, scale := range []transform.Scale{{1, 1, 1}, {-2, 0.5, 1}} {
		l := newLab(t)
		holder := l.fixed(vec{1, 2, 3}, scale)
		e := l.fixed(vec{}, physics.Mesh(meshOf(corners...)), turned(1, unit))
		expect.NoError(t, l.tree.SetParentLocal(e, holder))
		matrix := mgl32.Mat3x4(l.tree.WorldMatrix(e))
		triangles := make([]geom.Shape, len(corners)/3)
		for i, corner := range corners {
			triangles[i/3].Kind = geom.Triangle
			triangles[i/3].Axes[i%3] = geom.VecOf(new(matrix.Mul4x1(corner.Vec4(1))))
		}

		hits := 0
		for i := range 300 {
			origin := vec{1, 2, 3}.Add(anywhere(7))
			direction := vec{1, 2, 3}.Add(anywhere(2)).Sub(origin).Normalize()
			probe := geom.Shape{Kind: geom.Sphere, Centre: geom.VecOf(&origin), Radius: 0.2 * float64(i%2)}
			want := physics.Hit{Distance: 20}
			overlaps := false
			for index := range triangles {
				inside := geom.Separation(&probe, &triangles[index]) < 0
				overlaps = overlaps || inside
				if at, hit := geom.Cast(&probe, &triangles[index], geom.VecOf(&direction), float64(want.Distance), 0); hit && !inside {
					want = physics.Hit{Entity: e, Distance: float32(at), Triangle: index}
				}
			}

			got, found := l.Raycast(origin, direction, 20, physics.Filter{})
			if i%2 == 1 {
				got, found = l.SphereCast(origin, 0.2, direction, 20, physics.Filter{})
				expect.Equal(t, len(l.OverlapSphere(origin, 0.2, physics.Filter{})) == 1, overlaps)
			}
			expect.Equal(t, found, want.Entity == e)
			if found {
				hits++
				expect.Equal(t, got.Triangle, want.Triangle)
				expect.Within(t, got.Distance, want.Distance, 1e-3)
				expect.Between(t, got.Normal.Dot(direction), -1.001, 0)
			}
		}
		expect.Between(t, hits, 200, 300)
	}
}

func TestCastsOfCapsulesAndBoxesStopAtEachKindOfWall(t *testing.T) {
	for name, wall := range map[string]physics.Collider{
		"box":      physics.Box(unit),
		"mesh":     physics.Mesh(asset.Cube()),
		"hull":     physics.Convex(asset.Cube()),
		"cylinder": physics.Cylinder(0.5, 1),
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t)
			l.fixed(vec{5, 0, 0}, wall)
			hit, _ := l.CapsuleCast(vec{0, -2, 0}, vec{0, 2, 0}, 0.25, vec{1, 0, 0}, 10, physics.Filter{})
			l.about(hit.Distance, 4.25, 1e-4)
			l.near(hit.Normal, vec{-1, 0, 0}, 1e-3)
			hit, _ = l.BoxCast(vec{}, unit.Mul(0.5), mgl32.Quat(turned(math.Pi/4, vec{0, 1, 0})), vec{1, 0, 0}, 10, physics.Filter{})
			l.about(hit.Distance, 4.5-math.Sqrt2/4, 1e-4)
			l.about(hit.Point[0], 4.5, 1e-3)
			_, found := l.BoxCast(vec{0, 0.76, 0}, unit.Mul(0.5), mgl32.Quat{}, vec{1, 0, 0}, 10, physics.Filter{})
			expect.Equal(t, found, false)
		})
	}
}

func TestMeshesTouchTriggersAndEachOther(t *testing.T) {
	l := weightless(t)
	l.fixed(vec{}, trigger(physics.Mesh(meshOf(sheet(4, 2, plain)...))))
	l.moving(vec{0, 3, 0}, vec{0, -500, 0}, physics.Convex(rock(1)))
	l.run(3)
	l.saw(1, 1)

	door := l.kinematic(vec{0, 1, 0}, vec{0, -1, 0}, physics.Mesh(asset.Cube()))
	l.run(24)
	l.saw(0, 0)
	l.run(2)
	l.saw(1, 0)
	l.runUntil("the door is through", func() bool { return l.at(door)[1] < -0.55 })
	l.saw(0, 1)
}

func TestMeshesThatCannotServeAreRefusedWithTheFix(t *testing.T) {
	expect.Panic(t, func() { physics.Convex(asset.Plane()) }, "flat", "thin box")
	expect.Panic(t, func() { physics.Mesh(meshOf(unit, unit, vec{})) }, "no triangles")
	expect.Panic(t, func() { physics.Mesh(nil) }, "needs either a Mesh or a Model")

	l := newLab(t)
	e := l.moving(vec{}, vec{}, physics.Mesh(asset.Cube()))
	expect.Panic(t, func() { l.run(1) }, "triangle mesh", "kinematic", "convex")
	l.body(e).Kinematic = true
	ball := l.moving(l.at(e).Add(vec{0, 1, 0}), vec{}, physics.Sphere(0.5))
	l.run(20)
	l.about(l.at(ball)[1]-l.at(e)[1], 1, 0.01)
}

func TestACrateSlidesOverBevelledPlanks(t *testing.T) {
	l := newLab(t)
	groove := func(x, _ float64) float64 { return -0.02 * math.Floor(math.Mod(math.Round(x/0.05)+100, 10)/9) }
	l.fixed(vec{}, physics.Mesh(meshOf(sheet(6, 120, groove)...)))
	crate := l.moving(vec{-2, 0.5, 0}, vec{3, 0, 0}, surfaced(physics.Box(unit), 0, 0))
	l.run(60)
	l.near(l.velocity(crate), vec{3, 0, 0}, 0.01)
}

func TestThrownSticksDoNotStickInAMesh(t *testing.T) {
	l := newLab(t)
	l.fixed(vec{}, physics.Mesh(meshOf(asArtistsLeaveIt(sheet(60, 30, hills))...)), transform.Layer(1))
	l.SetLayersInteract(0, 0, false)
	random := rand.New(rand.NewPCG(1, 2))
	stick := physics.Capsule(0.03, 0.6)
	stick.RollingResistance = 0.5
	var all []ecs.Entity
	for i := range 200 {
		at := vec{20*random.Float32() - 10, 3, 20*random.Float32() - 10}
		all = append(all, l.moving(at, vec{5, -30, 0}, stick, turned(float64(i), vec{1, random.Float32(), 1})))
	}
	l.run(300)
	for _, e := range all {
		if at := l.at(e); max(at[0], -at[0], at[2], -at[2]) < 30 { // One may have leapt off the mesh.
			expect.Between(t, l.velocity(e).Len(), 0, 3)
		}
	}
}

func TestAMeshThatMovesAgainstAnotherAllocatesNothing(t *testing.T) {
	l := newLab(t)
	flatFloors["fine mesh"](l)
	l.kinematic(vec{}, vec{0.01, 0, 0}, physics.Mesh(asset.Cube()))
	l.run(5)
	l.saw(1, 0)
	expect.NoAllocations(t, 10, func() { l.Step(dt) })
}

func TestAMeshThatBecomesABoxForgetsItsTriangles(t *testing.T) {
	l := newLab(t)
	l.SetSleeping(false)
	l.floor()
	lower := l.kinematic(vec{0, 1, 0}, vec{}, physics.Mesh(meshOf(sheet(4, 2, plain)...)))
	upper := l.moving(vec{0, 1.5, 0}, vec{}, physics.Box(unit))
	l.run(20)
	slab := physics.Box(vec{4, 1, 4})
	slab.Offset = vec{0, -0.5, 0}
	ecs.Set(l.world, lower, slab)
	l.body(lower).Kinematic = false
	l.run(50)
	l.near(l.at(upper), vec{0, 1.5, 0}, 0.01)
}
