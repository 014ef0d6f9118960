package document

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/facet/facet/systems/transform"
)

func widen(q mgl32.Quat) mgl64.Quat {
	return mgl64.Quat{W: float64(q.W), V: mgl64.Vec3{float64(q.V[0]), float64(q.V[1]), float64(q.V[2])}}.Normalize()
}

// nearestDegrees returns the pitch, yaw and roll of a rotation. Of the ways to write it, it takes the one nearest to some angles,
// so that a turn about one axis changes one number.
func nearestDegrees(q mgl64.Quat, near mgl64.Vec3) mgl64.Vec3 {
	angle := func(sin, cos float64) float64 { return mgl64.RadToDeg(math.Atan2(sin, cos)) }
	right, up, back := q.Mat4().Mat3().Cols()
	level := math.Hypot(back[0], back[2])
	pitch := angle(-back[1], level)
	usual := mgl64.Vec3{pitch, angle(back[0], back[2]), angle(right[1], up[1])}
	flipped := mgl64.Vec3{180 - usual[0], usual[1] + 180, usual[2] + 180}

	const vertical = 1e-5
	if level < vertical {
		// Looking straight up or down, yaw and roll are about one axis. The roll stays, and the yaw takes the rest.
		sign := math.Copysign(1, pitch)
		usual = mgl64.Vec3{sign * 90, angle(-right[2], right[0]) + sign*near[2], near[2]}
		flipped = usual
	}
	usual, usualDistance := wrapNear(usual, near)
	flipped, flippedDistance := wrapNear(flipped, near)
	if flippedDistance < usualDistance {
		return flipped
	}
	return usual
}

// wrapNear rounds angles and brings them within half a turn of 0, but keeps those that are the same as some others.
// It also returns how far they are from those, where each angle that differs at all counts for much.
func wrapNear(degrees, near mgl64.Vec3) (wrapped mgl64.Vec3, distance float64) {
	for i := range degrees {
		apart := round(math.Abs(math.Remainder(degrees[i]-near[i], 360)), degreeDecimals)
		if apart == 0 {
			wrapped[i] = near[i]
			continue
		}
		distance += 90 + apart
		wrapped[i] = round(math.Remainder(degrees[i], 360), degreeDecimals)
		if wrapped[i] == -180 {
			wrapped[i] = 180
		}
	}
	return wrapped, distance
}

// poseWithin returns the local pose that gives a world matrix beneath a parent's, or the nearest if that would take a skew.
// The old pose says which axes are mirrored, and stands in for what a scale of 0 has lost. It reports false if the parent is flat.
func poseWithin(parent, world mgl32.Mat4, old transform.Pose) (pose transform.Pose, ok bool) {
	var outer, inner mgl64.Mat4
	for i := range parent {
		outer[i] = float64(parent[i])
		inner[i] = float64(world[i])
	}
	if outer.Det() == 0 {
		return old, false
	}
	local := outer.Inv().Mul4(inner)
	pose = old
	pose.Position = narrow(local.Col(3).Vec3())
	if local.Det() == 0 {
		return pose, true
	}

	var scale mgl64.Vec3
	for i := range scale {
		scale[i] = math.Copysign(local.Col(i).Len(), float64(old.Scale[i]))
	}
	if scale[0]*scale[1]*scale[2]*local.Det() < 0 {
		scale[0] = -scale[0]
	}
	right := local.Col(0).Vec3().Mul(1 / scale[0])
	back := right.Cross(local.Col(1).Vec3().Mul(1 / scale[1])).Normalize()
	rotation := mgl64.Mat4ToQuat(mgl64.Mat3FromCols(right, back.Cross(right), back).Mat4())
	pose.Rotation = mgl32.Quat{W: float32(rotation.W), V: narrow(rotation.V)}
	pose.Scale = narrow(scale)
	return pose, true
}

func narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }
