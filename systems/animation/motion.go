package animation

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/facet/facet/asset"
)

// Motion is a clip and how to play it. Times are in seconds.
type Motion struct {
	// Clip is a name that Model.FindClip knows. With none, the model takes its rest pose.
	Clip string
	// Loop starts it again at its end. Otherwise it holds its last pose.
	Loop bool
	// Speed multiplies its pace, and below zero plays it from its end. Zero counts as 1.
	Speed float32
	// Fade is how long it takes over from what was playing.
	Fade   float32
	Events []ClipEvent
}

// ClipEvent is a moment of a clip. It fires once each time that playing reaches it, however long the frame.
type ClipEvent struct {
	// Time is from 0 to the clip's duration.
	Time float32
	Name string
}

// eventTolerance lets an event on the last key be given with the duration rounded up.
const eventTolerance = 0.01

// compiledMotion is a Motion that has been checked against a model, in the form that an Animator plays.
type compiledMotion struct {
	playback playback
	fade     float32
	track    *eventTrack
}

// eventTrack holds a motion's clip events. It never changes.
type eventTrack struct {
	events []ClipEvent // in the order that they fire, each with the playback's progress as its Time
	given  []ClipEvent // as the Motion had them, for Animator.Record
}

// OutsideSnapshots lets animators and their snapshots share one track.
func (*eventTrack) OutsideSnapshots() {}

func (m *Motion) compile(model *asset.Model) (compiledMotion, error) {
	finiteSpeed := m.Speed-m.Speed == 0
	validFade := m.Fade >= 0 && m.Fade <= math.MaxFloat32
	if !finiteSpeed || !validFade {
		err := fmt.Errorf("the speed is %v and the fade %v; give finite numbers, and a fade of 0 or more", m.Speed, m.Fade)
		return compiledMotion{}, err
	}

	p := playback{speed: cmp.Or(m.Speed, 1), loop: m.Loop}
	if m.Clip != "" {
		clip, err := model.FindClip(m.Clip)
		if err != nil {
			return compiledMotion{}, err
		}
		p.clip = int32(clip + 1)
		p.duration = model.Clips[clip].Duration
	}

	track, err := m.compileEvents(p.duration)
	return compiledMotion{playback: p, fade: m.Fade, track: track}, err
}

// compileEvents returns the track for a clip of some duration, or nil if the motion has no events.
func (m *Motion) compileEvents(duration float32) (*eventTrack, error) {
	if len(m.Events) == 0 {
		return nil, nil
	}
	events := slices.Clone(m.Events)
	for i, event := range events {
		if !(event.Time >= 0 && event.Time <= duration+eventTolerance) {
			return nil, fmt.Errorf("the event %q is at %v s, but the clip %q runs from 0 to %v s",
				event.Name, event.Time, m.Clip, duration)
		}
		events[i].Time = min(event.Time, duration)
		if m.Speed < 0 {
			events[i].Time = duration - events[i].Time
		}
	}
	slices.SortStableFunc(events, func(a, b ClipEvent) int { return cmp.Compare(a.Time, b.Time) })
	return &eventTrack{events: events, given: slices.Clone(m.Events)}, nil
}
