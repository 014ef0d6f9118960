// A lit, spinning cube.
package main

import (
	"log"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render/window"
)

type Spinner struct{ facade.MonoBehaviour }

func (s *Spinner) Update() {
	s.GetTransform().Rotate(mgl32.Vec3{1, 2, 0}, s.DeltaTime())
}

func main() {
	scene := facade.NewScene()
	scene.NewGameObject("Camera", facade.NewCamera(), facade.NewTransform(mgl32.Vec3{0, 0, 3}))
	scene.NewGameObject("Sun", facade.NewLight()).GetTransform().LookAt(mgl32.Vec3{-1, -2, -2})
	orange := &asset.Material{Color: mgl32.Vec3{1, 0.5, 0.1}, Gloss: 0.5}
	scene.NewGameObject("Cube", facade.NewMeshRenderer(asset.Cube(), orange), &Spinner{})
	if err := window.Run(scene, window.Config{Title: "Cube"}); err != nil {
		log.Fatal(err)
	}
}
