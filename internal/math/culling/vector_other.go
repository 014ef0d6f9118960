//go:build !amd64

package culling

const noVectorUnit = "culling: no vector unit"

func withCornersVector(*Frustum, *Box, *Indices, Lanes, float32) Lanes { panic(noVectorUnit) }

func addBoxesVector(*Bounds, *Box, *Indices, Lanes) { panic(noVectorUnit) }

func placeVector(*Placement, int) (_, _ Lanes) { panic(noVectorUnit) }
