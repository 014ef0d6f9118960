package animation

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/facet/facet/asset"
)

// Animator plays a model's clips, and has the model drawn at its entity's pose. Make one with NewAnimator.
type Animator struct {
	// Speed multiplies the pace of whatever plays, and of fades. At 0 the animator stands still.
	Speed float32

	model *asset.Model

	// These describe the motion that is playing.
	track     *eventTrack // nil if it has no clip events
	current   playback
	nextEvent int32 // the index in the track of the next event to fire
	ended     bool
	looped    bool // a loop that Play started has completed a lap
	manual    bool // Play started the motion, not a Machine

	// These describe the cross-fade from earlier motions.
	weight      float32 // how much of the pose comes from current, from 0 to 1
	fade        float32 // the seconds in which weight goes from 0 to 1
	fadingCount uint8
	fading      [maxFading]playback
}

// maxFading is how many motions can be fading out at once. Beyond that, the one with the least weight is dropped.
const maxFading = 3

// NewAnimator returns an animator with the model in its rest pose.
func NewAnimator(model *asset.Model) Animator { return Animator{Speed: 1, model: model, weight: 1} }

// Check returns an error if the animator cannot be used.
func (a *Animator) Check() error {
	if a.model == nil {
		return errors.New("the animator has no model; give it one from asset.LoadModel")
	}
	if !(a.Speed >= 0 && a.Speed <= math.MaxFloat32) {
		return fmt.Errorf("the animator's speed is %v; give a finite speed of 0 or more, "+
			"or a Motion with a Speed below 0 to play backward", a.Speed)
	}
	return nil
}

// Model returns what the animator plays.
func (a *Animator) Model() *asset.Model { return a.model }

// Play starts a motion from its beginning. On an error, which lists the clips if the name is unknown, nothing changes.
func (a *Animator) Play(motion Motion) error {
	if err := a.Check(); err != nil {
		return fmt.Errorf("animation: Play: %w", err)
	}
	compiled, err := motion.compile(a.model)
	if err != nil {
		return fmt.Errorf("animation: Play: %w", err)
	}
	a.play(&compiled)
	a.manual = true
	return nil
}

// Clip returns the place in Model.Clips of what is playing, or -1 for the rest pose.
func (a *Animator) Clip() int { return int(a.current.clip) - 1 }

// Time returns the place in the clip, in seconds.
func (a *Animator) Time() float32 { return a.current.time() }

// SetTime jumps to a place in the clip, which wraps if it loops. The events on the way do not fire.
func (a *Animator) SetTime(time float32) {
	current := &a.current
	if current.speed < 0 {
		time = current.duration - time
	}
	current.seek(time)
	a.ended = a.ended && current.progress == current.duration

	// Skip the events that lie before the new place.
	a.nextEvent = 0
	for a.hasNextEvent() && (a.ended || a.track.events[a.nextEvent].Time < current.progress) {
		a.nextEvent++
	}
}

// Ended reports whether a motion that does not loop has reached its end.
func (a *Animator) Ended() bool { return a.ended }

// play starts a motion. If the motion has a fade, all that contributes to the present pose starts to fade out.
func (a *Animator) play(motion *compiledMotion) {
	var buffer [maxFading + 1]playback
	outgoing := buffer[:0]
	if motion.fade > 0 {
		a.current.share = a.weight
		outgoing = append(outgoing, a.current)
		for _, p := range a.fading[:a.fadingCount] {
			p.share *= 1 - a.weight
			outgoing = append(outgoing, p)
		}
		outgoing = limitFading(outgoing)
	}

	*a = Animator{Speed: a.Speed, model: a.model, track: motion.track, current: motion.playback, fade: motion.fade}
	a.fadingCount = uint8(copy(a.fading[:], outgoing))
	if len(outgoing) == 0 {
		a.weight = 1
	}
}

// limitFading drops the playback with the least share if there is one too many, and scales the other shares up to fill the gap.
func limitFading(fading []playback) []playback {
	if len(fading) <= maxFading {
		return fading
	}
	weakest := 0
	for i := range fading {
		if fading[i].share < fading[weakest].share {
			weakest = i
		}
	}
	kept := 1 - fading[weakest].share
	fading = slices.Delete(fading, weakest, weakest+1)
	for i := range fading {
		fading[i].share /= kept
	}
	return fading
}

func (a *Animator) hasNextEvent() bool {
	return a.track != nil && int(a.nextEvent) < len(a.track.events)
}

// nextBoundary returns the progress at which the next boundary comes. A boundary is a clip event or the clip's end:
// a moment at which game code may have to run.
func (a *Animator) nextBoundary() float32 {
	if a.hasNextEvent() {
		return a.track.events[a.nextEvent].Time
	}
	return a.current.duration
}

// boundaryTolerance keeps rounding from making a boundary a frame late, in seconds.
const boundaryTolerance = 1e-5

// moves reports whether time changes the animator.
func (a *Animator) moves() bool { return a.Speed > 0 && (!a.ended || a.fadingCount > 0) }

// tryAdvance moves on by some seconds, unless a boundary comes within them: then it does nothing and returns false.
func (a *Animator) tryAdvance(seconds float32) bool {
	if !(a.Speed > 0) {
		return true
	}
	if !a.ended {
		progress := a.current.progress + seconds*a.Speed*a.current.rate()
		if progress >= a.nextBoundary()-boundaryTolerance {
			return false
		}
		a.current.progress = progress
	}
	a.advanceCrossFade(seconds)
	return true
}

// advanceToBoundary goes to the next boundary. It returns the seconds that took, and the clip event there, or nil for the end.
func (a *Animator) advanceToBoundary() (seconds float32, event *ClipEvent) {
	current := &a.current
	boundary := a.nextBoundary()
	if boundary > current.progress {
		seconds = (boundary - current.progress) / (a.Speed * current.rate())
		current.progress = boundary
	}
	a.advanceCrossFade(seconds)

	switch {
	case a.hasNextEvent():
		event = &a.track.events[a.nextEvent]
		a.nextEvent++
	case current.loop && current.duration > 0:
		current.progress = 0
		a.nextEvent = 0
		a.looped = a.manual
	default:
		a.ended = true
	}
	return seconds, event
}

// advanceCrossFade shifts weight to the current motion. The motions that are fading out keep playing, but fire no events.
func (a *Animator) advanceCrossFade(seconds float32) {
	if a.fadingCount == 0 {
		return
	}
	seconds *= a.Speed
	a.weight += seconds / a.fade
	if !(a.weight < 1) {
		a.weight = 1
		a.fadingCount = 0
		a.fading = [maxFading]playback{}
	}
	for i := range a.fading[:a.fadingCount] {
		p := &a.fading[i]
		p.seek(p.progress + seconds*p.rate())
	}
}
