package facade

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/systems/animation"
)

// Motion is a clip and how to play it.
type Motion = animation.Motion

// BlendClip is one clip of a blend space.
type BlendClip = animation.BlendClip

// ClipEvent is a moment of a clip. When playing reaches it, the object's scripts get OnAnimationEvent(name string).
type ClipEvent = animation.ClipEvent

// Animator draws a model and plays its clips. An AnimationStateMachine can pick them for it.
type Animator struct {
	proxy
	held animation.Animator
}

func init() { registerBuiltin((*Animator).heldValue) }

func (a *Animator) heldValue() *animation.Animator { return &a.held }

// NewAnimator returns an animator with the model in its rest pose.
func NewAnimator(model *asset.Model) *Animator {
	a := &Animator{}
	a.held = animation.NewAnimator(model)
	if err := a.held.Check(); err != nil {
		panic(fmt.Sprintf("facade: NewAnimator: %v", err))
	}
	return a
}

// GetAnimator returns the object's Animator, or nil.
func (o *GameObject) GetAnimator() *Animator { return getBuiltin[*Animator](o, TypeAnimator) }

// GetType returns TypeAnimator.
func (*Animator) GetType() ComponentType { return TypeAnimator }

func (*Animator) isRenderer() {}

// GetModel returns the model.
func (a *Animator) GetModel() *asset.Model { return read(a, "Animator.GetModel").Model() }

// Play starts a motion from its beginning. On an error, which lists the clips if the name is unknown, nothing changes.
// It takes over from a state machine until that changes state or, once the motion has played through, is asked for any.
func (a *Animator) Play(motion Motion) error { return write(a, "Animator.Play").Play(motion) }

// GetClip returns the clip that is playing, or nil in the rest pose or a blend space. Like the time, it is that of layer 0.
func (a *Animator) GetClip() *asset.Clip {
	if row := read(a, "Animator.GetClip"); row.Clip() >= 0 {
		return &row.Model().Clips[row.Clip()]
	}
	return nil
}

// HasEnded reports whether a motion that does not loop has reached its end.
func (a *Animator) HasEnded() bool { return read(a, "Animator.HasEnded").Ended() }

// GetTime returns the place in the clip, in seconds.
func (a *Animator) GetTime() float32 { return read(a, "Animator.GetTime").Time() }

// SetTime jumps to a place in the clip, which wraps if it loops. The events on the way do not fire.
func (a *Animator) SetTime(seconds float32) {
	if seconds-seconds != 0 {
		a.refuse("Animator.SetTime", "give a finite time", seconds)
	}
	write(a, "Animator.SetTime").SetTime(seconds)
}

// GetSpeed returns what the pace of every motion is multiplied by, which is 1 at first.
func (a *Animator) GetSpeed() float32 { return read(a, "Animator.GetSpeed").Speed }

// SetSpeed sets what the pace of every motion is multiplied by. At 0 the animator stands still.
func (a *Animator) SetSpeed(speed float32) {
	change(a, "Animator.SetSpeed", func(row *animation.Animator) { row.Speed = speed })
}

// SetBlend sets the point at which a layer's blend spaces are sampled. It holds from one motion to the next.
func (a *Animator) SetBlend(layer int, x, y float32) {
	const call = "Animator.SetBlend"
	if err := write(a, call).SetBlend(layer, mgl32.Vec2{x, y}); err != nil {
		a.refuse(call, err.Error(), layer, x, y)
	}
}

// SetLayerWeight sets how much a layer above 0 counts, from 0 to 1. It is 1 at first, and holds from one motion to the next.
func (a *Animator) SetLayerWeight(layer int, weight float32) {
	const call = "Animator.SetLayerWeight"
	if err := write(a, call).SetLayerWeight(layer, weight); err != nil {
		a.refuse(call, err.Error(), layer, weight)
	}
}

// GetLayer returns a layer's blend point, weight and time, and whether it is playing.
func (a *Animator) GetLayer(layer int) animation.LayerState {
	const call = "Animator.GetLayer"
	state, err := read(a, call).Layer(layer)
	if err != nil {
		a.refuse(call, err.Error(), layer)
	}
	return state
}

// animationEvent passes a clip event to its object's scripts. One that waits for Start gets it after that.
func (s *Scene) animationEvent(event animation.Event) {
	o := s.objects.of(event.Entity)
	if o == nil || len(o.scripts) == 0 {
		return
	}
	var life lifecycle
	var buffer scriptBuffer
	for _, script := range o.orderedScripts(&buffer) {
		_, listens := script.value.(animationListener)
		if listens && script.running && script.stage == initialised {
			s.scripts.heldEvents = append(s.scripts.heldEvents, heldEvent{script, event.Name})
		} else {
			heldEvent{script, event.Name}.deliver(&life)
		}
	}
	life.raise()
}

// heldEvent is a clip event that may have to wait for its script's Start.
type heldEvent struct {
	script *script
	name   string
}

func (e heldEvent) deliver(life *lifecycle) {
	if e.script.Active() {
		callHook(life, e.script, "OnAnimationEvent", func(h animationListener) { h.OnAnimationEvent(e.name) })
	}
}
