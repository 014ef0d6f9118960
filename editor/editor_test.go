package editor

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/editor/internal/view"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/player"
	"github.com/facet/facet/systems/input"
	"github.com/facet/facet/systems/transform"
)

// dragAlongX moves the selected object by its gizmo's arrow.
func (r *rig) dragAlongX(id string, metres float32) {
	origin := r.object(id).GetTransform().GetPosition()
	grip := origin
	for r.pixel(grip).Sub(r.pixel(origin)).Len() < 50 {
		grip[0] += 0.01
	}
	r.Drag(r.pixel(grip), r.pixel(grip.Add(mgl32.Vec3{metres, 0, 0})))
}

// workOnANewFile places pieces, moves one, changes a script's field, undoes, redoes, plays, stops and saves.
func (r *rig) workOnANewFile() {
	t := r.t
	r.Drag(r.at("File arm.gltf"), r.pixel(mgl32.Vec3{-2, 0, 1}))
	r.Drag(r.at("File props/lamp.json"), r.pixel(mgl32.Vec3{1, 0, 0}))
	lamp := r.doc.Selection()[0]
	speed := func() float32 { return facade.GetComponent[*probe](r.object(lamp)).Speed }
	r.dragAlongX(lamp, 2)
	r.press("Probe.Speed")
	r.enter("30")
	expect.Equal(t, r.position(lamp), []float32{3, 0, 0})
	expect.Equal(t, speed(), 30)

	r.control(input.KeyZ, input.KeyZ)
	expect.Equal(t, r.position(lamp), []float32{1, 0, 0})
	expect.Equal(t, speed(), 1)
	r.control(input.KeyY)
	r.holding(input.KeyLeftShift, func() { r.control(input.KeyZ) })
	expect.Equal(t, len(hooksOf(r.game).calls), 0)

	r.control(input.KeyP)
	expect.Greater(t, r.position(lamp)[1], 0.9)
	r.press("Stop")
	expect.Equal(t, r.position(lamp), []float32{3, 0, 0})
	r.control(input.KeyS)
	expect.Equal(t, r.title().format("Editor"), "room.json - Editor")
}

// checkWork loads what workOnANewFile has saved, as a game would.
func checkWork(t *testing.T, path string) {
	game := newGame()
	expect.NoError(t, game.LoadFile(path))
	expect.Equal(t, game.Find("arm").GetTransform().GetPosition(), mgl32.Vec3{-2, 0, 1})
	lamp := game.Find("Bulb").GetTransform().GetParent()
	expect.Equal(t, lamp.GetPosition(), mgl32.Vec3{3, 0, 0})
	expect.Equal(t, facade.GetComponent[*probe](lamp.GetGameObject()).Speed, 30)
}

func TestASessionThroughInjectedInput(t *testing.T) {
	r := open(t, "")
	r.workOnANewFile()
	checkWork(t, r.path)
	expect.Equal(t, openIn(t, newGame(), r.path).outline(), r.outline())
}

func TestADraggedFileShowsWhereItWouldLand(t *testing.T) {
	r := open(t, "")
	objects := r.game.World().Len()
	r.Point(r.at("File props/lamp.json"))
	r.Down(input.MouseLeft)
	r.Point(r.pixel(mgl32.Vec3{2, 0, 1}))
	r.Wait(3)
	expect.Equal(t, ecs.Get[transform.WorldMatrix](r.game.World(), r.game.Find("Lamp").Entity()).Position(), mgl32.Vec3{2, 0, 1})
	r.Tap(input.KeyEscape)
	r.Up(input.MouseLeft)
	expect.Equal(t, r.game.World().Len(), objects)
	expect.Equal(t, []any{r.doc.IsDirty(), len(hooksOf(r.game).calls)}, []any{false, 0})
}

func TestTheToolbarAndTheShortcutsSetTheView(t *testing.T) {
	r := open(t, letters)
	r.Tap(input.KeyE, input.KeyX)
	expect.Equal(t, []any{r.view.Tool(), r.view.IsLocal()}, []any{view.Rotate, true})
	expect.Equal(t, r.widget("Turn").GetWidget().GetColor(), look.Selected)
	r.press("Scale", "Local", "Snap", "Show", "Colliders", "Show", "Grid")
	expect.Equal(t, []any{r.view.Tool(), r.view.IsLocal(), r.view.IsSnapping(), r.view.Shown()}, []any{view.Scale, false, false, view.Colliders})
}

func TestShortcutsWaitForTypingAndFlying(t *testing.T) {
	r := open(t, letters)
	tryShortcuts := func() {
		r.Tap(input.KeyE, input.KeyDelete)
		r.control(input.KeyD, input.KeyP)
		expect.Equal(t, []any{r.view.Tool(), r.doc.IsDirty(), r.isPlaying()}, []any{view.Move, false, false})
	}
	r.press("Row A", "Search files")
	tryShortcuts()
	r.Tap(input.KeyEscape)
	r.Point(r.at("View"))
	r.holding(input.MouseRight, tryShortcuts)
	r.press("Create")
	tryShortcuts()
}

func TestShortcutsGoByTheLettersOfTheKeyboard(t *testing.T) {
	r := open(t, letters)
	r.ui.Input().SetLabel(input.KeyY, "Z")
	r.ui.Input().SetLabel(input.KeyZ, "Y")
	r.createEmpty()
	r.control(input.KeyY)
	expect.Equal(t, r.doc.CanRedo(), true)
}

func TestAShortcutWorksIfItsModifiersComeUpInTheSameFrame(t *testing.T) {
	r := open(t, letters)
	r.Down(input.KeyLeftControl)
	r.ui.Input().Press(input.KeyA)
	r.Up(input.KeyLeftControl)
	expect.Equal(t, len(r.doc.Selection()), 5)
}

func TestEverythingFitsAnyWindow(t *testing.T) {
	r := open(t, letters)
	for _, size := range [][2]int{{960, 540}, {960, 1200}, {3440, 540}, {3840, 2160}} {
		r.ui.Input().ResizeScreen(size[0], size[1])
		r.Wait(2)
		for _, name := range []string{"Stop", "Inspector", "Folder", "Counts"} {
			expect.Between(t, r.within(name, 1, 1)[0], 1, float32(size[0]))
			expect.Between(t, r.within(name, 1, 1)[1], 1, float32(size[1]))
		}
		expect.Less(t, r.within("Show", 1, 0)[0], r.within("Play", 0, 0)[0])
		expect.AtLeast(t, r.within("Row A", 0, 1)[1]-r.within("Row A", 0, 0)[1], look.RowHeight)
		expect.Greater(t, r.layout.viewArea().Dx(), size[0]*2/5)
		expect.Greater(t, r.layout.viewArea().Dy(), size[1]/2)
	}
}

func TestDraggingASeamResizesItsPanel(t *testing.T) {
	r := open(t, letters)
	before := r.layout.viewArea()
	for name, by := range map[string]mgl32.Vec2{"Hierarchy seam": {40, 0}, "Inspector seam": {-30, 0}, "Folder seam": {0, 20}} {
		r.Drag(r.at(name), r.at(name).Add(by))
	}
	expect.Equal(t, r.layout.viewArea().Dx(), before.Dx()-70)
	expect.Between(t, r.layout.viewArea().Dy()-before.Dy(), 19, 21)
}

func TestAStillFrameAllocatesNothing(t *testing.T) {
	r := open(t, manyObjects(100))
	r.press("Row Crate 3")
	r.Point(r.at("View"))
	r.Wait(5)
	expect.NoAllocations(t, 20, func() { r.Step(player.Frame) })
}
