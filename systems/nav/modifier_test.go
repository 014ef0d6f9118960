package nav

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/transform"
)

func TestDoorCarvesOnlyItsOwnTiles(t *testing.T) {
	l := newMeshLab()
	l.box(vec{4, 0, 13}, vec{1, 6, 16})
	l.box(vec{4, 0, -9}, vec{1, 6, 24})
	door := l.box(vec{4, 1, 4}, vec{0.2, 2, 2}, Obstacle{Size: vec{0.2, 2, 2}})
	shut := l.mesh.polygons()
	expect.Within(t, l.pathEnd(vec{0, 0, 4}, vec{6, 0, 4})[0], 3.5, 0.1)

	ecs.Set(l.world, door, transform.Position{4, 1.001, 4.001})
	expect.Same(t, l.mesh.polygons(), shut)
	ecs.Set(l.world, door, transform.Position{4, 3.5, 4})
	l.walk(t, vec{0, 0, 4}, vec{6, 0, 4})
	rebuilt := 0
	for i, tile := range l.mesh.polygons().builtTiles {
		if tile != shut.builtTiles[i] {
			rebuilt++
		}
	}
	expect.Between(t, rebuilt, 1, 2)

	e := l.send(vec{-4, 0, 4}, vec{6, 0, 4})
	l.run(30)
	ecs.Set(l.world, door, transform.Position{4, 1, 4})
	l.run(200)
	expect.Within(t, l.at(e)[0], 3.5, 0.1)
	expect.Equal(t, l.agents.Of(e).Moving(), false)
	expect.Equal(t, l.mesh.polygons().checksum, shut.checksum)
	l.tree.SetActive(door, false)
	expectAt(t, l.pathEnd(l.at(e), vec{6, 0, 4}), vec{6, 0, 4}, 0.001)

	// An agent that stopped at the shut door has arrived, and waits to be sent again.
	l.run(100)
	expect.Within(t, l.at(e)[0], 3.5, 0.1)
	l.agents.Of(e).SetDestination(vec{6, 0, 4})
	l.run(200)
	expect.Within(t, l.at(e)[0], 6, 0.1)
}

func TestAreaIsCrossedOnlyIfThatIsCheaper(t *testing.T) {
	for cost, want := range map[float32]float32{1.5: 20, 10: 29.6} {
		l := newMeshLab()
		l.world.Spawn(transform.Position{}, Area{Size: vec{4, 1, 20}, Cost: cost})
		expect.Within(t, levelLength(l.mesh.FindPath(vec{-10, 0, 0}, vec{10, 0, 0})), want, 0.3)
		l.walk(t, vec{-10, 0, 0}, vec{10, 0, 0})
	}
}

func TestLinkLeadsUpALadderOrOneWayDown(t *testing.T) {
	l := newMeshLab()
	l.box(vec{10, 2, 0}, vec{8, 4, 8})
	top := vec{10, 4, 0}
	link := l.world.Spawn(transform.Position{6, 0, 3}, Link{Start: vec{0, 4, 0}, End: vec{-0.1, 0, 0}, Cost: 1, OneWay: true})
	expect.Within(t, l.pathEnd(vec{}, top)[1], 0, 0.01)
	expectAt(t, l.pathEnd(top, vec{}), vec{}, 0.001)

	ecs.Get[Link](l.world, link).OneWay = false
	var all []ecs.Entity
	for i := range 6 {
		all = append(all, l.send(vec{0, 0, float32(i)}, top.Add(vec{0, 0, float32(i - 3)})))
	}
	climbing := 0
	for range 500 {
		l.Step(frame)
		if a := l.agents.Of(all[0]); a.OnLink() {
			climbing++
			a.SetDestination(top.Add(vec{2, 0, -3}))
			expect.Less(t, a.Velocity().Len(), 3.51)
		}
	}
	expect.Between(t, climbing, 68, 76)
	for _, e := range all {
		expect.Equal(t, l.agents.Of(e).Moving(), false)
		expect.Within(t, l.at(e)[1], 4, 0.01)
	}
}

// clutter adds walls, a bridge, obstacles, areas and links at random, and returns the obstacles.
func (l meshLab) clutter(r *rand.Rand) (obstacles []ecs.Entity) {
	l.scatter(r, 30)
	l.bridge()
	for range 5 {
		turn := transform.Rotation(aboutY(float32(r.IntN(2)) * 3 * r.Float32()))
		obstacles = append(obstacles, l.world.Spawn(transform.Position(anywhere(r)), turn, Obstacle{Size: vec{4, 2, 0.3}}))
		l.world.Spawn(transform.Position(anywhere(r)), turn, Area{Size: vec{1 + 9*r.Float32(), 1, 6}, Cost: 1 + 4*r.Float32()})
		l.world.Spawn(transform.Position(anywhere(r)), Link{End: anywhere(r).Mul(0.3), Cost: 1, OneWay: r.IntN(2) == 0})
	}
	return obstacles
}

func TestPathsReachTheirGoalsThroughAnyClutter(t *testing.T) {
	for seed := range 12 {
		l := newMeshLab()
		r := rand.New(rand.NewPCG(11, uint64(seed)))
		l.clutter(r)
		l.validate(t)
		m := l.mesh.polygons()
		for range 300 {
			start, goal, _ := l.meshSearcher.pathEnds(m, anywhere(r), anywhere(r))
			path := l.meshSearcher.findPath(m, start, goal)
			expectAt(t, path[len(path)-1].at, m.inWorld(goal), 0.01)
			for i, corner := range path[:len(path)-1] {
				// A ray may graze a third corner, so one that is blocked gets a second look.
				end, blocked := l.mesh.Raycast(corner.at, path[i+1].at)
				for k := float32(0); blocked && !corner.startsLink && k < 1; k += 0.01 {
					if !l.mesh.IsWalkable(end.Add(path[i+1].at.Sub(end).Mul(k))) {
						t.Fatalf("seed %d: the way from %v to %v is blocked at %v", seed, corner.at, path[i+1].at, end)
					}
				}
			}
		}
	}
}

func TestCrowdArrivesWhileObstaclesMove(t *testing.T) {
	for seed := range 4 {
		l := newMeshLab()
		r := rand.New(rand.NewPCG(12, uint64(seed)))
		obstacles := l.clutter(r)
		var all []ecs.Entity
		for range 40 {
			all = append(all, l.send(anywhere(r), anywhere(r)))
		}
		dt := []float32{frame, 0.1}[seed%2]
		for step := range int(40 / dt) {
			if step < 60 {
				ecs.Get[transform.Position](l.world, obstacles[step%5])[0] += 0.3
				l.validate(t)
			}
			l.Step(dt)
			for _, e := range all {
				if step%8 == 0 && !l.agents.Of(e).OnLink() && !l.mesh.IsWalkable(l.at(e)) {
					t.Fatalf("seed %d: %v is off the ground", seed, l.at(e))
				}
			}
		}
		for _, e := range all {
			if l.agents.Of(e).Moving() {
				t.Errorf("seed %d: stuck at %v: %+v", seed, l.at(e), *l.agents.Of(e))
			}
		}
		carved := l.mesh.polygons().checksum
		l.mesh.Bake()
		expect.Equal(t, l.mesh.polygons().checksum, carved)
	}
}

func TestMeshRepeatsAtAnyWorkerCountAndAfterARollback(t *testing.T) {
	hashes := map[uint64]bool{}
	for _, workers := range []int{1, 4} {
		l := newMeshLab(ecs.WithWorkers(workers))
		r := rand.New(rand.NewPCG(13, 13))
		door := l.clutter(r)[0]
		for range 200 {
			l.send(anywhere(r), anywhere(r))
		}
		l.run(2)
		var snapshot ecs.Snapshot
		expect.NoError(t, l.world.Snapshot(&snapshot))
		for range 2 {
			expect.NoError(t, l.world.Restore(&snapshot))
			l.run(30)
			ecs.Set(l.world, door, transform.Position{})
			l.run(90)
			hashes[l.world.Hash()] = true
		}
		expect.NoAllocations(t, 30, func() { l.Step(frame) })
	}
	expect.Equal(t, len(hashes), 1)
}

// With a radius under a cell, floors meet at ledges with no gap between them. The seeds are some that have lost paths.
func TestPathsReachTheirGoalsAmongTiltedSlabs(t *testing.T) {
	for _, seed := range []uint64{2, 24} {
		r := rand.New(rand.NewPCG(99, seed))
		settings := Settings{Size: vec{40, 20, 40}, CellSize: 0.15 + 0.4*r.Float32(), AgentRadius: 0.05 + 0.7*r.Float32(), StepHeight: 0.1 + r.Float32()}
		l := meshLabIn(ecs.NewWorld(), vec{}, NewMesh(settings))
		l.box(vec{0, -0.5, 0}, vec{40, 1, 40})
		l.clutter(r)
		aloft := func() vec { return anywhere(r).Add(vec{0, 4 * r.Float32(), 0}) }
		for range 25 {
			tilt := mgl32.QuatRotate(0.7*r.Float32(), vec{r.Float32() - 0.5, r.Float32(), r.Float32() - 0.5}.Normalize())
			l.box(aloft(), vec{12*r.Float32() + 0.1, 0.2, 5*r.Float32() + 0.1}, transform.Rotation(tilt))
		}
		l.validate(t)
		m := l.mesh.polygons()
		for range 500 {
			start, goal, _ := l.meshSearcher.pathEnds(m, aloft(), aloft())
			path := l.meshSearcher.findPath(m, start, goal)
			expectAt(t, path[len(path)-1].at, m.inWorld(goal), 0.01)
		}
	}
}

func TestCrowdTakesALinkWhileAFarObstacleKeepsMoving(t *testing.T) {
	l := newMeshLab()
	l.box(vec{0, 3.5, 0}, vec{8, 1, 8})
	l.box(vec{-8, 1, 0}, vec{1, 2, 20})
	l.world.Spawn(transform.Position{}, Link{Start: vec{4.2, 0, 0}, End: vec{4, 4, 0}, Cost: 1})
	cart := l.world.Spawn(transform.Position{15, 1, 15}, Obstacle{Size: vec{1, 2, 1}})
	var agents []ecs.Entity
	for i := range 30 {
		agents = append(agents, l.send(vec{-15, 0, float32(i) - 15}, vec{0, 4, 0}))
	}
	for frame := range 500 {
		ecs.Set(l.world, cart, transform.Position{15, 1, 15 - float32(frame%20)/10})
		l.Step(0.05)
	}
	for _, e := range agents {
		expect.Greater(t, l.at(e)[1], 3.9)
	}
}
