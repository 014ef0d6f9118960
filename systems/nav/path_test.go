package nav

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// dijkstra returns the cost to every cell, or -1. It uses a bucket queue, and none of the searcher's code.
func dijkstra(g *ground, start int) []int32 {
	costs := make([]int32, len(g.regions))
	for i := range costs {
		costs[i] = -1
	}
	due := map[int32][]int{0: {start}}
	for cost := int32(0); len(due) > 0; cost++ {
		for _, i := range due[cost] {
			if costs[i] >= 0 {
				continue
			}
			costs[i] = cost
			for k := range 9 {
				x := k%3 - 1
				z := (k/3 - 1) * g.columns
				if k != 4 && g.regions[i+x] != 0 && g.regions[i+z] != 0 && g.regions[i+x+z] != 0 {
					next := cost + straightCost
					if x != 0 && z != 0 {
						next = cost + diagonalCost
					}
					due[next] = append(due[next], i+x+z)
				}
			}
		}
		delete(due, cost)
	}
	return costs
}

func TestPathsAgreeWithDijkstra(t *testing.T) {
	for seed := range 12 {
		l := newLab()
		r := rand.New(rand.NewPCG(1, uint64(seed)))
		l.scatter(r, 8*seed)
		g := l.baked(l.grid).ground
		from, _ := l.NearestPoint(l.grid, anywhere(r))
		costs := dijkstra(g, g.cellAt(flat(from)))
		for range 100 {
			to := anywhere(r)
			path := l.FindPath(l.grid, from, to)
			end := flat(path[len(path)-1])
			cost := costs[g.cellAt(end)]
			expect.Equal(t, l.searcher.search(g, g.cellAt(flat(from)), g.cellAt(end)), cost)
			miss := end.sub(flat(to)).length()
			for i := range costs {
				if costs[i] >= 0 && g.centre(i).sub(flat(to)).length() < miss-1e-4 {
					t.Fatalf("seed %d: the path to %v ends at %v, but %v is nearer", seed, to, end, g.centre(i))
				}
			}
			var length float32
			for i := 1; i < len(path); i++ {
				length += path[i].Sub(path[i-1]).Len()
				for k := float32(0.003); k < 1; k += 0.0101 {
					p := flat(path[i-1]).lerp(flat(path[i]), k)
					expect.NotEqual(t, g.regionAt(p), 0)
				}
			}
			// Each end is up to half a diagonal from its cell's centre.
			expect.AtMost(t, length, (float32(cost)/straightCost+math.Sqrt2)*g.cellSize)
		}
	}
}

func TestWalkableGroundKeepsAnAgentsRadiusFromObstacles(t *testing.T) {
	l := newLab()
	r := rand.New(rand.NewPCG(2, 2))
	l.scatter(r, 40)
	for range 2000 {
		p, _ := l.NearestPoint(l.grid, anywhere(r))
		expect.Within(t, p[1], 0, 0.01)
		expect.Equal(t, physics.Of(l.world).OverlapSphere(p.Add(vec{0, 1, 0}), 0.39, physics.Filter{}), nil)
	}
}

func TestWhatIsWalkable(t *testing.T) {
	trigger := physics.Box(vec{2, 2, 2})
	trigger.Trigger = true
	for name, c := range map[string]struct {
		build func(lab)
		want  bool
	}{
		"broad wall":   {func(l lab) { l.box(vec{0, 1, 0}, vec{8, 2, 8}) }, false},
		"thin fence":   {func(l lab) { l.box(vec{0, 0.25, 0}, vec{0.02, 0.5, 8}) }, false},
		"trunk":        {func(l lab) { l.world.Spawn(transform.Position{}, physics.Capsule(2, 8)) }, false},
		"over the top": {func(l lab) { l.box(vec{}, vec{8, 50, 8}) }, false},
		"low roof":     {func(l lab) { l.box(vec{0, 1.5, 0}, vec{8, 0.2, 8}) }, false},
		"high roof":    {func(l lab) { l.box(vec{0, 2.5, 0}, vec{8, 0.2, 8}) }, true},
		"step":         {func(l lab) { l.box(vec{2, 0.1, 0}, vec{4, 0.3, 4}) }, true},
		"trigger":      {func(l lab) { l.world.Spawn(transform.Position{}, trigger) }, true},
		"body":         {func(l lab) { l.box(vec{}, vec{2, 2, 2}, physics.NewBody()) }, true},
		"character":    {func(l lab) { l.box(vec{}, vec{2, 2, 2}, physics.NewCharacter()) }, true},
		"agent's part": {func(l lab) { _ = l.tree.SetParent(l.box(vec{}, vec{2, 2, 2}), l.agent(vec{})) }, true},
	} {
		l := newLab()
		c.build(l)
		if l.IsWalkable(l.grid, vec{}) != c.want {
			t.Errorf("%s: walkable is not %v", name, c.want)
		}
	}
}

func TestRampLeadsUpOnlyIfItIsNotTooSteep(t *testing.T) {
	for degrees, want := range map[float32]float32{20: 3, 40: 3, 55: 0} {
		l := newLab()
		angle := mgl32.DegToRad(degrees)
		run := 3 / float32(math.Tan(float64(angle)))
		tilt := mgl32.QuatRotate(angle, vec{0, 0, 1})
		l.box(vec{4, 1.5, 0}, vec{8, 3, 8})
		l.box(vec{-run / 2, 1.5, 0}.Sub(tilt.Rotate(vec{0, 0.1, 0})), vec{sqrt(run*run + 9), 0.2, 4}, transform.Rotation(tilt))
		e := l.send(vec{15, 0, 9}, vec{4, 3, 0})
		for range 900 {
			l.Step(frame)
			expect.Less(t, abs(l.agents.Of(e).Velocity()[1]), 3.5)
		}
		expect.Within(t, l.at(e)[1], want, 0.01)
		expect.AtMost(t, l.at(e).Sub(l.Destination(e)).Len(), 0.01)
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	expect.Error(t, Settings{CellSize: -1}.Check(), "CellSize")
	expect.Error(t, Settings{CellSize: 0.01}.Check(), "10000 x 10000 cells")
	expect.Error(t, Settings{MaxSlope: 45}.Check(), "MaxSlope", "radians")
	expect.Error(t, Settings{StepHeight: 2}.Check(), "StepHeight")
}
