package main

import (
	"bytes"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/player"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems/input"
)

type menu struct {
	player.Player[input.Key]
	*facade.Scene
}

// openMenu pauses the game, as one does behind a menu.
func openMenu(t *testing.T) menu {
	scene := newScene()
	t.Cleanup(scene.Close)
	scene.Clock().SetTimeScale(0)
	m := menu{player.New(scene, scene.Input(), input.MouseLeft), scene}
	m.Wait(1)
	return m
}

func (m menu) at(name string) mgl32.Vec2 {
	return player.Middle(m.Find(name).GetWidget().GetScreenRect())
}

func (m menu) slotOf(item string) string {
	return m.Find(item).GetTransform().GetParent().GetGameObject().GetName()
}

func (m menu) isInView(name string) bool {
	top, bottom := m.Find("ScrollView").GetWidget().GetScreenRect()
	least, most := m.Find(name).GetWidget().GetScreenRect()
	return least.Y() >= top.Y() && most.Y() <= bottom.Y()
}

// expectWorked checks what each of the three players sets out to do.
func (m menu) expectWorked(t *testing.T, jump input.Key) {
	t.Helper()
	expect.Within(t, m.GetVolume(), 0.75, 0.01)
	expect.Equal(t, m.Display().Fullscreen(), true)
	expect.Equal(t, m.Display().Quality(), qualities[2])
	expect.Equal(t, m.Input().Bindings("jump"), []input.Key{jump})
	expect.Equal(t, m.Find("jump").GetWidget().GetText(), jump.String())
	expect.Equal(t, [2]string{m.slotOf("Item 0"), m.slotOf("Item 37")}, [2]string{"Slot 37", "Slot 0"})
	expect.Equal(t, [2]bool{m.isInView("Item 0"), m.isInView("Item 37")}, [2]bool{true, false})
}

func TestByMouse(t *testing.T) {
	m := openMenu(t)
	least, most := m.Find("Slider").GetWidget().GetScreenRect()
	const knob = 20.35
	m.Drag(m.at("Slider"), mgl32.Vec2{least.X() + knob/2 + 0.75*(most.X()-least.X()-knob), 0})
	m.Click(m.at("Toggle"))
	m.Click(m.at("Dropdown"))
	m.Click(player.Middle(m.Find("Dropdown").GetDropdown().GetOptionRect(2)))
	m.Click(m.at("jump"))
	m.Tap(input.MouseRight)

	m.Point(m.at("Item 0"))
	m.Down(input.MouseLeft)
	m.Point(m.at("Item 5"))
	m.Wheel(20)
	m.Point(m.at("Item 37"))
	m.Up(input.MouseLeft)
	m.expectWorked(t, input.MouseRight)
}

// workByFocus is the same for the keyboard and for a pad.
func workByFocus(t *testing.T, m menu, arrows input.Directions, accept, jump input.Key) {
	times := func(n int, key input.Key) { m.Tap(slices.Repeat([]input.Key{key}, n)...) }
	m.Tap(arrows.Down)
	times(5, arrows.Left)
	m.Tap(arrows.Down, accept)
	m.Tap(arrows.Down, accept, arrows.Down, arrows.Down, accept)
	m.Tap(arrows.Down, accept, jump)
	expect.Equal(t, m.GetFocus().GetName(), "jump")

	m.Tap(arrows.Right)
	times(3, arrows.Up)
	expect.Equal(t, m.GetFocus().GetName(), "Item 0")
	m.Tap(accept, arrows.Right)
	expect.Equal(t, m.GetDragged().GetName(), "Item 0")
	times(9, arrows.Down)
	m.Tap(accept)
	expect.Equal(t, m.GetFocus().GetName(), "Item 0")
	m.expectWorked(t, jump)
}

func TestByKeysAlone(t *testing.T) {
	m := openMenu(t)
	m.Type("Zoë")
	workByFocus(t, m, input.Arrows, input.KeyEnter, input.KeyUp)
	expect.Equal(t, m.Find("Name field").GetTextField().GetText(), "Zoë")
}

func TestByPadAlone(t *testing.T) { workByFocus(t, openMenu(t), input.DPad, input.PadA, input.PadA) }

func TestEscapeKeepsTheOldKey(t *testing.T) {
	m := openMenu(t)
	m.Click(m.at("crouch"))
	expect.Equal(t, m.Find("crouch").GetWidget().GetText(), "Press a key")
	m.Tap(input.KeyEscape)
	expect.Equal(t, m.Find("crouch").GetWidget().GetText(), "C")
}

func TestAStillMenuAllocatesNothing(t *testing.T) {
	m := openMenu(t)
	var canvas ui.Canvas
	frame := func() {
		m.Wait(1)
		ui.ScreenOf(m.World()).Draw(&canvas, 1280, 720)
	}
	for _, prepare := range []func(){
		func() { m.Type("Zoë") },
		func() { m.Click(m.at("Dropdown")) },
		func() { m.Tap(input.KeyEscape, input.KeyRight) },
		func() { m.Tap(input.KeySpace, input.KeyDown) },
	} {
		prepare()
		for range 40 { // A tooltip comes up in this time.
			frame()
		}
		expect.NoAllocations(t, 20, frame)
		expect.Between(t, len(canvas.List().Quads), 200, 1000)
	}
}

func TestTheProgramIsShort(t *testing.T) {
	source, err := os.ReadFile("main.go")
	expect.NoError(t, err)
	expect.Between(t, bytes.Count(source, []byte("\n")), 50, 149)
}

func TestAKeysButtonHasTheLayoutsLabel(t *testing.T) {
	scene := newScene()
	t.Cleanup(scene.Close)
	scene.Input().SetLabel(input.KeyC, "J") // A window feeds a Dvorak keyboard's labels after setup.
	scene.Step(player.Frame)
	expect.Equal(t, scene.Find("crouch").GetWidget().GetText(), "J")
}
