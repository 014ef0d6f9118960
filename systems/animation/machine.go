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
	states         *States
	state, entered StateType // the second has had OnEnter and not OnExit
	unplayed       bool      // the animator has yet to be given the state's motion
	unannounced    bool      // the callbacks of the change have yet to run
	playedThrough  bool
	displaced      bool // a clip that Animator.Play put in place of the state's has played through
	reclaiming     bool // the state has been asked for since, and wants its own clip back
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
	now := m.states.of(m.state)
	if next == m.state {
		m.reclaiming = m.displaced
		return true
	}
	if now.Final || now.Uninterruptible && !m.playedThrough || len(now.To) > 0 && !slices.Contains(now.To, next) {
		return false
	}
	m.enter(next)
	return true
}

// Force changes to a state whatever the rules say, and starts it again if the machine is in it.
func (m *Machine) Force(next StateType) {
	m.mustHave("Force", next)
	m.enter(next)
}

func (m *Machine) enter(next StateType) {
	m.state = next
	m.unplayed = true
	m.unannounced = true
	m.playedThrough = false
	m.displaced = false
	m.reclaiming = false
}

func (m *Machine) unsettled() bool { return m.unannounced || m.reclaiming }

// reclaim leaves alone a clip that has been played by hand since, and is still on its first run.
func (m *Machine) reclaim(a *Animator) {
	m.displaced = false
	m.reclaiming = false
	if a == nil || a.ended || a.lapped {
		m.unplayed = true
		m.playedThrough = false
	}
}

func (m *Machine) mustHave(call string, t StateType) {
	if err := m.CheckState(t); err != nil {
		panic(fmt.Sprintf("animation: %s: %v", call, err))
	}
}

// clipEnded is told at the end of each lap too.
func (m *Machine) clipEnded(own bool) {
	if m.states == nil || m.unplayed {
		return
	}
	m.playedThrough = true
	m.displaced = !own
	if own && m.states.of(m.state).Next != 0 {
		m.enter(m.states.of(m.state).Next)
	}
}
