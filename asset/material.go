package asset

import "github.com/go-gl/mathgl/mgl32"

// Material says how a surface takes light, in glTF's metallic-roughness model. Colours are sRGB from 0 to 1,
// as a colour picker shows them. A change shows on every object that uses the material, from the next frame.
type Material struct {
	Name string
	// Color is the surface's own colour. With a ColorMap, which it multiplies, zero counts as white.
	Color mgl32.Vec3
	// Transparency is 1 minus the opacity. It counts, with the ColorMap's alpha, unless AlphaMode is Opaque.
	Transparency float32
	// Metallic is 0 for paint, wood or skin, and 1 for bare metal.
	Metallic float32
	// Gloss is 1 minus the roughness: 0 is matt, and 1 a mirror.
	Gloss float32
	// Emissive is added whatever the light, and may be over 1. With an EmissiveMap, which it multiplies, zero counts as white.
	Emissive mgl32.Vec3

	ColorMap, EmissiveMap Map
	// MetallicRoughnessMap multiplies the roughness by its green, and Metallic by its blue.
	MetallicRoughnessMap Map
	// NormalMap has normals in tangent space, with green pointing up the picture. OcclusionMap's red dims ambient light.
	NormalMap, OcclusionMap Map
	// NormalStrength and OcclusionStrength scale those maps' effects. Zero counts as 1.
	NormalStrength, OcclusionStrength float32

	AlphaMode AlphaMode
	// AlphaCutoff is the least opacity that Mask draws. Zero counts as 0.5.
	AlphaCutoff float32
	// DoubleSided draws the backs of triangles too.
	DoubleSided bool
	// Unlit shows the colour as it is, whatever the light.
	Unlit bool
	// Order has the material drawn after those of a lower one, whatever their distance. All that is opaque still comes before all that is translucent.
	Order int

	// Shader, if set, changes the vertices or the surface. It reads Params.
	Shader *Shader
	Params [4]mgl32.Vec4
}

// AlphaMode says what a material's opacity does. An object's own alpha fades it in any mode.
type AlphaMode uint8

// The alpha modes.
const (
	Opaque AlphaMode = iota // it is ignored
	Mask                    // what is below AlphaCutoff is left out, as for leaves
	Blend                   // what is behind shows through; objects are drawn from far to near
	Add                     // the colour, times the opacity, is added to what is behind, as for fire
)

// Map is a texture, and how it lies on a mesh. With no Texture it has no effect.
type Map struct {
	Texture *Texture
	// UVSet is 0 or 1.
	UVSet int
	// The coordinates are multiplied by Scale, turned counter-clockwise by Rotation, and moved by Offset. A zero Scale counts as 1.
	Scale    mgl32.Vec2
	Rotation float32
	Offset   mgl32.Vec2
}

// OutsideSnapshots says that a snapshot keeps a pointer to the material, and does not copy it.
func (*Material) OutsideSnapshots() {}

// Shader is GLSL 4.10 that the engine's shaders call, so that it works with instancing, skinning, lights and shadows.
// Do not change one after it has been drawn. The manual's page docs/shaders.md lists what the code can use.
type Shader struct {
	// Name is for error messages.
	Name string
	// Vertex, if not empty, defines: void changeVertex(inout Vertex v)
	Vertex string
	// Surface, if not empty, defines: void changeSurface(inout Surface s)
	Surface string
	// Reach is the furthest, in metres, that Vertex moves anything. Culling allows for it.
	Reach float32
	// Screen is for a render.ScreenPass, which uses nothing else. It defines: void changePixel(inout Pixel p)
	Screen string
}

// OutsideSnapshots says that a snapshot keeps a pointer to the shader, and does not copy it.
func (*Shader) OutsideSnapshots() {}
