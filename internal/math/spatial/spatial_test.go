package spatial

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/testutil/expect"
)

func TestFacingPointsForwardWithoutRoll(t *testing.T) {
	for _, direction := range []mgl32.Vec3{{0, 0, -1}, {0, 0, 1}, {3, 4, 5}, {-1, -9, 0}, {0, 2, 0}, {0, -1e-30, 0}} {
		want, _ := Direction(direction)
		forward := Rotate(Facing(direction), mgl32.Vec3{0, 0, -1})
		right := Rotate(Facing(direction), mgl32.Vec3{1, 0, 0})
		expect.Near(t, forward[:], want[:], 1e-6)
		expect.Within(t, right[1], 0, 1e-6)
	}
}

func TestCombineAgreesWithMathgl(t *testing.T) {
	a := AxisAngle(mgl32.Vec3{3, 0, 4}, 1)
	b := AxisAngle(mgl32.Vec3{0, 1e30, 0}, -2)
	v := mgl32.Vec3{1, 2, 3}
	got := Rotate(Combine(a, b), v)
	want := mgl32.QuatRotate(1, mgl32.Vec3{0.6, 0, 0.8}).Mul(mgl32.QuatRotate(-2, mgl32.Vec3{0, 1, 0})).Rotate(v)
	expect.Near(t, got[:], want[:], 1e-5)
}

func TestDegenerateInput(t *testing.T) {
	expect.Equal(t, Unit(mgl32.Quat{}), mgl32.QuatIdent())
	expect.Equal(t, AxisAngle(mgl32.Vec3{}, 1), mgl32.QuatIdent())
	expect.Equal(t, Finite(math.MaxFloat32, math.MaxFloat32, 0), true)
	expect.Equal(t, Finite(0, float32(math.Inf(-1)), 0), false)
	expect.Equal(t, FiniteRotation(mgl32.Quat{W: float32(math.NaN())}), false)
}
