package animation

import "math"

// playback is the state of one clip that is playing.
type playback struct {
	clip     int32   // the index in Model.Clips plus one, or 0 for the rest pose
	progress float32 // seconds from 0 to duration; it rises even while the clip runs backward
	duration float32
	speed    float32
	share    float32 // while it fades out, its part of the weight that the fading playbacks have between them
	loop     bool
}

// time returns the place in the clip, in seconds.
func (p *playback) time() float32 {
	if p.speed < 0 {
		return p.duration - p.progress
	}
	return p.progress
}

// rate returns how fast progress rises.
func (p *playback) rate() float32 { return max(p.speed, -p.speed) }

// seek sets the progress. Beyond the ends a loop wraps round, and any other clip is clamped.
func (p *playback) seek(progress float32) {
	if p.loop && p.duration > 0 && (progress < 0 || progress > p.duration) {
		laps := float32(math.Floor(float64(progress / p.duration)))
		progress -= p.duration * laps
	}
	p.progress = min(progress, p.duration)
	if !(progress >= 0) {
		p.progress = 0
	}
}
