package animation

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
)

// maxFading is how many motions keep playing as they fade out. Beyond that, the oldest are frozen into one pose.
const maxFading = 3

// boundaryTolerance keeps rounding from making a boundary a frame late, in seconds.
const boundaryTolerance = 1e-5

// channel is one layer of an Animator: a motion, and the cross-fade into it.
type channel struct {
	// These describe the motion that is playing.
	track     *eventTrack // nil if it has no clip events
	current   playback
	nextEvent int32 // the index in the track of the next event to fire
	ended     bool
	looped    bool // a loop that Play started has completed a lap
	manual    bool // Play started the motion, not a Machine

	// These outlast a motion.
	additive  bool
	point     mgl32.Vec2 // where blend spaces are sampled
	influence float32    // the layer's weight

	// These describe the cross-fade from earlier motions.
	weight      float32 // how much of the pose comes from current, from 0 to 1
	fade        float32 // the seconds in which weight goes from 0 to 1
	fadingCount uint8
	fading      [maxFading]playback // newest first
}

// shows reports whether a channel above layer 0 has any motion to add to the pose.
func (c *channel) shows() bool {
	for i := range c.fading[:c.fadingCount] {
		if !c.fading[i].isEmpty() {
			return true
		}
	}
	return !c.current.isEmpty()
}

// play starts a motion. If the motion has a fade, all that contributes to the present pose starts to fade out.
func (c *channel) play(model *asset.Model, motion *compiledMotion) {
	additive := motion.additive
	if motion.playback.isEmpty() {
		additive = c.additive
	}
	var buffer [maxFading + 1]playback
	outgoing := buffer[:0]
	if motion.fade > 0 && (additive == c.additive || !c.shows()) {
		outgoing = c.appendPlaying(outgoing)
	}
	if len(outgoing) > maxFading {
		outgoing[1] = freeze(model, outgoing[1:], c.point, motion.layer > 0)
		outgoing = outgoing[:2]
	}

	*c = channel{
		track:     motion.track,
		current:   motion.playback,
		fade:      motion.fade,
		additive:  additive,
		point:     c.point,
		influence: c.influence,
	}
	c.current.setPoint(c.point)
	c.fadingCount = uint8(copy(c.fading[:], outgoing))
	if len(outgoing) == 0 {
		c.weight = 1
	}
}

// appendPlaying appends the playbacks that have a part in the pose, newest first, each with that part as its share.
func (c *channel) appendPlaying(into []playback) []playback {
	if c.weight > 0 {
		into = append(into, c.current)
		into[len(into)-1].share = c.weight
	}
	for _, p := range c.fading[:c.fadingCount] {
		p.share *= 1 - c.weight
		if p.share > 0 {
			into = append(into, p)
		}
	}
	return into
}

func (c *channel) setPoint(point mgl32.Vec2) {
	c.point = point
	c.current.setPoint(point)
	for i := range c.fading[:c.fadingCount] {
		c.fading[i].setPoint(point)
	}
}

func (c *channel) hasNextEvent() bool {
	return c.track != nil && int(c.nextEvent) < len(c.track.events)
}

// nextBoundary returns the progress at which the next boundary comes. A boundary is a clip event or the clip's end:
// a moment at which game code may have to run.
func (c *channel) nextBoundary() float32 {
	if c.hasNextEvent() {
		return c.track.events[c.nextEvent].Time
	}
	return c.current.duration
}

// reachesBoundary reports whether a boundary comes within some seconds of the animator's own time.
func (c *channel) reachesBoundary(seconds float32) bool {
	return !c.ended && c.current.progress+seconds*c.current.rate() >= c.nextBoundary()-boundaryTolerance
}

// secondsToBoundary returns the frame time until the next boundary, at an animator's speed.
func (c *channel) secondsToBoundary(speed float32) float32 {
	if left := c.nextBoundary() - c.current.progress; left > 0 {
		return left / (speed * c.current.rate())
	}
	return 0
}

// advance moves on by some seconds of the animator's own time, but not past a boundary.
// The motions that are fading out keep playing, but fire no events.
func (c *channel) advance(seconds float32) {
	if !c.ended {
		progress := min(c.current.progress+seconds*c.current.rate(), c.nextBoundary())
		c.current.progress = max(progress, c.current.progress)
	}
	if c.fadingCount == 0 {
		return
	}
	c.weight += seconds / c.fade
	if !(c.weight < 1) {
		c.weight = 1
		c.fadingCount = 0
		c.fading = [maxFading]playback{}
	}
	for i := range c.fading[:c.fadingCount] {
		p := &c.fading[i]
		p.seek(p.progress + seconds*p.rate())
	}
}

// crossBoundary passes the next boundary. It returns the clip event there, or nil for the end.
func (c *channel) crossBoundary() (event *ClipEvent) {
	current := &c.current
	current.progress = max(current.progress, c.nextBoundary())
	switch {
	case c.hasNextEvent():
		event = &c.track.events[c.nextEvent]
		c.nextEvent++
	case current.loop && current.duration > 0:
		current.progress = 0
		c.nextEvent = 0
		c.looped = c.manual
	default:
		c.ended = true
	}
	return event
}
