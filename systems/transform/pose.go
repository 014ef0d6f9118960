package transform

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/kernel"
	"github.com/facet/facet/internal/math/spatial"
)

// Pose is a position, a rotation and a scale in one space.
type Pose struct {
	Position mgl32.Vec3
	Rotation mgl32.Quat
	Scale    mgl32.Vec3
}

// IdentityPose returns the pose at the origin, unturned and at unit scale.
func IdentityPose() Pose { return Pose{Rotation: mgl32.QuatIdent(), Scale: unitScale} }

// Matrix returns translation * rotation * scale.
func (p Pose) Matrix() WorldMatrix {
	var m mgl32.Mat3x4
	kernel.Compose(&m, &p.Position, &p.Rotation, &p.Scale)
	return WorldMatrix(m)
}

// LocalPose returns e's pose in its parent's space.
func (t *Tree) LocalPose(e ecs.Entity) Pose {
	return Pose{Position: *t.position(e), Rotation: *t.rotation(e), Scale: *t.scale(e)}
}

// These three return pointers, only for reading, because copying arrays costs more than the arithmetic on them.

func (t *Tree) position(e ecs.Entity) *mgl32.Vec3 {
	return cmp.Or((*mgl32.Vec3)(t.positions.Of(e)), &defaultPose.Position)
}

func (t *Tree) rotation(e ecs.Entity) *mgl32.Quat {
	if r := t.rotations.Of(e); r != nil && (r.W != 0 || r.V != mgl32.Vec3{}) {
		return (*mgl32.Quat)(r)
	}
	return &defaultPose.Rotation
}

func (t *Tree) scale(e ecs.Entity) *mgl32.Vec3 {
	return cmp.Or((*mgl32.Vec3)(t.scales.Of(e)), &defaultPose.Scale)
}

// defaultPose has the values for the components that an entity lacks. It is only read.
var defaultPose = IdentityPose()

// SetLocalPose sets e's Position, Rotation and Scale, adding those it lacks.
func (t *Tree) SetLocalPose(e ecs.Entity, pose Pose) {
	t.world.Defer(func() {
		ecs.Set(t.world, e, Position(pose.Position))
		ecs.Set(t.world, e, Rotation(pose.Rotation))
		ecs.Set(t.world, e, Scale(pose.Scale))
	})
}

// WorldPose composes the local poses from the root down, so it is right at once after any change.
// Under a parent that is scaled unevenly, a turned child is sheared, and Scale is then the nearest fit.
func (t *Tree) WorldPose(e ecs.Entity) Pose {
	if t.Parent(e) == 0 {
		return t.LocalPose(e)
	}
	s := t.spaceOf(e)
	return Pose{Position: WorldMatrix(s.matrix).Position(), Rotation: s.rotation, Scale: s.scale()}
}

// WorldMatrix is like WorldPose, and exact under any scale.
// It has the bits that the WorldMatrix component will have at the end of the frame.
func (t *Tree) WorldMatrix(e ecs.Entity) (matrix WorldMatrix) {
	t.composeWorld((*mgl32.Mat3x4)(&matrix), e)
	return matrix
}

func (t *Tree) composeWorld(matrix *mgl32.Mat3x4, e ecs.Entity) {
	if t.Parent(e) == 0 {
		kernel.Compose(matrix, t.position(e), t.rotation(e), t.scale(e))
		return
	}
	var buffer [pathOnStack]ecs.Entity
	var local mgl32.Mat3x4
	for depth, step := range t.appendPath(buffer[:0], e) {
		if depth == 0 {
			kernel.Compose(matrix, t.position(step), t.rotation(step), t.scale(step))
		} else {
			kernel.Compose(&local, t.position(step), t.rotation(step), t.scale(step))
			kernel.Multiply(matrix, matrix, &local)
		}
	}
}

// WorldPosition is WorldMatrix(e).Position(), for less work.
func (t *Tree) WorldPosition(e ecs.Entity) mgl32.Vec3 {
	p := t.position(e)
	parent := t.Parent(e)
	if parent == 0 {
		return *p
	}
	var space mgl32.Mat3x4
	t.composeWorld(&space, parent)
	x, y, z := kernel.Apply(&space, p[0], p[1], p[2])
	return mgl32.Vec3{x, y, z}
}

// WorldRotation is WorldPose(e).Rotation, for less work.
func (t *Tree) WorldRotation(e ecs.Entity) mgl32.Quat {
	if t.Parent(e) == 0 {
		return *t.rotation(e)
	}
	return t.orientationOf(e).rotation
}

// LocalPoint returns the Position that would put e at a point in the world.
// Along an axis that an ancestor scales to zero any would do, and e keeps what it has.
func (t *Tree) LocalPoint(e ecs.Entity, point mgl32.Vec3) mgl32.Vec3 {
	local, singular := t.intoSpace(t.Parent(e), point[0], point[1], point[2], 1)
	if singular {
		offset := point.Sub(t.WorldMatrix(e).Position())
		return t.position(e).Add(t.LocalOffset(e, offset))
	}
	return local
}

// LocalOffset returns what to add to e's Position to move it by an offset in the world.
func (t *Tree) LocalOffset(e ecs.Entity, offset mgl32.Vec3) mgl32.Vec3 {
	local, _ := t.intoSpace(t.Parent(e), offset[0], offset[1], offset[2], 0)
	return local
}

// LocalRotation returns the Rotation that would give e a rotation in the world.
func (t *Tree) LocalRotation(e ecs.Entity, rotation mgl32.Quat) mgl32.Quat {
	parent := t.orientationOf(t.Parent(e))
	return parent.localRotation(rotation)
}

// LocalScale returns the Scale that would give e a scale in the world.
// Along an axis that an ancestor scales to zero, the answer is the wanted value itself.
func (t *Tree) LocalScale(e ecs.Entity, scale mgl32.Vec3) mgl32.Vec3 {
	if t.Parent(e) == 0 {
		return scale
	}
	return t.spaceOf(t.Parent(e)).localScale(t.LocalPose(e).Rotation, scale)
}

// poseUnder returns the local pose that gives a child of parent the world pose, if there is one.
func (t *Tree) poseUnder(parent ecs.Entity, world Pose) (Pose, bool) {
	if parent == 0 {
		return world, world.finite()
	}
	s := t.parentCache.spaceOf(parent)
	local := Pose{Position: s.localPoint(world.Position), Rotation: s.localRotation(world.Rotation)}
	local.Scale = s.localScale(local.Rotation, world.Scale)
	return local, !s.singular && local.finite()
}

func (p Pose) finite() bool {
	return spatial.FiniteVector(p.Position) && spatial.FiniteRotation(p.Rotation) && spatial.FiniteVector(p.Scale)
}

// pathOnStack is the depth up to which reading a pose allocates nothing.
const pathOnStack = 32

// appendPath appends the entities from e's root down to e. The path must be empty, as all of it is reversed.
func (t *Tree) appendPath(path []ecs.Entity, e ecs.Entity) []ecs.Entity {
	for ; e != 0; e = t.Parent(e) {
		path = append(path, e)
	}
	slices.Reverse(path)
	return path
}

// intoSpace takes a world point (weight 1) or offset (weight 0) into e's own space, one pose at a time.
// It also reports whether a scale on the way is zero.
func (t *Tree) intoSpace(e ecs.Entity, x, y, z, weight float32) (_ mgl32.Vec3, singular bool) {
	var buffer [pathOnStack]ecs.Entity
	for _, step := range t.appendPath(buffer[:0], e) {
		p := t.position(step)
		s := t.scale(step)
		x, y, z = spatial.Unrotate(t.rotation(step), x-weight*p[0], y-weight*p[1], z-weight*p[2])
		x = unscale(x, s[0])
		y = unscale(y, s[1])
		z = unscale(z, s[2])
		singular = singular || s[0] == 0 || s[1] == 0 || s[2] == 0
	}
	return mgl32.Vec3{x, y, z}, singular
}

func (t *Tree) orientationOf(e ecs.Entity) orientation {
	var buffer [pathOnStack]ecs.Entity
	o := worldSpace().orientation
	for _, step := range t.appendPath(buffer[:0], e) {
		o.enter(t.rotation(step), t.scale(step))
	}
	return o
}

func (t *Tree) spaceOf(e ecs.Entity) space {
	var buffer [pathOnStack]ecs.Entity
	s := worldSpace()
	for _, step := range t.appendPath(buffer[:0], e) {
		s.enter(t.LocalPose(step))
	}
	return s
}
