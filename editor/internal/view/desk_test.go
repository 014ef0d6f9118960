package view

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/editor/internal/document"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/input"
)

const (
	frameTime = time.Second / 60
	cube      = `"components": {"MeshRenderer": {"Mesh": {"primitive": "Cube"}}}`
)

// The view has panels to its left and above it.
var testArea = image.Rect(200, 40, 1000, 640)

// desk is a view of a file, with a user's hands.
type desk struct {
	*View
	t          *testing.T
	in         *input.State
	hasPointer bool
	reported   []error
}

func sceneText(objects string) []byte {
	return []byte(`{"format": "facet-scene", "version": 2, "relativePaths": true, "objects": [` + objects + "\n]}\n")
}

// newDesk opens a scene of some objects. The prefabs are pairs of a file's name and its objects.
func newDesk(t *testing.T, objects string, prefabs ...string) *desk {
	t.Helper()
	folder := t.TempDir()
	for file := range slices.Chunk(append(prefabs, "scene.json", objects), 2) {
		expect.NoError(t, os.WriteFile(filepath.Join(folder, file[0]), sceneText(file[1]), 0o644))
	}
	return openDesk(t, filepath.Join(folder, "scene.json"))
}

func openDesk(t *testing.T, path string) *desk {
	t.Helper()
	game := facade.NewScene()
	game.SetEditing(true)
	doc, err := document.Open(game, path)
	expect.NoError(t, err)

	d := &desk{t: t, hasPointer: true}
	d.View = New(facade.NewScene(), game, doc, func(err error) { d.reported = append(d.reported, err) })
	d.in = d.ui.Input()
	d.in.ResizeScreen(1280, 720)
	d.frame()
	return d
}

func (d *desk) frame() {
	d.ui.Step(frameTime)
	d.Update(testArea, d.hasPointer, true)
}

func (d *desk) point(pixel mgl32.Vec2) {
	d.in.MoveMouse(pixel)
	d.frame()
}

func (d *desk) press(keys ...input.Key) {
	for _, key := range keys {
		d.in.Press(key)
	}
	d.frame()
}

func (d *desk) release(keys ...input.Key) {
	for _, key := range keys {
		d.in.Release(key)
		d.frame()
	}
}

// tap presses and releases the left button within one frame, as a trackpad does.
func (d *desk) tap(pixel mgl32.Vec2) {
	d.in.MoveMouse(pixel)
	d.in.Press(input.MouseLeft)
	d.in.Release(input.MouseLeft)
	d.frame()
	d.frame()
}

// pull drags with a button, and keeps it down.
func (d *desk) pull(button input.Key, from, to mgl32.Vec2) {
	d.point(from)
	d.press(button)
	d.point(from.Add(to).Mul(0.5))
	d.point(to)
}

func (d *desk) dragBetween(from, to mgl32.Vec3) {
	d.pull(input.MouseLeft, d.pixelOf(from), d.pixelOf(to))
	d.release(input.MouseLeft)
}

func (d *desk) choose(ids ...string) gizmo {
	d.doc.Select(ids...)
	d.frame()
	return d.gizmo()
}

// pixelOf goes by the view that the game is drawn through, and not by the lens.
func (d *desk) pixelOf(point mgl32.Vec3) mgl32.Vec2 {
	d.t.Helper()
	view := render.ToolViewOf(d.game.World())
	pixel, inFront := view.Camera.Project(view.Pose, mgl32.Vec2{float32(testArea.Dx()), float32(testArea.Dy())}, point)
	expect.Equal(d.t, inFront, true)
	return pixel.Add(mgl32.Vec2{float32(testArea.Min.X), float32(testArea.Min.Y)})
}

func (d *desk) transform(id string) *facade.Transform {
	d.t.Helper()
	o, found := d.doc.Find(id)
	expect.Equal(d.t, found, true)
	return o.Object.GetTransform()
}

func (d *desk) expectSelection(ids ...string) {
	d.t.Helper()
	expect.Equal(d.t, strings.Join(d.doc.Selection(), ", "), strings.Join(ids, ", "))
}

func (d *desk) expectNear(got, want mgl32.Vec3, tolerance float64) {
	d.t.Helper()
	expect.Near(d.t, got[:], want[:], tolerance)
}

// floor is 20 metres wide, with its top at a height of 0. It gives the camera room.
const floor = `{"name": "Floor", "position": [0, -0.5, 0], "scale": [20, 1, 20], ` + cube + `}`
