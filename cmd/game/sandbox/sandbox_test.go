package sandbox

import (
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/input"
)

// room has a floor, a wall 5 metres ahead, and a walker with some components.
func room(t *testing.T, height, components string) (scene *facade.Scene, walker *facade.Transform) {
	scene = New(1)
	expect.NoError(t, scene.Load(strings.NewReader(`{"format": "facet-scene", "version": 2, "objects": [
		{"position": [0, -0.5, 0], "components": {"Collider": {"Shape": "Box", "Size": [12, 1, 12]}}},
		{"position": [0, 1, -5.5], "components": {"Collider": {"Shape": "Box", "Size": [12, 4, 1]}}},
		{"name": "Coin", "scripts": [{"type": "Spinner", "fields": {"DegreesPerSecond": 10}}]},
		{"name": "Me", "position": [0, `+height+`, 0], "components": {`+components+`}, "scripts": [{"type": "Walker"}]}]}`)))
	return scene, scene.Find("Me").GetTransform()
}

func TestWalkerCompletesItselfAndStopsAtAWall(t *testing.T) {
	const capsule = `"Collider": {"Shape": "Capsule", "Radius": 0.35, "Height": 1.8}, "CharacterController": {}, "Camera": {}`
	for height, components := range map[string]string{"0": "", "1": capsule} {
		scene, walker := room(t, height, components)
		scene.Input().Press(input.KeyW)
		scene.Advance(3 * time.Second)
		cameras := facade.GetComponentsInChildren[*facade.Camera](walker.GetGameObject())
		expect.Equal(t, len(cameras), 1)
		eye := cameras[0].GetTransform().GetPosition()
		expect.Near(t, eye[:], []float32{0, eyeHeight, bodyRadius - 5}, 0.05)
		expect.Within(t, mgl32.RadToDeg(scene.Find("Coin").GetTransform().GetEulerAngles()[1]), 30, 0.5)
	}
}

func TestWalkerTurnsByTheMouseAndComesBackFromAFall(t *testing.T) {
	scene, walker := room(t, "0", "")
	scene.Input().MoveMouseBy(mgl32.Vec2{mgl32.DegToRad(90) / mouseTurn, 0})
	scene.Input().Press(input.KeyW)
	scene.Advance(time.Second)
	expect.Within(t, walker.GetPosition()[0], defaultSpeed, 0.1)

	scene.Advance(time.Second)
	scene.Input().Release(input.KeyW)
	scene.Advance(4 * time.Second)
	expect.Less(t, walker.GetPosition().Len(), 0.1)
}
