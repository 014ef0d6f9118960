// Package kernel holds the loops that run over whole columns. Each has a portable form and, on amd64,
// an AVX2 form that gives the same bits. For that, neither fuses a multiply with an add: the assembly
// has no such instruction, and the Go code rounds each product with float32().
package kernel

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
)

// lanes is how many objects the vector kernels take at a time. The portable ones finish the rest.
const lanes = 8

// Advance adds velocities[i] * dt to positions[i].
func Advance(vector bool, positions, velocities []mgl32.Vec3, dt float32) {
	velocities = velocities[:len(positions)]
	done := vectorCount(vector, len(positions))
	if done > 0 {
		advanceVector(&positions[0], &velocities[0], done, dt)
	}
	for i := done; i < len(positions); i++ {
		p := &positions[i]
		v := &velocities[i]
		p[0] += float32(v[0] * dt)
		p[1] += float32(v[1] * dt)
		p[2] += float32(v[2] * dt)
	}
}

// AdvanceAndPlace is Advance and then PlaceAll, in one pass over memory.
func AdvanceAndPlace(vector bool, matrices []mgl32.Mat3x4, positions, velocities []mgl32.Vec3, dt float32) {
	matrices = matrices[:len(positions)]
	velocities = velocities[:len(positions)]
	done := vectorCount(vector, len(positions))
	if done > 0 {
		advanceAndPlaceVector(&matrices[0], &positions[0], &velocities[0], done, dt)
	}
	Advance(false, positions[done:], velocities[done:], dt)
	PlaceAll(matrices[done:], positions[done:])
}

// ComposeAll sets each matrix from its position, rotation and scale.
func ComposeAll(vector bool, matrices []mgl32.Mat3x4, positions []mgl32.Vec3, rotations []mgl32.Quat, scales []mgl32.Vec3) {
	n := len(matrices)
	positions = positions[:n]
	rotations = rotations[:n]
	scales = scales[:n]
	done := vectorCount(vector, n)
	if done > 0 {
		composeVector(&matrices[0], &positions[0], &rotations[0], &scales[0], done)
	}
	for i := done; i < n; i++ {
		Compose(&matrices[i], &positions[i], &rotations[i], &scales[i])
	}
}

// PlaceAll sets only the translation of each matrix. It copies and does no arithmetic, so it has one form.
func PlaceAll(matrices []mgl32.Mat3x4, positions []mgl32.Vec3) {
	positions = positions[:len(matrices)]
	done := 0
	for ; done+4 <= len(matrices); done += 4 {
		m := (*[4]mgl32.Mat3x4)(matrices[done:])
		p := (*[4]mgl32.Vec3)(positions[done:])
		Place(&m[0], &p[0])
		Place(&m[1], &p[1])
		Place(&m[2], &p[2])
		Place(&m[3], &p[3])
	}
	for i := done; i < len(matrices); i++ {
		Place(&matrices[i], &positions[i])
	}
}

// Place sets the translation of m. Two of the numbers go as one, which takes a third fewer instructions.
func Place(m *mgl32.Mat3x4, p *mgl32.Vec3) {
	*(*[8]byte)(unsafe.Pointer(&m[9])) = *(*[8]byte)(unsafe.Pointer(p))
	m[11] = p[2]
}

// Compose sets m to translation * rotation * scale. A zero rotation gives no rotation.
func Compose(m *mgl32.Mat3x4, p *mgl32.Vec3, q *mgl32.Quat, s *mgl32.Vec3) {
	w := q.W
	x, y, z := q.V[0], q.V[1], q.V[2]
	x2 := x + x
	y2 := y + y
	z2 := z + z

	xx := float32(x * x2)
	yy := float32(y * y2)
	zz := float32(z * z2)
	xy := float32(x * y2)
	xz := float32(x * z2)
	yz := float32(y * z2)
	wx := float32(w * x2)
	wy := float32(w * y2)
	wz := float32(w * z2)

	sx, sy, sz := s[0], s[1], s[2]
	m[0] = (1 - (yy + zz)) * sx
	m[1] = (xy + wz) * sx
	m[2] = (xz - wy) * sx
	m[3] = (xy - wz) * sy
	m[4] = (1 - (xx + zz)) * sy
	m[5] = (yz + wx) * sy
	m[6] = (xz + wy) * sz
	m[7] = (yz - wx) * sz
	m[8] = (1 - (xx + yy)) * sz
	m[9], m[10], m[11] = p[0], p[1], p[2]
}

// Multiply sets out to parent * local. Out may be either of them.
func Multiply(out, parent, local *mgl32.Mat3x4) {
	// All of parent is read before out is written.
	a0, a1, a2 := parent[0], parent[1], parent[2]
	a3, a4, a5 := parent[3], parent[4], parent[5]
	a6, a7, a8 := parent[6], parent[7], parent[8]
	tx, ty, tz := parent[9], parent[10], parent[11]
	for c := 0; c < 12; c += 3 {
		x := local[c]
		y := local[c+1]
		z := local[c+2]
		out[c] = float32(a0*x) + float32(a3*y) + float32(a6*z)
		out[c+1] = float32(a1*x) + float32(a4*y) + float32(a7*z)
		out[c+2] = float32(a2*x) + float32(a5*y) + float32(a8*z)
	}
	out[9] += tx
	out[10] += ty
	out[11] += tz
}

// Apply takes a point through a matrix. The result has the bits of the position that Multiply gives.
func Apply(m *mgl32.Mat3x4, x, y, z float32) (_, _, _ float32) {
	return float32(m[0]*x) + float32(m[3]*y) + float32(m[6]*z) + m[9],
		float32(m[1]*x) + float32(m[4]*y) + float32(m[7]*z) + m[10],
		float32(m[2]*x) + float32(m[5]*y) + float32(m[8]*z) + m[11]
}

// Multiplier returns Multiply or its vector form.
func Multiplier(vector bool) func(out, parent, local *mgl32.Mat3x4) {
	if vector && HasVectorUnit {
		return multiplyVector
	}
	return Multiply
}

// vectorCount returns how many of n objects a vector kernel takes.
func vectorCount(vector bool, n int) int {
	if !vector || !HasVectorUnit {
		return 0
	}
	return n - n%lanes
}

// Vectors views a column as plain vectors.
func Vectors[T ~[3]float32](column []T) []mgl32.Vec3 { return view[mgl32.Vec3](column) }

// Matrices views a column as plain matrices.
func Matrices[T ~[12]float32](column []T) []mgl32.Mat3x4 { return view[mgl32.Mat3x4](column) }

// Quaternions views a column as plain quaternions.
func Quaternions[T ~struct {
	W float32
	V mgl32.Vec3
}](column []T) []mgl32.Quat {
	return view[mgl32.Quat](column)
}

func view[To, From any](s []From) []To {
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(s))), len(s))
}
