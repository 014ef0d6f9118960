package transform

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/kernel"
	"github.com/facet/facet/internal/spatial"
)

// space is a chain of poses composed from the root down. The rotation is carried beside
// the matrix because it cannot be recovered from one that is sheared or flat.
type space struct {
	matrix   mgl32.Mat3x4
	rotation mgl32.Quat
	signs    mgl32.Vec3 // -1 for each axis that the chain mirrors
	flat     bool       // some scale in the chain is zero
}

func worldSpace() space {
	return space{matrix: identity, rotation: mgl32.QuatIdent(), signs: unitScale}
}

func (s *space) enter(pose Pose) {
	local := mgl32.Mat3x4(pose.Matrix())
	kernel.Multiply(&s.matrix, &s.matrix, &local)
	s.rotation = spatial.Combine(s.rotation, s.mirror(pose.Rotation))
	for axis, scale := range pose.Scale {
		s.flat = s.flat || scale == 0
		if scale < 0 {
			s.signs[axis] = -s.signs[axis]
		}
	}
}

// mirror returns q as it looks through the chain's mirrors. It is its own inverse.
func (s *space) mirror(q mgl32.Quat) mgl32.Quat {
	x, y, z := s.signs.Elem()
	return mgl32.Quat{W: q.W, V: mgl32.Vec3{q.V[0] * y * z, q.V[1] * x * z, q.V[2] * x * y}}
}

// scale returns how far each of the matrix's axes reaches along the rotation's.
func (s *space) scale() (scale mgl32.Vec3) {
	axes := mgl32.Mat3x4(Pose{Rotation: s.rotation, Scale: unitScale}.Matrix())
	for axis := range scale {
		scale[axis] = axes.Col(axis).Dot(s.matrix.Col(axis))
	}
	return scale
}

func (s *space) localRotation(world mgl32.Quat) mgl32.Quat {
	return s.mirror(spatial.Combine(s.rotation.Conjugate(), spatial.Unit(world)))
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

// reversibleSpace can also take things from the world into the space.
type reversibleSpace struct {
	space
	// inverse undoes the turning and scaling. It is built one pose at a time, as a flat matrix has no inverse.
	inverse mgl32.Mat3x4
	depth   int
}

func (s *reversibleSpace) enter(pose Pose) {
	s.space.enter(pose)
	undo := mgl32.Mat3x4(Pose{Rotation: pose.Rotation.Conjugate(), Scale: unitScale}.Matrix())
	for i := range 9 {
		if scale := pose.Scale[i%3]; scale == 0 {
			undo[i] = 0
		} else {
			undo[i] /= scale
		}
	}
	kernel.Multiply(&s.inverse, &undo, &s.inverse)
	s.depth++
}

func (s *reversibleSpace) localOffset(offset mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Mat3(s.inverse[:9]).Mul3x1(offset)
}

func (s *reversibleSpace) localPoint(point mgl32.Vec3) mgl32.Vec3 {
	return s.localOffset(point.Sub(WorldMatrix(s.matrix).Position()))
}
