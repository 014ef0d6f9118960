// A cube that named actions move, from the keyboard or a gamepad. The first run writes actions.json, for you to edit.
package main

import (
	"errors"
	"io/fs"
	"log"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render/window"
	"github.com/facet/facet/systems/input"
)

type Mover struct{ facade.MonoBehaviour }

func (m *Mover) Update() {
	move := m.Input().Action("move").Vector()
	m.GetTransform().Translate(move.Mul(4 * m.DeltaTime()).Vec3(0))
	if m.Input().Action("recentre").JustPressed() {
		m.GetTransform().SetPosition(mgl32.Vec3{})
	}
}

func main() {
	scene := facade.NewScene()
	in := scene.Input()
	in.BindVector("move", input.WASD, input.LeftStick)
	in.Bind("recentre", input.KeySpace, input.PadA)
	err := in.LoadBindings("actions.json")
	if errors.Is(err, fs.ErrNotExist) {
		err = in.SaveBindings("actions.json")
	}
	if err != nil {
		log.Print(err) // the default keys still work
	}
	log.Print("move: ", in.Bindings("move"), ", recentre: ", in.Bindings("recentre"))

	scene.NewGameObject("Camera", facade.NewCamera(), facade.NewTransform(mgl32.Vec3{0, 0, 8}))
	scene.NewGameObject("Sun", facade.NewLight()).GetTransform().LookAt(mgl32.Vec3{-1, -2, -2})
	scene.NewGameObject("Cube", facade.NewMeshRenderer(asset.Cube(), &asset.Material{Color: mgl32.Vec3{0.2, 0.6, 1}}), &Mover{})
	if err := window.Run(scene, window.Config{Title: "Actions"}); err != nil {
		log.Fatal(err)
	}
}
