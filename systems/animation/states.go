package animation

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
)

// StateType names a state. Its zero value is none.
type StateType int32

// The states that most characters have. A game numbers its own from FirstCustom.
const (
	Idle StateType = iota + 1
	Walk
	Run
	Jump
	Attack
	Skill
	Hit
	Death

	FirstCustom StateType = 100
)

var stateNames = [...]string{"None", "Idle", "Walk", "Run", "Jump", "Attack", "Skill", "Hit", "Death"}

func (t StateType) String() string {
	if t < 0 || int(t) >= len(stateNames) {
		return "State" + strconv.Itoa(int(t))
	}
	return stateNames[t]
}

// State is a Motion, and the rules for leaving it.
// A state above layer 0 leaves the lower layers playing, and its own fades out when it is left.
type State struct {
	Type StateType
	Motion
	// Next, if set, is the state that follows when the clip ends. It needs no place in To.
	Next StateType
	// To lists the states that may be requested from this one. If it is empty, any may.
	To []StateType
	// Uninterruptible refuses requests until the clip has played through once. Final refuses them for good.
	Uninterruptible, Final bool
	// OnEnter and OnExit may do anything, and are never called inside a Tables loop.
	// Each OnExit follows an OnEnter, and comes when the machine has its new state already.
	OnEnter, OnExit func(*ecs.World, ecs.Entity)
	// OnUpdate may do anything too. It is called once a frame in this state, after OnEnter and before the clip moves on.
	OnUpdate func(*ecs.World, ecs.Entity)
}

// States is a checked set of states for one model. It never changes, so any number of machines and scenes can share it.
type States struct {
	model   *asset.Model
	states  []State
	motions []compiledMotion // one for each state
	updates bool             // some state has an OnUpdate
}

// NewStates checks states against a model. Machines begin in the first.
func NewStates(model *asset.Model, states ...State) (*States, error) {
	if model == nil || len(states) == 0 {
		return nil, errors.New("animation: NewStates: give a model and at least one state")
	}
	s := &States{model: model, states: slices.Clone(states), motions: make([]compiledMotion, len(states))}
	for i := range s.states {
		state := &s.states[i]
		state.To = slices.Clone(state.To)
		state.Motion = state.Motion.clone()
		s.updates = s.updates || state.OnUpdate != nil
		if err := s.compileState(i); err != nil {
			return nil, fmt.Errorf("animation: the state %v: %w", state.Type, err)
		}
	}
	return s, nil
}

// compileState checks the state at an index, and fills in its motion.
func (s *States) compileState(i int) (err error) {
	state := &s.states[i]
	switch {
	case state.Type == 0:
		return errors.New("it has no Type; give it one, such as Idle")
	case s.index(state.Type) != i:
		return errors.New("it is given twice")
	case state.Loop && state.Next != 0:
		return errors.New("it loops, so its Next would never come; take one of the two off")
	}
	for _, other := range append([]StateType{state.Next}, state.To...) {
		if other != 0 && !s.Has(other) {
			return fmt.Errorf("it leads to %w", s.unknown(other))
		}
	}
	for _, other := range s.states[:i] {
		if other.Layer == state.Layer && other.Additive != state.Additive && state.Layer > 0 {
			return fmt.Errorf("it shares layer %d with %v, and only one of them is additive; give each a layer", state.Layer, other.Type)
		}
	}
	s.motions[i], err = state.compile(s.model)
	return err
}

// Model returns the model that the states are for.
func (s *States) Model() *asset.Model { return s.model }

// List returns the states, for reading only.
func (s *States) List() []State { return s.states }

// Has reports whether there is a state of a type.
func (s *States) Has(t StateType) bool { return s != nil && s.index(t) >= 0 }

// OutsideSnapshots says that a snapshot keeps a pointer to the states, and does not copy them.
func (*States) OutsideSnapshots() {}

func (s *States) index(t StateType) int {
	for i := range s.states {
		if s.states[i].Type == t {
			return i
		}
	}
	return -1
}

func (s *States) of(t StateType) *State { return &s.states[s.index(t)] }

// unknown returns the end of an error's sentence about a state that is missing, which lists those that there are.
func (s *States) unknown(t StateType) error {
	known := make([]StateType, len(s.states))
	for i := range known {
		known[i] = s.states[i].Type
	}
	return fmt.Errorf("%v, which is not among the states of %s: %v", t, s.model.Path, known)
}
