package render

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/transform"
)

func TestARayMeetsTheNearestTriangleAndNotABox(t *testing.T) {
	w := systems.NewEngine().World()
	picker := NewPicker(w)
	floor := w.Spawn(transform.Scale{20, 0, -20}, MeshRenderer{Mesh: asset.Cube()})
	ball := w.Spawn(transform.Position{0, 2, 0}, transform.Scale{-2, 2, 2}, MeshRenderer{Mesh: asset.Sphere()})
	down := mgl32.Vec3{0, -3, 0}

	hit, _ := picker.Raycast(mgl32.Vec3{0, 10, 0}, down, nil)
	expect.Equal(t, hit.Entity, ball)
	expect.Near(t, hit.Point[:], []float32{0, 3, 0}, 0.01)
	expect.Between(t, hit.Normal[1], 0.98, 1)

	// This one goes through a corner of the ball's box, and the next starts inside the ball, whose backs are not drawn.
	hit, _ = picker.Raycast(mgl32.Vec3{0.9, 10, 0.9}, down, nil)
	expect.Equal(t, hit, Hit{Entity: floor, Point: mgl32.Vec3{0.9, 0, 0.9}, Normal: mgl32.Vec3{0, 1, 0}, Distance: 10})
	hit, _ = picker.Raycast(mgl32.Vec3{0, 2, 0}, down, nil)
	expect.Equal(t, hit.Entity, floor)

	hit, _ = picker.Raycast(mgl32.Vec3{0, 10, 0}, down, func(e ecs.Entity) bool { return e != ball })
	expect.Equal(t, hit.Entity, floor)

	ecs.Set(w, ball, transform.Position{30, 2, 0})
	w.Despawn(floor)
	_, found := picker.Raycast(mgl32.Vec3{0, 10, 0}, down, nil)
	expect.Equal(t, found, false)
	hit, _ = picker.Raycast(mgl32.Vec3{30, 10, 0}, down, nil)
	expect.Equal(t, hit.Entity, ball)
	_, found = picker.Raycast(mgl32.Vec3{30, 10, 0}, mgl32.Vec3{}, nil)
	expect.Equal(t, found, false)

	boxes := map[ecs.Entity]mgl32.Vec3{}
	for e, box := range picker.Boxes() {
		boxes[e] = box.Center
	}
	expect.Equal(t, len(boxes), 1)
	expect.Equal(t, boxes[ball], mgl32.Vec3{30, 2, 0})
}

func TestABillboardFacesTheRay(t *testing.T) {
	w := systems.NewEngine().World()
	picker := NewPicker(w)
	w.Spawn(transform.Position{5, 0, 0}, Billboard{Size: mgl32.Vec2{4, 1}})
	for origin, want := range map[mgl32.Vec3]bool{{0, 0.4, 1.9}: true, {0, 0.6, 0}: false, {0, 0, 2.1}: false} {
		_, found := picker.Raycast(origin, mgl32.Vec3{1, 0, 0}, nil)
		expect.Equal(t, found, want)
	}
}
