package animation

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
)

// BlendClip is one clip of a blend space.
type BlendClip struct {
	Clip string
	// X and Y are the point at which the clip plays alone. A space in one dimension leaves Y at 0.
	X, Y float32
	// Phase is how far into the clip the common cycle begins, from 0 up to 1. It lines up loops that start on different feet.
	Phase float32
}

const (
	// maxBlendClips is how many clips a blend space can have.
	maxBlendClips = 16
	// maxBlendCoordinate and minBlendDistance keep the squares of distances within what a float32 holds.
	maxBlendCoordinate = 1e6
	minBlendDistance   = 1e-4
)

// blendSpace is clips that play together, all at the same fraction of their durations.
type blendSpace []spaceClip

type spaceClip struct {
	clip     int
	duration float32
	at       mgl32.Vec2
	phase    float32
}

func isBlendPoint(point mgl32.Vec2) bool {
	return max(point[0], -point[0], point[1], -point[1]) <= maxBlendCoordinate
}

func (m *Motion) compileBlend(model *asset.Model) (space blendSpace, err error) {
	if len(m.Blend) > maxBlendClips {
		return nil, fmt.Errorf("the blend has %d clips; give at most %d", len(m.Blend), maxBlendClips)
	}
	for _, given := range m.Blend {
		clip, err := model.FindClip(given.Clip)
		at := mgl32.Vec2{given.X, given.Y}
		isTooNear := func(other spaceClip) bool { return other.at.Sub(at).Len() < minBlendDistance }
		switch {
		case err != nil:
			return nil, err
		case !isBlendPoint(at) || slices.ContainsFunc(space, isTooNear):
			return nil, fmt.Errorf("the blend has %q at %v; give each clip a point of its own, within 1e6 of 0", given.Clip, at)
		case !(given.Phase >= 0 && given.Phase < 1) || given.Phase > 0 && !m.Loop:
			return nil, fmt.Errorf("%q has the phase %v; give one from 0 up to 1, and only in a loop", given.Clip, given.Phase)
		}
		space = append(space, spaceClip{clip: clip, duration: model.Clips[clip].Duration, at: at, phase: given.Phase})
	}
	return space, nil
}

// weights returns each clip's part at a point, by gradient band interpolation. That needs no triangulation,
// and for clips on a line it is linear interpolation between the two neighbours.
func (s blendSpace) weights(point mgl32.Vec2) (weights [maxBlendClips]float32) {
	var total float32
	for i := range s {
		x := point[0] - s[i].at[0]
		y := point[1] - s[i].at[1]
		weight := float32(1)
		for j := range s {
			if j != i {
				dx := s[j].at[0] - s[i].at[0]
				dy := s[j].at[1] - s[i].at[1]
				weight = min(weight, 1-(x*dx+y*dy)/(dx*dx+dy*dy))
			}
		}
		weights[i] = max(weight, 0)
		total += weights[i]
	}
	if total == 0 {
		weights[0] = 1 // The nearest clip has at least a half, unless rounding far outside the space has lost it.
		return weights
	}
	for i := range s {
		weights[i] /= total
	}
	return weights
}

// lap returns the weighted mean of the durations. A clip that is a single pose has no say in it.
func (s blendSpace) lap(point mgl32.Vec2) float32 {
	weights := s.weights(point)
	var seconds, total float32
	for i := range s {
		if s[i].duration > 0 {
			seconds += weights[i] * s[i].duration
			total += weights[i]
		}
	}
	if !(seconds > 0) {
		return 1
	}
	return seconds / total
}

// time returns the place in the clip at a fraction of the cycle.
func (c *spaceClip) time(fraction float32) float32 {
	fraction += c.phase
	if fraction > 1 {
		fraction--
	}
	return fraction * c.duration
}
