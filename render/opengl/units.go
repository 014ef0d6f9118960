//go:build cgo

package opengl

import "github.com/go-gl/gl/v4.1-core/gl"

// The texture units. The five maps come first, in the order of mapsOf.
// OpenGL 4.1 has 80, of which one stage of a program may use 16.
const (
	colorMapUnit = 0

	shadowUnit = mapCount + iota - 1
	jointsUnit
	morphWeightsUnit
	morphTargetsUnit
	coverageUnit
	clusterLightsUnit
	clusterMasksUnit
	localShadowUnit
	skyCubeUnit
	reflectanceUnit
	panoramaUnit
	sourceUnit
	secondSourceUnit
	depthUnit
	uiGlyphUnit
	uiQuadUnit
	// scratchUnit is where textures are made, so that making one disturbs no pass.
	scratchUnit
)

// samplerNames has the name of the sampler uniform for each texture unit.
var samplerNames = [...]string{
	"colorMap", "emissiveMap", "metallicRoughnessMap", "normalMap", "occlusionMap",
	shadowUnit:        "shadowMap",
	jointsUnit:        "joints",
	morphWeightsUnit:  "morphWeights",
	morphTargetsUnit:  "morphTargets",
	coverageUnit:      "coverageMap",
	clusterLightsUnit: "clusterLights",
	clusterMasksUnit:  "clusterMasks",
	localShadowUnit:   "localShadowMaps",
	skyCubeUnit:       "skyCube",
	reflectanceUnit:   "reflectanceTable",
	panoramaUnit:      "panoramaMap",
	sourceUnit:        "sourceImage",
	secondSourceUnit:  "secondImage",
	depthUnit:         "depthImage",
	uiGlyphUnit:       "glyphs",
	uiQuadUnit:        "quads",
}

func bindUnit(unit, kind, texture uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(kind, texture)
}

// newTexture returns a texture with no storage, and leaves it bound.
func newTexture(kind uint32) uint32 {
	name := genObject(gl.GenTextures)
	bindUnit(scratchUnit, kind, name)
	return name
}

// setSampling sets the filters of the bound texture, and clamps it at its edges.
func setSampling(kind uint32, minify, magnify int32) {
	gl.TexParameteri(kind, gl.TEXTURE_MIN_FILTER, minify)
	gl.TexParameteri(kind, gl.TEXTURE_MAG_FILTER, magnify)
	gl.TexParameteri(kind, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(kind, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
}
