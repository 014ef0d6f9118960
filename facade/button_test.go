package facade

import (
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/input"
)

type clickCounter struct {
	MonoBehaviour
	hooks, seen int
}

func (c *clickCounter) OnClick() { c.hooks++ }

func (c *clickCounter) Update() {
	if c.GetGameObject().GetButton().WasClicked() {
		c.seen++
	}
}

var onButton, offButton = mgl32.Vec2{640, 360}, mgl32.Vec2{640, 381}

func pointAt(s *Scene, at mgl32.Vec2, feeds ...func(*input.State, input.Key)) {
	s.Input().MoveMouse(at)
	for _, feed := range feeds {
		feed(s.Input(), input.MouseLeft)
	}
	s.Step(time.Millisecond)
}

func clickAt(s *Scene, at mgl32.Vec2) { pointAt(s, at, (*input.State).Press, (*input.State).Release) }

func TestAClickIsAPressAndAReleaseInside(t *testing.T) {
	s := NewScene()
	counter := &clickCounter{}
	press := (*input.State).Press
	release := (*input.State).Release
	button := s.NewGameObject("Play", NewButton("Play", 100, 40), counter).GetButton()
	check := func(clicks int, took bool) {
		t.Helper()
		expect.Equal(t, []any{counter.hooks, counter.seen, s.UITookPointer()}, []any{clicks, clicks, took})
	}
	s.Clock().SetTimeScale(0)
	clickAt(s, onButton)
	check(1, true)
	pointAt(s, onButton, press)
	check(1, true)
	pointAt(s, onButton, release, press)
	check(2, true)
	pointAt(s, offButton)
	check(2, true)
	pointAt(s, offButton, release)
	check(2, true)
	pointAt(s, offButton, press)
	check(2, false)
	pointAt(s, onButton, release)
	check(2, true)
	button.SetInteractable(false)
	clickAt(s, onButton)
	check(2, true)
	button.GetGameObject().SetActive(false)
	pointAt(s, onButton)
	check(2, false)
}

func TestOnlyWhatBlocksThePointerCoversAButton(t *testing.T) {
	s := NewScene()
	counter := &clickCounter{}
	button := s.NewGameObject("Play", NewButton("Play", 100, 40), counter)
	s.NewGameObject("Text", NewText("Over it", 40))
	cover := s.NewGameObject("Cover", NewPanel(20, 20, opaqueRed))
	clickAt(s, onButton)
	expect.Equal(t, counter.hooks, 0)
	cover.GetWidget().SetBlocksPointer(false)
	clickAt(s, onButton)
	expect.Equal(t, counter.hooks, 1)
	cover.GetWidget().SetBlocksPointer(true)
	expect.NoError(t, cover.GetTransform().SetParent(button.GetTransform()))
	clickAt(s, onButton)
	expect.Equal(t, counter.hooks, 2)
}

func TestAButtonKeepsTheWidgetThatItsObjectIsGiven(t *testing.T) {
	s := NewScene()
	before := NewText("A", 9)
	after := NewText("B", 9)
	expect.Same(t, s.NewGameObject("", before, NewButton("C", 1, 1)).GetWidget(), before)
	expect.Same(t, s.NewGameObject("", NewButton("C", 1, 1), after).GetWidget(), after)
	expect.Equal(t, before.GetText()+after.GetText(), "AB")
}

type wrongClicker struct{ MonoBehaviour }

func (*wrongClicker) OnClick(*Button) {}

func TestAWrongOnClickIsRefused(t *testing.T) {
	expect.Panic(t, func() { NewScene().NewGameObject("", &wrongClicker{}) }, "OnClick()")
}

func TestTheNewestWidgetIsStillOnTopAfterLoading(t *testing.T) {
	s := NewScene()
	dialog := s.NewGameObject("Dialog")
	s.NewGameObject("HUD", NewButton("HUD", 100, 40))
	dialog.AddComponent(NewButton("Dialog", 100, 40))
	var first, second strings.Builder
	expect.NoError(t, s.Save(&first))

	s = NewScene()
	expect.NoError(t, s.Load(strings.NewReader(first.String())))
	expect.NoError(t, s.Save(&second))
	expect.Equal(t, second.String(), first.String())
	clickAt(s, onButton)
	expect.Equal(t, s.Find("Dialog").GetButton().WasClicked(), true)
}

func TestLosingFocusDuringAPressClicksNothing(t *testing.T) {
	s := NewScene()
	counter := &clickCounter{}
	s.NewGameObject("Quit", NewButton("Quit", 100, 40), counter)
	pointAt(s, onButton, (*input.State).Press)
	s.Input().ReleaseAll()
	s.Step(time.Millisecond)
	pointAt(s, onButton)
	expect.Equal(t, []any{counter.hooks, s.Input().MouseDelta()}, []any{0, mgl32.Vec2{}})
}

func TestALockedPointerIsOverNoWidget(t *testing.T) {
	s := NewScene()
	button := s.NewGameObject("crosshair", NewButton("", 50, 50)).GetButton()
	clickAt(s, mgl32.Vec2{640, 360})
	expect.Equal(t, []bool{button.WasClicked(), s.UITookPointer()}, []bool{true, true})

	s.Input().SetCursor(input.CursorLocked)
	clickAt(s, mgl32.Vec2{640, 360})
	expect.Equal(t, []bool{button.WasClicked(), s.UITookPointer()}, []bool{false, false})
}
