package animation

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// playback is the state of one motion that is playing.
type playback struct {
	source   *source // nil for a plain clip
	clip     int32   // the index in Model.Clips plus one, or 0 for none
	progress float32 // from 0 to duration; it rises even while the clip runs backward
	duration float32 // in seconds, but 1 for a blend space
	speed    float32
	lap      float32 // the seconds that a blend space takes, as it is weighted now
	share    float32 // while it fades out, its part of the weight that the fading playbacks have between them
	loop     bool
}

// time returns the place in the clip.
func (p *playback) time() float32 { return p.timeAt(p.progress) }

func (p *playback) timeAt(progress float32) float32 {
	if p.speed < 0 {
		return p.duration - progress
	}
	return progress
}

// rate returns how fast progress rises.
func (p *playback) rate() float32 {
	rate := mgl32.Abs(p.speed)
	if p.lap > 0 {
		return rate / p.lap
	}
	return rate
}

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

// space returns the playback's blend space, or nil.
func (p *playback) space() blendSpace {
	if p.source == nil {
		return nil
	}
	return p.source.space
}

// isEmpty reports whether there is nothing to play. That is the rest pose on layer 0, and no effect on the others.
func (p *playback) isEmpty() bool {
	return p.clip == 0 && (p.source == nil || p.source.space == nil && p.source.frozen == nil)
}

// setPoint gives a blend space the pace that it has at a point.
func (p *playback) setPoint(point mgl32.Vec2) {
	if space := p.space(); space != nil {
		p.lap = space.lap(point)
	}
}
