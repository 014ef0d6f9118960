package view

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/input"
)

var middle = mgl32.Vec2{600, 340}

func (d *desk) eye() mgl32.Vec3 { return render.ToolViewOf(d.game.World()).Pose.Position }

func (d *desk) expectShownAt(point mgl32.Vec3, want mgl32.Vec2) {
	d.t.Helper()
	got := d.pixelOf(point)
	expect.Near(d.t, got[:], want[:], 0.1)
}

func TestItStartsByFramingTheSceneAndFocusFramesTheSelection(t *testing.T) {
	d := newDesk(t, `{"name": "A", "position": [100, 0, 0], `+cube+`}, {"name": "B", "position": [140, 0, 0], `+cube+`},
		{"name": "Sun", "position": [0, 900, 0], "components": {"Light": {}}}`)
	d.expectShownAt(mgl32.Vec3{120, 0, 0}, middle)
	expect.Between(t, d.pixelOf(mgl32.Vec3{100, 0, 0})[0], 200, 450)
	expect.Between(t, d.pixelOf(mgl32.Vec3{140, 0, 0})[0], 750, 1000)

	for id, at := range map[string]mgl32.Vec3{"B": {140, 0, 0}, "Sun": {0, 900, 0}} {
		d.doc.Select(id)
		d.Focus()
		d.frame()
		d.expectShownAt(at, middle)
		expect.Between(t, d.eye().Sub(at).Len(), 4, 12)
	}
}

func TestOrbitingPanningAndZooming(t *testing.T) {
	d := newDesk(t, floor)
	pivot := mgl32.Vec3{0, -0.5, 0}
	start := d.eye()
	d.press(input.KeyLeftAlt)
	d.pull(input.MouseLeft, middle, middle.Add(mgl32.Vec2{100, 50}))
	expect.Equal(t, d.Busy(), true)
	d.release(input.MouseLeft, input.KeyLeftAlt)
	expect.Equal(t, d.Busy(), false)
	d.expectSelection()
	d.expectShownAt(pivot, middle)
	expect.Within(t, d.eye().Sub(pivot).Len(), start.Sub(pivot).Len(), 1e-3)
	expect.Less(t, d.eye()[0], start[0]-5)
	expect.Greater(t, d.eye()[1], start[1]+2)

	d.in.Scroll(mgl32.Vec2{0, 2})
	d.frame()
	expect.Within(t, d.eye().Sub(pivot).Len(), 0.85*0.85*start.Sub(pivot).Len(), 1e-3)

	// The scene follows the pointer, even out of the view.
	d.pull(input.MouseMiddle, middle, mgl32.Vec2{100, 400})
	d.expectShownAt(pivot, mgl32.Vec2{100, 400})
}

func TestFlyingNeedsTheRightButton(t *testing.T) {
	d := newDesk(t, floor)
	start := d.eye()
	d.point(middle)
	d.press(input.KeyW)
	expect.Equal(t, d.eye(), start)
	d.release(input.KeyW)

	d.pull(input.MouseRight, middle, middle.Add(mgl32.Vec2{60, 0}))
	d.expectNear(d.eye(), start, 1e-3)
	expect.Less(t, d.pixelOf(mgl32.Vec3{})[0], 500)

	rotation := render.ToolViewOf(d.game.World()).Pose.Rotation
	step := d.camera.distance / 2 / 60
	for key, direction := range map[input.Key]mgl32.Vec3{input.KeyW: {0, 0, -1}, input.KeyD: {1, 0, 0}, input.KeyQ: {0, -1, 0}} {
		start = d.eye()
		d.press(key)
		d.press(input.KeyLeftShift)
		d.release(key, input.KeyLeftShift)
		d.expectNear(d.eye().Sub(start), rotation.Rotate(direction).Mul(5*step), 1e-3)
	}
}

func TestThePointerOverAPanelDoesNothing(t *testing.T) {
	d := newDesk(t, floor)
	start := d.eye()
	d.hasPointer = false
	d.tap(middle)
	d.in.Scroll(mgl32.Vec2{0, 1})
	d.pull(input.MouseMiddle, middle, mgl32.Vec2{})
	d.expectSelection()
	expect.Equal(t, d.eye(), start)
}
