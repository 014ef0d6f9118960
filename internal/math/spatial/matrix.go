package spatial

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/geom"
)

// Decompose returns the rotation and scale that come nearest to m. Any mirroring goes in the scale along X.
func Decompose(m *mgl32.Mat3x4) (rotation mgl32.Quat, scale mgl32.Vec3) {
	var given geom.Mat
	for i := range given {
		given[i] = geom.VecOf((*mgl32.Vec3)(m[3*i:]))
	}
	unmirrored := given
	if Mirrors(m) {
		unmirrored[0] = given[0].Neg()
	}
	axes, _ := unmirrored.Axes()
	for i, axis := range axes {
		scale[i] = float32(axis.Dot(given[i]))
	}
	basis := mgl32.Mat3FromCols(axes[0].Vec3(), axes[1].Vec3(), axes[2].Vec3())
	return Unit(mgl32.Mat4ToQuat(basis.Mat4())), scale
}

// Mirrors reports whether m turns things inside out, which is when its determinant is negative.
func Mirrors(m *mgl32.Mat3x4) bool {
	return m[0]*(m[4]*m[8]-m[5]*m[7])+m[1]*(m[5]*m[6]-m[3]*m[8])+m[2]*(m[3]*m[7]-m[4]*m[6]) < 0
}
