package scenes

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/versus"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
)

// BenchmarkRollbackBesideScenery keeps a ring of snapshots of a few movers among N and 10N static objects.
// A frame moves them, replaces one, steps, casts a ray and builds the draw list.
func BenchmarkRollbackBesideScenery(b *testing.B) {
	for _, n := range []int{20_000, 200_000} {
		for _, colliders := range []bool{false, true} {
			b.Run(fmt.Sprintf("static=%d/colliders=%t", n, colliders), func(b *testing.B) {
				scene, frame := sceneryWithMovers(n, colliders)
				var ring [4]systems.Snapshot
				next := 0
				snapshot := func() {
					expect.NoError(b, scene.Engine().Snapshot(&ring[next]))
					next = (next + 1) % len(ring)
				}
				restore := func() { expect.NoError(b, scene.Engine().Restore(&ring[(next+len(ring)-1)%len(ring)])) }
				for range ring {
					frame()
					snapshot()
				}
				times := versus.Medians(b, snapshot, frame, restore, frame)
				for i, name := range []string{"µs/snapshot", "µs/frame", "µs/restore", "µs/frame-after"} {
					b.ReportMetric(times[i]/1e3, name)
				}
			})
		}
	}
}

// sceneryWithMovers has the movers in the same table as the scenery.
func sceneryWithMovers(n int, colliders bool) (scene *facade.Scene, frame func()) {
	scene = facade.NewScene()
	scene.NewGameObject("Camera", facade.NewCamera())
	place := func(name string, at mgl32.Vec3) *facade.GameObject {
		components := []facade.Component{facade.NewTransform(at), facade.NewMeshRenderer(asset.Cube(), nil)}
		if colliders {
			components = append(components, facade.NewBoxCollider(mgl32.Vec3{1, 1, 1}))
		}
		return scene.NewGameObject(name, components...)
	}
	var movers []*facade.Transform
	for i := range n {
		wall := place("Wall", mgl32.Vec3{float32(i%500) * 3, 0, float32(i/500) * 3})
		if i%(n/8) == 0 {
			movers = append(movers, wall.GetTransform())
		}
	}
	builder := render.NewBuilder(scene.World())
	return scene, func() {
		for _, mover := range movers {
			mover.Translate(mgl32.Vec3{0, 0.01, 0})
		}
		place("Spark", mgl32.Vec3{0, -9, 0}).DestroyAfter(systems.DefaultFixedStep)
		scene.Step(systems.DefaultFixedStep)
		scene.Raycast(mgl32.Vec3{0, 5, 0}, mgl32.Vec3{0, -1, 0}, 10)
		builder.Build(16, 9, render.Quality{})
	}
}
