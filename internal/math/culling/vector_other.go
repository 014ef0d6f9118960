//go:build !amd64

package culling

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
)

const noVectorUnit = "culling: no vector unit"

func withCornersVector(*Frustum, *Box, *Indices, Lanes, float32) Lanes { panic(noVectorUnit) }

func addBoxesVector(*Bounds, *Box, *Indices, Lanes) { panic(noVectorUnit) }

func placeVector(*Shape, *Box, *mgl32.Mat3x4, *Box) (_, _ bool) { panic(noVectorUnit) }

func placeAllVector(*Placer, *int32, int) (_, _ Lanes) { panic(noVectorUnit) }

func gatherVector(unsafe.Pointer, uintptr, **mgl32.Mat3x4, *int32, Lanes) Lanes { panic(noVectorUnit) }
