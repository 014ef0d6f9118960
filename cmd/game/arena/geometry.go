package arena

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems"
)

// The game is played on the ground, so distances and directions leave height out.

type vec = mgl32.Vec3

var up = vec{0, 1, 0}

func groundDistance(a, b vec) float32 {
	x, z := a[0]-b[0], a[2]-b[2]
	return float32(math.Sqrt(float64(x*x + z*z)))
}

// groundDirection returns a vector of length 1, even between two points that are the same.
func groundDirection(from, to vec) vec {
	distance := groundDistance(from, to)
	if distance < 1e-4 {
		return vec{0, 0, -1}
	}
	return vec{(to[0] - from[0]) / distance, 0, (to[2] - from[2]) / distance}
}

// lookRotation returns the turn about the vertical that points an object's front, -Z, along the direction.
func lookRotation(direction vec) mgl32.Quat {
	yaw := math.Atan2(float64(-direction[0]), float64(-direction[2]))
	return mgl32.QuatRotate(float32(yaw), up)
}

// fromPolar returns the point on the ground at an angle and a distance from the origin.
func fromPolar(angle, distance float32) vec {
	sin, cos := math.Sincos(float64(angle))
	return vec{distance * float32(cos), 0, distance * float32(sin)}
}

// randomInRing returns a point that is spread evenly over a ring about the origin.
func randomInRing(random *systems.Random, inner, outer float32) vec {
	angle := 2 * math.Pi * random.Float32()
	distanceSquared := inner*inner + (outer*outer-inner*inner)*random.Float32()
	return fromPolar(angle, float32(math.Sqrt(float64(distanceSquared))))
}

func positionOf(o *facade.GameObject) vec { return o.GetTransform().GetPosition() }

func smoothstep(from, to, x float32) float32 {
	t := mgl32.Clamp((x-from)/(to-from), 0, 1)
	return t * t * (3 - 2*t)
}

func lerp(a, b vec, t float32) vec { return a.Add(b.Sub(a).Mul(t)) }
