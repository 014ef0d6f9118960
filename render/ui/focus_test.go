package ui

import (
	"testing"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/input"
)

func TestKeysLeaveButtonsAloneUntilTheGameSetsTheFocus(t *testing.T) {
	s := newStage()
	_, rows := s.list(2)
	press := func() { s.Tap(input.KeyTab, input.KeyDown, input.KeyEnter, input.KeySpace, input.PadA) }
	s.Click(s.at(rows[0]))
	press()
	expect.Equal(t, []any{len(s.events()), s.Focused()}, []any{1, ecs.Entity(0)})

	s.SetFocus(rows[0])
	press()
	expect.Equal(t, s.events(), []Event{{Clicked, rows[1], 0}, {Clicked, rows[1], 0}, {Clicked, rows[1], 0}})
	s.SetFocus(0)
	press()
	expect.Equal(t, len(s.events()), 0)
}

func TestTheFocusGoesThroughAListBeforeItLeaves(t *testing.T) {
	s := newStage()
	view, rows := s.list(60)
	beneath := s.add(0, placed(0, 100, 200, 40), Button{})
	for _, row := range rows[3:58] {
		ecs.Set(s.world, row, Button{Disabled: true})
	}
	s.SetFocus(view)
	for _, want := range []ecs.Entity{rows[1], rows[2], rows[58]} {
		s.Tap(input.PadDown)
		expect.Equal(t, s.Focused(), want)
	}
	expect.Equal(t, s.rectOf(rows[58])[1], 100-40-revealMargin)
	s.Tap(input.KeyTab, input.KeyDown)
	expect.Equal(t, s.Focused(), beneath)
	s.Chord(input.KeyLeftShift, input.KeyTab, input.KeyTab, input.KeyTab)
	expect.Equal(t, []any{s.Focused(), s.rectOf(rows[2])[1]}, []any{rows[2], float32(revealMargin)})
}

func TestAHeldStickRepeats(t *testing.T) {
	s := newStage()
	view, rows := s.list(30)
	s.SetFocus(view)
	s.Input.MoveStick(input.LeftStick, vec{0, -1})
	s.Wait(22)
	expect.Equal(t, s.Focused(), rows[1])
	s.Wait(25)
	expect.Equal(t, s.Focused(), rows[6])
}

func TestKeysScrollAViewThatHasNoControls(t *testing.T) {
	s := newStage()
	view := s.add(0, sized(200, 100), ScrollView{})
	s.add(view, sized(0, 200))
	back := s.add(0, placed(0, 100, 200, 40), Button{})
	s.SetFocus(back)
	s.Tap(input.KeyUp, input.KeyDown, input.KeyDown)
	expect.Equal(t, []any{s.Focused(), s.offsetOf(view)}, []any{view, float32(100)})
	s.Tap(input.KeyDown)
	expect.Equal(t, s.Focused(), back)
}

func TestAPanelThatFillsTheScreenKeepsTheFocusInFront(t *testing.T) {
	s := newStage()
	view, _ := s.list(2)
	s.SetFocus(view)
	yes := s.add(s.add(0, Widget{FillScreen: true}), placed(0, 200, 200, 40), Button{})
	s.Tap(input.KeyEnter, input.KeyUp, input.KeyTab, input.KeyEnter)
	expect.Equal(t, s.events(), []Event{{Clicked, yes, 0}})
}

func TestTheFocusOutlivesItsControlButNotItsMenu(t *testing.T) {
	s := newStage()
	view, rows := s.list(2)
	s.add(0, placed(0, 100, 200, 40), Button{})
	s.SetFocus(rows[1])
	s.world.Despawn(rows[1])
	s.Wait(1)
	expect.Equal(t, s.Focused(), rows[0])
	s.screen.tree.SetActive(view, false)
	s.Tap(input.KeyDown, input.KeyEnter)
	expect.Equal(t, []any{s.Focused(), len(s.events())}, []any{ecs.Entity(0), 0})
}
