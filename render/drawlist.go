package render

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/systems/transform"
)

// DrawList is one frame, ready for any graphics API.
type DrawList struct {
	Width, Height int
	Environment   Environment

	// HasCamera is false if no camera is active. Only the background is drawn then.
	HasCamera      bool
	ViewProjection mgl32.Mat4
	Eye            mgl32.Vec3

	Lights []DirectedLight
	// Batches are in drawing order: the opaque ones, then the translucent ones from far to near.
	Batches   []Batch
	Instances []Instance
}

// DirectedLight is a light with the direction in which it shines.
type DirectedLight struct {
	Light
	Direction mgl32.Vec3
}

// Look is what the instances of one draw call have in common.
type Look struct {
	Mesh     *asset.Mesh
	Material *asset.Material
	// Mirrored instances have a negative scale, which turns their triangles the other way round.
	Mirrored    bool
	Translucent bool
}

// Batch is one draw call, for Instances[First:First+Count]. Its Material is never nil.
type Batch struct {
	Look
	First, Count int
}

// Instance is one visible object.
type Instance struct {
	Matrix transform.WorldMatrix
	Tint   mgl32.Vec4
}
