package island

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

func TestIslandsAreTheSetsThatEdgesConnect(t *testing.T) {
	const bodies = 40
	random := rand.New(rand.NewPCG(1, 2))
	var g Graph
	for round := range 50 {
		// Each body has the label of its set, or -1.
		labels := slices.Repeat([]int32{-1}, bodies)
		var edges [][2]int32
		g.Reset(bodies)
		for range round {
			a := random.Int32N(bodies)
			b := random.Int32N(bodies)
			edges = append(edges, [2]int32{a, b})
			g.AddEdge(a, b)
			joined := [2]int32{labels[a], labels[b]}
			for i, label := range labels {
				if i == int(a) || i == int(b) || label >= 0 && slices.Contains(joined[:], label) {
					labels[i] = int32(len(edges))
				}
			}
		}
		g.Build()

		edgesSeen := 0
		for _, found := range g.Islands {
			label := labels[g.Bodies(found)[0]]
			for place, body := range g.Bodies(found) {
				expect.Equal(t, labels[body], label)
				expect.Equal(t, g.Place(body), int32(place))
			}
			expect.Equal(t, slices.IsSorted(g.Edges(found)), true)
			for _, edge := range g.Edges(found) {
				expect.Equal(t, labels[edges[edge][1]], label)
				edgesSeen++
			}
		}
		expect.Equal(t, edgesSeen, len(edges))
		for body, label := range labels {
			expect.Equal(t, g.Place(int32(body)) >= 0, label >= 0)
		}
		sets := slices.Compact(slices.Sorted(slices.Values(append(labels, -1))))
		expect.Equal(t, len(g.Islands), len(sets)-1)
	}
}
