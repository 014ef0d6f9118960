package audio

import "math"

// rampFrames is how many frames a gain takes to change. A jump would click.
const rampFrames = Rate / 100

// voice is one sound that the mixer is playing.
type voice struct {
	id       voiceID
	position float64 // the place in the sound, in its own frames
	step     float64 // how many of those pass in one frame of the mix

	gain     [2]float32
	target   [2]float32 // the gain that it is ramping to
	rampLeft int        // frames until it gets there

	loop     bool
	spatial  bool
	done     bool // the sound has run out
	released bool // it is no longer requested, and is fading out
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
	v.done = v.done && !v.loop
	v.rampTo(r.gain)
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
	frames := v.id.sound.Frames()
	for i := range out {
		if v.position >= float64(frames) {
			v.done = !v.loop
			if v.done {
				return
			}
			v.position = math.Mod(v.position, float64(frames))
		}

		// The spline goes through the four frames around the position.
		frame := int(v.position)
		fraction := float32(v.position - float64(frame))
		before := frame - 1
		next := frame + 1
		after := frame + 2
		if before < 0 || after >= frames {
			before = v.wrapOrClamp(before, frames)
			next = v.wrapOrClamp(next, frames)
			after = v.wrapOrClamp(after, frames)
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

// wrapOrClamp brings a frame from beyond an end of the sound inside it.
func (v *voice) wrapOrClamp(frame, frames int) int {
	if v.loop {
		return (frame + frames) % frames
	}
	return min(max(frame, 0), frames-1)
}

// catmullRom returns the point of the Catmull-Rom spline that is a fraction of the way from b to c.
func catmullRom(a, b, c, d, fraction float32) float32 {
	return b + fraction/2*(c-a+fraction*(2*a-5*b+4*c-d+fraction*(3*(b-c)+d-a)))
}
