package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/spatial"
	"github.com/facet/facet/systems/transform"
)

// frustum is the six planes that bound a view.
type frustum [6]plane

// plane has a unit normal that points inward, and that normal's absolute values. The zero plane lets everything by.
type plane struct{ x, y, z, offset, absX, absY, absZ float32 }

const (
	nearPlane = 4
	farPlane  = 5
)

// newFrustum works from the pose, as planes taken from the projection matrix lose the far one to rounding.
func newFrustum(camera *Camera, pose *transform.Pose, aspect float32) (f frustum) {
	up, rise := camera.halfHeight(0), camera.halfHeight(1)-camera.halfHeight(0)
	across, spread := up*aspect, rise*aspect
	offsets := [6]float32{across, across, up, up, -camera.Near, camera.Far}
	for i, inward := range [6]mgl32.Vec3{{1, 0, -spread}, {-1, 0, -spread}, {0, 1, -rise}, {0, -1, -rise}, {0, 0, -1}, {0, 0, 1}} {
		n := spatial.Rotate(pose.Rotation, inward.Normalize())
		f[i] = plane{n[0], n[1], n[2], offsets[i] - n.Dot(pose.Position), abs(n[0]), abs(n[1]), abs(n[2])}
	}
	return f
}

// meets reports whether some of a box may be in view.
func (f *frustum) meets(b *asset.Box) bool {
	x, y, z, hx, hy, hz := b.Center[0], b.Center[1], b.Center[2], b.HalfSize[0], b.HalfSize[1], b.HalfSize[2]
	for i := range f {
		if p := &f[i]; !(p.x*x+p.y*y+p.z*z+p.offset+(p.absX*hx+p.absY*hy+p.absZ*hz) >= 0) {
			return false
		}
	}
	return true
}

// holds reports whether all of a box is in view.
func (f *frustum) holds(b *asset.Box) bool {
	return f.meets(&asset.Box{Center: b.Center, HalfSize: b.HalfSize.Mul(-1)})
}

// depth returns how far past the near plane a point is.
func (f *frustum) depth(point *mgl32.Vec3) float32 {
	p := &f[nearPlane]
	return p.x*point[0] + p.y*point[1] + p.z*point[2] + p.offset
}

// placeBox sets out, which may be box, to hold a box that a matrix has moved.
func placeBox(out *asset.Box, m *mgl32.Mat3x4, box *asset.Box) {
	x, y, z, hx, hy, hz := box.Center[0], box.Center[1], box.Center[2], box.HalfSize[0], box.HalfSize[1], box.HalfSize[2]
	for i := range 3 {
		out.Center[i] = m[i]*x + m[3+i]*y + m[6+i]*z + m[9+i]
		out.HalfSize[i] = abs(m[i])*hx + abs(m[3+i])*hy + abs(m[6+i])*hz
	}
}

// hull gathers boxes into one.
type hull struct{ low, high [3]float32 }

func (h *hull) reset() {
	const far = math.MaxFloat32
	*h = hull{[3]float32{far, far, far}, [3]float32{-far, -far, -far}}
}

func (h *hull) add(axis int, middle, half float32) {
	if middle-half < h.low[axis] {
		h.low[axis] = middle - half
	}
	if middle+half > h.high[axis] {
		h.high[axis] = middle + half
	}
}

func (h *hull) box() (b asset.Box) {
	for axis := range 3 {
		b.Center[axis] = h.low[axis]/2 + h.high[axis]/2
		b.HalfSize[axis] = max(h.high[axis]-b.Center[axis], b.Center[axis]-h.low[axis])
	}
	return b
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
