package kernel

import (
	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/sys/cpu"
)

// HasVectorUnit reports whether this processor can run the vector kernels.
var HasVectorUnit = cpu.X86.HasAVX2

// In each kernel n is a positive multiple of lanes.

//go:noescape
func advanceVector(positions, velocities *mgl32.Vec3, n int, dt float32)

//go:noescape
func composeVector(matrices *mgl32.Mat3x4, positions *mgl32.Vec3, rotations *mgl32.Quat, scales *mgl32.Vec3, n int)

//go:noescape
func advanceAndPlaceVector(matrices *mgl32.Mat3x4, positions, velocities *mgl32.Vec3, n int, dt float32)

//go:noescape
func multiplyVector(out, parent, local *mgl32.Mat3x4)
