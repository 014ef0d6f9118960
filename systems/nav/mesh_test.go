package nav

import (
	"bytes"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

func aboutY(angle float32) mgl32.Quat { return mgl32.QuatRotate(angle, vec{0, 1, 0}) }

// bridge adds a deck at a height of 3 from x = -8 to 8, and a ramp that leads up to it from x = -16.
func (l lab) bridge() {
	l.box(vec{0, 2.9, 0}, vec{16, 0.2, 4})
	tilt := mgl32.QuatRotate(float32(math.Atan2(3, 8)), vec{0, 0, 1})
	l.box(vec{-12, 1.5, 0}.Sub(tilt.Rotate(vec{0, 0.1, 0})), vec{sqrt(73), 0.2, 4}, transform.Rotation(tilt))
}

func TestMeshHasFloorsAboveFloors(t *testing.T) {
	l := newMeshLab()
	l.bridge()
	l.validate(t)
	expect.Equal(t, len(l.mesh.FindPath(vec{0, 0, -8}, vec{0, 0, 8})), 2)
	expect.Between(t, levelLength(l.mesh.FindPath(vec{}, vec{0, 3, 0})), 29, 33)
	l.walk(t, vec{}, vec{0, 3, 0})
	l.walk(t, vec{0, 3, 0}, vec{})
	expect.Equal(t, []bool{l.mesh.IsWalkable(vec{}), l.mesh.IsWalkable(vec{0, 1.5, 0}), l.mesh.IsWalkable(vec{0, 3, 0})}, []bool{true, false, true})

	// Sending an agent to the floor above its destination is a new order.
	e := l.send(vec{}, vec{1, 0, 0})
	l.run(60)
	l.agents.Of(e).SetDestination(vec{1, 3, 0})
	expect.Equal(t, l.agents.Of(e).Moving(), true)
	l.run(700)
	expectAt(t, l.at(e), vec{1, 3, 0}, 0.01)
}

func TestAgentOffTheMeshGoesToItsOwnFloor(t *testing.T) {
	l := newMeshLab()
	l.bridge()
	l.box(vec{10, 1, 10}, vec{6, 2, 6})
	for from, want := range map[vec]vec{
		{0, 3, 2.5}:   {0, 3, 1.6},
		{0, 0.5, 1}:   {0, 0, 1},
		{10, 0, 10.5}: {10, 0, 13.4},
		{0, 9, -15}:   {0, 0, -15},
		{-12, 2.8, 0}: {-12, 1.5, 0},
		{-90, 0, 9}:   {-19.6, 0, 9},
	} {
		e := l.agent(from)
		l.Step(frame)
		expectAt(t, l.at(e), want, 0.1)
	}
}

func TestMeshIsBakedFromEveryKindOfCollider(t *testing.T) {
	for name, collider := range map[string]physics.Collider{
		"box": physics.Box(vec{1, 1, 1}), "AABB": physics.AABB(vec{1, 1, 1}), "sphere": physics.Sphere(0.5),
		"capsule": physics.Capsule(0.5, 3), "cylinder": physics.Cylinder(0.5, 1),
		"hull": physics.Convex(asset.Cube()), "mesh": physics.Mesh(asset.Cube()),
	} {
		l := newMeshLab()
		l.world.Spawn(transform.Position{0, 0.5, 0}, transform.Scale{4, 4, 4}, collider)
		end, blocked := l.mesh.Raycast(vec{-9, 0, 0}, vec{9, 0, 0})
		if !blocked || abs(end[0]+2.4) > 0.12 || l.mesh.IsWalkable(vec{}) != (name == "mesh") {
			t.Errorf("%s: the ray ended at %v, and its inside is walkable: %v", name, end, l.mesh.IsWalkable(vec{}))
		}
	}

	l := newMeshLab()
	hill, err := asset.NewHeightMap(asset.HeightMapData{Columns: 2, Rows: 2, Spacing: 10, Heights: []float32{3, 8, 3, 8}})
	expect.NoError(t, err)
	l.world.Spawn(transform.Position{}, physics.NewTerrain(hill, nil))
	top, _ := l.mesh.NearestPoint(vec{1, 9, 1})
	expectAt(t, top, vec{1, 6, 1}, 0.01)
	expect.Equal(t, l.mesh.IsWalkable(vec{}), false)
}

func TestMeshKeepsAboutAnAgentsRadiusFromObstacles(t *testing.T) {
	for seed := range 4 {
		l := newMeshLab()
		r := rand.New(rand.NewPCG(7, uint64(seed)))
		l.scatter(r, 50)
		l.validate(t)
		l.mesh.DebugLines(func(from, _ vec, _ DebugKind) {
			if from[1] < 1 && len(physics.Of(l.world).OverlapSphere(from.Add(vec{0, 1, 0}), 0.2, physics.Filter{})) > 0 {
				t.Fatalf("seed %d: %v is too near a wall", seed, from)
			}
		})
	}
}

func TestDoorIsOpenAtTheAgentsWidthPlusACell(t *testing.T) {
	r := rand.New(rand.NewPCG(8, 8))
	for i := range 90 {
		settings := Settings{Size: vec{12, 8, 12}, AgentRadius: []float32{0.4, 0.6, 0.35}[i%3], CellSize: []float32{0.2, 0.3, 0.1, 0.25, 0.35}[i%5]}
		turn := aboutY(float32(i%2) * r.Float32() * math.Pi)
		middle := vec{r.Float32(), 0, r.Float32()}
		thickness := 0.05 + r.Float32()
		for cells, open := range map[float32]bool{1: true, -1: false} {
			l := meshLabIn(ecs.NewWorld(), vec{}, NewMesh(settings))
			l.box(vec{0, -0.5, 0}, vec{20, 1, 20})
			offset := settings.AgentRadius + cells*settings.CellSize/2 + 10
			l.box(middle.Add(turn.Rotate(vec{offset, 0, 0})), vec{20, 9, thickness}, transform.Rotation(turn))
			l.box(middle.Add(turn.Rotate(vec{-offset, 0, 0})), vec{20, 9, thickness}, transform.Rotation(turn))
			to := turn.Rotate(vec{1, 0, 4})
			if (l.pathEnd(turn.Rotate(vec{1, 0, -4}), to).Sub(to).Len() < 0.01) != open {
				t.Errorf("door %d: open is not %v, with %+v", i, open, settings)
			} else if open {
				l.walk(t, turn.Rotate(vec{1, 0, -4}), to)
			}
		}
	}
}

// stairs adds ten steps from the origin, and returns the middle of the landing that they lead to.
func (l lab) stairs(rise, tread float32, turn mgl32.Quat, open bool) vec {
	for i := range 10 {
		top := rise * float32(i+1)
		height := top
		if open {
			height = 0.05
		}
		l.box(turn.Rotate(vec{tread * (float32(i) + 0.5), top - height/2, 0}), vec{tread, height, 4}, transform.Rotation(turn))
	}
	landing := turn.Rotate(vec{10*tread + 3, 10 * rise, 0})
	l.box(landing.Sub(vec{0, 5 * rise, 0}), vec{6, 10 * rise, 4}, transform.Rotation(turn))
	return landing
}

func TestAgentsClimbStairsWhoseStepsAreLowEnough(t *testing.T) {
	for i, c := range []struct {
		rise, tread float32
		climbs      bool
	}{
		{0.15, 0.3, true}, {0.18, 0.28, true}, {0.2, 0.4, true}, {0.1, 0.2, true}, {0.2, 0.25, true}, {0.22, 0.23, true},
		{0.29, 0.35, true}, {0.33, 0.4, false}, {0.35, 1, false},
	} {
		for j, angle := range []float32{0, math.Pi / 2, 0.4, math.Pi / 4, 4} {
			for name, l := range map[string]lab{"grid": newLab(), "mesh": newMeshLab().lab} {
				landing := l.stairs(c.rise, c.tread, aboutY(angle), (i+j)%2 == 1)
				e := l.send(aboutY(angle).Rotate(vec{-3, 0, 0}), landing)
				l.run(400)
				if (l.at(e).Sub(landing).Len() < 0.02) != c.climbs {
					t.Errorf("%s, %+v at an angle of %v: the agent ended at %v", name, c, angle, l.at(e))
				}
			}
		}
	}
}

// shortestLength is Dijkstra's algorithm over the mesh's visibility graph. It uses none of the searcher's code.
func shortestLength(m *polyMesh, from, to place) float32 {
	places := []place{from, to}
	for i := range int32(len(m.polygons)) {
		for _, e := range m.edgesOf(i) {
			isNew := e.corner != none && !slices.ContainsFunc(places, func(p place) bool { return p.at == m.corners[e.corner] })
			if isNew && m.polygons[i].island == m.polygons[from.polygon].island && m.contains(i, m.corners[e.corner]) {
				places = append(places, place{m.corners[e.corner], i})
			}
		}
	}
	costs := map[int]float32{0: 0}
	done := map[int]bool{}
	for !done[1] {
		next := none
		for i := range places {
			if cost, reached := costs[i]; reached && !done[i] && (next == none || cost < costs[next]) {
				next = i
			}
		}
		done[next] = true
		for i, p := range places {
			cost := costs[next] + p.at.distance(places[next].at)
			if old, reached := costs[i]; reached && old <= cost {
				continue
			}
			if _, arrived := m.raycast(places[next], p.at, 1, new(int)); arrived {
				costs[i] = cost
			}
		}
	}
	return costs[1] * m.CellSize
}

func TestPathsOnAMeshAreNearlyTheShortest(t *testing.T) {
	for seed := range 6 {
		l := newMeshLab()
		r := rand.New(rand.NewPCG(9, uint64(seed)))
		l.scatter(r, 6*seed)
		// Boxes on whole metres put many vertices in line.
		for range 10 {
			l.box(vec{float32(r.IntN(36) - 18), 0, float32(r.IntN(36) - 18)}, vec{float32(2 + 4*r.IntN(3)), 9, 2})
		}
		m := l.mesh.polygons()
		for range 8 {
			start, goal, _ := l.meshSearcher.pathEnds(m, anywhere(r), anywhere(r))
			want := shortestLength(m, start, goal)
			expect.Between(t, levelLength(l.mesh.FindPath(m.inWorld(start), m.inWorld(goal))), want-0.1, greed*want+0.1)
		}
	}
}

func TestRaycastFollowsItsOwnFloor(t *testing.T) {
	l := newMeshLab()
	l.bridge()
	for _, c := range []struct {
		from, to, end vec
		blocked       bool
	}{
		{vec{-19, 0, 0}, vec{5, 3, 0}, vec{5, 3, 0}, false},
		{vec{0, 0, -9}, vec{0, 0, 9}, vec{0, 0, 9}, false},
		{vec{0, 3, 0}, vec{0, 0, 9}, vec{0, 3, 1.6}, true},
		{vec{0, 0, -9}, vec{0, 3, 0}, vec{}, true},
	} {
		end, blocked := l.mesh.Raycast(c.from, c.to)
		expectAt(t, end, c.end, 0.03)
		expect.Equal(t, blocked, c.blocked)
	}
}

func TestRandomPointsAreReachableAndEven(t *testing.T) {
	l := newMeshLab()
	l.box(vec{10, 0, 0}, vec{1, 4, 40})
	r := rand.New(rand.NewPCG(10, 10))
	var sum vec
	for range 4000 {
		p, _ := l.mesh.RandomPoint(vec{}, r.Float32)
		expect.Between(t, p[0], -19.63, 9.13)
		sum = sum.Add(p)
	}
	expectAt(t, sum.Mul(1.0/4000), vec{-5.25, 0, 0}, 0.5)
}

func TestEachAgentWalksOnTheMeshThatFitsIt(t *testing.T) {
	l := newMeshLab()
	l.world.Spawn(transform.Position{}, NewMesh(Settings{Size: vec{40, 20, 40}, AgentRadius: 1}))
	l.box(vec{0, 0, 10.7}, vec{1, 6, 20})
	l.box(vec{0, 0, -10.7}, vec{1, 6, 20})
	for radius, passes := range map[float32]bool{0.1: true, 0.4: true, 0.8: false, 3: false} {
		e := l.send(vec{-5, 0, 0}, vec{5, 0, 0})
		l.agents.Of(e).Radius = radius
		l.run(200)
		expect.Equal(t, l.at(e)[0] > 4.9, passes)
		expectAt(t, l.Destination(e), l.at(e), 0.01)
		l.world.Despawn(e)
	}
}

func TestMeshFromASourceKeepsTheArtistsOutline(t *testing.T) {
	// This is an L of two strips, which are not welded, and of which one is wound the wrong way.
	source, err := asset.NewMesh(asset.MeshData{
		Positions: []vec{{0, 0, 0}, {5, 0, 0}, {5, 0, 0.5}, {0, 0, 0.5}, {4.5, 0, 0.5}, {5, 0, 0.5}, {5, 1, 5}, {4.5, 1, 5}},
		Indices:   []uint32{0, 2, 1, 0, 3, 2, 4, 5, 6, 4, 6, 7},
	})
	expect.NoError(t, err)
	l := meshLabIn(ecs.NewWorld(), vec{100, 7, 0}, Mesh{Source: source})
	ecs.Set(l.world, l.mesh.entity, transform.Scale{2, 2, 2})
	l.validate(t)
	path := l.mesh.FindPath(vec{99, 7, 0.5}, vec{109.5, 9, 11})
	expectAt(t, path[0], vec{100, 7, 0.5}, 0.05)
	expectAt(t, path[len(path)-1], vec{109.5, 9, 10}, 0.05)
	expect.Within(t, levelLength(path), 18.03, 0.15)
	l.walk(t, path[0], path[len(path)-1])

	l.world.Spawn(transform.Position{105, 7, 0}, Obstacle{Size: vec{1, 1, 3}})
	expect.Within(t, l.pathEnd(path[0], vec{109.5, 7, 0.5})[0], 104.1, 0.05)
}

func TestBakeWithNoGroundSaysSo(t *testing.T) {
	var logged bytes.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	l := meshLabIn(ecs.NewWorld(), vec{0, 50, 0}, NewMesh(Settings{}))
	l.box(vec{}, vec{9, 1, 9})
	e := l.send(vec{}, vec{1, 0, 0})
	l.run(3)
	expect.Error(t, l.mesh.Err(), "no walkable ground", "[100 40 100]", "[0 50 0]")
	expect.Equal(t, l.mesh.FindPath(vec{}, vec{}), nil)
	expect.Equal(t, l.agents.Of(e).Moving(), false)
	l.Bake(l.world.Spawn(transform.Position{0, 50, 0}, NewGrid(Settings{})))
	expect.Equal(t, bytes.Count(logged.Bytes(), []byte("no walkable ground")), 2)
	expect.NoError(t, newMeshLab().mesh.Err())

	l = meshLabIn(ecs.NewWorld(), vec{}, Mesh{Source: asset.Plane()})
	ecs.Set(l.world, l.mesh.entity, transform.Scale{1e4, 1, 1e4})
	expect.Error(t, l.mesh.Err(), "Source", "16777216")
}

func TestBadMeshesAndModifiersAreNamed(t *testing.T) {
	expect.Error(t, (&Mesh{Settings: Settings{Size: vec{1000, 9, 1000}}}).Check(), "5000 x 5000", "16777216")
	expect.Error(t, (&Mesh{Settings: Settings{AgentRadius: 4, CellSize: 0.1}}).Check(), "AgentRadius", "32 cells")
	expect.Error(t, (&Mesh{Settings: Settings{Size: vec{1, 1, 1}}, Source: asset.Plane()}).Check(), "leave the Size zero")
	expect.Error(t, (&Area{Size: vec{1, 1, 1}, Cost: 0.5}).Check(), "Cost", "from 1")
	expect.Error(t, (&Link{End: vec{float32(math.NaN())}, Cost: 1}).Check(), "End")
	l := newMeshLab()
	expect.Equal(t, l.mesh.FindPath(vec{}, vec{0, float32(math.NaN()), 0}), nil)
	expect.Equal(t, l.mesh.IsWalkable(l.pathEnd(vec{}, vec{float32(math.Inf(1)), 1e30, 0})), true)
	l.world.Spawn(transform.Position{}, Obstacle{})
	expect.Panic(t, func() { l.mesh.IsWalkable(vec{}) }, "Obstacle", "Size")
}
