package animation

import (
	"cmp"
	"errors"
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

	// Blend stands in for Clip. Its clips are mixed by the point of Animator.SetBlend, with their cycles kept in phase.
	// The times of Events are then fractions of the cycle, from 0 to 1.
	Blend []BlendClip
	// RootMotion names a bone. Its travel over the ground is taken out of the pose, and moves the entity. It is for layer 0.
	RootMotion string

	// Layer is from 0 to 3. Above 0 the motion plays over the lower layers and, unless it loops, fades out again at its end.
	// There a motion with no clip fades out what the layer has.
	Layer int
	// Mask keeps a motion above layer 0 to some bones and all that hang from them. If it is empty, the motion has the whole model.
	Mask []string
	// Additive has a motion above layer 0 add how it differs from its first frame, and not replace what is beneath.
	Additive bool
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
	layer    uint8
	additive bool
}

// source is what a playback needs beyond one clip. It never changes.
type source struct {
	model     *asset.Model // that it was made for
	clip      int32        // as in the playback that it was made for
	given     Motion       // for Animator.Record
	space     blendSpace
	root      int         // the node that has the root motion, or -1
	mask      []float32   // each node's weight, or nil for all at 1
	reference *asset.Pose // what an additive motion is measured from
	frozen    *asset.Pose // stands in for any clip
}

// OutsideSnapshots lets animators and their snapshots share one source.
func (*source) OutsideSnapshots() {}

// clone returns a copy that shares no list with the motion.
func (m Motion) clone() Motion {
	m.Events = slices.Clone(m.Events)
	m.Blend = slices.Clone(m.Blend)
	m.Mask = slices.Clone(m.Mask)
	return m
}

// eventTrack holds a motion's clip events. It never changes.
type eventTrack struct {
	events []ClipEvent // in the order that they fire, each with the playback's progress as its Time
	given  []ClipEvent // as the Motion had them, for Animator.Record
	// These two are the rest of what the events were worked out from.
	duration float32
	backward bool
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

	if err := m.checkCombination(); err != nil {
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

	if len(m.Blend) > 0 {
		p.duration = 1
	}
	if err := m.compileSource(model, &p); err != nil {
		return compiledMotion{}, err
	}

	track, err := m.compileEvents(p.duration)
	return compiledMotion{playback: p, fade: m.Fade, track: track, layer: uint8(m.Layer), additive: m.Additive}, err
}

// checkCombination refuses a field that the others leave no use for.
func (m *Motion) checkCombination() error {
	layered := len(m.Mask) > 0 || m.Additive
	switch {
	case m.Layer < 0 || m.Layer > maxLayer:
		return fmt.Errorf("the layer is %d; give one from 0 to %d", m.Layer, maxLayer)
	case m.Clip != "" && len(m.Blend) > 0:
		return errors.New("the motion has both a Clip and a Blend; take one of the two off")
	case m.Layer == 0 && layered:
		return errors.New("a Mask or Additive needs something to play over; give the motion a Layer above 0")
	case m.Layer > 0 && m.RootMotion != "":
		return errors.New("only layer 0 has root motion; take RootMotion or Layer off")
	case m.Clip == "" && len(m.Blend) == 0 && (layered || m.RootMotion != ""):
		return errors.New("a Mask, Additive or RootMotion needs a Clip or a Blend")
	}
	return nil
}

// compileSource gives a playback its source, unless it is a plain clip.
func (m *Motion) compileSource(model *asset.Model, p *playback) (err error) {
	if len(m.Blend) == 0 && len(m.Mask) == 0 && !m.Additive && m.RootMotion == "" {
		return nil
	}
	s := &source{model: model, clip: p.clip, root: -1}
	s.given = Motion{Blend: m.Blend, RootMotion: m.RootMotion, Mask: m.Mask, Additive: m.Additive}.clone()
	s.space, err = m.compileBlend(model)
	if err != nil {
		return err
	}
	s.mask, err = compileMask(model, m.Mask)
	if err != nil {
		return err
	}
	if m.RootMotion != "" {
		s.root, err = model.FindBone(m.RootMotion)
		if err != nil {
			return fmt.Errorf("the root motion: %w", err)
		}
	}
	if m.Additive {
		first := int(p.clip - 1)
		if s.space != nil {
			first = s.space[0].clip
		}
		s.reference = &asset.Pose{}
		copyPose(s.reference, &model.Rest)
		sampleClip(s.reference, model, &model.Clips[first], 0, nil)
	}
	p.source = s
	return nil
}

// compileEvents returns the track for a clip of some duration, or nil if the motion has no events.
func (m *Motion) compileEvents(duration float32) (*eventTrack, error) {
	if len(m.Events) == 0 {
		return nil, nil
	}
	events := slices.Clone(m.Events)
	for i, event := range events {
		if !(event.Time >= 0 && event.Time <= duration+eventTolerance) {
			if len(m.Blend) > 0 {
				return nil, fmt.Errorf("the event %q is at %v; in a blend give a fraction of the cycle, from 0 to 1", event.Name, event.Time)
			}
			return nil, fmt.Errorf("the event %q is at %v s, but the clip %q runs from 0 to %v s",
				event.Name, event.Time, m.Clip, duration)
		}
		events[i].Time = min(event.Time, duration)
		if m.Speed < 0 {
			events[i].Time = duration - events[i].Time
		}
	}
	slices.SortStableFunc(events, func(a, b ClipEvent) int { return cmp.Compare(a.Time, b.Time) })
	return &eventTrack{events: events, given: slices.Clone(m.Events), duration: duration, backward: m.Speed < 0}, nil
}
