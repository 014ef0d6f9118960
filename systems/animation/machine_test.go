package animation_test

import (
	"testing"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/animation"
)

const (
	idle   = animation.Idle
	run    = animation.Run
	attack = animation.Attack
	death  = animation.Death
)

func newFighter(t *testing.T) *fixture {
	s := newFixture(t)
	attackEvents := []animation.ClipEvent{{Time: 0.2, Name: "hit"}, {Time: 0.5, Name: "done"}}
	states := []animation.State{
		{Type: idle, Motion: animation.Motion{Clip: "Idle", Loop: true}},
		{Type: run, Motion: animation.Motion{Clip: "Run", Loop: true}, To: []animation.StateType{idle, death}},
		{Type: attack, Motion: animation.Motion{Clip: "Attack", Events: attackEvents}, Next: idle, Uninterruptible: true},
		{Type: death, Motion: animation.Motion{Clip: "Death"}, Final: true},
	}
	for i, state := range states {
		states[i].OnEnter = func(*ecs.World, ecs.Entity) { s.note("+" + state.Type.String()) }
		states[i].OnExit = func(*ecs.World, ecs.Entity) { s.note("-" + state.Type.String()) }
	}
	checked, err := animation.NewStates(armModel(), states...)
	expect.NoError(t, err)
	s.actor = s.world.Spawn(animation.NewMachine(checked))
	s.Step(0)
	s.expectLog("+Idle")
	return s
}

func (s *fixture) request(state animation.StateType) bool {
	defer s.Settle(s.actor)
	return s.machine().Request(state)
}

func TestRulesDecideWhichRequestsAreGranted(t *testing.T) {
	s := newFighter(t)
	var granted []bool
	for _, state := range []animation.StateType{run, run, attack, idle, attack, run, death} {
		granted = append(granted, s.request(state))
	}
	expect.Equal(t, granted, []bool{true, true, false, true, true, false, false})
	s.expectLog("-Idle +Run -Run +Idle -Idle +Attack")
	s.machine().Force(death)
	s.Step(5)
	expect.Equal(t, s.request(idle), false)
	s.expectLog("-Attack +Death")
	expect.Panic(t, func() { s.request(animation.Jump) }, "Jump", "[Idle Run Attack Death]")
}

func TestLongFrameGoesThroughEventsAndIntoTheNextStateInOrder(t *testing.T) {
	s := newFighter(t)
	s.request(attack)
	s.Step(0.75)
	s.expectLog("-Idle +Attack hit done -Attack +Idle")
	s.expectHandAt(0.25, 2)
}

func TestEventsAndCallbacksMayDoAnything(t *testing.T) {
	s := newFighter(t)
	s.on["hit"] = func() { s.machine().Force(run) }
	s.on["+Run"] = func() { s.request(idle) }
	s.request(attack)
	s.Step(0.7)
	s.expectLog("-Idle +Attack hit -Attack +Run -Run +Idle")
	s.expectHandAt(0.5, 2)

	s.on["-Idle"] = func() { s.world.Despawn(s.actor) }
	s.request(run)
	s.Step(1)
	s.expectLog("-Idle")
}

func TestCallbacksWaitForTheEndOfALoop(t *testing.T) {
	s := newFighter(t)
	s.world.Defer(func() {
		s.request(attack)
		expect.Equal(t, s.animator().Clip(), 2)
		s.expectLog("")
	})
	s.expectLog("-Idle +Attack")
}

func TestStatesThatRequestEachOtherForEverPanic(t *testing.T) {
	s := newFighter(t)
	s.on["+Run"] = func() { s.request(idle) }
	s.on["+Idle"] = func() { s.request(run) }
	expect.Panic(t, func() { s.request(run) }, "100 times")
	s.Step(1)
}

func TestBadStatesAreRefusedByName(t *testing.T) {
	for cause, state := range map[string]animation.State{
		"no Type":            {},
		"twice":              {Type: idle},
		"never come":         {Type: run, Next: idle, Motion: animation.Motion{Loop: true}},
		"leads to Death":     {Type: run, To: []animation.StateType{death}},
		`did you mean "Run"`: {Type: run, Motion: animation.Motion{Clip: "run"}},
	} {
		_, err := animation.NewStates(armModel(), animation.State{Type: idle}, state)
		expect.Error(t, err, cause)
	}
}

func TestAskingForAnEndedStateDoesNotRestartItUnlessPlayHasTakenOver(t *testing.T) {
	s := newFighter(t)
	s.play(animation.Motion{Clip: "Attack"})
	for _, clip := range []int{2, 0} {
		s.Step(0.3)
		s.request(idle)
		expect.Equal(t, s.animator().Clip(), clip)
	}
	states, _ := animation.NewStates(armModel(), animation.GuessStates(armModel())...)
	*s.machine() = animation.NewMachine(states)
	for range 3 {
		s.request(death)
		s.Step(0.7)
	}
	expect.Equal(t, s.animator().Time(), 1)
}
