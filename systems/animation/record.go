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
	l := &a.current
	r := AnimatorRecord{Model: a.model, Speed: a.Speed, Time: l.progress, Fired: int(a.nextCue), Ended: a.ended, ByHand: a.byHand, Lapped: a.lapped}
	r.Playing = (Motion{Clip: a.clipName(l), Loop: l.loop, Speed: l.speed, Fade: a.fade})
	if a.cues != nil {
		r.Playing.Events = slices.Clone(a.cues.given)
	}
	for i := range a.fading[:a.fadingCount] {
		l := &a.fading[i]
		r.Weight, r.Fading = a.weight, append(r.Fading, FadingRecord{a.clipName(l), l.loop, l.speed, l.progress, l.share})
	}
	return r
}

func (a *Animator) clipName(l *layer) string {
	if l.clip == 0 {
		return ""
	}
	name := a.model.Clips[l.clip-1].Name
	if first, err := a.model.FindClip(name); err != nil || first != int(l.clip-1) {
		return "#" + strconv.Itoa(int(l.clip-1))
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
	s, err := r.Playing.score(r.Model)
	switch {
	case err != nil:
		return a, err
	case r.Fired < 0 || r.Fired > len(r.Playing.Events):
		return a, fmt.Errorf("%d of %d events cannot have fired", r.Fired, len(r.Playing.Events))
	case len(r.Fading) > maxFading || !(r.Weight >= 0 && r.Weight <= 1):
		return a, fmt.Errorf("give at most %d fading motions, and a weight from 0 to 1", maxFading)
	}
	a.current, a.cues, a.fade, a.nextCue, a.ended, a.byHand, a.lapped = s.layer, s.cues, s.fade, int32(r.Fired), r.Ended, r.ByHand, r.Lapped
	a.current.moveTo(r.Time)
	if r.Playing.Speed == 0 && r.Playing.Clip == "" && a.cues == nil {
		a.current.speed = 0 // nothing has played yet
	}
	for i, f := range r.Fading {
		s, err := (&Motion{Clip: f.Clip, Loop: f.Loop, Speed: f.Speed}).score(r.Model)
		if err != nil || !(f.Share >= 0 && f.Share <= math.MaxFloat32) {
			return a, cmp.Or(err, errors.New("a fading motion's share is out of range"))
		}
		s.layer.moveTo(f.Time)
		s.layer.share, s.layer.speed = f.Share, f.Speed
		a.fading[i], a.fadingCount, a.weight = s.layer, uint8(i+1), r.Weight
	}
	return a, nil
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
}

// Record returns the machine's state.
func (m *Machine) Record() MachineRecord {
	return MachineRecord{m.states, m.state, m.entered, !m.unplayed, !m.unannounced, m.playedThrough, m.displaced}
}

// Machine returns a machine in the recorded state.
func (r *MachineRecord) Machine() (Machine, error) {
	m := NewMachine(r.States)
	m.state, m.entered = cmp.Or(r.State, m.state), r.Entered
	m.unplayed, m.unannounced, m.playedThrough, m.displaced = !r.Started, !r.Announced || !r.Started, r.PlayedThrough, r.Displaced
	return m, cmp.Or(m.CheckState(m.state), m.CheckState(cmp.Or(m.entered, m.state)))
}
