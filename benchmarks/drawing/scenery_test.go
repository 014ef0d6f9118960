package drawing

import (
	"slices"
	"testing"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/versus"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/transform"
)

// BenchmarkScenery builds frames of 100,000 cubes, all in view. In the moving cases the renderers are written, so the cubes are extracted again.
func BenchmarkScenery(b *testing.B) {
	scene := func(change func(*ecs.World) func()) func() {
		w := newStage().World()
		for i := range 100_000 {
			position := transform.Position{float32(i%400)/10 - 20, 0, float32(i/400)/10 - 16}
			w.Spawn(render.MeshRenderer{Mesh: asset.Cube()}, position, transform.Scale{0.05, 0.05, 0.05}, transform.WorldMatrix{})
		}
		builder := render.NewBuilder(w)
		before := change(w)
		return func() {
			before()
			builder.Build(width, height, render.Quality{})
		}
	}
	still := scene(func(*ecs.World) func() { return func() {} })
	moving := scene(func(w *ecs.World) func() {
		renderers := ecs.Write[render.MeshRenderer](w)
		cubes := w.Query(renderers)
		return func() {
			for table := range cubes.Tables() {
				renderers.In(table) // Taking the column for writing marks the table.
			}
		}
	})
	panning := scene(func(w *ecs.World) func() {
		cameras := w.Query(ecs.With[render.Camera](w))
		return func() {
			for camera := range cameras.Entities() {
				p := ecs.Get[transform.Position](w, camera)
				p[0] = 0.5 - p[0]
			}
		}
	})
	fewMoving := scene(func(w *ecs.World) func() {
		renderers := ecs.Write[render.MeshRenderer](w)
		cubes := slices.Collect(w.Query(renderers).Entities())
		return func() {
			for i := 0; i < len(cubes); i += 1000 {
				renderers.Of(cubes[i])
			}
		}
	})
	times := versus.Medians(b, moving, still, panning, fewMoving)
	b.ReportMetric(100*times[3]/times[0], "%-100-moving/moving")
	b.ReportMetric(times[0]/1e6, "ms/moving")
	b.ReportMetric(100*times[1]/times[0], "%-still/moving")
	b.ReportMetric(100*times[2]/times[0], "%-camera-moving/moving")
}
