package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/spatial"
	"github.com/facet/facet/systems/transform"
)

// Points on the screen are in pixels from the top left corner, as input.State gives them.

// Ray returns the ray through a point of a picture, from the near plane of a camera at a pose. The direction has length 1.
func (c Camera) Ray(pose transform.Pose, size, point mgl32.Vec2) (origin, direction mgl32.Vec3) {
	c = c.WithDefaults()
	k := 1 / c.focalLength(size)
	through := spatial.Rotate(pose.Rotation, mgl32.Vec3{(point[0] - size[0]/2) * k, (size[1]/2 - point[1]) * k, -1})
	direction, _ = spatial.Direction(through)
	return pose.Position.Add(through.Mul(c.Near)), direction
}

// Project returns where in a picture a camera at a pose shows a point of the world, which may be outside it.
// For a point that is not in front of the camera it returns zero and false.
func (c Camera) Project(pose transform.Pose, size mgl32.Vec2, point mgl32.Vec3) (mgl32.Vec2, bool) {
	local := spatial.Rotate(pose.Rotation.Conjugate(), point.Sub(pose.Position))
	k := c.WithDefaults().focalLength(size) / -local[2]
	if x, y := size[0]/2+local[0]*k, size[1]/2-local[1]*k; k > 0 && spatial.Finite(x, y, 0) {
		return mgl32.Vec2{x, y}, true
	}
	return mgl32.Vec2{}, false
}

// focalLength is in pixels.
func (c Camera) focalLength(size mgl32.Vec2) float32 {
	return size[1] / 2 / float32(math.Tan(float64(c.FieldOfView)/2))
}
