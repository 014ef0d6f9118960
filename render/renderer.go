package render

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
)

// MeshRenderer draws a mesh at its entity's pose. An entity that also has a transform.WorldMatrix is
// drawn from that, which is several times faster.
type MeshRenderer struct {
	// Mesh is what is drawn. With none, nothing is.
	Mesh *asset.Mesh
	// Material is matt white if nil.
	Material *asset.Material
	// Tint multiplies the material's colour and the entity's alpha, at no cost in draw calls.
	// The zero Tint leaves both as they are.
	Tint mgl32.Vec4
	// NoShadow keeps it from casting a shadow.
	NoShadow bool
}

func extractMesh(d *Drawing, r *MeshRenderer) { d.addMesh(r, d.matrix()) }

// ModelRenderer draws a model at its entity's pose, in its rest pose. If the entity has an animation.Animator,
// that has its own model drawn in its own pose, and the rest of these settings apply to it.
type ModelRenderer struct {
	Model *asset.Model
	// Material, if set, stands in for all of the model's.
	Material *asset.Material
	// Tint and NoShadow are as for a MeshRenderer.
	Tint     mgl32.Vec4
	NoShadow bool
	// Hidden has indices into the model's Nodes. Those nodes and their descendants are not drawn.
	Hidden []int
	// Morphs override the weights that the file and the clips set.
	Morphs []MorphWeight
}

// MorphWeight sets one of a model's morphs, by the index that Model.FindMorph gives.
type MorphWeight struct {
	Morph  int
	Weight float32
}

// Alpha is an entity's opacity, from 0 to 1. Without one it is opaque. Under 0.5 it casts no shadow.
type Alpha float32

var (
	white           = mgl32.Vec3{1, 1, 1}
	defaultMaterial = asset.Material{Color: white}
)
