package animation

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/math/spatial"
)

// span is where a time lies among a track's keys.
type span struct {
	from, to int     // keys, which are the same outside the track
	share    float32 // of the way between them
	seconds  float32
}

func spanOf(times []float32, time float32) span {
	last := len(times) - 1
	if time >= times[last] {
		return span{from: last, to: last}
	}
	if !(time >= times[0]) {
		return span{}
	}
	// Keys are mostly evenly spaced, so the first guess is mostly right.
	low := 0
	high := last
	for at := min(int((time-times[0])/(times[last]-times[0])*float32(last)), last-1); ; at = (low + high) / 2 {
		if time < times[at] {
			high = at
		} else if time >= times[at+1] {
			low = at + 1
		} else {
			seconds := times[at+1] - times[at]
			return span{at, at + 1, (time - times[at]) / seconds, seconds}
		}
	}
}

// sample writes what a clip moves into a pose.
func sample(pose *asset.Pose, model *asset.Model, clip *asset.Clip, time float32) {
	var at span
	var times *float32
	for i := range clip.Tracks {
		track := &clip.Tracks[i]
		if times != &track.Times[0] || len(track.Times) != len(clip.Tracks[i-1].Times) {
			times = &track.Times[0]
			at = spanOf(track.Times, time)
		}
		switch track.Property {
		case asset.Rotation:
			sampleRotation(&pose.Rotations[track.Node], track, &at)
		case asset.Position:
			sampleNumbers(pose.Positions[track.Node][:], track, &at)
		case asset.Scale:
			sampleNumbers(pose.Scales[track.Node][:], track, &at)
		case asset.Weights:
			node := &model.Nodes[track.Node]
			sampleNumbers(pose.Weights[node.FirstWeight:][:node.WeightCount], track, &at)
		}
	}
}

func sampleNumbers(out []float32, track *asset.Track, at *span) {
	n := len(out)
	t := at.share
	if track.Interpolation == asset.CubicSpline {
		from := track.Values[3*n*at.from:]
		to := track.Values[3*n*at.to:]
		arrived := t * t * (3 - 2*t)
		leaving := at.seconds * t * (1 - t) * (1 - t)
		arriving := at.seconds * t * t * (t - 1)
		for i := range out {
			out[i] = (1-arrived)*from[n+i] + leaving*from[2*n+i] + arrived*to[n+i] + arriving*to[i]
		}
		return
	}
	if track.Interpolation == asset.Step {
		t = 0
	}
	from := track.Values[n*at.from:][:n]
	to := track.Values[n*at.to:][:n]
	for i := range out {
		out[i] = from[i] + t*(to[i]-from[i])
	}
}

func sampleRotation(out *mgl32.Quat, track *asset.Track, at *span) {
	if track.Interpolation != asset.Linear {
		var q [4]float32
		sampleNumbers(q[:], track, at)
		*out = spatial.Unit(mgl32.Quat{W: q[3], V: mgl32.Vec3(q[:3])})
		return
	}
	a := (*[4]float32)(track.Values[4*at.from:])
	b := (*[4]float32)(track.Values[4*at.to:])
	ka, kb := arcWeights(a[0]*b[0]+a[1]*b[1]+a[2]*b[2]+a[3]*b[3], at.share)
	out.V[0], out.V[1], out.V[2], out.W = ka*a[0]+kb*b[0], ka*a[1]+kb*b[1], ka*a[2]+kb*b[2], ka*a[3]+kb*b[3]
}

// arcWeights returns how much of two unit quaternions lies a share of the short way between them, given their dot product.
func arcWeights(cos, t float32) (from, to float32) {
	sign := float32(1)
	s := 1 - t
	if cos < 0 {
		sign = -1
		cos = -cos
	}
	if x := cos - 1; x > -0.05 {
		// The series of sin(tθ)/sin θ in cos θ - 1. For keys within 36 degrees it is right to 1e-5.
		return s + s*(s*s-1)*x*(1.0/3+(s*s-4)*x*(1.0/30)), sign * (t + t*(t*t-1)*x*(1.0/3+(t*t-4)*x*(1.0/30)))
	}
	angle := math.Acos(float64(cos))
	k := 1 / math.Sin(angle)
	return float32(math.Sin(float64(s)*angle) * k), sign * float32(math.Sin(float64(t)*angle)*k)
}

// blend takes a pose a share of the way to another.
func blend(pose, other *asset.Pose, t float32) {
	for i := range pose.Rotations {
		a := &pose.Rotations[i]
		b := &other.Rotations[i]
		ka, kb := arcWeights(a.W*b.W+a.V[0]*b.V[0]+a.V[1]*b.V[1]+a.V[2]*b.V[2], t)
		a.W = ka*a.W + kb*b.W
		for axis := range 3 {
			a.V[axis] = ka*a.V[axis] + kb*b.V[axis]
			pose.Positions[i][axis] += t * (other.Positions[i][axis] - pose.Positions[i][axis])
			pose.Scales[i][axis] += t * (other.Scales[i][axis] - pose.Scales[i][axis])
		}
	}
	for i := range pose.Weights {
		pose.Weights[i] += t * (other.Weights[i] - pose.Weights[i])
	}
}
