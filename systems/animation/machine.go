package animation

import (
	"errors"
	"fmt"
	"slices"
)

// Machine drives its entity's Animator by States, and gives the entity an Animator if it needs one. Make one with NewMachine.
//
// Its methods touch only the Machine, so a parallel loop may call them. The clip and the callbacks follow
// in the frame's animation step, or at Player.Settle.
type Machine struct {
	states  *States
	state   StateType
	entered StateType // the state that has had OnEnter and not yet OnExit, or zero
	layer   uint8     // that of the last motion that the machine started

	motionPending    bool // the animator has yet to be given the state's motion
	callbacksPending bool // the callbacks of the last change have yet to run
	playedThrough    bool // a clip has reached its end since the state was entered
	displaced        bool // a clip that Animator.Play put in place of the state's has played through
	resumePending    bool // the displaced state has been requested again, so its own clip is to be restarted
}

// NewMachine returns a machine in the first of the states.
func NewMachine(states *States) Machine {
	m := Machine{states: states}
	if states != nil {
		m.enter(states.states[0].Type)
	}
	return m
}

// Check returns an error if the machine cannot be used.
func (m *Machine) Check() error {
	if m.states == nil {
		return errors.New("the state machine has no states; give it some")
	}
	return nil
}

// CheckState returns an error that lists the states if the machine has none of a type.
func (m *Machine) CheckState(t StateType) error {
	if m.states == nil || m.states.Has(t) {
		return m.Check()
	}
	return fmt.Errorf("it asks for %w; add that state", m.states.unknown(t))
}

// States returns the machine's states.
func (m *Machine) States() *States { return m.states }

// State returns the state that the machine is in.
func (m *Machine) State() StateType { return m.state }

// Request changes to a state if the present one allows it, and reports whether the machine is in that state now.
// Asking for the state that it is in does not start it again, so it is safe in every frame.
// It panics, and lists the states, if there is no such state.
func (m *Machine) Request(next StateType) bool {
	m.mustHave("Request", next)
	if next == m.state {
		m.resumePending = m.displaced
		return true
	}
	if !m.Allows(next) {
		return false
	}
	m.enter(next)
	return true
}

// Allows reports what Request would, and changes nothing.
func (m *Machine) Allows(next StateType) bool {
	m.mustHave("Allows", next)
	current := m.states.of(m.state)
	locked := current.Final || current.Uninterruptible && !m.playedThrough
	listed := len(current.To) == 0 || slices.Contains(current.To, next)
	return next == m.state || listed && !locked
}

// Force changes to a state whatever the rules say, and starts it again if the machine is in it.
func (m *Machine) Force(next StateType) {
	m.mustHave("Force", next)
	m.enter(next)
}

func (m *Machine) enter(next StateType) {
	m.state = next
	m.motionPending = true
	m.callbacksPending = true
	m.playedThrough = false
	m.displaced = false
	m.resumePending = false
}

// unsettled reports whether Player.Settle has work to do for the machine.
func (m *Machine) unsettled() bool { return m.callbacksPending || m.resumePending }

// resume has the state's own clip restarted after Animator.Play displaced it. If Play has started yet another clip,
// and that has not played through, it is left to play.
func (m *Machine) resume(a *Animator) {
	m.displaced = false
	m.resumePending = false
	if a == nil || a.layers[m.layer].ended || a.layers[m.layer].looped {
		m.motionPending = true
		m.playedThrough = false
	}
}

func (m *Machine) mustHave(call string, t StateType) {
	if err := m.CheckState(t); err != nil {
		panic(fmt.Sprintf("animation: %s: %v", call, err))
	}
}

// clipEnded is called at the end of a clip, and of each lap of a loop. Own says that the clip is the state's own,
// not one from Animator.Play.
func (m *Machine) clipEnded(layer uint8, own bool) {
	if m.states == nil || m.motionPending || layer != m.layer {
		return
	}
	m.playedThrough = true
	m.displaced = !own
	if !own {
		return
	}
	if next := m.states.of(m.state).Next; next != 0 {
		m.enter(next)
	}
}
