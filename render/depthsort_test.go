package render

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

func TestNearnessRisesAsDepthFalls(t *testing.T) {
	depths := []float32{-1e30, -2, -1e-30, float32(math.Copysign(0, -1)), 0, 1e-30, 2, 1e30}
	for _, a := range depths {
		for _, b := range depths {
			expect.Equal(t, cmp.Compare(nearnessOf(a), nearnessOf(b)), cmp.Compare(b, a))
		}
	}
}

func TestTheRadixSortGivesTheDrawingOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var sorter depthSorter
	for _, orders := range [][]int{{0}, {-1, 0, 300}, {math.MinInt, 0, math.MaxInt}} {
		sorter.items = sorter.items[:0]
		for i := range int32(1000) {
			sorter.items = append(sorter.items, translucentItem{
				order:    orders[random.IntN(len(orders))],
				nearness: nearnessOf(float32(random.IntN(300)-50) / 7),
				entity:   random.Uint32N(3),
				item:     -i,
			})
		}
		want := slices.SortedFunc(slices.Values(sorter.items), inDrawingOrder)
		expect.Equal(t, slices.Equal(sorter.sort(), want), true)
	}
}
