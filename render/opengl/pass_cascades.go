//go:build cgo

package opengl

import "github.com/go-gl/gl/v4.1-core/gl"

// fineShadowSize is the size of map from which shadows get the wider filter.
const fineShadowSize = 2048

// drawCascades fills the shadow maps of the view's directional light. Views take turns with them.
func (r *Renderer) drawCascades(f *frame) {
	cascades := f.view.Cascades
	if len(cascades) == 0 {
		return
	}
	side := f.list.Quality.ShadowSize
	maps := r.cascades.findOrReplace(shadowMapsKey{side: int32(side), layers: int32(len(cascades))}, newShadowMaps, &r.memory)

	// Casters that are nearer the light than a cascade reaches are flattened onto its near plane, and not clipped.
	gl.Enable(gl.DEPTH_CLAMP)
	for i := range cascades {
		r.drawShadowMap(maps, i, &cascades[i].ViewProjection, cascades[i].Blocks)
	}
	gl.Disable(gl.DEPTH_CLAMP)

	bindUnit(shadowUnit, gl.TEXTURE_2D_ARRAY, maps.texture)
	f.features |= oneCascade*feature(len(cascades)) | featureIf(side >= fineShadowSize, hasFineShadows)
}
