package workloads

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/versus"
)

// BenchmarkChildren sets a getter and a setter of a root's children against the same calls on roots.
func BenchmarkChildren(b *testing.B) {
	const n = 1000
	scene := facade.NewScene()
	parent := scene.NewGameObject("Parent").GetTransform()
	var roots, children []*facade.Transform
	for i := range n {
		roots = append(roots, scene.NewGameObject("Root").GetTransform())
		children = append(children, scene.NewGameObject("Child").GetTransform())
		expect.NoError(b, children[i].SetParent(parent))
	}
	step := mgl32.Vec3{1e-3, 0, 0}
	local := func(all []*facade.Transform) func() {
		return func() {
			for _, t := range all {
				t.SetLocalPosition(t.GetLocalPosition().Add(step))
			}
		}
	}
	world := func(all []*facade.Transform) func() {
		return func() {
			for _, t := range all {
				t.SetPosition(t.GetPosition().Add(step))
			}
		}
	}
	times := versus.Medians(b, world(roots), local(children), world(children))
	b.ReportMetric(times[0]/n, "ns/root")
	b.ReportMetric(times[1]/times[0], "local/root")
	b.ReportMetric(times[2]/times[0], "world/root")
}
