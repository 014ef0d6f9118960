// Level walks any glTF character through any glTF level. WASD runs, the mouse looks, and Esc quits.
package main

import (
	"errors"
	"log"
	"os"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/window"
	"github.com/facet/facet/systems/input"
)

// Walker steers a NavAgent, which climbs stairs, slides along walls and stops at ledges.
type Walker struct {
	facade.MonoBehaviour
	Camera     *facade.Camera
	pitch, yaw float32
}

func (w *Walker) LateUpdate() {
	in := w.Input()
	feet := w.GetTransform().GetPosition()
	w.yaw -= 0.003 * in.MouseDelta().X()
	w.pitch = mgl32.Clamp(w.pitch-0.003*in.MouseDelta().Y(), -1.4, 0.6)
	w.Camera.Orbit(feet.Add(mgl32.Vec3{0, 1.5, 0}), w.pitch, w.yaw, 4)

	keys := mgl32.Vec3{in.Axis(input.KeyA, input.KeyD), 0, in.Axis(input.KeyW, input.KeyS)}
	w.GetGameObject().GetNavAgent().SetDestination(feet.Add(mgl32.Rotate3DY(w.yaw).Mul3x1(keys).Mul(0.5)))
	state := facade.AnimationIdle
	if keys.Len() > 0 {
		state = facade.AnimationRun
	}
	if machine := w.GetGameObject().GetAnimationStateMachine(); machine != nil && machine.GetStates().Has(state) {
		machine.RequestStateChange(state)
	}
	if in.JustPressed(input.KeyEscape) {
		w.Scene().Quit()
	}
}

func newScene(level, character *asset.Model) *facade.Scene {
	scene := facade.NewScene()
	scene.Input().SetCursor(input.CursorLocked)
	scene.Environment().Sky = render.DaySky()
	scene.Environment().UseRecommendedLook()
	if len(level.Lights) == 0 {
		scene.NewGameObject("Sun", facade.NewLight()).GetTransform().LookAt(mgl32.Vec3{1, -3, -2})
		scene.NewGameObject("Fill", facade.NewLight()).GetTransform().LookAt(mgl32.Vec3{-3, -1, -2})
	}
	scene.NewLevelObject("Level", level, facade.LevelOptions{Lights: true}).AddComponent(facade.NewModelCollider(level))
	box := level.Bounds()
	size := box.HalfSize.Mul(2).Add(mgl32.Vec3{1, 4, 1})
	ground := facade.NewNavMesh(facade.NavSettings{Size: size, CellSize: max(0.2, size.Len()/2000), StepHeight: 0.6})
	scene.NewGameObject("Ground", ground, facade.NewTransform(box.Center))
	start, _ := ground.GetSpawnPoint() // If there is no ground, the log says why.

	walker := &Walker{Camera: scene.NewGameObject("Camera", facade.NewCamera()).GetCamera(), pitch: -0.3}
	hero := scene.NewModelObject("Hero", character.Turned(), facade.NewTransform(start), facade.NewNavAgent(), walker)
	hero.GetTransform().SetScale(mgl32.Vec3{1, 1, 1}.Mul(1.2 / character.Bounds().HalfSize.Len()))
	return scene
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("give two glTF files: a level, and then a character")
	}
	level, levelErr := asset.LoadModel(os.Args[1])
	character, characterErr := asset.LoadModel(os.Args[2])
	if err := errors.Join(levelErr, characterErr); err != nil {
		log.Fatal(err)
	}
	if err := window.Run(newScene(level, character), window.Config{Title: "WASD runs, and Esc quits"}); err != nil {
		log.Fatal(err)
	}
}
