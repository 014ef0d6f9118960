// Package culling places boxes, sorts them by where they are, and tests them against what a camera sees.
//
// A function that takes the argument vector has a portable form and, on amd64, an AVX2 form that gives the same bits.
// As in package kernel, neither fuses a multiply with an add.
package culling

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/spatial"
)

// Frustum is the six planes that bound a view. Each has a unit normal that points into the view, and that normal's absolute values.
// Everything is inside a zero plane.
type Frustum struct{ x, y, z, offset, absX, absY, absZ byPlane }

// byPlane has a number for each plane, and is as long as a vector register.
type byPlane [8]float32

const (
	planeCount = 6
	nearPlane  = 4
)

// Lens is the shape of a view. Its half height is HalfHeight at the eye, and grows by Rise for each metre.
// So a perspective view has no HalfHeight, and an orthographic one no Rise.
type Lens struct{ HalfHeight, Rise, Aspect, Near, Far float32 }

// NewFrustum returns the frustum of a camera that looks along its -Z.
// It works from the pose, since planes taken from the projection matrix lose the far one to rounding.
func NewFrustum(lens Lens, position mgl32.Vec3, rotation mgl32.Quat) (f Frustum) {
	halfWidth := lens.HalfHeight * lens.Aspect
	spread := lens.Rise * lens.Aspect
	viewSpace := [planeCount]struct {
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
		f.setPlane(i, n, side.offset-n.Dot(position))
	}
	return f
}

func (f *Frustum) setPlane(i int, normal mgl32.Vec3, offset float32) {
	f.x[i], f.y[i], f.z[i] = normal[0], normal[1], normal[2]
	f.offset[i] = offset
	f.absX[i] = Abs(normal[0])
	f.absY[i] = Abs(normal[1])
	f.absZ[i] = Abs(normal[2])
}

// RemoveNearPlane makes the frustum take in what lies before its near plane too.
func (f *Frustum) RemoveNearPlane() { f.setPlane(nearPlane, mgl32.Vec3{}, 0) }

// A box is tested by one corner for each plane. These are the signs of its half size that pick the corner.
const (
	furthestIn  = 1
	furthestOut = -1
)

// Meets reports whether a box may intersect the frustum. A box with a NaN does not.
func (f *Frustum) Meets(b *Box) bool { return f.hasCorners(b, furthestIn) }

func (f *Frustum) hasCorners(b *Box, sign float32) bool {
	x, y, z := b.Center[0], b.Center[1], b.Center[2]
	halfX, halfY, halfZ := sign*b.HalfSize[0], sign*b.HalfSize[1], sign*b.HalfSize[2]
	for i := range planeCount {
		distance := float32(f.x[i]*x) + float32(f.y[i]*y) + float32(f.z[i]*z) + f.offset[i]
		radius := float32(f.absX[i]*halfX) + float32(f.absY[i]*halfY) + float32(f.absZ[i]*halfZ)
		if !(distance+radius >= 0) {
			return false
		}
	}
	return true
}

// Depth returns how far past the near plane a point is.
func (f *Frustum) Depth(point *mgl32.Vec3) float32 {
	return f.x[nearPlane]*point[0] + f.y[nearPlane]*point[1] + f.z[nearPlane]*point[2] + f.offset[nearPlane]
}
