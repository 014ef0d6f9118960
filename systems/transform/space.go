package transform

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/kernel"
	"github.com/facet/facet/internal/math/spatial"
)

// orientation is the rotation of a chain of poses, composed from the root down.
// It cannot be recovered from a matrix that is sheared or singular.
type orientation struct {
	rotation mgl32.Quat
	signs    mgl32.Vec3 // -1 for each axis that the chain mirrors
}

// enter adds a child's local rotation and scale to the end of the chain.
func (o *orientation) enter(rotation *mgl32.Quat, scale *mgl32.Vec3) {
	o.rotation = spatial.Combine(o.rotation, o.mirror(*rotation))
	for axis := range scale {
		if scale[axis] < 0 {
			o.signs[axis] = -o.signs[axis]
		}
	}
}

// mirror returns q as it looks through the chain's mirrors. It is its own inverse.
func (o *orientation) mirror(q mgl32.Quat) mgl32.Quat {
	x, y, z := o.signs[0], o.signs[1], o.signs[2]
	return mgl32.Quat{W: q.W, V: mgl32.Vec3{q.V[0] * y * z, q.V[1] * x * z, q.V[2] * x * y}}
}

func (o *orientation) localRotation(world mgl32.Quat) mgl32.Quat {
	return o.mirror(spatial.Combine(o.rotation.Conjugate(), spatial.Unit(world)))
}

// space is a chain of poses, composed from the root down.
type space struct {
	orientation
	matrix mgl32.Mat3x4
}

func worldSpace() space {
	return space{orientation: orientation{rotation: defaultPose.Rotation, signs: unitScale}, matrix: identity}
}

// enter adds a child's local pose to the end of the chain.
func (s *space) enter(pose Pose) {
	local := mgl32.Mat3x4(pose.Matrix())
	kernel.Multiply(&s.matrix, &s.matrix, &local)
	s.orientation.enter(&pose.Rotation, &pose.Scale)
}

// scale returns how far each of the matrix's axes reaches along the rotation's.
func (s *space) scale() (scale mgl32.Vec3) {
	axes := mgl32.Mat3x4(Pose{Rotation: s.rotation, Scale: unitScale}.Matrix())
	for axis := range scale {
		scale[axis] = axes.Col(axis).Dot(s.matrix.Col(axis))
	}
	return scale
}

// localScale returns the scale that gives a child with the local rotation a scale in the world.
func (s space) localScale(rotation mgl32.Quat, world mgl32.Vec3) mgl32.Vec3 {
	s.enter(Pose{Rotation: rotation, Scale: unitScale})
	for axis, inherited := range s.scale() {
		if inherited != 0 {
			world[axis] /= inherited
		}
	}
	return world
}

// reversibleSpace can also take a point from the world into the space, without going through the chain again.
type reversibleSpace struct {
	space
	// inverse undoes the rotation and the scale. It is built one pose at a time, as a singular matrix has no inverse.
	inverse  mgl32.Mat3x4
	depth    int
	singular bool // some scale in the chain is zero
}

func (s *reversibleSpace) enter(pose Pose) {
	s.space.enter(pose)
	undo := mgl32.Mat3x4(Pose{Rotation: pose.Rotation.Conjugate(), Scale: unitScale}.Matrix())
	for i := range 9 {
		undo[i] = unscale(undo[i], pose.Scale[i%3])
	}
	s.singular = s.singular || slices.Contains(pose.Scale[:], 0)
	kernel.Multiply(&s.inverse, &undo, &s.inverse)
	s.depth++
}

func (s *reversibleSpace) localPoint(point mgl32.Vec3) mgl32.Vec3 {
	offset := point.Sub(WorldMatrix(s.matrix).Position())
	return mgl32.Mat3(s.inverse[:9]).Mul3x1(offset)
}

// unscale divides a length by a scale, and gives 0 for a scale of zero.
func unscale(length, scale float32) float32 {
	if scale == 0 {
		return 0
	}
	return length / scale
}
