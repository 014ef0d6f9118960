// Package culling tests boxes against what a camera sees.
package culling

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/spatial"
)

// Box is square to the axes. An asset.Box converts to it.
type Box struct{ Center, HalfSize mgl32.Vec3 }

// Frustum is the six planes that bound a view.
type Frustum [6]plane

// plane has a unit normal that points inward, and that normal's absolute values. The zero plane lets everything by.
type plane struct{ x, y, z, offset, absX, absY, absZ float32 }

const nearPlane = 4

// Lens is the shape of a view. Its half height is HalfHeight at the eye, and grows by Rise for each metre.
type Lens struct{ HalfHeight, Rise, Aspect, Near, Far float32 }

// OpenNear lets by what is nearer than the near plane.
func (f *Frustum) OpenNear() { f[nearPlane] = plane{} }

// NewFrustum works from the pose, as planes taken from the projection matrix lose the far one to rounding.
func NewFrustum(lens Lens, position mgl32.Vec3, rotation mgl32.Quat) (f Frustum) {
	up := lens.HalfHeight
	rise := lens.Rise
	across := up * lens.Aspect
	spread := rise * lens.Aspect
	offsets := [6]float32{across, across, up, up, -lens.Near, lens.Far}
	for i, inward := range [6]mgl32.Vec3{{1, 0, -spread}, {-1, 0, -spread}, {0, 1, -rise}, {0, -1, -rise}, {0, 0, -1}, {0, 0, 1}} {
		n := spatial.Rotate(rotation, inward.Normalize())
		f[i] = plane{n[0], n[1], n[2], offsets[i] - n.Dot(position), Abs(n[0]), Abs(n[1]), Abs(n[2])}
	}
	return f
}

// Meets reports whether some of a box may be in view.
func (f *Frustum) Meets(b *Box) bool {
	x := b.Center[0]
	y := b.Center[1]
	z := b.Center[2]
	hx := b.HalfSize[0]
	hy := b.HalfSize[1]
	hz := b.HalfSize[2]
	for i := range f {
		if p := &f[i]; !(p.x*x+p.y*y+p.z*z+p.offset+(p.absX*hx+p.absY*hy+p.absZ*hz) >= 0) {
			return false
		}
	}
	return true
}

// Holds reports whether all of a box is in view.
func (f *Frustum) Holds(b *Box) bool {
	return f.Meets(&Box{Center: b.Center, HalfSize: b.HalfSize.Mul(-1)})
}

// Depth returns how far past the near plane a point is.
func (f *Frustum) Depth(point *mgl32.Vec3) float32 {
	p := &f[nearPlane]
	return p.x*point[0] + p.y*point[1] + p.z*point[2] + p.offset
}

// PlaceBox sets out, which may be box, to hold a box that a matrix has moved.
func PlaceBox(out *Box, m *mgl32.Mat3x4, box *Box) {
	x := box.Center[0]
	y := box.Center[1]
	z := box.Center[2]
	hx := box.HalfSize[0]
	hy := box.HalfSize[1]
	hz := box.HalfSize[2]
	for i := range 3 {
		out.Center[i] = m[i]*x + m[3+i]*y + m[6+i]*z + m[9+i]
		out.HalfSize[i] = Abs(m[i])*hx + Abs(m[3+i])*hy + Abs(m[6+i])*hz
	}
}

// Hull gathers boxes into one.
type Hull struct{ low, high [3]float32 }

// Reset empties it.
func (h *Hull) Reset() {
	const far = math.MaxFloat32
	*h = Hull{[3]float32{far, far, far}, [3]float32{-far, -far, -far}}
}

// Add takes in a box along one axis.
func (h *Hull) Add(axis int, middle, half float32) {
	if middle-half < h.low[axis] {
		h.low[axis] = middle - half
	}
	if middle+half > h.high[axis] {
		h.high[axis] = middle + half
	}
}

// Box returns the box around all.
func (h *Hull) Box() (b Box) {
	for axis := range 3 {
		b.Center[axis] = h.low[axis]/2 + h.high[axis]/2
		b.HalfSize[axis] = max(h.high[axis]-b.Center[axis], b.Center[axis]-h.low[axis])
	}
	return b
}

// Abs has no branch.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
