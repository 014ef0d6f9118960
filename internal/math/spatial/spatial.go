// Package spatial is the rotation arithmetic that mgl32 gets wrong or does slowly.
//
// Its private functions take and return a quaternion as the four numbers w, x, y and z. Those stay in registers,
// where mgl32's arrays would go through memory.
package spatial

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Finite reports whether none of the three is NaN or infinite. For those, and no others, x-x is NaN.
func Finite(x, y, z float32) bool { return (x-x)+(y-y)+(z-z) == 0 }

// FiniteVector reports whether no element of v is NaN or infinite.
func FiniteVector(v mgl32.Vec3) bool { return Finite(v[0], v[1], v[2]) }

// FiniteRotation reports whether no element of q is NaN or infinite.
func FiniteRotation(q mgl32.Quat) bool { return q.W-q.W == 0 && FiniteVector(q.V) }

// Unit returns q at unit length. A zero q is no rotation, and one that is unit already keeps its bits.
func Unit(q mgl32.Quat) mgl32.Quat {
	q.W, q.V[0], q.V[1], q.V[2] = unit(q.W, q.V[0], q.V[1], q.V[2])
	return q
}

func unit(qw, qx, qy, qz float32) (_, _, _, _ float32) {
	w := float64(qw)
	x := float64(qx)
	y := float64(qy)
	z := float64(qz)
	square := w*w + x*x + y*y + z*z
	if math.Abs(square-1) < 4e-7 {
		return qw, qx, qy, qz
	}
	if square == 0 {
		return 1, 0, 0, 0
	}
	k := 1 / math.Sqrt(square)
	return float32(w * k), float32(x * k), float32(y * k), float32(z * k)
}

// Direction returns v at unit length, and false if v is zero.
func Direction(v mgl32.Vec3) (mgl32.Vec3, bool) {
	x, y, z := float64(v[0]), float64(v[1]), float64(v[2])
	length := math.Sqrt(x*x + y*y + z*z)
	if length == 0 {
		return v, false
	}
	return mgl32.Vec3{float32(x / length), float32(y / length), float32(z / length)}, true
}

// AxisAngle returns a turn about an axis of any length. A zero axis gives no rotation.
func AxisAngle(axis mgl32.Vec3, angle float32) (q mgl32.Quat) {
	q.W, q.V[0], q.V[1], q.V[2] = axisAngle(axis[0], axis[1], axis[2], angle)
	return q
}

func axisAngle(ax, ay, az, angle float32) (_, _, _, _ float32) {
	x, y, z := float64(ax), float64(ay), float64(az)
	length := math.Sqrt(x*x + y*y + z*z)
	if length == 0 {
		return 1, 0, 0, 0
	}
	sin, cos := math.Sincos(float64(angle) / 2)
	s := float32(sin)
	return float32(cos), float32(x/length) * s, float32(y/length) * s, float32(z/length) * s
}

// Combine returns the rotation that does b and then a, at unit length.
func Combine(a, b mgl32.Quat) (q mgl32.Quat) {
	q.W, q.V[0], q.V[1], q.V[2] = unit(product(a.W, a.V[0], a.V[1], a.V[2], b.W, b.V[0], b.V[1], b.V[2]))
	return q
}

// product is the Hamilton product of a and b.
func product(aw, ax, ay, az, bw, bx, by, bz float32) (_, _, _, _ float32) {
	return aw*bw - ax*bx - ay*by - az*bz,
		aw*bx + ax*bw + ay*bz - az*by,
		aw*by - ax*bz + ay*bw + az*bx,
		aw*bz + ax*by - ay*bx + az*bw
}

// Rotate turns v by a unit q.
func Rotate(q mgl32.Quat, v mgl32.Vec3) mgl32.Vec3 {
	v[0], v[1], v[2] = rotate(q.W, q.V[0], q.V[1], q.V[2], v[0], v[1], v[2])
	return v
}

// Unrotate turns a vector back by a unit q.
func Unrotate(q *mgl32.Quat, x, y, z float32) (float32, float32, float32) {
	return rotate(-q.W, q.V[0], q.V[1], q.V[2], x, y, z)
}

func rotate(w, x, y, z, vx, vy, vz float32) (float32, float32, float32) {
	tx := 2 * (y*vz - z*vy)
	ty := 2 * (z*vx - x*vz)
	tz := 2 * (x*vy - y*vx)
	return vx + w*tx + y*tz - z*ty,
		vy + w*ty + z*tx - x*tz,
		vz + w*tz + x*ty - y*tx
}

// Facing returns the rotation that points -Z along direction with no roll: a pitch, then a yaw about +Y.
func Facing(direction mgl32.Vec3) mgl32.Quat {
	x, y, z := float64(direction[0]), float64(direction[1]), float64(direction[2])
	horizontal := math.Hypot(x, z)
	pitch := math.Atan2(y, horizontal)
	var yaw float64
	if horizontal > 0 {
		yaw = math.Atan2(-x, -z)
	}
	return Combine(AxisAngle(mgl32.Vec3{0, 1, 0}, float32(yaw)), AxisAngle(mgl32.Vec3{1, 0, 0}, float32(pitch)))
}

// Turn sets q to Combine(AxisAngle(axis, angle), q), faster, as nothing goes through memory.
func Turn(q *mgl32.Quat, x, y, z, angle float32) {
	aw, ax, ay, az := axisAngle(x, y, z, angle)
	q.W, q.V[0], q.V[1], q.V[2] = unit(product(aw, ax, ay, az, q.W, q.V[0], q.V[1], q.V[2]))
}

// Euler returns the rotation that rolls about Z, then pitches about X, and then yaws about Y, by radians.
func Euler(angles mgl32.Vec3) mgl32.Quat {
	pitch := AxisAngle(mgl32.Vec3{1, 0, 0}, angles[0])
	yaw := AxisAngle(mgl32.Vec3{0, 1, 0}, angles[1])
	roll := AxisAngle(mgl32.Vec3{0, 0, 1}, angles[2])
	return Combine(yaw, Combine(pitch, roll))
}
