package render

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
)

// DrawList is one frame, ready for any graphics API.
type DrawList struct {
	Width, Height int
	// Quality has its defaults filled in.
	Quality     Quality
	Environment Environment
	// Time is the game's, in seconds, for shaders. It starts again from 0 after each 7,100.
	Time float32
	// Views are in drawing order. With none, only the background is drawn.
	Views []View
	// TextureViews are those of the cameras that have a Target. They are drawn before the Views.
	TextureViews []View
	// ShadowMaps are those of the point and spot lights, for all views. A light's maps keep their indices from frame to frame.
	ShadowMaps []ShadowMap
	// Lines has two ends for each debug line. Every view but an overlay shows them.
	Lines []LineEnd
	// UI, if set, is drawn last, at the full size whatever the Quality. A Builder leaves it nil.
	UI *UIList
}

// View is what one camera sees.
type View struct {
	// Camera has its defaults filled in.
	Camera Camera
	// Viewport is in pixels from the top left.
	Viewport       image.Rectangle
	ViewProjection mgl32.Mat4
	Eye            mgl32.Vec3
	Rotation       mgl32.Quat

	// Directional begins with the light that the Cascades are for, if there are any.
	Directional, Local []PlacedLight
	// Clusters, if set, has all the point and spot lights in view, of which Local has only the nearest.
	Clusters *Clusters
	// Cascades are drawn first, and run from near to far.
	Cascades []Cascade
	// Blocks are in drawing order. The last has what is translucent, from far to near.
	Blocks []*Block
	// Passes are in the order in which they run.
	Passes []ScreenPass
}

// PlacedLight is a light, with its defaults filled in, where it is and the direction in which it shines.
type PlacedLight struct {
	Light
	Position, Direction mgl32.Vec3
	// A point or spot light has this run of the list's ShadowMaps. Six look along +X, -X, +Y, -Y, +Z and -Z, and one along its direction.
	FirstShadowMap, ShadowMaps int
}

// ShadowMap is what a point or spot light sees in one direction.
type ShadowMap struct {
	ViewProjection mgl32.Mat4
	// Texel is the width of one of its pixels at a metre from the light.
	Texel float32
	// Contents is a hash of all that it shows: while that stays, the map need not be drawn again. It is 0 if no light uses the map.
	Contents uint64
	Blocks   []*Block
}

// Cascade is one shadow map. What lies nearer the light than its projection reaches must be drawn at the near plane.
type Cascade struct {
	ViewProjection mgl32.Mat4
	// Texel is the width of one of its pixels, in metres.
	Texel  float32
	Blocks []*Block
}

// Block is a run of draw calls and their instances, which a backend keeps in one buffer.
// It keeps its address from frame to frame, and its Version changes when its contents do.
type Block struct {
	Version   uint64
	Batches   []Batch
	Instances []Instance
	// Changed, unless it is nil, has the indices of the only instances that differ from the Version before, in rising order.
	Changed []int
}

// Batch is one draw call, for Instances[First:First+Count].
type Batch struct {
	Look
	First, Count int
	// SameObject says that it draws more of the fading object that the batch before draws. Such batches have no other object.
	SameObject bool
}

// Look is what the instances of one draw call have in common.
type Look struct {
	Mesh *asset.Mesh
	// Material is never nil.
	Material *asset.Material
	// Poses is nil unless the instances are Skinned or Morphed.
	Poses            *Poses
	Skinned, Morphed bool
	// Mirrored instances have a negative scale, which turns their triangles the other way round.
	Mirrored    bool
	Translucent bool
	Facing      Facing
	Outline     Outline
}

// Instance is one visible object, or one part of a model.
type Instance struct {
	Matrix mgl32.Mat3x4
	Tint   mgl32.Vec4
	// FirstJoint and FirstMorph are indices into its batch's Poses.
	FirstJoint, FirstMorph int32
	// Emissive is an sRGB colour that is added whatever the light. Red, green and blue have ten bits each, from the lowest up, and 255 is 1.
	Emissive uint32
}

// Poses has the joint matrices and morph weights of some instances. Like a Block it keeps its address, and has a Version.
type Poses struct {
	Version uint64
	// Joints apply before an instance's matrix.
	Joints []mgl32.Mat3x4
	// Morphs has runs of a morph's number and its weight, each ended by a weight of 0.
	Morphs []mgl32.Vec2
}

// LineEnd is one end of a debug line.
type LineEnd struct {
	Position, Color mgl32.Vec3
	// Transparency is 1 minus the opacity. From the first line that has any, lines hide nothing that is drawn later.
	Transparency float32
}
