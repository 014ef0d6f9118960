//go:build cgo

package window_test

import (
	"log"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render/window"
	"github.com/facet/facet/systems/input"
)

func newScene() *facade.Scene {
	scene := facade.NewScene()
	scene.NewGameObject("Camera", facade.NewCamera(), facade.NewTransform(mgl32.Vec3{0, 0, 3}))
	scene.NewGameObject("Cube", facade.NewMeshRenderer(asset.Cube(), &asset.Material{Color: mgl32.Vec3{1, 0, 0}, Unlit: true}))
	return scene
}

func ExampleRun() {
	if err := window.Run(newScene(), window.Config{Title: "Cube"}); err != nil {
		log.Fatal(err)
	}
}

func ExampleOpen() {
	scene := newScene()

	w, err := window.Open(window.Config{Title: "Mine"})
	if err != nil {
		log.Fatal(err)
	}
	defer w.Close()
	for w.Poll(scene.World()) && !scene.Input().JustPressed(input.KeyEscape) {
		scene.Step(w.FrameTime())
		w.Draw(scene.World())
	}
}

func ExampleWindow_Warm() {
	scene := newScene()
	samples := facade.NewScene()
	samples.NewGameObject("Ghost", facade.NewMeshRenderer(asset.Sphere(), &asset.Material{Transparency: 0.5, AlphaMode: asset.Blend}))

	w, err := window.Open(window.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer w.Close()
	err = w.Warm(scene.World(), samples.World())
	if err != nil {
		log.Fatal(err)
	}
}
