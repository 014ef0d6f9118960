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

// eventSlack lets an event on the last key be given with the duration rounded up.
const eventSlack = 0.01

// score is a Motion that has been checked against a model.
type score struct {
	layer layer
	fade  float32
	cues  *cues
}

// cues are a motion's events in the order that they come, each with the progress at which it does.
type cues struct{ events, given []ClipEvent }

// OutsideSnapshots lets animators share them.
func (*cues) OutsideSnapshots() {}

func (m *Motion) score(model *asset.Model) (s score, err error) {
	if m.Speed-m.Speed != 0 || !(m.Fade >= 0 && m.Fade <= math.MaxFloat32) {
		return s, fmt.Errorf("the speed is %v and the fade %v; give finite numbers, and a fade of 0 or more", m.Speed, m.Fade)
	}
	s.layer, s.fade = layer{speed: cmp.Or(m.Speed, 1), loop: m.Loop}, m.Fade
	if m.Clip != "" {
		clip, err := model.FindClip(m.Clip)
		if err != nil {
			return s, err
		}
		s.layer.clip, s.layer.duration = int32(clip+1), model.Clips[clip].Duration
	}
	if len(m.Events) == 0 {
		return s, nil
	}
	events := slices.Clone(m.Events)
	duration := s.layer.duration
	for i, event := range events {
		if !(event.Time >= 0 && event.Time <= duration+eventSlack) {
			return s, fmt.Errorf("the event %q is at %v s, but the clip %q runs from 0 to %v s", event.Name, event.Time, m.Clip, duration)
		}
		events[i].Time = min(event.Time, duration)
		if m.Speed < 0 {
			events[i].Time = duration - events[i].Time
		}
	}
	slices.SortStableFunc(events, func(a, b ClipEvent) int { return cmp.Compare(a.Time, b.Time) })
	s.cues = &cues{events, slices.Clone(m.Events)}
	return s, nil
}

// layer is one clip in play.
type layer struct {
	clip               int32   // its place in the model, plus one
	progress, duration float32 // progress rises, whichever way the clip runs
	speed              float32
	share              float32 // of the weight that the fading layers have between them
	loop               bool
}

func (l *layer) time() float32 {
	if l.speed < 0 {
		return l.duration - l.progress
	}
	return l.progress
}

func (l *layer) pace() float32 { return max(l.speed, -l.speed) }

// moveTo wraps or stops at the ends.
func (l *layer) moveTo(progress float32) {
	if l.loop && l.duration > 0 && (progress < 0 || progress > l.duration) {
		progress -= l.duration * float32(math.Floor(float64(progress/l.duration)))
	}
	l.progress = min(progress, l.duration)
	if !(progress >= 0) {
		l.progress = 0
	}
}
