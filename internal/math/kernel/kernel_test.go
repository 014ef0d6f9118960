package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/testutil/expect"
)

// randomFloat mixes everyday values with signed zeros, subnormals and large ones.
func randomFloat(random *rand.Rand) float32 {
	if random.IntN(8) == 0 {
		return []float32{0, float32(math.Copysign(0, -1)), 1e-42, -1e-20, 1e9}[random.IntN(5)]
	}
	return float32(random.NormFloat64())
}

func randomColumns(random *rand.Rand, n int) (a []mgl32.Vec3, q []mgl32.Quat, b []mgl32.Vec3) {
	vector := func() mgl32.Vec3 { return mgl32.Vec3{randomFloat(random), randomFloat(random), randomFloat(random)} }
	for range n {
		a = append(a, vector())
		b = append(b, vector())
		q = append(q, mgl32.Quat{W: randomFloat(random), V: vector()})
	}
	return a, q, b
}

func TestVectorKernelsGiveThePortableBits(t *testing.T) {
	if !HasVectorUnit {
		t.Skip("this processor has no vector kernels")
	}
	random := rand.New(rand.NewPCG(1, 1))
	for n := range 200 {
		// The last element lies past the end of the work, and must stay as it is.
		positions, rotations, others := randomColumns(random, n+1)
		portable := make([]mgl32.Mat3x4, n+1)
		vector := make([]mgl32.Mat3x4, n+1)
		ComposeAll(false, portable[:n], positions, rotations, others)
		ComposeAll(true, vector[:n], positions, rotations, others)
		expect.Equal(t, view[[12]uint32](vector), view[[12]uint32](portable))

		moved := slices.Clone(positions)
		Advance(false, positions[:n], others, 0.02)
		Advance(true, moved[:n], others, 0.02)
		expect.Equal(t, view[[3]uint32](moved), view[[3]uint32](positions))

		AdvanceAndPlace(false, portable[:n], positions[:n], others, 0.02)
		AdvanceAndPlace(true, vector[:n], moved[:n], others, 0.02)
		expect.Equal(t, view[[3]uint32](moved), view[[3]uint32](positions))
		for i := 1; i < n; i++ {
			Multiplier(false)(&portable[i-1], &portable[i-1], &portable[i])
			Multiplier(true)(&vector[i-1], &vector[i-1], &vector[i])
		}
		expect.Equal(t, view[[12]uint32](vector), view[[12]uint32](portable))
	}
}

func TestComposeAndMultiplyAgreeWithMathgl(t *testing.T) {
	positions := []mgl32.Vec3{{1, 2, 3}, {-4, 0, 2}}
	rotations := []mgl32.Quat{mgl32.QuatRotate(1, mgl32.Vec3{0.6, 0, 0.8}), mgl32.QuatRotate(-2, mgl32.Vec3{0, 0.8, 0.6})}
	scales := []mgl32.Vec3{{2, 3, 4}, {-1, 0.5, 2}}
	want := mgl32.Ident4()
	for i := range positions {
		want = want.Mul4(mgl32.Translate3D(positions[i].Elem())).Mul4(rotations[i].Mat4()).Mul4(mgl32.Scale3D(scales[i].Elem()))
	}
	m := make([]mgl32.Mat3x4, 2)
	ComposeAll(true, m, positions, rotations, scales)
	Multiply(&m[0], &m[0], &m[1])
	for c := range 4 {
		expect.Near(t, m[0][3*c:3*c+3], want[4*c:4*c+3], 1e-5)
	}
}

func BenchmarkComposeAll(b *testing.B) {
	const n = 100_000
	positions := make([]mgl32.Vec3, n)
	rotations := make([]mgl32.Quat, n)
	scales := make([]mgl32.Vec3, n)
	for i := range n {
		positions[i] = mgl32.Vec3{1, 2, 3}
		rotations[i] = mgl32.QuatRotate(1, mgl32.Vec3{0, 1, 0})
		scales[i] = mgl32.Vec3{1, 1, 1}
	}
	matrices := make([]mgl32.Mat3x4, n)
	for name, vector := range map[string]bool{"portable": false, "vector": true} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				ComposeAll(vector, matrices, positions, rotations, scales)
			}
		})
	}
}
