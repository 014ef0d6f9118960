package physics

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/testutil/expect"
)

// workload is a scene, how long to run it, and what shows whether an engine ran it well.
type workload struct {
	name        string
	size, steps int
	// A workload has one of these two, so that only those that need the level skip without it.
	build     func(n int) scene
	buildIn   func(l *level, n int) scene
	stability func(*watched) []figure
}

var workloads = []workload{
	{name: "spheres", size: 10_000, steps: 250, build: spheres},
	{name: "stacks", size: 100, steps: 1000, build: stacks, stability: standing},
	{name: "heap", size: 2000, steps: 500, build: heap, stability: settling},
	{name: "hulls", size: 1000, steps: 250, buildIn: hulls, stability: settling},
	{name: "ragdolls", size: 100, steps: 250, build: ragdolls, stability: holding},
	{name: "rays", size: 10_000, steps: 150, buildIn: rays, stability: hitting},
}

func (w workload) scene(t testing.TB, n int, load func(testing.TB) *level) scene {
	if w.build != nil {
		return w.build(n)
	}
	return w.buildIn(load(t), n)
}

func (w workload) figures(c *watched) []figure {
	if w.stability == nil {
		return nil
	}
	return w.stability(c)
}

func (w workload) report(b *testing.B, prefix string, c *watched) {
	for _, f := range w.figures(c) {
		b.ReportMetric(f.value, prefix+f.unit)
	}
}

// eachWorkload runs sub-benchmarks with names such as heap/threads=2.
func eachWorkload(b *testing.B, run func(b *testing.B, w workload, s scene, threads int)) {
	for _, w := range workloads {
		b.Run(w.name, func(b *testing.B) {
			s := w.scene(b, w.size, loadDungeon)
			for _, threads := range []int{1, 2} {
				b.Run(fmt.Sprintf("threads=%d", threads), func(b *testing.B) { run(b, w, s, threads) })
			}
		})
	}
}

// BenchmarkFacetAlone is for profiling, and needs no other engine.
func BenchmarkFacetAlone(b *testing.B) {
	eachWorkload(b, func(b *testing.B, w workload, s scene, threads int) {
		ours := watch(s, newFacet(s, threads))
		milliseconds, _ := race(b, w.steps, ours)
		b.ReportMetric(milliseconds, "ms/step")
		w.report(b, "", ours)
	})
}

func TestEachWorkloadRunsAtATinySize(t *testing.T) {
	for _, w := range workloads {
		t.Run(w.name, func(t *testing.T) {
			s := w.scene(t, 5, flatLevel)
			ours := watch(s, newFacet(s, 2))
			ours.run(100)
			for _, state := range ours.states() {
				expect.Between(t, state.position.Y(), -10, 20)
			}
			for _, f := range w.figures(ours) {
				expect.Between(t, f.value, 0, math.MaxFloat64)
			}
			expect.Less(t, ours.worstGap, 0.1)
		})
	}
}

func TestDroppedBodiesStartClear(t *testing.T) {
	for _, s := range []scene{heap(30), hulls(flatLevel(t), 30), ragdolls(4)} {
		s.gravity = 0
		ours := newFacet(s, 1)
		ours.run(1)
		for _, contact := range ours.space.Touching() {
			if contact.BodyA != 0 || contact.BodyB != 0 {
				t.Errorf("%v starts out touching %v", contact.A, contact.B)
			}
		}
	}
}

// flatLevel is one square floor, which stands in for the dungeon.
func flatLevel(t testing.TB) *level {
	mesh, err := asset.NewMesh(asset.MeshData{
		Positions: []mgl32.Vec3{{-10, 0, -10}, {-10, 0, 10}, {10, 0, 10}, {10, 0, -10}},
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
	})
	expect.NoError(t, err)
	return newLevel(mesh)
}
