package asset

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/values/grow"
)

// Box is a box that is square to the axes.
type Box struct {
	Center, HalfSize mgl32.Vec3
}

// MeshBounds says where a mesh's vertices are, before any joint or morph moves them.
type MeshBounds struct {
	Box
	// Joints has a box for each joint that moves a vertex, by rising number. Skinning keeps the mesh among those boxes.
	Joints []JointBox
	// Morphs has the furthest that each morph moves a vertex along each axis.
	Morphs []mgl32.Vec3
}

// JointBox holds the vertices that one joint moves.
type JointBox struct {
	Box
	Joint int
}

// extent gathers points into a Box.
type extent struct {
	low, high mgl32.Vec3
	any       bool
}

func (e *extent) add(point *mgl32.Vec3) {
	if !e.any {
		e.low, e.high, e.any = *point, *point, true
	}
	for axis, value := range point {
		e.low[axis], e.high[axis] = min(e.low[axis], value), max(e.high[axis], value)
	}
}

func (e *extent) box() (b Box) {
	for axis := range 3 {
		b.Center[axis] = e.low[axis]/2 + e.high[axis]/2
		b.HalfSize[axis] = max(e.high[axis]-b.Center[axis], b.Center[axis]-e.low[axis])
	}
	return b
}

func (d *MeshData) bounds() MeshBounds {
	var whole extent
	for i := range d.Positions {
		whole.add(&d.Positions[i])
	}
	b := MeshBounds{Box: whole.box(), Joints: d.jointBoxes()}
	for _, morph := range d.Morphs {
		var reach mgl32.Vec3
		for _, offset := range morph.Positions {
			for axis, value := range offset {
				reach[axis] = max(reach[axis], float32(math.Abs(float64(value))))
			}
		}
		b.Morphs = append(b.Morphs, reach)
	}
	return b
}

func (d *MeshData) jointBoxes() (boxes []JointBox) {
	var extents []extent
	for _, set := range d.Influences {
		for i := range set {
			for j, joint := range set[i].Joints {
				if set[i].Weights[j] > 0 {
					extents = grow.ToLen(extents, int(joint)+1)
					extents[joint].add(&d.Positions[i])
				}
			}
		}
	}
	for joint := range extents {
		if extents[joint].any {
			boxes = append(boxes, JointBox{extents[joint].box(), joint})
		}
	}
	return boxes
}
