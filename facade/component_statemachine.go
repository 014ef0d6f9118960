package facade

import (
	"fmt"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/animation"
)

// AnimationStateType names a state of an AnimationStateMachine. Its zero value is none.
type AnimationStateType = animation.StateType

// The states that most characters have. A game numbers its own from AnimationCustom.
const (
	AnimationIdle   = animation.Idle
	AnimationWalk   = animation.Walk
	AnimationRun    = animation.Run
	AnimationJump   = animation.Jump
	AnimationAttack = animation.Attack
	AnimationSkill  = animation.Skill
	AnimationHit    = animation.Hit
	AnimationDeath  = animation.Death
	AnimationCustom = animation.FirstCustom
)

// AnimationState is a clip, how to play it, and the rules for leaving it.
type AnimationState struct {
	Type AnimationStateType
	// Clip, Loop, Speed, Fade and Events are as in a Motion.
	Clip        string
	Loop        bool
	Speed, Fade float32
	Events      []ClipEvent
	// Next, if set, is the state that follows when the clip ends. It needs no place in To.
	Next AnimationStateType
	// To lists the states that may be requested from this one. If it is empty, any may.
	To []AnimationStateType
	// Uninterruptible refuses requests until the clip has played through once. Final refuses them for good.
	Uninterruptible, Final bool
	// OnEnter and OnExit may do anything. Each OnExit follows an OnEnter, and comes when the machine has its new state already.
	// A destroyed object gets neither.
	OnEnter, OnExit func(*GameObject)
	// OnUpdate is called once a frame in this state, after the scripts' Update and before the clip moves on.
	OnUpdate func(*GameObject)
	// These are as in a Motion too. A state above layer 0 leaves the lower layers playing, and its own fades out when it is left.
	Blend      []BlendClip
	RootMotion string
	Layer      int
	Mask       []string
	Additive   bool
}

func (s *AnimationState) motion() Motion {
	return Motion{
		Clip:       s.Clip,
		Loop:       s.Loop,
		Speed:      s.Speed,
		Fade:       s.Fade,
		Events:     s.Events,
		Blend:      s.Blend,
		RootMotion: s.RootMotion,
		Layer:      s.Layer,
		Mask:       s.Mask,
		Additive:   s.Additive,
	}
}

// AnimationStates is a checked set of states for one model. Any number of machines and scenes can share it.
type AnimationStates = animation.States

// NewAnimationStates checks states against a model. Machines begin in the first. An unknown clip's error lists the model's.
func NewAnimationStates(model *asset.Model, states ...AnimationState) (*AnimationStates, error) {
	plain := make([]animation.State, len(states))
	for i, s := range states {
		plain[i] = animation.State{
			Type:            s.Type,
			Motion:          s.motion(),
			Next:            s.Next,
			To:              s.To,
			Uninterruptible: s.Uninterruptible,
			Final:           s.Final,
			OnEnter:         stateCallback(s.OnEnter, s.Type, "OnEnter"),
			OnExit:          stateCallback(s.OnExit, s.Type, "OnExit"),
			OnUpdate:        stateCallback(s.OnUpdate, s.Type, "OnUpdate"),
		}
	}
	return animation.NewStates(model, plain...)
}

// GuessAnimationStates returns the usual states that a model has clips for, going by their names, to use as they are or to change.
// See animation.GuessStates.
func GuessAnimationStates(model *asset.Model) (states []AnimationState) {
	for _, s := range animation.GuessStates(model) {
		states = append(states, AnimationState{Type: s.Type, Clip: s.Clip, Loop: s.Loop, Speed: s.Speed, Fade: s.Fade, Next: s.Next})
	}
	return states
}

// stateCallback wraps one of a state's callbacks, so that it gets the GameObject and its panic is that of a hook.
func stateCallback(call func(*GameObject), state AnimationStateType, hook string) func(*ecs.World, ecs.Entity) {
	if call == nil {
		return nil
	}
	return func(w *ecs.World, e ecs.Entity) {
		link := ecs.Resource[sceneLink](w)
		if link == nil {
			panic("facade: states from NewAnimationStates have callbacks that need a Scene; in a plain world use animation.NewStates")
		}
		var life lifecycle
		o := link.scene.ObjectOf(e)
		defer func() {
			if recovered := recover(); recovered != nil {
				life.blame(recovered, o, "the animation state "+state.String(), hook)
			}
			life.raise()
		}()
		if !o.IsDestroyed() {
			call(o)
		}
	}
}

// AnimationStateMachine picks the clips for its object's Animator, and adds an Animator if the object needs one.
// Its first state gets OnEnter in the first frame, between Update and LateUpdate.
type AnimationStateMachine struct {
	proxy
	held animation.Machine
}

func init() { registerBuiltin((*AnimationStateMachine).heldValue) }

func (m *AnimationStateMachine) heldValue() *animation.Machine { return &m.held }

// NewAnimationStateMachine returns a machine in the first of the states.
func NewAnimationStateMachine(states *AnimationStates) *AnimationStateMachine {
	if states == nil {
		panic("facade: NewAnimationStateMachine: the states are nil; check the error of NewAnimationStates")
	}
	m := &AnimationStateMachine{}
	m.held = animation.NewMachine(states)
	return m
}

// GetAnimationStateMachine returns the object's AnimationStateMachine, or nil.
func (o *GameObject) GetAnimationStateMachine() *AnimationStateMachine {
	return getBuiltin[*AnimationStateMachine](o, TypeAnimationStateMachine)
}

// GetType returns TypeAnimationStateMachine.
func (*AnimationStateMachine) GetType() ComponentType { return TypeAnimationStateMachine }

// attach also starts the state's clip, on an Animator that it adds if need be.
func (m *AnimationStateMachine) attach(o *GameObject) {
	state := m.held.State()
	m.held = animation.NewMachine(m.held.States()) // It may have played on another object.
	m.held.Force(state)
	o.scene.world.Defer(func() {
		attachProxy(m, o)
		internalsOf(o.scene).player.Start(o.entity)
	})
}

// GetState returns the state that the machine is in.
func (m *AnimationStateMachine) GetState() AnimationStateType {
	return read(m, "AnimationStateMachine.GetState").State()
}

// GetStates returns the machine's states, whose Has says whether there is one of a type.
func (m *AnimationStateMachine) GetStates() *AnimationStates {
	return read(m, "AnimationStateMachine.GetStates").States()
}

// IsInState reports whether the machine is in a state.
func (m *AnimationStateMachine) IsInState(state AnimationStateType) bool {
	return read(m, "AnimationStateMachine.IsInState").State() == state
}

// CanChangeState reports what RequestStateChange would, and changes nothing. It is false for a state that the machine lacks.
func (m *AnimationStateMachine) CanChangeState(state AnimationStateType) bool {
	row := read(m, "AnimationStateMachine.CanChangeState")
	return row.States().Has(state) && row.Allows(state)
}

// RequestStateChange changes to a state if the present one allows it, and reports whether the machine has taken that state.
// The callbacks have run when it returns. Asking for the state that it is in does not start it again, so it is safe in every frame.
// It panics, and lists the states, if there is no such state.
func (m *AnimationStateMachine) RequestStateChange(state AnimationStateType) bool {
	granted := m.rowFor("AnimationStateMachine.RequestStateChange", state).Request(state)
	m.settle()
	return granted
}

// ForceStateChange changes to a state whatever the rules say, and starts it again if the machine is in it.
func (m *AnimationStateMachine) ForceStateChange(state AnimationStateType) {
	m.rowFor("AnimationStateMachine.ForceStateChange", state).Force(state)
	m.settle()
}

func (m *AnimationStateMachine) rowFor(call string, state AnimationStateType) *animation.Machine {
	if m.object != nil {
		m.object.scene.mustBeSerial(call) // The states' callbacks may do anything.
	}
	row := write(m, call)
	if err := row.CheckState(state); err != nil {
		panic(fmt.Sprintf("facade: %s on %s: %v", call, describe(m.object), err))
	}
	return row
}

// settle plays the new state's clip and runs the callbacks of the change.
func (m *AnimationStateMachine) settle() {
	if m.object != nil {
		internalsOf(m.object.scene).player.Settle(m.object.entity)
	}
}
