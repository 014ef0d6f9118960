package culling

// Each kernel is given at least one lane.

//go:noescape
func withCornersVector(f *Frustum, boxes *Box, indices *Indices, lanes Lanes, sign float32) (found Lanes)

//go:noescape
func addBoxesVector(bounds *Bounds, boxes *Box, indices *Indices, lanes Lanes)

//go:noescape
func placeVector(placements *Placement, n int) (mirrored, notFinite Lanes)
