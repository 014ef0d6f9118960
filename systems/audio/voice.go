package audio

import (
	"cmp"
	"math"
)

const (
	// rampFrames is how many frames a gain takes to change. A jump would click.
	rampFrames = Rate / 100

	// maxDrift is how many seconds of listening a voice may be from its source's time. It is more than the two differ by
	// because the game moves on in frames and the device in buffers.
	maxDrift = 0.15
	// driftChecks is in how many of the game's frames in a row a voice must be further off, before it is moved.
	// The game's time lags during one long frame, and catches up in the next.
	driftChecks = 3
)

// loop is the frames of a sound that repeat. The zero value is no loop.
type loop struct{ start, end int }

func (l loop) frames() int { return l.end - l.start }

// voice is one sound that the mixer is playing.
type voice struct {
	id       voiceID
	position float64 // the place in the sound, in its own frames
	step     float64 // how many of those pass in one frame of the mix

	gain     [2]float32
	target   [2]float32 // the gain that it is ramping to
	rampLeft int        // frames until it gets there

	sourceTime float64 // the time that the source last had
	drifted    int     // how many of its latest times were too far from the position

	loop     loop
	lapped   bool // it has gone round the loop
	spatial  bool
	done     bool // the sound has run out
	released bool // it is no longer requested, and is fading out
	replaced bool // it is fading out, and another voice has its request
}

func newVoice(r *voiceRequest) voice {
	v := voice{id: r.id, position: r.start * float64(r.id.sound.Rate())}
	// A sound that starts at its beginning has its full gain at once. From anywhere else it fades in.
	if r.start == 0 {
		v.gain = r.gain
		v.target = r.gain
	}
	v.apply(r)
	return v
}

// apply takes the latest settings from the voice's request.
func (v *voice) apply(r *voiceRequest) {
	v.step = float64(r.pitch) * float64(v.id.sound.Rate()) / Rate
	v.loop = r.loop
	v.spatial = r.spatial
	v.released = false
	v.done = v.done && v.loop.frames() == 0
	v.rampTo(r.gain)
}

// hasDrifted takes the source's time, and reports whether the voice has lost it for good, as after a stall of the game or the device.
// A time that has not changed is no evidence, since the game may be stalled still, or not be stepped at all.
func (v *voice) hasDrifted(r *voiceRequest) bool {
	if r.time == 0 || r.time == v.sourceTime {
		return false
	}
	v.sourceTime = r.time
	sourcePosition := r.time * float64(v.id.sound.Rate())
	drift := v.position - sourcePosition
	if v.loop.frames() > 0 && min(v.position, sourcePosition) >= float64(v.loop.start) {
		drift = math.Remainder(drift, float64(v.loop.frames()))
	}
	if math.Abs(drift) > maxDrift*Rate*v.step {
		v.drifted++
	} else {
		v.drifted = 0
	}
	return v.drifted >= driftChecks
}

// release starts to fade the voice out.
func (v *voice) release() {
	v.released = true
	v.rampTo([2]float32{})
}

// finished reports whether the voice has been released and is silent.
func (v *voice) finished() bool { return v.released && (v.done || v.rampLeft == 0) }

func (v *voice) rampTo(gain [2]float32) {
	if gain != v.target {
		v.target = gain
		v.rampLeft = rampFrames
	}
}

// addTo resamples the voice's next frames, and adds them to a mix.
func (v *voice) addTo(out [][2]float32) {
	samples := v.id.sound.Samples()
	channels := v.id.sound.Channels()
	start := v.loop.start
	end := cmp.Or(v.loop.end, v.id.sound.Frames())
	for i := range out {
		if v.position >= float64(end) {
			v.done = v.loop.frames() == 0
			if v.done {
				return
			}
			v.position = float64(start) + math.Mod(v.position-float64(start), float64(end-start))
			v.lapped = true
		}

		// The spline goes through the four frames around the position.
		frame := int(v.position)
		fraction := float32(v.position - float64(frame))
		before := frame - 1
		next := frame + 1
		after := frame + 2
		if before < 0 || frame == start || after >= end {
			before = v.wrapOrClamp(before, end)
			next = v.wrapOrClamp(next, end)
			after = v.wrapOrClamp(after, end)
		}
		left := catmullRom(samples[before*channels], samples[frame*channels], samples[next*channels], samples[after*channels], fraction)
		right := left
		if channels == 2 {
			right = catmullRom(samples[before*2+1], samples[frame*2+1], samples[next*2+1], samples[after*2+1], fraction)
			if v.spatial { // A sound that comes from one point is mixed to mono.
				left = (left + right) / 2
				right = left
			}
		}

		if v.rampLeft > 0 {
			v.gain[0] += (v.target[0] - v.gain[0]) / float32(v.rampLeft)
			v.gain[1] += (v.target[1] - v.gain[1]) / float32(v.rampLeft)
			v.rampLeft--
		}
		out[i][0] += left * v.gain[0]
		out[i][1] += right * v.gain[1]
		v.position += v.step
	}
}

// wrapOrClamp returns the frame that is heard in place of one beyond an end of the loop or the sound.
func (v *voice) wrapOrClamp(frame, end int) int {
	length := v.loop.frames()
	switch {
	case length > 0 && frame >= end:
		return v.loop.start + (frame-end)%length
	case length > 0 && frame == v.loop.start-1 && (v.lapped || frame < 0):
		return end - 1
	}
	return min(max(frame, 0), end-1)
}

// catmullRom returns the point of the Catmull-Rom spline that is a fraction of the way from b to c.
func catmullRom(a, b, c, d, fraction float32) float32 {
	return b + fraction/2*(c-a+fraction*(2*a-5*b+4*c-d+fraction*(3*(b-c)+d-a)))
}
