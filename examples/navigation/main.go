// Twenty agents cross a walled yard. Press Space to send them to the other side.
package main

import (
	"log"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render/window"
	"github.com/facet/facet/systems/input"
)

type Crosser struct {
	facade.MonoBehaviour
	Goal mgl32.Vec3
}

func (c *Crosser) Update() {
	if c.Input().JustPressed(input.KeySpace) {
		c.Goal = c.Goal.Mul(-1)
	}
	c.GetGameObject().GetNavAgent().SetDestination(c.Goal)
}

func main() {
	scene := facade.NewScene()
	stone := &asset.Material{Color: mgl32.Vec3{0.6, 0.6, 0.6}}
	red := &asset.Material{Color: mgl32.Vec3{0.8, 0.2, 0.1}}
	block := func(at, size mgl32.Vec3) {
		o := scene.NewGameObject("Block", facade.NewMeshRenderer(asset.Cube(), stone),
			facade.NewBoxCollider(mgl32.Vec3{1, 1, 1}), facade.NewTransform(at))
		o.GetTransform().SetScale(size)
	}
	block(mgl32.Vec3{0, -0.5, 0}, mgl32.Vec3{30, 1, 20})
	block(mgl32.Vec3{-3, 1, -3}, mgl32.Vec3{1, 2, 14})
	block(mgl32.Vec3{3, 1, 3}, mgl32.Vec3{1, 2, 14})
	scene.NewGameObject("Ground", facade.NewNavMesh(facade.NavSettings{Size: mgl32.Vec3{30, 10, 20}}))
	for i := range 20 {
		at := facade.NewTransform(mgl32.Vec3{-12, 0, float32(i)*0.8 - 8})
		o := scene.NewGameObject("Agent", at, facade.NewMeshRenderer(asset.Cube(), red),
			facade.NewNavAgent(), &Crosser{Goal: mgl32.Vec3{10, 0, 0}})
		o.GetTransform().SetScale(mgl32.Vec3{0.5, 2, 0.5})
	}

	scene.NewGameObject("Sun", facade.NewLight()).GetTransform().LookAt(mgl32.Vec3{1, -2, -1})
	camera := scene.NewGameObject("Camera", facade.NewCamera(), facade.NewTransform(mgl32.Vec3{0, 22, 16}))
	camera.GetTransform().LookAt(mgl32.Vec3{})
	if err := window.Run(scene, window.Config{Title: "Space sends them back"}); err != nil {
		log.Fatal(err)
	}
}
