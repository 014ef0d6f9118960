//go:build !amd64

package kernel

import "github.com/go-gl/mathgl/mgl32"

// HasVectorUnit reports whether this processor can run the vector kernels.
const HasVectorUnit = false

func advanceVector(_, _ *mgl32.Vec3, _ int, _ float32) { panic("kernel: no vector unit") }

func composeVector(*mgl32.Mat3x4, *mgl32.Vec3, *mgl32.Quat, *mgl32.Vec3, int) {
	panic("kernel: no vector unit")
}

func advanceAndPlaceVector(_ *mgl32.Mat3x4, _, _ *mgl32.Vec3, _ int, _ float32) {
	panic("kernel: no vector unit")
}

func multiplyVector(_, _, _ *mgl32.Mat3x4) { panic("kernel: no vector unit") }
