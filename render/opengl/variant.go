//go:build cgo

package opengl

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
)

// feature is a part of the surface shader that a variant has compiled in. The five maps' bits come first.
type feature uint64

const (
	hasNormals feature = 1 << (mapCount + iota)
	hasTangents
	hasColors
	isSkinned
	hasEightJoints
	isMorphed
	isMasked
	isBlended
	isAdditive
	isUnlit
	isMatt
	isShadowPass
	isFacing
	isUpright
	isDepthPass   // It draws only the depths of solid parts.
	isUnfadedOnly // With isDepthPass, it leaves out objects that are fading.
	isOutlinePass
	keepsCoverage
	isClustered
	hasLocalShadows
	isImageLit
	isOccluded
	hasFineShadows
	oneCascade // the bits from here up count the cascades

	hasColorMap  feature = 1 << 0
	hasNormalMap feature = 1 << 3
)

// featureNames has the macro that each bit defines in the shader.
var featureNames = [...]string{
	"COLOR_MAP", "EMISSIVE_MAP", "METALLIC_ROUGHNESS_MAP", "NORMAL_MAP", "OCCLUSION_MAP", "NORMALS", "TANGENTS", "COLORS",
	"SKINNED", "EIGHT_JOINTS", "MORPHED", "MASK", "BLEND", "ADD", "UNLIT", "MATT", "CASTING", "FACING", "UPRIGHT",
	"FACET_DEPTH", "FACET_UNFADED_ONLY", "FACET_OUTLINE", "FACET_COVERAGE", "FACET_CLUSTERED", "FACET_LOCAL_SHADOWS",
	"FACET_IMAGE_LIGHT", "FACET_OCCLUDED",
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

// variantOf returns the variant that draws a look in a pass.
// It leaves out the features that would make no difference, since each variant takes time to compile.
func variantOf(look *render.Look, passFeatures feature) variantKey {
	data := look.Mesh.Data()
	m := look.Material

	var f feature
	f |= featureIf(len(data.Normals) > 0, hasNormals)
	f |= featureIf(len(data.Colors) > 0, hasColors)
	f |= featureIf(look.Morphed, isMorphed)
	f |= featureIf(look.Skinned, isSkinned)
	f |= featureIf(look.Skinned && len(data.Influences[1]) > 0, hasEightJoints)
	f |= featureIf(look.Facing != render.Unturned, isFacing)
	f |= featureIf(look.Facing == render.FacesCameraUpright, isUpright)
	for i, textureMap := range mapsOf(m) {
		f |= featureIf(textureMap.Texture != nil, 1<<i)
	}
	f |= featureIf(f&hasNormalMap != 0 && len(data.Tangents) > 0, hasTangents)
	f |= featureIf(hasCoverage(m), keepsCoverage)

	// A blended material casts a shadow, and has an outline, where it is at least half opaque.
	if passFeatures&(isShadowPass|isOutlinePass) != 0 {
		f |= featureIf(m.AlphaMode != asset.Opaque, isMasked)
		return variantKey{features: shapeFeatures(f, m) | passFeatures, shader: m.Shader}
	}
	f |= featureIf(m.AlphaMode == asset.Mask, isMasked)
	f |= featureIf(m.AlphaMode == asset.Blend, isBlended)
	if passFeatures&isDepthPass != 0 {
		return variantKey{features: shapeFeatures(f, m) | passFeatures, shader: m.Shader}
	}
	f |= featureIf(m.AlphaMode == asset.Add, isAdditive)

	// Lines and points have no face to take a normal from.
	cannotBeLit := data.Topology != asset.Triangles && f&hasNormals == 0
	if m.Unlit || cannotBeLit {
		return variantKey{features: f | isUnlit | passFeatures&isOccluded, shader: m.Shader}
	}
	matt := m.Gloss <= 0 && m.Metallic <= 0 && m.MetallicRoughnessMap.Texture == nil && m.Shader == nil
	return variantKey{features: f | passFeatures | featureIf(matt && passFeatures&isImageLit == 0, isMatt), shader: m.Shader}
}

// shapeFeatures keeps the features that move vertices, and those that cut holes.
func shapeFeatures(f feature, m *asset.Material) feature {
	if m.Shader != nil {
		return f // a game's shader may read anything
	}
	kept := isSkinned | hasEightJoints | isMorphed | isFacing | isUpright
	if m.AlphaMode != asset.Opaque {
		kept |= isMasked | isBlended | keepsCoverage | hasColorMap | hasColors
	}
	return f & kept
}

// variant is a surface program, and the locations of its uniforms.
type variant struct {
	program                                uint32
	material, params, vertexCount, outline int32
}

func (v variant) size() (objects, bytes int) { return 1, 0 }
func (v variant) free()                      { gl.DeleteProgram(v.program) }

// errorShader draws magenta in place of a shader that does not compile.
var errorShader = &asset.Shader{
	Surface: "void changeSurface(inout Surface s) { s.color = vec3(0); s.emissive = vec3(1, 0, 1); s.alpha = 1.0; }",
}

// variant returns a variant, and compiles it if it is new.
func (r *Renderer) variant(key variantKey) *variant {
	variants := &r.builtinVariants
	if key.shader != nil {
		variants = &r.customVariants
	}
	if v := variants.find(key, &r.memory); v != nil {
		return v
	}

	r.stats.Compiled++
	v, err := compileLastGood(r, key.shader, func(shader *asset.Shader) (variant, error) {
		return compileVariant(variantKey{features: key.features, shader: shader})
	})
	if err != nil {
		r.logOnce(err)
		v, _ = compileVariant(variantKey{features: key.features, shader: errorShader})
	}
	return variants.add(key, v, &r.memory)
}

func (key variantKey) code() programCode {
	user := cmp.Or(key.shader, &asset.Shader{})
	material := shaderSource("material.glsl")
	lighting := shaderSource("brdf.glsl", "shadow.glsl", "ambient.glsl", "locallight.glsl", "light.glsl")
	return programCode{
		defines:  key.features.defines(),
		vertex:   material + wrapUserCode("OWN_VERTEX", user.Vertex) + shaderSource("surface.vert"),
		fragment: material + wrapUserCode("OWN_SURFACE", user.Surface) + lighting + shaderSource("surface.frag"),
	}
}

func compileVariant(key variantKey) (variant, error) {
	program, err := key.code().link()
	if err != nil {
		if key.shader != nil {
			err = fmt.Errorf("the shader %q: %w", key.shader.Name, err)
		}
		return variant{}, err
	}
	return variant{
		program:     program,
		material:    uniformLocation(program, "material"),
		params:      uniformLocation(program, "params"),
		vertexCount: uniformLocation(program, "vertexCount"),
		outline:     uniformLocation(program, "outlineStyle"),
	}, nil
}

// defines returns the macros that turn the features on.
func (f feature) defines() string {
	var text strings.Builder
	for i, name := range featureNames {
		if f>>i&1 != 0 {
			fmt.Fprintf(&text, "#define %s\n", name)
		}
	}
	shadowTaps := 1 // along each side of the filter
	if f&hasFineShadows != 0 {
		shadowTaps = 4
	}
	fmt.Fprintf(&text, "#define CASCADES %d\n#define SHADOW_TAPS %d\n", f/oneCascade, shadowTaps)
	return text.String()
}
