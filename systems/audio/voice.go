package audio

import "math"

// rampFrames is how long a gain takes to change. A jump would click.
const rampFrames = Rate / 100

// voice is one sound on its way to the device.
type voice struct {
	id             cueID
	position, step float64 // in the sound's frames
	gain, target   [2]float32
	rampLeft       int

	loop, spatial   bool
	done, dismissed bool
}

func newVoice(c *cue) voice {
	v := voice{id: c.id, position: c.start * float64(c.id.sound.Rate())}
	if c.start == 0 { // anywhere else it fades in
		v.gain, v.target = c.gain, c.gain
	}
	v.obey(c)
	return v
}

func (v *voice) obey(c *cue) {
	v.step = float64(c.pitch) * float64(v.id.sound.Rate()) / Rate
	v.loop = c.loop
	v.spatial = c.spatial
	v.dismissed = false
	v.done = v.done && !v.loop
	v.rampTo(c.gain)
}

func (v *voice) dismiss() {
	v.dismissed = true
	v.rampTo([2]float32{})
}

func (v *voice) rampTo(gain [2]float32) {
	if gain != v.target {
		v.target = gain
		v.rampLeft = rampFrames
	}
}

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
		frame := int(v.position)
		share := float32(v.position - float64(frame))
		before := frame - 1
		next := frame + 1
		after := frame + 2
		if before < 0 || after >= frames {
			before = v.within(before, frames)
			next = v.within(next, frames)
			after = v.within(after, frames)
		}
		left := curve(samples[before*channels], samples[frame*channels], samples[next*channels], samples[after*channels], share)
		right := left
		if channels == 2 {
			right = curve(samples[before*2+1], samples[frame*2+1], samples[next*2+1], samples[after*2+1], share)
			if v.spatial { // it comes from one point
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

// within brings a frame from beyond an end of the sound inside it.
func (v *voice) within(frame, frames int) int {
	if v.loop {
		return (frame + frames) % frames
	}
	return min(max(frame, 0), frames-1)
}

// curve is the Catmull-Rom spline, a share of the way from b to c.
func curve(a, b, c, d, share float32) float32 {
	return b + share/2*(c-a+share*(2*a-5*b+4*c-d+share*(3*(b-c)+d-a)))
}
