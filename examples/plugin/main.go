// Command plugin shows a crate whose Health comes from a plugin. Press F3 and click the crate to watch it heal.
package main

import (
	"log"

	"example.com/plugin/health"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render/window"
	"github.com/facet/facet/systems"
)

func newScene() *facade.Scene {
	return facade.NewScene(facade.WithEngineOptions(systems.WithPlugins(health.Plugin)))
}

func addObjects(scene *facade.Scene) {
	scene.NewGameObject("Camera", facade.NewCamera(), facade.NewTransform(mgl32.Vec3{0, 0, 4}))
	scene.NewGameObject("Sun", facade.NewLight()).GetTransform().LookAt(mgl32.Vec3{-1, -2, -2})
	crate := scene.NewGameObject("Crate", facade.NewMeshRenderer(asset.Cube(), nil))
	facade.Data[health.Health](crate).Set(health.Health{Points: 20, Max: 100, State: health.Healing})
}

func main() {
	scene := newScene()
	addObjects(scene)
	if err := window.Run(scene, window.Config{Title: "Plugin"}); err != nil {
		log.Fatal(err)
	}
}
