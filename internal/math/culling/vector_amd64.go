package culling

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
)

// Each kernel is given at least one lane.

//go:noescape
func withCornersVector(f *Frustum, boxes *Box, indices *Indices, lanes Lanes, sign float32) (found Lanes)

//go:noescape
func addBoxesVector(bounds *Bounds, boxes *Box, indices *Indices, lanes Lanes)

//go:noescape
func placeVector(s *Shape, box *Box, matrix *mgl32.Mat3x4, fence *Box) (mirrored, within bool)

//go:noescape
func placeAllVector(p *Placer, indices *int32, n int) (mirrored, escaped Lanes)

//go:noescape
func gatherVector(to unsafe.Pointer, stride uintptr, from **mgl32.Mat3x4, indices *int32, lanes Lanes) (changed Lanes)
