package facade

import (
	"github.com/go-gl/mathgl/mgl32"
)

// Go passes arrays in memory and floats in registers, so each hot method is a wrapper, small enough
// to be inlined, that hands the elements on one by one.

// GetPosition returns the position in the world.
func (t *Transform) GetPosition() (p mgl32.Vec3) {
	p[0], p[1], p[2] = t.position()
	return
}

// SetPosition sets the position in the world.
func (t *Transform) SetPosition(position mgl32.Vec3) {
	t.setPosition(position[0], position[1], position[2])
}

// Translate moves the object by an offset in world space.
func (t *Transform) Translate(offset mgl32.Vec3) { t.translate(offset[0], offset[1], offset[2]) }

// GetDrawnPosition returns where in the world the object is drawn, which for one that a Rigidbody moves is
// up to a fixed step behind. A camera that follows such an object should follow this.
func (t *Transform) GetDrawnPosition() mgl32.Vec3 {
	if tree, e := locate(t, "GetDrawnPosition"); tree != nil {
		return t.object.scene.physics.DrawnPose(e, t.object.scene.clock.StepFraction()).Position
	}
	return t.heldPose().Position
}

// GetLocalPosition returns the position in the parent's space.
func (t *Transform) GetLocalPosition() (p mgl32.Vec3) {
	p[0], p[1], p[2] = t.localPosition()
	return
}

// SetLocalPosition sets the position in the parent's space.
func (t *Transform) SetLocalPosition(position mgl32.Vec3) {
	t.setLocalPosition(position[0], position[1], position[2])
}

func (t *Transform) localPosition() (x, y, z float32) {
	if t.table != nil && t.table.positions != nil {
		p := t.vectorIn(t.table.positions)
		return p[0], p[1], p[2]
	}
	return t.localPose("GetLocalPosition").Position.Elem()
}

func (t *Transform) setLocalPosition(x, y, z float32) {
	if t.table != nil && t.table.positions != nil && surelyFinite(x, y, z) {
		p := t.vectorIn(t.table.positions)
		t.mark(t.table.positions, positionPart)
		p[0], p[1], p[2] = x, y, z
		return
	}
	position := mgl32.Vec3{x, y, z}
	t.storePosition("SetLocalPosition", position, position)
}

func (t *Transform) position() (x, y, z float32) {
	if t.table != nil && t.table.worldPositions != nil {
		p := t.vectorIn(t.table.worldPositions)
		return p[0], p[1], p[2]
	}
	return t.composePosition()
}

func (t *Transform) composePosition() (x, y, z float32) {
	if tree, e := locate(t, "GetPosition"); tree != nil {
		p := tree.WorldPosition(e)
		return p[0], p[1], p[2]
	}
	return t.heldPose().Position.Elem()
}

func (t *Transform) setPosition(x, y, z float32) {
	if t.table != nil && t.table.worldPositions != nil && surelyFinite(x, y, z) {
		p := t.vectorIn(t.table.worldPositions)
		t.mark(t.table.worldPositions, positionPart)
		p[0], p[1], p[2] = x, y, z
		return
	}
	t.setPositionThroughTree(x, y, z)
}

// surelyFinite is a quicker spatial.Finite that also fails if the sum overflows. The long path then gives the exact answer.
func surelyFinite(x, y, z float32) bool {
	sum := x + y + z
	return sum-sum == 0
}

func (t *Transform) setPositionThroughTree(x, y, z float32) {
	position := mgl32.Vec3{x, y, z}
	local := position
	if tree, e := locate(t, "SetPosition"); tree != nil {
		local = tree.LocalPoint(e, position)
	}
	t.storePosition("SetPosition", position, local)
}

func (t *Transform) translate(dx, dy, dz float32) {
	if t.table != nil && t.table.worldPositions != nil {
		p := t.vectorIn(t.table.worldPositions)
		if x, y, z := p[0]+dx, p[1]+dy, p[2]+dz; surelyFinite(x, y, z) {
			t.mark(t.table.worldPositions, positionPart)
			p[0], p[1], p[2] = x, y, z
			return
		}
	}
	t.translateThroughTree(dx, dy, dz)
}

func (t *Transform) translateThroughTree(dx, dy, dz float32) {
	offset := mgl32.Vec3{dx, dy, dz}
	local := offset
	if tree, e := locate(t, "Translate"); tree != nil {
		local = tree.LocalOffset(e, offset)
	}
	x, y, z := t.localPosition()
	t.storePosition("Translate", offset, mgl32.Vec3{x + local[0], y + local[1], z + local[2]})
}

// GetScale returns the scale in the world. Under an unevenly scaled parent a turned child
// is sheared, and this is the nearest fit.
func (t *Transform) GetScale() mgl32.Vec3 { return t.worldPose("GetScale").Scale }

// SetScale sets the scale in the world.
func (t *Transform) SetScale(scale mgl32.Vec3) {
	local := scale
	if tree, e := locate(t, "SetScale"); tree != nil {
		local = tree.LocalScale(e, scale)
	}
	t.storeScale("SetScale", scale, local)
}

// GetLocalScale returns the scale in the parent's space.
func (t *Transform) GetLocalScale() mgl32.Vec3 {
	if t.table != nil && t.table.scales != nil {
		return *t.vectorIn(t.table.scales)
	}
	return t.localPose("GetLocalScale").Scale
}

// SetLocalScale sets the scale in the parent's space.
func (t *Transform) SetLocalScale(scale mgl32.Vec3) { t.storeScale("SetLocalScale", scale, scale) }

// GetWorldMatrix returns the matrix that takes the object's own space to the world's.
func (t *Transform) GetWorldMatrix() mgl32.Mat4 {
	if tree, e := locate(t, "GetWorldMatrix"); tree != nil {
		return tree.WorldMatrix(e).Mat4()
	}
	return t.heldPose().Matrix().Mat4()
}
