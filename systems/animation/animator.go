package animation

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
)

// Animator plays a model's clips, and has the model drawn at its entity's pose. Make one with NewAnimator.
type Animator struct {
	// Speed multiplies the pace of whatever plays, and of fades. At 0 the animator stands still.
	Speed float32

	model *asset.Model

	// edits is a hash of what the children do to their bones, or 0 if they do nothing.
	// By it the animator changes when its pose does, in a Restore too, and is drawn again only then.
	edits uint64

	topLayer uint8      // the highest layer that has been used
	travel   mgl32.Vec3 // the root motion that the entity has yet to be moved by, in the model's space
	recovery recovery
	layers   [1 + maxLayer]channel
}

// NewAnimator returns an animator with the model in its rest pose.
func NewAnimator(model *asset.Model) Animator {
	a := Animator{Speed: 1, model: model}
	for i := range a.layers {
		a.layers[i] = channel{weight: 1, influence: 1, ended: i > 0}
	}
	return a
}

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
	c := &a.layers[motion.Layer]
	if c.shows() && c.additive != motion.Additive && motion.Fade > 0 && !compiled.playback.isEmpty() {
		return fmt.Errorf("animation: Play: layer %d cannot fade between an additive motion and another kind; give each a layer", motion.Layer)
	}
	a.play(&compiled)
	c.manual = true
	return nil
}

// Clip returns the place in Model.Clips of what is playing, or -1 for the rest pose or a blend space.
// Like Time, SetTime and Ended, it is about layer 0.
func (a *Animator) Clip() int { return int(a.layers[0].current.clip) - 1 }

// Time returns the place in the clip, in seconds. For a blend space it is the fraction of the cycle.
func (a *Animator) Time() float32 { return a.layers[0].current.time() }

// SetTime jumps to a place in the clip, which wraps if it loops. The events on the way do not fire.
func (a *Animator) SetTime(time float32) {
	c := &a.layers[0]
	current := &c.current
	if current.speed < 0 {
		time = current.duration - time
	}
	current.seek(time)
	c.ended = c.ended && current.progress == current.duration

	// Skip the events that lie before the new place.
	c.nextEvent = 0
	for c.hasNextEvent() && (c.ended || c.track.events[c.nextEvent].Time < current.progress) {
		c.nextEvent++
	}
}

// Ended reports whether a motion that does not loop has reached its end.
func (a *Animator) Ended() bool { return a.layers[0].ended }

func (a *Animator) play(motion *compiledMotion) {
	a.topLayer = max(a.topLayer, motion.layer)
	a.layers[motion.layer].play(a.model, motion)
}

func (a *Animator) usedLayers() []channel { return a.layers[:a.topLayer+1] }

// hasPlayed reports whether any motion has been started.
func (a *Animator) hasPlayed() bool {
	for i := range a.usedLayers() {
		if a.layers[i].current != (playback{}) {
			return true
		}
	}
	return false
}

// moves reports whether time changes the animator.
func (a *Animator) moves() bool {
	return a.Speed > 0 && (!a.layers[0].ended || a.movesAfterItsEnd())
}

func (a *Animator) movesAfterItsEnd() bool {
	for i := range a.usedLayers() {
		if c := &a.layers[i]; !c.ended || c.fadingCount > 0 {
			return true
		}
	}
	return a.recovery.fade > 0
}

// tryAdvance moves on by some seconds, unless a boundary comes within them: then it does nothing and returns false.
func (a *Animator) tryAdvance(seconds float32) bool {
	if !(a.Speed > 0) {
		return true
	}
	seconds *= a.Speed
	if c := &a.layers[0]; a.topLayer == 0 && c.fadingCount == 0 && c.current.source == nil && a.recovery.fade == 0 && !c.ended {
		// Most of a crowd plays one plain clip, which needs no more than this.
		progress := c.current.progress + seconds*c.current.rate()
		if progress >= c.nextBoundary()-boundaryTolerance {
			return false
		}
		c.current.progress = progress
		return true
	}
	for i := range a.usedLayers() {
		if a.layers[i].reachesBoundary(seconds) {
			return false
		}
	}
	a.advance(seconds)
	return true
}

// advance moves every layer on by some seconds of the animator's own time.
func (a *Animator) advance(seconds float32) {
	a.addTravel(seconds)
	for i := range a.usedLayers() {
		a.layers[i].advance(seconds)
	}
	a.recovery.advance(seconds)
}

// advanceToBoundary goes to the first boundary of any layer. It returns the seconds that took, the layer,
// and the clip event there, or nil for the end.
func (a *Animator) advanceToBoundary() (seconds float32, layer uint8, event *ClipEvent) {
	found := false
	for i := range a.usedLayers() {
		if c := &a.layers[i]; !c.ended && (!found || c.secondsToBoundary(a.Speed) < seconds) {
			found = true
			seconds = c.secondsToBoundary(a.Speed)
			layer = uint8(i)
		}
	}
	a.advance(seconds * a.Speed)
	c := &a.layers[layer]
	event = c.crossBoundary()
	if layer > 0 && c.ended && !c.current.loop && !c.current.isEmpty() {
		a.stopLayer(layer)
	}
	return seconds, layer, event
}
