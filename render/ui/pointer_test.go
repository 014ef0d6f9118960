package ui

import (
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/input"
)

func TestThePointerStandsStillInRepeatedFrames(t *testing.T) {
	s := newStage()
	_, rows := s.list(3)
	s.SetFocus(rows[0])
	s.Down(input.KeyDown)
	s.Down(input.KeyEnter)
	expect.Equal(t, s.Clicked(), rows[1])
	s.Down(input.KeyUp)
	expect.Equal(t, s.Focused(), rows[0])
	before := *s.state

	s.world.Despawn(rows[0])
	for range 60 {
		input.Sampler{State: s.Input}.RerunFrame()
		s.Step()
	}
	expect.Equal(t, *s.state, before)
}
