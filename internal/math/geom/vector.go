// Package geom is the geometry of convex shapes and of height fields: how far apart two are,
// where they touch, and when a moving one arrives.
//
// It works in float64, which costs scalar code no time and keeps a small shape exact beside a huge one.
// Its vectors are structs, because Go keeps those in registers and arrays in memory.
package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Vec is a point or a direction.
type Vec struct{ X, Y, Z float64 }

// Up is +Y.
var Up = Vec{Y: 1}

// VecOf widens a vector of the public API.
func VecOf(v *mgl32.Vec3) Vec { return Vec{float64(v[0]), float64(v[1]), float64(v[2])} }

// Store rounds a into v.
func (a Vec) Store(v *mgl32.Vec3) { v[0], v[1], v[2] = float32(a.X), float32(a.Y), float32(a.Z) }

// Vec3 returns the vector, rounded to the public API's type.
func (a Vec) Vec3() mgl32.Vec3 { return mgl32.Vec3{float32(a.X), float32(a.Y), float32(a.Z)} }

// Splat returns the vector whose elements are all k.
func Splat(k float64) Vec { return Vec{k, k, k} }

func (a Vec) Add(b Vec) Vec       { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }
func (a Vec) Sub(b Vec) Vec       { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }
func (a Vec) Scale(k float64) Vec { return Vec{a.X * k, a.Y * k, a.Z * k} }
func (a Vec) Neg() Vec            { return Vec{-a.X, -a.Y, -a.Z} }
func (a Vec) Abs() Vec            { return Vec{math.Abs(a.X), math.Abs(a.Y), math.Abs(a.Z)} }
func (a Vec) Dot(b Vec) float64   { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }
func (a Vec) LenSqr() float64     { return a.Dot(a) }
func (a Vec) Len() float64        { return math.Sqrt(a.Dot(a)) }

func (a Vec) Cross(b Vec) Vec { return Vec{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X} }

// Mul multiplies element by element.
func (a Vec) Mul(b Vec) Vec { return Vec{a.X * b.X, a.Y * b.Y, a.Z * b.Z} }

// MulAdd returns a + k*b.
func (a Vec) MulAdd(b Vec, k float64) Vec { return Vec{a.X + b.X*k, a.Y + b.Y*k, a.Z + b.Z*k} }

// ProjectOnPlane returns the part of a that is at right angles to a unit vector.
func (a Vec) ProjectOnPlane(unit Vec) Vec { return a.MulAdd(unit, -a.Dot(unit)) }

// Finite reports whether no element is NaN or infinite.
func (a Vec) Finite() bool { return (a.X-a.X)+(a.Y-a.Y)+(a.Z-a.Z) == 0 }

// Unit returns a's direction and length. Both are zero if a is too short to have a direction.
func (a Vec) Unit() (Vec, float64) {
	length := a.Len()
	if length < 1e-150 {
		return Vec{}, 0
	}
	return a.Scale(1 / length), length
}

// ClampLen returns a, shortened if it is longer than limit.
func (a Vec) ClampLen(limit float64) Vec {
	if square := a.Dot(a); square > limit*limit {
		return a.Scale(limit / math.Sqrt(square))
	}
	return a
}

// Perpendicular returns a unit vector at right angles to the unit vector a.
func (a Vec) Perpendicular() Vec {
	if math.Abs(a.X) > 0.6 {
		return Vec{a.Y, -a.X, 0}.Scale(1 / math.Sqrt(a.X*a.X+a.Y*a.Y))
	}
	return Vec{0, a.Z, -a.Y}.Scale(1 / math.Sqrt(a.Y*a.Y+a.Z*a.Z))
}

func (a Vec) array() [3]float64 { return [3]float64{a.X, a.Y, a.Z} }

// Clamp returns x, brought between low and high. It is several times as fast as min and max, which take care over NaN.
func Clamp(x, low, high float64) float64 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}

// clampToBox returns the nearest point of the box that reaches half each way from the origin.
func (a Vec) clampToBox(half Vec) Vec {
	return Vec{Clamp(a.X, -half.X, half.X), Clamp(a.Y, -half.Y, half.Y), Clamp(a.Z, -half.Z, half.Z)}
}

// Greatest returns the greater of each pair of elements.
func (a Vec) Greatest(b Vec) Vec { return Vec{max(a.X, b.X), max(a.Y, b.Y), max(a.Z, b.Z)} }

// Least returns the lesser of each pair of elements.
func (a Vec) Least(b Vec) Vec { return Vec{min(a.X, b.X), min(a.Y, b.Y), min(a.Z, b.Z)} }

// div divides element by element.
func (a Vec) div(b Vec) Vec { return Vec{a.X / b.X, a.Y / b.Y, a.Z / b.Z} }

func sign(x float64) float64 {
	if x < 0 {
		return -1
	}
	return 1
}
