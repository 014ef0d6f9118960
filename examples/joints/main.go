// A mesh level with a door and a chain. Walk into them with the arrow keys, and hold Tab to see the physics.
package main

import (
	"log"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/window"
	"github.com/facet/facet/systems/input"
)

var (
	up    = mgl32.Vec3{0, 1, 0}
	stone = &asset.Material{Color: mgl32.Vec3{0.5, 0.5, 0.55}}
	wood  = &asset.Material{Color: mgl32.Vec3{0.6, 0.4, 0.2}}

	directions = map[input.Key]mgl32.Vec3{input.KeyUp: {0, 0, -1}, input.KeyDown: {0, 0, 1}, input.KeyLeft: {-1, 0, 0}, input.KeyRight: {1, 0, 0}}
)

type Walker struct{ facade.MonoBehaviour }

func (w *Walker) Update() {
	velocity := mgl32.Vec3{0, -5, 0}
	for key, direction := range directions {
		if w.Input().Held(key) {
			velocity = velocity.Add(direction.Mul(3))
		}
	}
	w.GetGameObject().GetCharacterController().Move(velocity.Mul(w.DeltaTime()))
}

func (w *Walker) LateUpdate() {
	if w.Input().Held(input.KeyTab) {
		w.Scene().DrawPhysics(w.GetTransform().GetPosition())
	}
}

// levelMesh stands in for a model from a file: a floor, a wall with a doorway, and some stairs.
func levelMesh() *asset.Mesh {
	var level asset.MeshData
	cube := asset.Cube().Data()
	box := func(center, size mgl32.Vec3) {
		for _, index := range cube.Indices {
			level.Positions = append(level.Positions, center.Add(mgl32.Diag3(size).Mul3x1(cube.Positions[index])))
		}
	}
	box(mgl32.Vec3{0, -0.5, 0}, mgl32.Vec3{14, 1, 14})
	box(mgl32.Vec3{-3.9, 1.25, 0}, mgl32.Vec3{6.2, 2.5, 0.3})
	box(mgl32.Vec3{3.9, 1.25, 0}, mgl32.Vec3{6.2, 2.5, 0.3})
	for step := float32(0); step < 6; step++ {
		box(mgl32.Vec3{-3 - 0.3*step, 0.125 + 0.25*step, 2}, mgl32.Vec3{4 - 0.6*step, 0.25, 2})
	}
	mesh, err := asset.NewMesh(level)
	if err != nil {
		log.Fatal(err)
	}
	return mesh
}

// addBody adds a dynamic object that is drawn and collides as one scaled mesh.
func addBody(scene *facade.Scene, name string, mesh *asset.Mesh, position, scale mgl32.Vec3) *facade.GameObject {
	o := scene.NewGameObject(name, facade.NewTransform(position),
		facade.NewMeshRenderer(mesh, wood), facade.NewConvexCollider(mesh), facade.NewRigidbody())
	o.GetTransform().SetScale(scale)
	return o
}

func addDoor(scene *facade.Scene) {
	door := addBody(scene, "Door", asset.Cube(), mgl32.Vec3{0, 1.2, 0}, mgl32.Vec3{1.4, 2.3, 0.1})
	door.GetRigidbody().SetMass(20)

	hinge := facade.NewHingeJoint(nil, mgl32.Vec3{-0.5, 0, 0}, up) // The anchor takes the door's scale.
	hinge.SetLimits(-1.5, 1.5)
	hinge.SetMotor(0, 10) // A motor with no speed is friction.
	door.AddComponent(hinge)
}

func addChain(scene *facade.Scene) {
	var above *facade.GameObject // The first link hangs from the world.
	for i := range 8 {
		link := addBody(scene, "Link", asset.Cylinder(), mgl32.Vec3{3, 3.5 - 0.4*float32(i), 2}, mgl32.Vec3{0.15, 0.36, 0.15})
		link.AddComponent(facade.NewBallJoint(above, up.Mul(0.55), up))
		above = link
	}
}

func newScene() *facade.Scene {
	scene := facade.NewScene()
	level := levelMesh()
	scene.NewGameObject("Level", facade.NewMeshRenderer(level, stone), facade.NewMeshCollider(level))
	addDoor(scene)
	addChain(scene)

	controller := facade.NewCharacterController()
	controller.SetPushForce(300)
	scene.NewGameObject("Walker", facade.NewTransform(mgl32.Vec3{0, 1.1, 3}),
		facade.NewMeshRenderer(asset.Capsule(), stone), facade.NewCapsuleCollider(0.5, 2), controller, &Walker{})

	scene.Environment().Sky = render.DaySky()
	scene.NewGameObject("Sun", facade.NewLight()).GetTransform().LookAt(mgl32.Vec3{1, -2, -2})
	scene.NewGameObject("Camera", facade.NewCamera(), facade.NewTransform(mgl32.Vec3{1, 5, 9})).GetTransform().LookAt(up)
	return scene
}

func main() {
	if err := window.Run(newScene(), window.Config{Title: "Arrows walk, and Tab shows the physics"}); err != nil {
		log.Fatal(err)
	}
}
