package view

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/input"
)

func TestClicksSelectToggleAndClear(t *testing.T) {
	d := newDesk(t, floor+`, {"name": "Box", "position": [4, 0.5, 0], `+cube+`},
		{"name": "Lamp", "position": [-5, 2, 0], "components": {"Light": {"Type": "Point"}}},
		{"name": "Off", "position": [0, 2, 6], "active": false}`)
	box := d.pixelOf(mgl32.Vec3{4, 0.5, 0})
	d.tap(box)
	d.expectSelection("Box")
	expect.Equal(t, d.toolView.Outlined, []ecs.Entity{d.transform("Box").GetGameObject().Entity()})
	d.tap(d.pixelOf(mgl32.Vec3{0, 2, 6}))
	d.expectSelection("Floor")

	d.tap(box)
	d.press(input.KeyLeftShift)
	d.tap(d.pixelOf(mgl32.Vec3{-5, 2, 0}).Add(mgl32.Vec2{6, 6}))
	d.expectSelection("Box", "Lamp")
	d.release(input.KeyLeftShift)
	d.press(input.KeyRightControl)
	d.tap(box)
	d.tap(mgl32.Vec2{205, 45})
	d.expectSelection("Lamp")
	d.release(input.KeyRightControl)

	d.tap(mgl32.Vec2{205, 45})
	d.expectSelection()
	expect.Equal(t, len(d.toolView.Outlined), 0)
}

func TestEachClickGoesOnePrefabDeeper(t *testing.T) {
	d := newDesk(t, `{"name": "Room"}, {"name": "Hall", "parent": "Room", "prefab": "hall.json"},
		{"name": "Own", "parent": "Hall", "position": [5, 0, 0], `+cube+`}`,
		"hall.json", `{"name": "Hall"}, {"name": "Wing", "parent": "Hall"}, {"name": "Door", "parent": "Wing", "prefab": "door.json"}`,
		"door.json", `{"name": "Door"}, {"name": "Knob", "parent": "Door", `+cube+`}`)
	for _, want := range []string{"Hall", "Hall/Door", "Hall/Door/Knob", "Hall"} {
		d.tap(d.pixelOf(mgl32.Vec3{})) // From the second on, this is on the gizmo.
		d.expectSelection(want)
	}
	expect.Equal(t, len(d.toolView.Outlined), 5)
	d.tap(d.pixelOf(mgl32.Vec3{5, 0, 0}))
	d.expectSelection("Own")
}

func TestADraggedBoxSelectsWhatHasItsMiddleInside(t *testing.T) {
	d := newDesk(t, floor+`, {"name": "A", "position": [5, 0.5, 5], "prefab": "pair.json"}, {"name": "B", "position": [6, 0.5, 4]},
		{"name": "Far", "position": [-8, 0.5, -8], `+cube+`}`,
		"pair.json", `{"name": "Pair"}, {"name": "Half", "parent": "Pair", `+cube+`}`)
	reach := mgl32.Vec2{50, 50}
	around := func(point mgl32.Vec3) {
		d.pull(input.MouseLeft, d.pixelOf(point).Add(reach), d.pixelOf(point).Sub(reach))
	}
	around(mgl32.Vec3{-8, 0.5, -8})
	d.release(input.MouseLeft)
	d.expectSelection("Far")

	around(mgl32.Vec3{5, 0.5, 5})
	d.press(input.KeyEscape)
	d.release(input.KeyEscape, input.MouseLeft)
	d.expectSelection("Far")

	d.press(input.KeyLeftShift)
	around(mgl32.Vec3{5, 0.5, 5})
	d.release(input.MouseLeft)
	d.expectSelection("Far", "A", "B")
}
