package solver

import "github.com/facet/facet/internal/math/geom"

// The inner loops work in float32, which halves their memory and doubles their width. That is enough,
// because they see only what is relative: velocities, lever arms, and how far things have moved within the step.

// Lanes is the number of contacts that are solved at once.
const Lanes = 8

// wide is a number for each lane, and wideVec a vector for each.
type (
	wide    [Lanes]float32
	wideVec struct{ x, y, z wide }
)

// vec is one lane of a wideVec. Its methods round each product, which keeps the compiler from fusing it with a sum.
// So they give the same bits as the vector kernels.
type vec struct{ x, y, z float32 }

func narrowed(v geom.Vec) vec { return vec{float32(v.X), float32(v.Y), float32(v.Z)} }

// widened turns -0 into 0, by adding 0. The sign of a zero is the one way in which the vector kernels may differ.
func (a vec) widened() geom.Vec { return geom.Vec{X: widened(a.x), Y: widened(a.y), Z: widened(a.z)} }

func widened(x float32) float64 { return float64(x) + 0 }

func (w *wideVec) at(lane int) vec { return vec{w.x[lane], w.y[lane], w.z[lane]} }

func (w *wideVec) put(lane int, v geom.Vec) {
	w.x[lane], w.y[lane], w.z[lane] = float32(v.X), float32(v.Y), float32(v.Z)
}

func (a vec) add(b vec) vec { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) sub(b vec) vec { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }

func (a vec) mul(b vec) vec { return vec{float32(a.x * b.x), float32(a.y * b.y), float32(a.z * b.z)} }

func (a vec) scale(k float32) vec { return vec{float32(a.x * k), float32(a.y * k), float32(a.z * k)} }

func (a vec) dot(b vec) float32 { return float32(a.x*b.x) + float32(a.y*b.y) + float32(a.z*b.z) }

// clampLen returns a, shortened if it is longer than limit.
func (a vec) clampLen(limit float32) vec {
	if a.dot(a) > limit*limit {
		return narrowed(a.widened().ClampLen(float64(limit)))
	}
	return a
}
