// A glTF character on a floor. Hold W to walk, with Shift to run, and press Space to attack.
package main

import (
	"flag"
	"log"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/window"
	"github.com/facet/facet/systems/input"
)

type Controls struct{ facade.MonoBehaviour }

func (c *Controls) Update() {
	machine := c.GetGameObject().GetAnimationStateMachine()
	keys := c.Input()
	if machine == nil || machine.GetState() == facade.AnimationAttack {
		return
	}
	state := facade.AnimationIdle
	switch {
	case keys.JustPressed(input.KeySpace):
		state = facade.AnimationAttack
	case keys.Held(input.KeyW) && keys.Held(input.KeyLeftShift):
		state = facade.AnimationRun
	case keys.Held(input.KeyW):
		state = facade.AnimationWalk
	}
	if machine.GetStates().Has(state) {
		machine.RequestStateChange(state)
	}
}

func main() {
	scale := flag.Float64("scale", 1, "what to multiply the model's size by, such as 0.01 for one in centimetres")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("give a .glb or .gltf file")
	}
	scene := facade.NewScene()
	hero, err := scene.LoadModel(flag.Arg(0), &Controls{})
	if err != nil {
		log.Fatal(err)
	}
	hero.GetTransform().SetScale(mgl32.Vec3{1, 1, 1}.Mul(float32(*scale)))

	scene.Environment().Sky = render.DaySky()
	scene.NewGameObject("Sun", facade.NewLight()).GetTransform().LookAt(mgl32.Vec3{1, -2, -2})
	camera := scene.NewGameObject("Camera", facade.NewCamera(), facade.NewTransform(mgl32.Vec3{2, 2, 3.5}))
	camera.GetTransform().LookAt(mgl32.Vec3{0, 1, 0})
	grass := &asset.Material{Color: mgl32.Vec3{0.4, 0.55, 0.3}}
	floor := scene.NewGameObject("Floor", facade.NewMeshRenderer(asset.Plane(), grass))
	floor.GetTransform().SetScale(mgl32.Vec3{20, 1, 20})
	if err := window.Run(scene, window.Config{Title: "W walks, with Shift runs, and Space attacks"}); err != nil {
		log.Fatal(err)
	}
}
