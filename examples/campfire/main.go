// A campfire of particles, with a billboard for its glow.
package main

import (
	"log"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render/window"
)

func main() {
	scene := facade.NewScene()
	scene.Environment().Ambient = mgl32.Vec3{0.15, 0.15, 0.25}
	camera := scene.NewGameObject("Camera", facade.NewCamera(), facade.NewTransform(mgl32.Vec3{0, 2, 4}))
	camera.GetTransform().LookAt(mgl32.Vec3{0, 0.8, 0})
	floor := scene.NewGameObject("Ground", facade.NewMeshRenderer(asset.Plane(), nil))
	floor.GetTransform().SetScale(mgl32.Vec3{20, 1, 20})
	scene.NewGameObject("Flames", facade.NewParticleSystem(facade.ParticleSettings{
		Rate: 90, Lifetime: 1.2, Speed: 0.8, Variation: 0.5, Radius: 0.3, Spread: 0.3, Gravity: mgl32.Vec3{0, 1, 0},
		Size: 0.6, EndSize: 0.1, Color: mgl32.Vec4{1, 0.55, 0.1, 0.6}, EndColor: mgl32.Vec4{0.9, 0.1, 0, 0},
	}))
	halo := &asset.Material{Color: mgl32.Vec3{1, 0.4, 0.1}, Unlit: true, AlphaMode: asset.Add, Shader: &asset.Shader{
		Surface: "void changeSurface(inout Surface s) { s.alpha = 0.3 * pow(max(1.0 - 2.0 * distance(s.uv, vec2(0.5)), 0.0), 3.0); }",
	}}
	glow := scene.NewGameObject("Glow", facade.NewTransform(mgl32.Vec3{0, 0.9, 0}), facade.NewBillboard(halo, 3, 3),
		facade.NewPointLight(8))
	glow.GetLight().SetColor(mgl32.Vec3{1, 0.6, 0.3})
	if err := window.Run(scene, window.Config{Title: "Campfire"}); err != nil {
		log.Fatal(err)
	}
}
