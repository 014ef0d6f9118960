// Package culling tests boxes against what a camera sees.
package culling

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/spatial"
)

// Frustum is the six planes that bound a view.
type Frustum [6]plane

// plane has a unit normal that points into the view, and that normal's absolute values. Everything is inside the zero plane.
type plane struct{ x, y, z, offset, absX, absY, absZ float32 }

// nearPlane is an index into a Frustum.
const nearPlane = 4

// Lens is the shape of a view. Its half height is HalfHeight at the eye, and grows by Rise for each metre.
// So a perspective view has no HalfHeight, and an orthographic one no Rise.
type Lens struct{ HalfHeight, Rise, Aspect, Near, Far float32 }

// NewFrustum returns the frustum of a camera that looks along its -Z.
// It works from the pose, since planes taken from the projection matrix lose the far one to rounding.
func NewFrustum(lens Lens, position mgl32.Vec3, rotation mgl32.Quat) (f Frustum) {
	halfWidth := lens.HalfHeight * lens.Aspect
	spread := lens.Rise * lens.Aspect
	viewSpace := [6]struct {
		inward mgl32.Vec3
		offset float32
	}{
		{mgl32.Vec3{1, 0, -spread}, halfWidth},           // left
		{mgl32.Vec3{-1, 0, -spread}, halfWidth},          // right
		{mgl32.Vec3{0, 1, -lens.Rise}, lens.HalfHeight},  // bottom
		{mgl32.Vec3{0, -1, -lens.Rise}, lens.HalfHeight}, // top
		{mgl32.Vec3{0, 0, -1}, -lens.Near},
		{mgl32.Vec3{0, 0, 1}, lens.Far},
	}
	for i, side := range viewSpace {
		n := spatial.Rotate(rotation, side.inward.Normalize())
		f[i] = plane{
			x: n[0], y: n[1], z: n[2],
			offset: side.offset - n.Dot(position),
			absX:   Abs(n[0]), absY: Abs(n[1]), absZ: Abs(n[2]),
		}
	}
	return f
}

// RemoveNearPlane makes the frustum take in what lies before its near plane too.
func (f *Frustum) RemoveNearPlane() { f[nearPlane] = plane{} }

// Meets reports whether a box may intersect the frustum. A box with a NaN does not.
func (f *Frustum) Meets(b *Box) bool {
	x, y, z := b.Center[0], b.Center[1], b.Center[2]
	halfX, halfY, halfZ := b.HalfSize[0], b.HalfSize[1], b.HalfSize[2]
	for i := range f {
		p := &f[i]
		distance := p.x*x + p.y*y + p.z*z + p.offset
		radius := p.absX*halfX + p.absY*halfY + p.absZ*halfZ
		if !(distance+radius >= 0) {
			return false
		}
	}
	return true
}

// Contains reports whether all of a box is inside the frustum.
func (f *Frustum) Contains(b *Box) bool {
	// With a negative size, Meets tests the corner that is furthest out instead of the one that is furthest in.
	return f.Meets(&Box{Center: b.Center, HalfSize: b.HalfSize.Mul(-1)})
}

// Depth returns how far past the near plane a point is.
func (f *Frustum) Depth(point *mgl32.Vec3) float32 {
	p := &f[nearPlane]
	return p.x*point[0] + p.y*point[1] + p.z*point[2] + p.offset
}
