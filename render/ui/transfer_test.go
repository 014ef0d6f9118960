package ui

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/forge"
	"github.com/facet/facet/internal/testutil/spoil"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
)

func newLocalStage() *stage { return stageOn(systems.NewEngine(systems.WithLocal[input.State]())) }

func randomUIOn(s *stage, seed uint64) *randomUI {
	return &randomUI{stage: s, Rand: rand.New(rand.NewPCG(seed, 0)), all: []ecs.Entity{0}}
}

func (r *randomUI) run(frames int) {
	for range frames {
		r.edit()
		r.edit()
		r.play()
		r.draw()
	}
}

func (s *stage) written(t *testing.T) []byte {
	var state bytes.Buffer
	expect.NoError(t, s.engine.WriteState(&state))
	return state.Bytes()
}

func TestAScreenThatWasInUseShowsAStateAsItsSenderDoes(t *testing.T) {
	for seed := range uint64(15) {
		sender := randomUIOn(newStage(), seed)
		receiver := randomUIOn(newStage(), seed+100)
		for range 4 {
			sender.run(30)
			receiver.run(30)
			expect.NoError(t, receiver.engine.ReadState(bytes.NewReader(sender.written(t))))
			receiver.all = slices.Clone(sender.all)
			next := sender.Uint64()
			sender.Rand = rand.New(rand.NewPCG(next, 0))
			receiver.Rand = rand.New(rand.NewPCG(next, 0))
			// Where a glyph is in a canvas's atlas depends on what it has drawn before.
			sender.canvas = Canvas{}
			receiver.canvas = Canvas{}
			for range 5 {
				expect.Equal(t, slices.Equal(receiver.draw(), sender.draw()), true)
				expect.Equal(t, receiver.engine.Hash(), sender.engine.Hash())
				sender.run(1)
				receiver.run(1)
			}
			receiver.Uint64() // From here on the two part again.
		}
	}
}

func TestAForgedStateIsRefusedOrSafe(t *testing.T) {
	s := newStage()
	widgets := s.addOneOfEach()
	random := spoil.New(1)
	accepted := 0
	for range 20 {
		for range 20 {
			s.play(random, widgets)
		}
		state := s.written(t)
		forger := forge.New(t, state, "ui.", "input.", "seniority.")
		for range 50 {
			if s.engine.ReadState(bytes.NewReader(forger.Next(random.Rand))) != nil {
				continue
			}
			accepted++
			for range 5 {
				s.draw()
				s.play(random, widgets)
			}
		}
		expect.NoError(t, s.engine.ReadState(bytes.NewReader(state)))
	}
	expect.Greater(t, accepted, 100)
}

func TestLocalPointersLeaveHashesEqual(t *testing.T) {
	idle := newLocalStage()
	busy := newLocalStage()
	idle.list(2)
	_, rows := busy.list(2)
	busy.Input.ResizeScreen(640, 480)
	busy.Click(busy.at(rows[1]))
	busy.SetFocus(rows[0])
	idle.Wait(int(busy.engine.Clock().Frame()))
	expect.Equal(t, len(busy.events()), 1)
	expect.Equal(t, busy.engine.Hash(), idle.engine.Hash())
}

func TestALocalPointerClicksOnceAcrossARollback(t *testing.T) {
	s := newLocalStage()
	var saved systems.Snapshot
	expect.NoError(t, s.engine.Snapshot(&saved))
	run := func() ecs.Entity {
		s.Wait(2)
		button := s.add(0, sized(100, 40), Button{})
		s.Wait(2)
		return button
	}
	button := run()
	s.SetFocus(button)
	s.Down(input.KeyEnter)
	s.Input.Press(input.PadA)

	expect.NoError(t, s.engine.Restore(&saved))
	run()
	s.Wait(1)
	expect.Equal(t, []any{len(s.events()), s.Focused()}, []any{1, button})
	s.Wait(1)
	expect.Equal(t, s.events(), []Event{{Kind: Clicked, Entity: button}})
}

func TestALocalPointerNoticesWhatHasComeUnderIt(t *testing.T) {
	s := newLocalStage()
	button := s.add(0, placed(200, 0, 100, 40), Button{})
	state := s.written(t)
	ecs.Get[Widget](s.world, button).Offset = vec{}
	s.Point(vec{250, 20})
	expect.NoError(t, s.engine.ReadState(bytes.NewReader(state)))
	s.Wait(1)
	expect.Equal(t, s.Hovered(), button)
}

func TestALocalPointerBearsAnyOtherWidgets(t *testing.T) {
	r := randomUIOn(newLocalStage(), 0)
	for seed := range uint64(100) {
		other := randomUIOn(newLocalStage(), seed)
		other.run(15)
		before := r.state.focus
		expect.NoError(t, r.engine.ReadState(bytes.NewReader(other.written(t))))
		expect.Equal(t, r.state.focus, before)
		r.all = other.all
		r.draw()
		r.run(10)
	}
}
