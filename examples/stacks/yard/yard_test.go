package yard

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/input"
)

func leftTowerHeight(scene *facade.Scene) float32 {
	hit, _ := scene.Raycast(mgl32.Vec3{-7, 20, 0}, mgl32.Vec3{0, -1, 0}, 30)
	return hit.Point[1]
}

func tap(scene *facade.Scene, key input.Key) {
	scene.Input().Press(key)
	scene.Input().Release(key)
	scene.Advance(5 * time.Second)
}

func TestClickKnocksATowerDownAndRStacksItAgain(t *testing.T) {
	scene := New()
	scene.Advance(3 * time.Second)
	expect.Within(t, leftTowerHeight(scene), 8, 0.05)

	point, _ := scene.Find("Camera").GetCamera().WorldToScreenPoint(mgl32.Vec3{-7, 3, 0})
	scene.Input().MoveMouse(point)
	tap(scene, input.MouseLeft)
	expect.Between(t, leftTowerHeight(scene), -0.01, 7.5)

	tap(scene, input.KeyR)
	expect.Within(t, leftTowerHeight(scene), 8, 0.05)
}
