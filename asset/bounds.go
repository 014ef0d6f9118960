package asset

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/values/grow"
)

// Box is an axis-aligned bounding box.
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

// boundsBuilder accumulates the box around some points. The zero value is empty.
type boundsBuilder struct {
	low, high mgl32.Vec3
	hasPoints bool
}

func (b *boundsBuilder) add(point *mgl32.Vec3) {
	if !b.hasPoints {
		*b = boundsBuilder{low: *point, high: *point, hasPoints: true}
	}
	for axis, value := range point {
		b.low[axis] = min(b.low[axis], value)
		b.high[axis] = max(b.high[axis], value)
	}
}

func (b *boundsBuilder) box() (box Box) {
	for axis := range 3 {
		box.Center[axis] = b.low[axis]/2 + b.high[axis]/2 // halved first, so that the sum cannot overflow
		box.HalfSize[axis] = max(b.high[axis]-box.Center[axis], box.Center[axis]-b.low[axis])
	}
	return box
}

func (d *MeshData) bounds() MeshBounds {
	var whole boundsBuilder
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
	var byJoint []boundsBuilder
	for _, set := range d.Influences {
		for i := range set {
			for j, joint := range set[i].Joints {
				if set[i].Weights[j] > 0 {
					byJoint = grow.ToLen(byJoint, int(joint)+1)
					byJoint[joint].add(&d.Positions[i])
				}
			}
		}
	}

	for joint := range byJoint {
		if byJoint[joint].hasPoints {
			boxes = append(boxes, JointBox{Box: byJoint[joint].box(), Joint: joint})
		}
	}
	return boxes
}
