package main

import (
	"math"
	"testing"

	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
)

// collide returns a scene in which a piece is a mesh collider.
func collide(t *testing.T, name string) *facade.Scene {
	scene := facade.NewScene()
	t.Cleanup(scene.Close)
	scene.NewGameObject(name, facade.NewModelCollider(load(t, name)))
	return scene
}

func TestPiecesFitTheGridWithFewTriangles(t *testing.T) {
	for name, want := range map[string]struct {
		low, high vec
		triangles int
	}{
		"floor":   {vec{-2, -0.2, -2}, vec{2, 0, 2}, 160},
		"wall":    {vec{-2, 0, -0.25}, vec{2, 4, 0.25}, 360},
		"doorway": {vec{-2, 0, -0.32}, vec{2, 4, 0.32}, 520},
		"pillar":  {vec{-0.5, 0, -0.5}, vec{0.5, 4, 0.5}, 180},
		"block":   {vec{-2, 0, -2}, vec{2, 4, 2}, 560},
		"stairs":  {vec{-2, 0, -4}, vec{2, 4, 4}, 660},
		"bridge":  {vec{-2, 0, -6}, vec{2, 4.9, 6}, 1800},
	} {
		t.Run(name, func(t *testing.T) {
			model := load(t, name)
			box := model.Bounds()
			low := box.Center.Sub(box.HalfSize)
			high := box.Center.Add(box.HalfSize)
			expect.Near(t, low[:], want.low[:], 0.021)
			expect.Near(t, high[:], want.high[:], 0.021)
			expect.Equal(t, len(model.Parts), 1)
			expect.AtMost(t, model.Parts[0].Mesh.Count(), want.triangles)
		})
	}
}

func TestWhatIsWalkedOnIsFlatAndWhole(t *testing.T) {
	level := func(y float32) func(float32) float32 { return func(float32) float32 { return y } }
	for name, want := range map[string]struct {
		halfWidth, halfLength float32
		height                func(z float32) float32
	}{
		"floor":  {2, 2, level(0)},
		"block":  {2, 2, level(4)},
		"bridge": {1.7, 6, level(4)},
		"stairs": {2, 4, func(z float32) float32 { return 0.2 * float32(math.Ceil(float64(4-z)/0.4)) }},
	} {
		t.Run(name, func(t *testing.T) {
			scene := collide(t, name)
			for x := 0.003 - want.halfWidth; x < want.halfWidth; x += 0.13 {
				for z := 0.003 - want.halfLength; z < want.halfLength; z += 0.11 {
					hit, _ := scene.Raycast(vec{x, 6, z}, vec{0, -1, 0}, 10)
					expect.Near(t, []float32{hit.Point[1], hit.Normal[1]}, []float32{want.height(z), 1}, 1e-5)
				}
			}
		})
	}
}

func TestOpeningsHaveTheirRoom(t *testing.T) {
	reach := func(scene *facade.Scene, from, direction vec) float32 {
		hit, _ := scene.Raycast(from, direction, 10)
		return hit.Distance
	}
	doorway := collide(t, "doorway")
	expect.Within(t, reach(doorway, vec{0, 1, 0}, vec{1, 0, 0}), 1, 1e-5)
	expect.Within(t, reach(doorway, vec{0, 1, 0}, vec{-1, 0, 0}), 1, 1e-5)
	expect.Within(t, reach(doorway, vec{0.9, 0, 0}, vec{0, 1, 0}), 3, 1e-5)
	bridge := collide(t, "bridge")
	for z := float32(-3); z <= 3; z += 0.5 {
		expect.Between(t, reach(bridge, vec{0.1, 0, z}, vec{0, 1, 0}), 3, 3.5)
	}
}
