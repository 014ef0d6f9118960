package document

import (
	"encoding/json"

	"github.com/qmuntal/gltf"
	"github.com/facet/facet/asset/internal/meshopt"
)

// Schema is the part of glTF's JSON that the engine uses. Where package gltf's type would hide a fault, by reading an
// unknown enum as the first one, filling a short array with zeros or assuming a version, there is one of our own.
// Lists hold values, so no entry is nil.
type Schema struct {
	Asset              struct{ Version, MinVersion string }
	ExtensionsRequired []string
	Scene              *int
	Scenes             []gltf.Scene
	Nodes              []Node
	Meshes             []Mesh
	Skins              []gltf.Skin
	Cameras            []gltf.Camera
	Animations         []Animation
	Materials          []Material
	Textures           []Texture
	Samplers           []gltf.Sampler
	Images             []Image
	Accessors          []accessor
	BufferViews        []bufferView
	Buffers            []buffer
	Extensions         struct {
		Punctual struct{ Lights []Light } `json:"KHR_lights_punctual"`
	}
}

// Node is an entry of "nodes".
type Node struct {
	Name                                          string
	Children                                      []int
	Mesh, Skin, Camera                            *int
	Matrix, Translation, Rotation, Scale, Weights []float32
	Extensions                                    struct {
		Punctual struct{ Light *int } `json:"KHR_lights_punctual"`
	}
}

// Light is an entry of KHR_lights_punctual's "lights".
type Light struct {
	Type      string
	Color     []float32
	Intensity *float64
	Range     float64
	Spot      struct{ OuterConeAngle *float32 }
}

// Mesh is an entry of "meshes".
type Mesh struct {
	Primitives []Primitive
	Weights    []float32
	Extras     json.RawMessage
}

// TargetNames returns the names that exporters, by custom, give the morph targets. Extras of another shape give none.
func (m *Mesh) TargetNames() []string {
	var extras struct{ TargetNames []string }
	if json.Unmarshal(m.Extras, &extras) != nil {
		return nil
	}
	return extras.TargetNames
}

// Primitive is a part of a Mesh.
type Primitive struct {
	Attributes              Attributes
	Targets                 []Attributes
	Indices, Material, Mode *int
}

// Attributes has an accessor for each name, such as POSITION.
type Attributes map[string]*int

// Animation is an entry of "animations".
type Animation struct {
	Name     string
	Channels []Channel
	Samplers []AnimationSampler
}

// Channel says what an animation's sampler moves.
type Channel struct {
	Sampler *int
	Target  struct {
		Node *int
		Path string
	}
}

// AnimationSampler is an animation's sampler.
type AnimationSampler struct {
	Input, Output *int
	Interpolation string
}

// Material is an entry of "materials".
type Material struct {
	Name                 string
	PBRMetallicRoughness struct {
		BaseColorFactor                            []float32
		MetallicFactor, RoughnessFactor            *float32
		BaseColorTexture, MetallicRoughnessTexture *TextureUse
	}
	NormalTexture, OcclusionTexture, EmissiveTexture *TextureUse
	EmissiveFactor                                   []float32
	AlphaMode                                        string
	AlphaCutoff                                      *float32
	DoubleSided                                      bool
	Extensions                                       struct {
		Unlit    *struct{}                           `json:"KHR_materials_unlit"`
		Emission struct{ EmissiveStrength *float32 } `json:"KHR_materials_emissive_strength"`
		Glossy   *SpecularGlossiness                 `json:"KHR_materials_pbrSpecularGlossiness"`
	}
}

// SpecularGlossiness is the older material model.
type SpecularGlossiness struct {
	DiffuseFactor                             []float32
	GlossinessFactor                          *float32
	DiffuseTexture, SpecularGlossinessTexture *TextureUse
}

// TextureUse is a material's reference to a texture.
type TextureUse struct {
	Index           *int
	TexCoord        int
	Scale, Strength *float32
	Extensions      struct {
		Transform *struct {
			Offset, Scale []float32
			Rotation      float32
			TexCoord      *int
		} `json:"KHR_texture_transform"`
	}
}

// Texture is an entry of "textures".
type Texture struct {
	Source, Sampler *int
	Extensions      struct {
		WebP struct{ Source *int } `json:"EXT_texture_webp"`
	}
}

// Image is an entry of "images".
type Image struct {
	URI        string
	BufferView *int
}

type accessor struct {
	source
	Type          Shape
	ComponentType componentType
	Normalized    bool
	Count         int
	Sparse        *struct {
		Count   int
		Indices struct {
			source
			ComponentType componentType
		}
		Values source
	}
}

// source is where a run of elements starts.
type source struct {
	BufferView *int
	ByteOffset int
}

type bufferView struct {
	span
	ByteStride int
	Extensions struct {
		EXTMeshopt *meshoptView `json:"EXT_meshopt_compression"`
		KHRMeshopt *meshoptView `json:"KHR_meshopt_compression"`
	}
}

// meshoptView is where a view's compressed bytes are, and how to decode them.
type meshoptView struct {
	span
	meshopt.Format
}

// span is a part of a buffer.
type span struct{ Buffer, ByteOffset, ByteLength int }

type buffer struct {
	URI        string
	ByteLength int
}
