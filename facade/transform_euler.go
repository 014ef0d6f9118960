package facade

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/spatial"
)

// GetEulerAngles returns the rotation in the world as radians about X, Y and Z: pitch, yaw and roll.
// The pitch is within a quarter turn of 0, and the others within half a turn.
func (t *Transform) GetEulerAngles() mgl32.Vec3 { return eulerAngles(t.rotation("GetEulerAngles")) }

// SetEulerAngles sets the rotation in the world. It rolls about Z, then pitches about X, and then yaws about Y.
func (t *Transform) SetEulerAngles(angles mgl32.Vec3) {
	t.checkVectors("SetEulerAngles", angles, angles)
	t.setRotation("SetEulerAngles", eulerRotation(angles))
}

// GetLocalEulerAngles is GetEulerAngles in the parent's space.
func (t *Transform) GetLocalEulerAngles() mgl32.Vec3 {
	return eulerAngles(t.localPose("GetLocalEulerAngles").Rotation)
}

// SetLocalEulerAngles is SetEulerAngles in the parent's space.
func (t *Transform) SetLocalEulerAngles(angles mgl32.Vec3) {
	t.checkVectors("SetLocalEulerAngles", angles, angles)
	rotation := eulerRotation(angles)
	t.storeRotation("SetLocalEulerAngles", rotation, rotation)
}

func eulerRotation(angles mgl32.Vec3) mgl32.Quat {
	pitch := spatial.AxisAngle(mgl32.Vec3{1, 0, 0}, angles[0])
	yaw := spatial.AxisAngle(mgl32.Vec3{0, 1, 0}, angles[1])
	roll := spatial.AxisAngle(mgl32.Vec3{0, 0, 1}, angles[2])
	return spatial.Combine(yaw, spatial.Combine(pitch, roll))
}

func eulerAngles(q mgl32.Quat) mgl32.Vec3 {
	angle := func(sin, cos float32) float32 { return float32(math.Atan2(float64(sin), float64(cos))) }
	right := spatial.Rotate(q, mgl32.Vec3{1, 0, 0})
	up := spatial.Rotate(q, mgl32.Vec3{0, 1, 0})
	back := spatial.Rotate(q, mgl32.Vec3{0, 0, 1})
	level := mgl32.Vec2{back[0], back[2]}.Len()
	pitch := angle(-back[1], level)
	if level < 3e-4 {
		// Looking straight up or down, yaw and roll are about one axis, so the yaw takes it all.
		return mgl32.Vec3{pitch, angle(-right[2], right[0]), 0}
	}
	return mgl32.Vec3{pitch, angle(back[0], back[2]), angle(right[1], up[1])}
}
