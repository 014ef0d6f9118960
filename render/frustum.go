package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/spatial"
	"github.com/facet/facet/systems/transform"
)

// frustum is the six planes that bound a camera's view, with unit normals that point inward.
type frustum [6]struct{ x, y, z, offset float32 }

// newFrustum works from the pose, as planes taken from the projection matrix lose the far one to rounding.
func newFrustum(camera Camera, pose transform.Pose, aspect float32) (f frustum) {
	up := float32(math.Tan(float64(camera.FieldOfView) / 2))
	across := up * aspect
	for i, inward := range [6]mgl32.Vec3{{1, 0, -across}, {-1, 0, -across}, {0, 1, -up}, {0, -1, -up}, {0, 0, -1}, {0, 0, 1}} {
		n := spatial.Rotate(pose.Rotation, inward.Normalize())
		f[i].x, f[i].y, f[i].z, f[i].offset = n[0], n[1], n[2], -n.Dot(pose.Position)
	}
	f[nearPlane].offset -= camera.Near
	f[farPlane].offset += camera.Far
	return f
}

const (
	nearPlane = 4
	farPlane  = 5
)

// test reports whether a sphere in an object's own space may be in view, and how deep its centre lies.
// An object whose matrix is not finite is not in view.
func (f *frustum) test(m *transform.WorldMatrix, centre *mgl32.Vec3, radius float32) (depth float32, visible bool) {
	x := m[0]*centre[0] + m[3]*centre[1] + m[6]*centre[2] + m[9]
	y := m[1]*centre[0] + m[4]*centre[1] + m[7]*centre[2] + m[10]
	z := m[2]*centre[0] + m[5]*centre[1] + m[8]*centre[2] + m[11]
	for i := range f {
		p := &f[i]
		distance := p.x*x + p.y*y + p.z*z + p.offset
		if i == nearPlane {
			depth = distance
		}
		if distance >= 0 {
			continue
		}
		// How far the stretched sphere reaches along the normal. This holds under shear too.
		a, b, c := p.x*m[0]+p.y*m[1]+p.z*m[2], p.x*m[3]+p.y*m[4]+p.z*m[5], p.x*m[6]+p.y*m[7]+p.z*m[8]
		if !(distance*distance <= radius*radius*(a*a+b*b+c*c)) {
			return 0, false
		}
	}
	return depth, true
}

func mirrored(m *transform.WorldMatrix) bool {
	return m[0]*(m[4]*m[8]-m[5]*m[7])+m[1]*(m[5]*m[6]-m[3]*m[8])+m[2]*(m[3]*m[7]-m[4]*m[6]) < 0
}
