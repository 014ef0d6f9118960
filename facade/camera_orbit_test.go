package facade_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
)

func TestOrbitLooksAtItsTargetFromBeforeTheFirstWall(t *testing.T) {
	s := facade.NewScene()
	target := mgl32.Vec3{0, 1, 0}
	s.NewGameObject("Hero", facade.NewCapsuleCollider(0.4, 1.8), placedAt(0, 1, 0))
	wall := s.NewGameObject("Wall", facade.NewBoxCollider(mgl32.Vec3{1, 9, 9}), placedAt(2.5, 0, 0))
	camera := s.NewGameObject("Camera", facade.NewCamera()).GetCamera()
	eye := camera.GetTransform()

	expect.Equal(t, camera.Orbit(target, -math.Pi/6, 0, 4), 4)
	expectVector(t, eye.GetPosition(), mgl32.Vec3{0, 3, 3.4641016})
	expectVector(t, eye.GetPosition().Add(eye.GetLook().Mul(4)), target)

	expect.Within(t, camera.Orbit(target, 0, math.Pi/2, 4), 1.8, 0.01)
	expect.Near(t, []float32{eye.GetPosition().X(), eye.GetPosition().Y()}, []float32{1.8, 1}, 0.01)
	expect.Equal(t, camera.Orbit(target, 0, math.Pi/2, 4, facade.Ignoring(wall)), 4)

	expect.Panic(t, func() { camera.Orbit(target, 0, 0, -1) }, "Camera.Orbit", "a distance of 0 or more")
	expect.Panic(t, func() { camera.Orbit(target, float32(math.NaN()), 0, 1) }, "Camera.Orbit", "finite")
}
