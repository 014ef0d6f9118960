//go:build cgo

package opengl

import (
	"fmt"
	"log"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
)

// feature is a part of the surface shader that a variant has compiled in. The five maps' bits come first.
type feature uint32

const (
	hasNormals feature = 1 << (mapCount + iota)
	hasTangents
	hasColors
	isSkinned
	hasEightJoints
	isMorphed
	isMasked
	isBlended
	isAdded
	isUnlit
	isMatt
	isCasting
	isFacing
	isUpright
	hasFineShadows
	oneCascade // the highest bits are a count

	hasColorMap  feature = 1 << 0
	hasNormalMap feature = 1 << 3
)

var featureNames = [...]string{
	"COLOR_MAP", "EMISSIVE_MAP", "METALLIC_ROUGHNESS_MAP", "NORMAL_MAP", "OCCLUSION_MAP", "NORMALS", "TANGENTS", "COLORS",
	"SKINNED", "EIGHT_JOINTS", "MORPHED", "MASK", "BLEND", "ADD", "UNLIT", "MATT", "CASTING", "FACING", "UPRIGHT",
}

func featureIf(on bool, f feature) feature {
	if on {
		return f
	}
	return 0
}

type variantKey struct {
	features feature
	shader   *asset.Shader
}

// variantOf leaves out what makes no difference, as each variant takes time to compile. The pass has its own features.
func variantOf(look *render.Look, pass feature) variantKey {
	data := look.Mesh.Data()
	m := look.Material
	f := featureIf(len(data.Normals) > 0, hasNormals) | featureIf(len(data.Colors) > 0, hasColors) | featureIf(look.Morphed, isMorphed) |
		featureIf(look.Skinned, isSkinned|featureIf(len(data.Influences[1]) > 0, hasEightJoints))
	f |= featureIf(look.Facing != render.Unturned, isFacing) | featureIf(look.Facing == render.FacesCameraUpright, isUpright)
	for i, texture := range mapsOf(m) {
		f |= featureIf(texture.Texture != nil, 1<<i)
	}
	f |= featureIf(f&hasNormalMap != 0 && len(data.Tangents) > 0, hasTangents)
	if pass&isCasting != 0 {
		f |= featureIf(m.AlphaMode != asset.Opaque, isMasked)
		if m.Shader == nil {
			f &= isSkinned | hasEightJoints | isMorphed | featureIf(f&isMasked != 0, isMasked|hasColorMap|hasColors)
		}
		return variantKey{f | pass, m.Shader}
	}
	f |= featureIf(m.AlphaMode == asset.Mask, isMasked) | featureIf(m.AlphaMode == asset.Blend, isBlended) | featureIf(m.AlphaMode == asset.Add, isAdded)
	if m.Unlit || data.Topology != asset.Triangles && f&hasNormals == 0 {
		return variantKey{f | isUnlit, m.Shader}
	}
	return variantKey{f | pass | featureIf(m.Gloss <= 0 && m.Metallic <= 0 && m.MetallicRoughnessMap.Texture == nil && m.Shader == nil, isMatt), m.Shader}
}

// variant is a surface program, and where its uniforms are.
type variant struct {
	program                       uint32
	material, params, vertexCount int32
}

// brokenShader stands in for one that does not compile.
var brokenShader = &asset.Shader{Surface: "void changeSurface(inout Surface s) { s.color = vec3(0); s.emissive = vec3(1, 0, 1); s.alpha = 1.0; }"}

// variants are compiled when first drawn. The engine's own are kept, as there are few and compiling again would stutter.
type variants struct {
	own      map[feature]*variant
	custom   cache[variantKey, variant]
	reported map[string]bool
}

func (c *variants) of(key variantKey, memory *memory) *variant {
	if v := c.own[key.features]; v != nil && key.shader == nil {
		return v
	}
	if v := c.custom.find(key, memory); v != nil {
		return v
	}
	v, err := compile(key)
	if err != nil {
		if !c.reported[err.Error()] {
			c.reported[err.Error()] = true
			log.Printf("opengl: %v", err)
		}
		v, _ = compile(variantKey{key.features, brokenShader})
	}
	if key.shader != nil {
		return c.custom.add(key, v, memory)
	}
	c.own[key.features] = new(v)
	memory.objects++
	return c.own[key.features]
}

func (v variant) size() (objects, bytes int) { return 1, 0 }
func (v variant) free()                      { gl.DeleteProgram(v.program) }

func compile(key variantKey) (v variant, err error) {
	var defines strings.Builder
	for i, name := range featureNames {
		if key.features>>i&1 != 0 {
			fmt.Fprintf(&defines, "#define %s\n", name)
		}
	}
	fmt.Fprintf(&defines, "#define CASCADES %d\n#define SHADOW_TAPS %d\n", key.features/oneCascade, 1+featureIf(key.features&hasFineShadows != 0, 3))
	var own asset.Shader
	if key.shader != nil {
		own = *key.shader
	}
	material := source("material.glsl")
	v.program, err = link(defines.String(),
		material+ownCode("OWN_VERTEX", own.Vertex)+source("surface.vert"), material+ownCode("OWN_SURFACE", own.Surface)+source("light.glsl", "surface.frag"))
	if err != nil && key.shader != nil {
		err = fmt.Errorf("the shader %q: %w", own.Name, err)
	}
	if err == nil {
		v.material, v.params, v.vertexCount = uniform(v.program, "material"), uniform(v.program, "params"), uniform(v.program, "vertexCount")
	}
	return v, err
}

// engineNames are the globals of the engine's shaders that a game's code is not told of, and so may use for its own.
var engineNames = strings.Fields(`View viewProjection shadowMatrices shadowTexels orthographic eyeForward eyeRight shadowDistance eyeUp
	fogStart fogColor fogPerMetre ambient skyLight skyZenith directionalCount skyHorizon localCount skyGround shadowTexel
	directionalWays directionalColors localPlaces localColors localWays direction toLinear skyColor material
	inPosition inNormal inTangent inUV0 inUV1 inColor inJoints0 inWeights0 inJoints1 inWeights1 inMatrix inTint inFirsts
	joints morphWeights morphShapes vertexCount worldPosition worldNormal localPosition worldTangent uvs vertexColor tint unpacked weighed
	pixel placeOn surfaceNormal readSurface shadowMap eyeDistance sunlight Sheen fifth reflected skyGlow surroundings shade`)

// ownCode keeps the game's names apart from the engine's, and has the driver count lines from the start of its code.
func ownCode(define, code string) string {
	if code == "" {
		return ""
	}
	before := "#define " + define + "\n"
	after := "\n#line 10001\n"
	for _, name := range engineNames {
		before = before + "#define " + name + " own_" + name + "\n"
		after = after + "#undef " + name + "\n"
	}
	return before + "#line 1\n" + strings.NewReplacer("\x00", " ", "\uFEFF", "").Replace(code) + after
}
