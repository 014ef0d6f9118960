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
	isAdditive
	isUnlit
	isMatt
	isShadowPass
	isFacing
	isUpright
	hasFineShadows
	oneCascade // the bits from here up count the cascades

	hasColorMap  feature = 1 << 0
	hasNormalMap feature = 1 << 3
)

// featureNames has the macro that each bit defines in the shader.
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

	if passFeatures&isShadowPass != 0 {
		return variantKey{features: casterFeatures(f, m) | passFeatures, shader: m.Shader}
	}

	f |= featureIf(m.AlphaMode == asset.Mask, isMasked)
	f |= featureIf(m.AlphaMode == asset.Blend, isBlended)
	f |= featureIf(m.AlphaMode == asset.Add, isAdditive)

	// Lines and points have no face to take a normal from.
	cannotBeLit := data.Topology != asset.Triangles && f&hasNormals == 0
	if m.Unlit || cannotBeLit {
		return variantKey{features: f | isUnlit, shader: m.Shader}
	}
	matt := m.Gloss <= 0 && m.Metallic <= 0 && m.MetallicRoughnessMap.Texture == nil && m.Shader == nil
	return variantKey{features: f | passFeatures | featureIf(matt, isMatt), shader: m.Shader}
}

// casterFeatures keeps the features that shape a shadow: those that move vertices, and those that cut holes.
func casterFeatures(f feature, m *asset.Material) feature {
	masked := m.AlphaMode != asset.Opaque
	f |= featureIf(masked, isMasked)
	if m.Shader != nil {
		return f // a game's shader may read anything
	}
	kept := isSkinned | hasEightJoints | isMorphed
	if masked {
		kept |= isMasked | hasColorMap | hasColors
	}
	return f & kept
}

// variant is a surface program, and the locations of its uniforms.
type variant struct {
	program                       uint32
	material, params, vertexCount int32
}

func (v variant) size() (objects, bytes int) { return 1, 0 }
func (v variant) free()                      { gl.DeleteProgram(v.program) }

// errorShader draws magenta in place of a shader that does not compile.
var errorShader = &asset.Shader{
	Surface: "void changeSurface(inout Surface s) { s.color = vec3(0); s.emissive = vec3(1, 0, 1); s.alpha = 1.0; }",
}

// variantCache compiles each variant when it is first drawn.
type variantCache struct {
	// builtin variants are never evicted, since there are few and compiling them again would stutter.
	builtin map[feature]*variant
	// custom variants have a game's shader in them.
	custom cache[variantKey, variant]
	// logged has the errors that are in the log already.
	logged map[string]bool
}

func newVariantCache() variantCache {
	return variantCache{builtin: map[feature]*variant{}, logged: map[string]bool{}}
}

func (c *variantCache) get(key variantKey, memory *memoryUsage) *variant {
	if v := c.builtin[key.features]; v != nil && key.shader == nil {
		return v
	}
	if v := c.custom.find(key, memory); v != nil {
		return v
	}

	v, err := compileVariant(key)
	if err != nil {
		c.logOnce(err)
		v, _ = compileVariant(variantKey{features: key.features, shader: errorShader})
	}
	if key.shader != nil {
		return c.custom.add(key, v, memory)
	}
	c.builtin[key.features] = new(v)
	memory.objects++
	return c.builtin[key.features]
}

func (c *variantCache) logOnce(err error) {
	if !c.logged[err.Error()] {
		c.logged[err.Error()] = true
		log.Printf("opengl: %v", err)
	}
}

func compileVariant(key variantKey) (variant, error) {
	var user asset.Shader
	if key.shader != nil {
		user = *key.shader
	}
	material := shaderSource("material.glsl")
	vertex := material + wrapUserCode("OWN_VERTEX", user.Vertex) + shaderSource("surface.vert")
	fragment := material + wrapUserCode("OWN_SURFACE", user.Surface) + shaderSource("light.glsl", "surface.frag")

	program, err := linkProgram(key.features.defines(), vertex, fragment)
	if err != nil {
		if key.shader != nil {
			err = fmt.Errorf("the shader %q: %w", user.Name, err)
		}
		return variant{}, err
	}
	return variant{
		program:     program,
		material:    uniformLocation(program, "material"),
		params:      uniformLocation(program, "params"),
		vertexCount: uniformLocation(program, "vertexCount"),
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
