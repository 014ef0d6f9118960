//go:build cgo

package opengl

import "github.com/go-gl/gl/v4.1-core/gl"

// drawLocalShadows draws those shadow maps of point and spot lights whose contents have changed.
func (r *Renderer) drawLocalShadows(f *frame) {
	list := f.list
	if len(list.ShadowMaps) == 0 {
		return
	}
	key := shadowMapsKey{side: int32(list.Quality.LocalShadowSize()), layers: int32(len(list.ShadowMaps)), perspective: true, owner: f.layer}
	maps := r.localShadows.findOrReplace(key, newShadowMaps, &r.memory)

	// A game's vertex shader may read the time and the eye.
	r.view.time = list.Time
	if len(list.Views) > 0 {
		r.view.setCamera(&list.Views[0])
	}
	for i := range list.ShadowMaps {
		m := &list.ShadowMaps[i]
		if m.Contents != 0 && m.Contents != maps.contents[i] {
			maps.contents[i] = m.Contents
			r.drawShadowMap(maps, i, &m.ViewProjection, m.Blocks)
		}
	}
	bindUnit(localShadowUnit, gl.TEXTURE_2D_ARRAY, maps.texture)
}
