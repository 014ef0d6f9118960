package render_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/transform"
)

// Fence is a row of posts, a metre apart.
type Fence struct{ Posts int }

func extractFence(d *render.Drawing, fence *Fence) {
	for i := range fence.Posts {
		pose := transform.Pose{Position: mgl32.Vec3{float32(i), 0, 0}, Scale: mgl32.Vec3{0.1, 1, 0.1}}
		d.Add(render.MeshRenderer{Mesh: asset.Cylinder()}, pose)
	}
}

var fences = systems.Plugin{
	Name:  "fences",
	Build: func(engine *systems.Engine) { render.AddExtractor(engine.World(), extractFence) },
}

func ExampleAddExtractor() {
	w := systems.NewEngine(systems.WithPlugins(fences)).World()
	w.Spawn(transform.Position{0, 0, 10}, render.Camera{})
	w.Spawn(transform.Position{}, Fence{Posts: 100})

	view := render.NewBuilder(w).Build(720, 720, render.Quality{}).Views[0]
	fmt.Println(len(view.Blocks[0].Instances), "posts in view, in", len(view.Blocks[0].Batches), "draw call")
	// Output: 6 posts in view, in 1 draw call
}
