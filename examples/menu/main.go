// A menu whose button drains the bar that stands over a cube.
package main

import (
	"log"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render/window"
)

type Striker struct {
	facade.MonoBehaviour
	Health *facade.Widget
}

func (s *Striker) OnClick() {
	s.Health.SetValue(s.Health.GetValue() - 0.25)
	s.GetGameObject().GetButton().SetInteractable(s.Health.GetValue() > 0)
}

func main() {
	scene := facade.NewScene()
	scene.NewGameObject("Camera", facade.NewCamera(), facade.NewTransform(mgl32.Vec3{1, 1, 4}))
	scene.NewGameObject("Sun", facade.NewLight()).GetTransform().LookAt(mgl32.Vec3{-1, -2, -2})

	health := facade.NewBar(120, 12, mgl32.Vec4{0.9, 0.25, 0.2, 1})
	cube := scene.NewGameObject("Cube", facade.NewMeshRenderer(asset.Cube(), nil), health)
	health.Follow(cube, mgl32.Vec3{0, 0.9, 0})

	panel := facade.NewPanel(240, 140, mgl32.Vec4{0, 0, 0, 0.6})
	panel.SetAnchor(facade.AnchorRight)
	panel.SetOffset(mgl32.Vec2{-40, 0})
	panel.SetCornerRadius(12)
	menu := scene.NewGameObject("Menu", panel).GetTransform()

	title := facade.NewText("A sturdy cube", 24)
	title.SetOffset(mgl32.Vec2{0, -34})
	_ = scene.NewGameObject("Title", title).GetTransform().SetParent(menu)

	strike := scene.NewGameObject("Strike", facade.NewButton("Strike", 180, 44), &Striker{Health: health})
	strike.GetWidget().SetOffset(mgl32.Vec2{0, 24})
	_ = strike.GetTransform().SetParent(menu)

	if err := window.Run(scene, window.Config{Title: "Menu"}); err != nil {
		log.Fatal(err)
	}
}
