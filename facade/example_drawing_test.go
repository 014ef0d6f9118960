package facade_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
)

func ExampleNewScreenPass() {
	scene := facade.NewScene()

	mist := facade.NewScreenPass(&asset.Shader{Name: "mist", Screen: `
		void changePixel(inout Pixel p) {
			if (!p.background) {
				float thickness = clamp(1.0 - p.position.y, 0.0, 0.8);
				p.color = mix(p.color, params[0].rgb, thickness);
			}
		}`})
	mist.SetParams([4]mgl32.Vec4{{0.5, 0.5, 0.6}})
	scene.NewGameObject("Mist", mist)
}

func ExampleCamera_SetTarget() {
	scene := facade.NewScene()
	camera := scene.NewGameObject("Security camera", facade.NewCamera()).GetCamera()

	texture, err := asset.NewRenderTexture(256, 256)
	if err != nil {
		log.Fatal(err)
	}
	camera.SetTarget(texture)
	monitor := &asset.Material{Unlit: true, ColorMap: asset.Map{Texture: texture}}

	scene.NewGameObject("Monitor", facade.NewMeshRenderer(asset.Plane(), monitor))
	fmt.Println(camera.GetTarget().Canvas().Size())
	// Output: 256 256
}
