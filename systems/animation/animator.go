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

	model   *asset.Model
	cues    *cues
	current layer
	nextCue int32
	ended   bool
	lapped  bool // a loop that Play started has been round
	byHand  bool // Play has started the motion, not a Machine

	weight, fade float32 // of the current layer, and the seconds in which that goes from 0 to 1
	fadingCount  uint8
	fading       [maxFading]layer
}

// maxFading is how many motions can be fading out at once. Past it the faintest is dropped.
const maxFading = 3

// NewAnimator returns an animator with the model in its rest pose.
func NewAnimator(model *asset.Model) Animator { return Animator{Speed: 1, model: model, weight: 1} }

// Check returns an error if the animator cannot be used.
func (a *Animator) Check() error {
	if a.model == nil {
		return errors.New("the animator has no model; give it one from asset.LoadModel")
	}
	if !(a.Speed >= 0 && a.Speed <= math.MaxFloat32) {
		return fmt.Errorf("the animator's speed is %v; give a finite speed of 0 or more, or a Motion with a Speed below 0 to play backward", a.Speed)
	}
	return nil
}

// Model returns what the animator plays.
func (a *Animator) Model() *asset.Model { return a.model }

// Play starts a motion from its beginning. On an error, which lists the clips if the name is unknown, nothing changes.
func (a *Animator) Play(motion Motion) error {
	err := a.Check()
	var s score
	if err == nil {
		s, err = motion.score(a.model)
	}
	if err != nil {
		return fmt.Errorf("animation: Play: %w", err)
	}
	a.play(&s)
	a.byHand = true
	return nil
}

// Clip returns the place in Model.Clips of what is playing, or -1 for the rest pose.
func (a *Animator) Clip() int { return int(a.current.clip) - 1 }

// Time returns the place in the clip, in seconds.
func (a *Animator) Time() float32 { return a.current.time() }

// SetTime jumps to a place in the clip, which wraps if it loops. The events on the way do not fire.
func (a *Animator) SetTime(time float32) {
	l := &a.current
	if l.speed < 0 {
		time = l.duration - time
	}
	l.moveTo(time)
	a.ended = a.ended && l.progress == l.duration
	a.nextCue = 0
	for a.hasCue() && (a.ended || a.cues.events[a.nextCue].Time < l.progress) {
		a.nextCue++
	}
}

// Ended reports whether a motion that does not loop has reached its end.
func (a *Animator) Ended() bool { return a.ended }

func (a *Animator) play(s *score) {
	var buffer [maxFading + 1]layer
	layers := buffer[:0]
	if s.fade > 0 {
		a.current.share = a.weight
		layers = append(layers, a.current)
		for _, l := range a.fading[:a.fadingCount] {
			l.share *= 1 - a.weight
			layers = append(layers, l)
		}
		layers = withoutFaintest(layers)
	}
	a.fading = [maxFading]layer{}
	a.current = s.layer
	a.cues = s.cues
	a.nextCue = 0
	a.ended = false
	a.lapped = false
	a.byHand = false
	a.fadingCount = uint8(copy(a.fading[:], layers))
	a.fade = s.fade
	a.weight = 0
	if len(layers) == 0 {
		a.weight = 1
	}
}

func withoutFaintest(layers []layer) []layer {
	if len(layers) <= maxFading {
		return layers
	}
	faintest := 0
	for i := range layers {
		if layers[i].share < layers[faintest].share {
			faintest = i
		}
	}
	kept := 1 - layers[faintest].share
	layers = slices.Delete(layers, faintest, faintest+1)
	for i := range layers {
		layers[i].share /= kept
	}
	return layers
}

func (a *Animator) hasCue() bool { return a.cues != nil && int(a.nextCue) < len(a.cues.events) }

// nextBeat returns the progress at which the next event or the end comes.
func (a *Animator) nextBeat() float32 {
	if a.hasCue() {
		return a.cues.events[a.nextCue].Time
	}
	return a.current.duration
}

// beatSlack keeps rounding from making a beat a frame late, in seconds.
const beatSlack = 1e-5

// glide moves on by some seconds, unless a beat comes within them: then it does nothing and returns false.
func (a *Animator) glide(seconds float32) bool {
	if !(a.Speed > 0) {
		return true
	}
	if !a.ended {
		progress := a.current.progress + seconds*a.Speed*a.current.pace()
		if progress >= a.nextBeat()-beatSlack {
			return false
		}
		a.current.progress = progress
	}
	a.fadeBy(seconds)
	return true
}

// reachBeat goes to the next beat, and returns the seconds that took and the beat's event, which is nil for the end.
func (a *Animator) reachBeat() (seconds float32, event *ClipEvent) {
	l := &a.current
	beat := a.nextBeat()
	if beat > l.progress {
		seconds = (beat - l.progress) / (a.Speed * l.pace())
		l.progress = beat
	}
	a.fadeBy(seconds)
	switch {
	case a.hasCue():
		event = &a.cues.events[a.nextCue]
		a.nextCue++
	case l.loop && l.duration > 0:
		l.progress = 0
		a.nextCue = 0
		a.lapped = a.byHand
	default:
		a.ended = true
	}
	return seconds, event
}

func (a *Animator) fadeBy(seconds float32) {
	if a.fadingCount == 0 {
		return
	}
	seconds *= a.Speed
	a.weight += seconds / a.fade
	if !(a.weight < 1) {
		a.weight = 1
		a.fadingCount = 0
		a.fading = [maxFading]layer{}
	}
	for i := range a.fading[:a.fadingCount] {
		l := &a.fading[i]
		l.moveTo(l.progress + seconds*l.pace())
	}
}
