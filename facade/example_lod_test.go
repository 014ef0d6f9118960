package facade_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render"
)

func ExampleLODGroup() {
	scene := facade.NewScene()
	camera := scene.NewGameObject("Camera", facade.NewCamera())

	scene.NewGameObject("Boulder", facade.NewLODGroup(
		facade.LODLevel{Mesh: asset.Sphere(), ScreenHeight: 0.1},
		facade.LODLevel{Mesh: asset.Cube(), ScreenHeight: 0.01}, // Below a hundredth of the view's height, nothing is drawn.
	))

	builder := render.NewBuilder(scene.World())
	for _, distance := range []float32{5, 50, 500} {
		camera.GetTransform().SetPosition(mgl32.Vec3{0, 0, distance})
		for _, block := range builder.Build(1280, 720, render.Quality{}).Views[0].Blocks {
			fmt.Println(distance, "m: the sphere is drawn:", block.Batches[0].Mesh == asset.Sphere())
		}
	}
	// Output:
	// 5 m: the sphere is drawn: true
	// 50 m: the sphere is drawn: false
}
