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
	t.setRotation("SetEulerAngles", spatial.Euler(angles))
}

// GetLocalEulerAngles is GetEulerAngles in the parent's space.
func (t *Transform) GetLocalEulerAngles() mgl32.Vec3 {
	return eulerAngles(t.localPose("GetLocalEulerAngles").Rotation)
}

// SetLocalEulerAngles is SetEulerAngles in the parent's space.
func (t *Transform) SetLocalEulerAngles(angles mgl32.Vec3) {
	t.checkVectors("SetLocalEulerAngles", angles, angles)
	rotation := spatial.Euler(angles)
	t.storeRotation("SetLocalEulerAngles", rotation, rotation)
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
