package animation

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/facet/facet/asset"
)

// AnimatorRecord is all that an Animator holds, as plain data for a file. Clips go by name, so it outlasts a new export of the model.
type AnimatorRecord struct {
	Model *asset.Model
	Speed float32
	// Time is how much of the clip Playing has been through, and Fired how many of its events have had their turn in this lap.
	Playing Motion
	Time    float32
	Fired   int
	// ByHand says that Animator.Play started it, not a Machine, and Lapped that such a loop has been round.
	Ended, ByHand, Lapped bool
	// Weight is how much of the pose Playing has taken over from Fading, if there are any.
	Weight float32
	Fading []FadingRecord
}

// FadingRecord is a motion that is fading out, with its share among those that are.
type FadingRecord struct {
	Clip               string
	Loop               bool
	Speed, Time, Share float32
}

// Record returns the animator's state.
func (a *Animator) Record() AnimatorRecord {
	current := &a.current
	r := AnimatorRecord{
		Model:   a.model,
		Speed:   a.Speed,
		Playing: Motion{Clip: a.clipName(current), Loop: current.loop, Speed: current.speed, Fade: a.fade},
		Time:    current.progress,
		Fired:   int(a.nextEvent),
		Ended:   a.ended,
		ByHand:  a.manual,
		Lapped:  a.looped,
	}
	if a.track != nil {
		r.Playing.Events = slices.Clone(a.track.given)
	}
	if a.fadingCount > 0 {
		r.Weight = a.weight
	}
	for i := range a.fading[:a.fadingCount] {
		p := &a.fading[i]
		r.Fading = append(r.Fading, FadingRecord{Clip: a.clipName(p), Loop: p.loop, Speed: p.speed, Time: p.progress, Share: p.share})
	}
	return r
}

// clipName returns a name by which Model.FindClip finds a playback's clip: its own, or its number if that would find another.
func (a *Animator) clipName(p *playback) string {
	if p.clip == 0 {
		return ""
	}
	index := int(p.clip - 1)
	name := a.model.Clips[index].Name
	if found, err := a.model.FindClip(name); err != nil || found != index {
		return "#" + strconv.Itoa(index)
	}
	return name
}

// Animator returns an animator in the recorded state.
func (r *AnimatorRecord) Animator() (Animator, error) {
	a := NewAnimator(r.Model)
	a.Speed = r.Speed
	if err := a.Check(); err != nil {
		return a, err
	}
	motion, err := r.Playing.compile(r.Model)
	switch {
	case err != nil:
		return a, err
	case r.Fired < 0 || r.Fired > len(r.Playing.Events):
		return a, fmt.Errorf("%d of %d events cannot have fired", r.Fired, len(r.Playing.Events))
	case len(r.Fading) > maxFading || !(r.Weight >= 0 && r.Weight <= 1):
		return a, fmt.Errorf("give at most %d fading motions, and a weight from 0 to 1", maxFading)
	}

	a.current = motion.playback
	a.track = motion.track
	a.fade = motion.fade
	a.nextEvent = int32(r.Fired)
	a.ended = r.Ended
	a.manual = r.ByHand
	a.looped = r.Lapped
	a.current.seek(r.Time)
	if r.Playing.Speed == 0 && r.Playing.Clip == "" && a.track == nil {
		a.current.speed = 0 // Nothing has played yet.
	}

	for i := range r.Fading {
		fading, err := r.Fading[i].playback(r.Model)
		if err != nil {
			return a, err
		}
		a.fading[i] = fading
		a.fadingCount++
		a.weight = r.Weight
	}
	return a, nil
}

func (f *FadingRecord) playback(model *asset.Model) (playback, error) {
	motion := Motion{Clip: f.Clip, Loop: f.Loop, Speed: f.Speed}
	compiled, err := motion.compile(model)
	if err != nil {
		return playback{}, err
	}
	if !(f.Share >= 0 && f.Share <= math.MaxFloat32) {
		return playback{}, errors.New("a fading motion's share is out of range")
	}
	p := compiled.playback
	p.seek(f.Time)
	p.share = f.Share
	p.speed = f.Speed // It stays 0 for a fade from the rest pose, where compile has made it 1.
	return p, nil
}

// MachineRecord is all that a Machine holds, as plain data for a file.
type MachineRecord struct {
	States *States
	// State is the first of the States if it is zero. Entered is the one that has had OnEnter and not OnExit.
	State, Entered StateType
	// Started says that the animator has been given the state's motion, and Announced that the callbacks of the change have run.
	Started, Announced bool
	// PlayedThrough says that the clip has ended once, and Displaced that it was not the state's own.
	PlayedThrough, Displaced bool
	// Resuming says that the displaced state has been requested again.
	Resuming bool
}

// Record returns the machine's state.
func (m *Machine) Record() MachineRecord {
	return MachineRecord{
		States:        m.states,
		State:         m.state,
		Entered:       m.entered,
		Started:       !m.motionPending,
		Announced:     !m.callbacksPending,
		PlayedThrough: m.playedThrough,
		Displaced:     m.displaced,
		Resuming:      m.resumePending,
	}
}

// Machine returns a machine in the recorded state.
func (r *MachineRecord) Machine() (Machine, error) {
	m := Machine{
		states:           r.States,
		state:            cmp.Or(r.State, NewMachine(r.States).state),
		entered:          r.Entered,
		motionPending:    !r.Started,
		callbacksPending: !r.Announced || !r.Started,
		playedThrough:    r.PlayedThrough,
		displaced:        r.Displaced,
		resumePending:    r.Resuming,
	}
	if err := m.CheckState(m.state); err != nil {
		return m, err
	}
	if m.entered == 0 {
		return m, nil
	}
	return m, m.CheckState(m.entered)
}
