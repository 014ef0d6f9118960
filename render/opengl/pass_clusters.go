//go:build cgo

package opengl

import (
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/render"
)

// texelsPerLight is the vectors that locallight.glsl reads for each light. The shadow maps' matrices follow all the lights.
const texelsPerLight = 4

// clusterBuffers is a render.Clusters in graphics memory.
type clusterBuffers struct {
	lights, masks dynamicBuffer
	shadowSize    int // The matrices depend on it.
}

func (c clusterBuffers) size() (objects, bytes int) {
	const buffersAndTextures = 4
	return buffersAndTextures, c.lights.bytes + c.masks.bytes
}

func (c clusterBuffers) free() {
	c.lights.free()
	c.masks.free()
}

// bindClusters uploads the view's clustered lights if they have changed.
func (r *Renderer) bindClusters(f *frame) {
	clusters := f.view.Clusters
	if clusters == nil {
		return
	}
	buffers := r.clusters.find(clusters, &r.memory)
	if buffers == nil {
		made := clusterBuffers{lights: newTextureBuffer(gl.RGBA32F), masks: newTextureBuffer(gl.RGBA32UI)}
		buffers = r.clusters.add(clusters, made, &r.memory)
	}
	if side := f.list.Quality.LocalShadowSize(); side != buffers.shadowSize {
		buffers.shadowSize = side
		buffers.lights.version = 0
	}
	if buffers.lights.version != clusters.Version {
		r.lightTexels = packLights(r.lightTexels[:0], clusters.Lights, f.list.ShadowMaps)
		uploadIfChanged(&buffers.lights, gl.TEXTURE_BUFFER, clusters.Version, r.lightTexels, &r.memory)
		uploadIfChanged(&buffers.masks, gl.TEXTURE_BUFFER, clusters.Version, clusters.Masks, &r.memory)
	}
	buffers.lights.bind(clusterLightsUnit)
	buffers.masks.bind(clusterMasksUnit)
	f.features |= isClustered | featureIf(len(f.list.ShadowMaps) > 0, hasLocalShadows)
}

func packLights(texels []mgl32.Vec4, lights []render.PlacedLight, maps []render.ShadowMap) []mgl32.Vec4 {
	nextMatrix := texelsPerLight * len(lights)
	for i := range lights {
		light := &lights[i]
		var shadow mgl32.Vec4
		if light.ShadowMaps > 0 {
			shadow = mgl32.Vec4{float32(light.ShadowMaps), float32(light.FirstShadowMap), float32(nextMatrix), maps[light.FirstShadowMap].Texel}
			nextMatrix += 4 * light.ShadowMaps
		}
		position, color, direction := packLight(light)
		texels = append(texels, position, color, direction, shadow)
	}
	for i := range lights {
		for face := range lights[i].ShadowMaps {
			matrix := &maps[lights[i].FirstShadowMap+face].ViewProjection
			texels = append(texels, matrix.Col(0), matrix.Col(1), matrix.Col(2), matrix.Col(3))
		}
	}
	return texels
}
