//go:build cgo

package opengl

import (
	"strings"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/assetfile/loaded"
)

// privateNames are the globals of the shaders that the manual does not list, so a game's code may use them for its own.
// Add each new global here. The groups are for frame.glsl, material.glsl, surface.vert, lighting, surface.frag and screen passes.
var privateNames = strings.Fields(`
	View viewProjection shadowMatrices cascadeTexelSizes orthographic eyeForward eyeRight shadowDistance eyeUp
	fogStart fogColor fogPerMetre ambient skyLight skyZenith directionalCount skyHorizon localCount skyGround shadowTexelSize
	viewRect skyTransform skyTurn clipPlanes sliceScale sliceOffset maskTexels brightest
	directionalDirections directionalColors localPositions localColors localDirections
	safeNormalize srgbToLinear finiteLight eyeDistance skyWeights skyColor toSkySpace

	material

	inPosition inNormal inTangent inUV0 inUV1 inColor inJoints0 inWeights0 inJoints1 inWeights1 inMatrix inTint inPoseOffsets inEmissive
	joints morphWeights morphTargets vertexCount worldPosition worldNormal localPosition worldTangent uvs vertexColor tint
	emissiveTint ditherOffset unpackMatrix blendJoints

	LightingInput pow5 directLight
	shadowMap shadowFactor localShadowMaps localShadowFactor clusterLights clusterMasks
	skyCube reflectanceTable skyRadiance skyIrradiance reflectImageLight ambientLight
	localLight clusterOf localLights shade

	pixel outlineStyle coverageMap mapUV surfaceNormal readSurface readCoverage cutOut

	depthImage linearDepth viewPositionAt sourceImage toImageUV screenCorner`)

// userCodeCleaner removes a NUL, which would end the source early, and a byte order mark, which is not GLSL.
var userCodeCleaner = strings.NewReplacer("\x00", " ", "\uFEFF", "")

// wrapUserCode prepares a game's GLSL to stand among the engine's, and defines a macro that tells the engine's to call it.
//
// Inside the game's code, macros rename the engine's private names, so that the two cannot clash. Its lines are numbered
// from 1, and the engine's after it from 10001, so that the driver's errors give a line of the game's own text.
func wrapUserCode(define, code string) string {
	if code == "" {
		return ""
	}
	var text strings.Builder
	text.WriteString("#define " + define + "\n")
	for _, name := range privateNames {
		text.WriteString("#define " + name + " own_" + name + "\n")
	}
	text.WriteString("#line 1\n")
	text.WriteString(userCodeCleaner.Replace(code))
	text.WriteString("\n#line 10001\n")
	for _, name := range privateNames {
		text.WriteString("#undef " + name + "\n")
	}
	return text.String()
}

// compileLastGood compiles a shader or, if that has been reloaded and is refused, the newest of its earlier versions that is not.
// If there is none, it returns the shader's own error.
func compileLastGood[Program any](r *Renderer, shader *asset.Shader, compile func(*asset.Shader) (Program, error)) (Program, error) {
	p, err := compile(shader)
	file := loaded.ShaderFileOf(shader)
	if err == nil || file == nil {
		return p, err
	}
	file.Problem.CompareAndSwap(nil, &err)
	for file.Previous != nil {
		earlier := file.Previous.(*asset.Shader)
		if good, refused := compile(earlier); refused == nil {
			r.logOnce(err)
			return good, nil
		}
		file = loaded.ShaderFileOf(earlier)
	}
	return p, err
}
