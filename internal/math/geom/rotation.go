package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Quat is a rotation, at unit length.
type Quat struct{ W, X, Y, Z float64 }

// QuatOf widens a quaternion of any length. A zero one is no rotation.
func QuatOf(q *mgl32.Quat) Quat {
	return Quat{float64(q.W), float64(q.V[0]), float64(q.V[1]), float64(q.V[2])}.normalized()
}

// Store rounds q into the public API's type.
func (q Quat) Store(into *mgl32.Quat) {
	into.W, into.V[0], into.V[1], into.V[2] = float32(q.W), float32(q.X), float32(q.Y), float32(q.Z)
}

func (q Quat) normalized() Quat {
	square := q.W*q.W + q.X*q.X + q.Y*q.Y + q.Z*q.Z
	if square == 0 {
		return Quat{W: 1}
	}
	k := 1 / math.Sqrt(square)
	return Quat{q.W * k, q.X * k, q.Y * k, q.Z * k}
}

// Mul returns the rotation that does r and then q.
func (q Quat) Mul(r Quat) Quat {
	return Quat{
		q.W*r.W - q.X*r.X - q.Y*r.Y - q.Z*r.Z,
		q.W*r.X + q.X*r.W + q.Y*r.Z - q.Z*r.Y,
		q.W*r.Y - q.X*r.Z + q.Y*r.W + q.Z*r.X,
		q.W*r.Z + q.X*r.Y - q.Y*r.X + q.Z*r.W,
	}
}

// Inverse returns the rotation that undoes q.
func (q Quat) Inverse() Quat { return Quat{q.W, -q.X, -q.Y, -q.Z} }

// Rotate returns v turned by q.
func (q Quat) Rotate(v Vec) Vec {
	axis := Vec{q.X, q.Y, q.Z}
	twice := axis.Cross(v).Scale(2)
	return v.MulAdd(twice, q.W).Add(axis.Cross(twice))
}

// RotationFromX returns the shortest rotation that takes +X to a unit vector.
func RotationFromX(to Vec) Quat {
	if to.X < -1+1e-12 {
		return Quat{Y: 1}
	}
	return Quat{W: 1 + to.X, Y: -to.Z, Z: to.Y}.normalized()
}

// Turned returns q turned further about an axis in the world, whose length is the angle.
func (q Quat) Turned(turn Vec) Quat {
	square := turn.LenSqr()
	cos := 1 - square/8 + square*square/384
	k := 0.5 - square/48 + square*square/3840
	// For a small angle, the Taylor series above are good to ten digits.
	if square > 0.01 {
		angle := math.Sqrt(square)
		k, cos = math.Sincos(angle / 2)
		k /= angle
	}
	q = Quat{cos, turn.X * k, turn.Y * k, turn.Z * k}.Mul(q)
	// One Newton step brings it back to unit length, from within rounding of that.
	k = 1.5 - 0.5*(q.W*q.W+q.X*q.X+q.Y*q.Y+q.Z*q.Z)
	return Quat{q.W * k, q.X * k, q.Y * k, q.Z * k}
}

// TurnTo returns the shortest turn that Turned needs to get from q to target.
func (q Quat) TurnTo(target Quat) Vec {
	d := target.Mul(q.Inverse())
	axis, sin := Vec{d.X, d.Y, d.Z}.Unit()
	return axis.Scale(2 * math.Atan2(sin, math.Abs(d.W)) * sign(d.W))
}

// Mat is a 3x3 matrix, as its columns.
type Mat [3]Vec

// Identity is the matrix that changes nothing.
var Identity = Diagonal(Splat(1))

// Diagonal returns the matrix that scales each axis.
func Diagonal(d Vec) Mat { return Mat{{X: d.X}, {Y: d.Y}, {Z: d.Z}} }

// SetRotation makes m the matrix of q.
func (m *Mat) SetRotation(q Quat) {
	x, y, z := 2*q.X, 2*q.Y, 2*q.Z
	m[0] = Vec{1 - q.Y*y - q.Z*z, q.X*y + q.W*z, q.X*z - q.W*y}
	m[1] = Vec{q.X*y - q.W*z, 1 - q.X*x - q.Z*z, q.Y*z + q.W*x}
	m[2] = Vec{q.X*z + q.W*y, q.Y*z - q.W*x, 1 - q.X*x - q.Y*y}
}

// Apply returns m times v.
func (m *Mat) Apply(v Vec) Vec {
	return Vec{
		m[0].X*v.X + m[1].X*v.Y + m[2].X*v.Z,
		m[0].Y*v.X + m[1].Y*v.Y + m[2].Y*v.Z,
		m[0].Z*v.X + m[1].Z*v.Y + m[2].Z*v.Z,
	}
}

// ApplyTransposed returns the transpose of m times v, which for a rotation turns v back.
func (m *Mat) ApplyTransposed(v Vec) Vec { return Vec{m[0].Dot(v), m[1].Dot(v), m[2].Dot(v)} }

// Rotated returns the tensor m as it is after a rotation.
func (m *Mat) Rotated(r *Mat) Mat {
	return Mat{
		r.Apply(m.Apply(Vec{r[0].X, r[1].X, r[2].X})),
		r.Apply(m.Apply(Vec{r[0].Y, r[1].Y, r[2].Y})),
		r.Apply(m.Apply(Vec{r[0].Z, r[1].Z, r[2].Z})),
	}
}

// AddScaled adds k times other to m.
func (m *Mat) AddScaled(other *Mat, k float64) {
	for i := range m {
		m[i] = m[i].MulAdd(other[i], k)
	}
}

// SymmetricInverse returns the inverse of a symmetric m, or zero if it has none.
func (m *Mat) SymmetricInverse() Mat {
	first := m[1].Cross(m[2])
	k := 1 / m[0].Dot(first)
	if k-k != 0 { // It is infinite or NaN.
		return Mat{}
	}
	return Mat{first.Scale(k), m[2].Cross(m[0]).Scale(k), m[0].Cross(m[1]).Scale(k)}
}

// Trace returns the sum of the diagonal.
func (m *Mat) Trace() float64 { return m[0].X + m[1].Y + m[2].Z }

// Axes returns the rotation that is nearest to m, give or take mirroring, and how far m reaches along each
// of its axes. It starts from the longest column, so that a flattened m keeps what directions it has.
func (m *Mat) Axes() (axes Mat, scale Vec) {
	first := 0
	for i := 1; i < 3; i++ {
		// The margin keeps rounding from deciding between equals.
		if m[i].LenSqr() > 1.001*m[first].LenSqr() {
			first = i
		}
	}
	var length float64
	axes[first], length = m[first].Unit()
	if length == 0 {
		return Identity, Vec{}
	}

	second, third := (first+1)%3, (first+2)%3
	if m[third].ProjectOnPlane(axes[first]).LenSqr() > 1.001*m[second].ProjectOnPlane(axes[first]).LenSqr() {
		second, third = third, second
	}
	var across float64
	axes[second], across = m[second].ProjectOnPlane(axes[first]).Unit()
	if across <= 1e-9*length {
		axes[second] = axes[first].Perpendicular()
	}
	axes[third] = axes[(third+1)%3].Cross(axes[(third+2)%3])
	return axes, Vec{axes[0].Dot(m[0]), axes[1].Dot(m[1]), axes[2].Dot(m[2])}.Abs()
}
