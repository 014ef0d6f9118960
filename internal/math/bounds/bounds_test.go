package bounds

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/internal/testutil/expect"
)

func randomVec(random *rand.Rand, reach float64) geom.Vec {
	return geom.Vec{X: random.Float64()*2 - 1, Y: random.Float64()*2 - 1, Z: random.Float64()*2 - 1}.Scale(reach)
}

// randomBox is mostly about a metre, so that one level of the grid is crowded, and now and then of any size.
func randomBox(random *rand.Rand) Box {
	size := 0.8
	if random.IntN(8) == 0 {
		size = math.Pow(10, random.Float64()*9-3)
	}
	return Around(randomVec(random, 12), randomVec(random, size).Abs(), geom.Vec{})
}

func slowOverlap(a, b Box) bool {
	return max(a.low.x, b.low.x) <= min(a.high.x, b.high.x) &&
		max(a.low.y, b.low.y) <= min(a.high.y, b.high.y) &&
		max(a.low.z, b.low.z) <= min(a.high.z, b.high.z)
}

func TestTreeAndGridFindWhatBruteForceDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var tree Tree
	var grid, spare Grid
	boxes := map[int32]Box{}
	leaves := map[int32]Leaf{}
	for round := range 6000 {
		item := 1 + random.Int32N(1500)
		box := randomBox(random)
		switch leaf := leaves[item]; {
		case leaf == 0:
			leaves[item] = tree.Insert(box, item)
			boxes[item] = box
			grid.Put(item, box)
		case random.IntN(3) == 0:
			tree.Remove(leaf)
			grid.Remove(item)
			delete(leaves, item)
			delete(boxes, item)
		default:
			boxes[item] = box
			tree.Move(leaf, box)
			grid.Put(item, box)
		}
		if round%10 != 0 {
			continue
		}
		spare.CopyFrom(&grid)
		grid, spare = spare, grid
		spare.Put(item, randomBox(random)) // The next copy must undo this.
		spare.Remove(1 + random.Int32N(1500))

		probe := randomBox(random)
		velocity := randomVec(random, 1).Mul(geom.Vec{X: 1, Y: float64(random.IntN(2)), Z: 1})
		origin := randomVec(random, 12)
		ray := newSweep(origin, geom.Splat(0.1), velocity)
		var overlapping, swept, inTree, sweptInTree []int32
		for _, item := range slices.Sorted(maps.Keys(boxes)) {
			if slowOverlap(boxes[item], probe) {
				overlapping = append(overlapping, item)
			}
			if ray.entryTime(new(boxes[item])) <= 9 {
				swept = append(swept, item)
			}
		}
		tree.Overlapping(&probe, func(item int32) { inTree = append(inTree, item) })
		tree.Sweep(origin, geom.Splat(0.1), velocity, 9, func(item int32) float64 {
			sweptInTree = append(sweptInTree, item)
			return 9
		})
		expect.Equal(t, slices.Sorted(slices.Values(inTree)), overlapping)
		expect.Equal(t, slices.Sorted(slices.Values(sweptInTree)), swept)
		expect.Equal(t, slices.Compact(slices.Sorted(slices.Values(grid.AppendOverlapping(nil, &probe)))), overlapping)
	}
}

func TestTreeStaysShallowForOrderedAndEqualBoxes(t *testing.T) {
	for name, place := range map[string]func(int) geom.Vec{
		"a row":     func(i int) geom.Vec { return geom.Vec{X: float64(i)} },
		"a floor":   func(i int) geom.Vec { return geom.Vec{X: float64(i % 64), Z: float64(i / 64)} },
		"one point": func(int) geom.Vec { return geom.Vec{} },
	} {
		var tree Tree
		var leaves []Leaf
		for i := range 4096 {
			leaves = append(leaves, tree.Insert(Around(place(i), geom.Splat(0.5), geom.Vec{}), int32(i)))
		}
		for _, at := range leaves {
			depth := 0
			for ; at != 0; at = tree.nodes[at].parent {
				depth++
			}
			if depth > 32 {
				t.Fatalf("%s has a leaf at depth %d", name, depth)
			}
		}
	}
}
