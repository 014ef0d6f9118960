package assetfile

import (
	"reflect"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/systems/animation"
)

// Each list of keys is followed by constants for its indices.

// An asset is {"asset": name} if WithAsset has named it, {"primitive": name}, {"id": id} if the scene file itself holds it,
// or {"file": path}. A model's path may come with a "scene", or with the name of a "mesh", a "material" or a "texture" in it.
// A height map's may come with a "chunk", and a texture may have a "sampler".
var assetKeys = codec.Keys{"asset", "primitive", "id", "file", "scene", "chunk", "mesh", "material", "texture", "sampler"}

const (
	keyAsset = iota
	keyPrimitive
	keyAssetID
	keyFile
	keyScene
	keyChunk
	keyMesh
	keyMaterial
	keyTexture
	keySampler
	assetKeyCount
)

// inlineKeys are the sections of the assets that a file holds itself. One may refer only to the sections before its own.
var inlineKeys = codec.Keys{"renderTextures", "shaders", "changedMaterials", "materials", "clips", "models", "animationStates"}

const (
	inlineRenderTextures = iota
	inlineShaders
	inlineChanges // These are changes to the materials that models' files hold, and nothing refers to them.
	inlineMaterials
	inlineClips
	inlineModels
	inlineStates
	inlineCount
)

var inlineTypes = [inlineCount]reflect.Type{
	inlineRenderTextures: reflect.TypeFor[*asset.Texture](),
	inlineShaders:        reflect.TypeFor[*asset.Shader](),
	inlineMaterials:      reflect.TypeFor[*asset.Material](),
	inlineClips:          reflect.TypeFor[*asset.Clip](),
	inlineModels:         reflect.TypeFor[*asset.Model](),
	inlineStates:         reflect.TypeFor[*animation.States](),
}

var changeKeys = codec.Keys{"of", "changes"}

const (
	keyOf = iota
	keyChanges
	changeKeyCount
)

// defaultFontName is the built-in font's name as a "primitive".
const defaultFontName = "DefaultFont"

type storedStates struct {
	Model  *asset.Model
	States []animation.State
}

var (
	primitiveNames = codec.Keys{"Cube", "Plane", "Sphere", "Cylinder", "Cone", "Capsule"}
	primitives     = []func() *asset.Mesh{asset.Cube, asset.Plane, asset.Sphere, asset.Cylinder, asset.Cone, asset.Capsule}
)

// Enums names the values of the enums in materials, samplers and models. Those of components come from their descriptions.
var Enums = map[reflect.Type][]string{
	reflect.TypeFor[asset.AlphaMode](): {"Opaque", "Mask", "Blend", "Add"},
	reflect.TypeFor[asset.LightType](): {"Directional", "Point", "Spot"},
	reflect.TypeFor[asset.Wrap]():      {"Repeat", "Mirror", "Clamp"},
	reflect.TypeFor[asset.Filter]():    {"Smooth", "Nearest"},
	reflect.TypeFor[asset.Mipmaps]():   {"Smooth", "Nearest", "None"},
}

// A state's table has the assets that it holds itself, and a list of references.
var tableKeys = codec.Keys{"assets", "entries"}

const (
	keyInline = iota
	keyEntries
	tableKeyCount
)

var stateRules = &codec.Rules{
	Private: func(reflect.Type) bool { return false },
	Opaque:  func(reflect.Type) bool { return false },
	Enums:   Enums,
}
