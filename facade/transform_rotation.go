package facade

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/spatial"
)

// GetRotation returns the rotation in the world.
func (t *Transform) GetRotation() mgl32.Quat { return t.rotation("GetRotation") }

// SetRotation sets the rotation in the world. It is stored at unit length, and a zero one as no rotation.
func (t *Transform) SetRotation(rotation mgl32.Quat) { t.setRotation("SetRotation", rotation) }

// GetLocalRotation returns the rotation in the parent's space.
func (t *Transform) GetLocalRotation() mgl32.Quat {
	if t.table != nil && t.table.rotations != nil {
		if r := t.quaternionIn(t.table.rotations); *r != (mgl32.Quat{}) {
			return *r
		}
	}
	return t.localPose("GetLocalRotation").Rotation
}

// SetLocalRotation sets the rotation in the parent's space.
func (t *Transform) SetLocalRotation(rotation mgl32.Quat) {
	t.storeRotation("SetLocalRotation", rotation, rotation)
}

// Rotate turns the object by an angle in radians, about an axis in world space through its position.
// The axis may have any length; a zero one does nothing.
func (t *Transform) Rotate(axis mgl32.Vec3, angle float32) {
	t.rotate(axis[0], axis[1], axis[2], angle)
}

func (t *Transform) rotate(x, y, z, angle float32) {
	if t.table != nil && t.table.worldRotations != nil {
		// A system may have stored a rotation that is zero or not finite.
		r := t.quaternionIn(t.table.worldRotations)
		if surelyFinite(x+y+z, angle+r.W, r.V[0]+r.V[1]+r.V[2]) && r.W != 0 {
			t.mark(t.table.worldRotations, rotationPart)
			spatial.Turn(r, x, y, z, angle)
			return
		}
	}
	t.rotateThroughTree(mgl32.Vec3{x, y, z}, angle)
}

func (t *Transform) rotateThroughTree(axis mgl32.Vec3, angle float32) {
	if !spatial.FiniteVector(axis) || angle-angle != 0 {
		t.refuse("Rotate", fmt.Sprintf("%v, %v", axis, angle))
	}
	t.setRotation("Rotate", spatial.Combine(spatial.AxisAngle(axis, angle), t.rotation("Rotate")))
}

// LookAt turns the object to look at a point in the world, upright. Its own position leaves it as it is.
func (t *Transform) LookAt(target mgl32.Vec3) {
	direction := target.Sub(t.worldPose("LookAt").Position)
	t.checkVectors("LookAt", target, direction)
	if direction != (mgl32.Vec3{}) {
		t.setRotation("LookAt", spatial.Facing(direction))
	}
}

// GetRight returns the object's +X in the world, at unit length.
func (t *Transform) GetRight() mgl32.Vec3 {
	return spatial.Rotate(t.rotation("GetRight"), mgl32.Vec3{1, 0, 0})
}

// GetUp returns the object's +Y in the world, at unit length.
func (t *Transform) GetUp() mgl32.Vec3 {
	return spatial.Rotate(t.rotation("GetUp"), mgl32.Vec3{0, 1, 0})
}

// GetLook returns the object's forward direction, its -Z, in the world, at unit length.
func (t *Transform) GetLook() mgl32.Vec3 {
	return spatial.Rotate(t.rotation("GetLook"), mgl32.Vec3{0, 0, -1})
}

func (t *Transform) rotation(call string) mgl32.Quat {
	if t.table != nil && t.table.worldRotations != nil {
		if r := t.quaternionIn(t.table.worldRotations); *r != (mgl32.Quat{}) {
			return *r
		}
	}
	if tree, e := locate(t, call); tree != nil {
		return tree.WorldRotation(e)
	}
	return t.heldPose().Rotation
}

func (t *Transform) setRotation(call string, rotation mgl32.Quat) {
	local := rotation
	if t.table == nil || t.table.worldRotations == nil {
		if tree, e := locate(t, call); tree != nil && tree.Parent(e) != 0 {
			local = tree.LocalRotation(e, rotation)
		}
	}
	t.storeRotation(call, rotation, local)
}
