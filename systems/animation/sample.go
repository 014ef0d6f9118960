package animation

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/math/spatial"
)

// keyInterval is the pair of a track's keyframes that a time lies between.
type keyInterval struct {
	from, to int     // indices of keys, which are the same for a time outside the track
	fraction float32 // how far the time is from one to the other, from 0 to 1
	seconds  float32 // the time between them
}

func findKeys(times []float32, time float32) keyInterval {
	last := len(times) - 1
	if time >= times[last] {
		return keyInterval{from: last, to: last}
	}
	if !(time >= times[0]) {
		return keyInterval{}
	}

	// This is a binary search. Keys are mostly evenly spaced, so it starts where that would put the time.
	elapsed := (time - times[0]) / (times[last] - times[0])
	at := min(int(elapsed*float32(last)), last-1)
	low := 0
	high := last
	for {
		switch {
		case time < times[at]:
			high = at
		case time >= times[at+1]:
			low = at + 1
		default:
			seconds := times[at+1] - times[at]
			return keyInterval{from: at, to: at + 1, fraction: (time - times[at]) / seconds, seconds: seconds}
		}
		at = (low + high) / 2
	}
}

// sampleClip writes what a clip moves into a pose. It leaves out the nodes that have no weight in the mask, if there is one.
func sampleClip(pose *asset.Pose, model *asset.Model, clip *asset.Clip, time float32, mask []float32) {
	var at keyInterval
	var searched []float32 // the key times in which at was found
	for i := range clip.Tracks {
		track := &clip.Tracks[i]
		if mask != nil && mask[track.Node] == 0 {
			continue
		}
		// Neighbouring tracks mostly share one slice of key times, and then one search serves them all.
		if len(searched) != len(track.Times) || &searched[0] != &track.Times[0] {
			searched = track.Times
			at = findKeys(track.Times, time)
		}
		switch track.Property {
		case asset.Rotation:
			sampleRotation(&pose.Rotations[track.Node], track, &at)
		case asset.Position:
			sampleFloats(pose.Positions[track.Node][:], track, &at)
		case asset.Scale:
			sampleFloats(pose.Scales[track.Node][:], track, &at)
		case asset.Weights:
			node := &model.Nodes[track.Node]
			sampleFloats(pose.Weights[node.FirstWeight:][:node.WeightCount], track, &at)
		}
	}
}

func sampleFloats(out []float32, track *asset.Track, at *keyInterval) {
	n := len(out)
	t := at.fraction
	if track.Interpolation == asset.CubicSpline {
		// This is a cubic Hermite spline. Each key has an in-tangent, a value and an out-tangent, of n numbers each.
		from := track.Values[3*n*at.from:]
		to := track.Values[3*n*at.to:]
		toWeight := t * t * (3 - 2*t)
		outWeight := at.seconds * t * (1 - t) * (1 - t)
		inWeight := at.seconds * t * t * (t - 1)
		for i := range out {
			out[i] = (1-toWeight)*from[n+i] + outWeight*from[2*n+i] + toWeight*to[n+i] + inWeight*to[i]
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

func sampleRotation(out *mgl32.Quat, track *asset.Track, at *keyInterval) {
	if track.Interpolation != asset.Linear {
		var q [4]float32
		sampleFloats(q[:], track, at)
		*out = spatial.Unit(mgl32.Quat{W: q[3], V: mgl32.Vec3(q[:3])})
		return
	}
	a := (*[4]float32)(track.Values[4*at.from:])
	b := (*[4]float32)(track.Values[4*at.to:])
	dot := a[0]*b[0] + a[1]*b[1] + a[2]*b[2] + a[3]*b[3]
	ka, kb := slerpWeights(dot, at.fraction)
	out.V[0] = ka*a[0] + kb*b[0]
	out.V[1] = ka*a[1] + kb*b[1]
	out.V[2] = ka*a[2] + kb*b[2]
	out.W = ka*a[3] + kb*b[3]
}

// slerpWeights returns the weights of two unit quaternions in their spherical interpolation at t, along the shorter arc.
// Cos is their dot product.
func slerpWeights(cos, t float32) (from, to float32) {
	sign := float32(1)
	s := 1 - t
	if cos < 0 {
		sign = -1
		cos = -cos
	}
	if x := cos - 1; x > -0.05 {
		// This is the series of sin(tθ)/sin θ in cos θ - 1. For keys within 36 degrees it is right to 1e-5.
		from = s + s*(s*s-1)*x*(1.0/3+(s*s-4)*x*(1.0/30))
		to = t + t*(t*t-1)*x*(1.0/3+(t*t-4)*x*(1.0/30))
		return from, sign * to
	}
	// A wide arc is halved until the series holds. The midpoint of two unit quaternions is their sum over 2 cos(θ/2).
	half := float32(math.Sqrt(float64(0.5 + 0.5*cos)))
	if half != half {
		return s, sign * t // Halving would never end.
	}
	toMiddle := 0.5 / half
	if t < 0.5 {
		end, middle := slerpWeights(half, 2*t)
		return end + middle*toMiddle, sign * middle * toMiddle
	}
	middle, end := slerpWeights(half, 2*t-1)
	return middle * toMiddle, sign * (end + middle*toMiddle)
}
