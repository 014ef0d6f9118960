//go:build cgo

package opengl

import (
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
)

func setEnabled(capability uint32, on bool) {
	if on {
		gl.Enable(capability)
	} else {
		gl.Disable(capability)
	}
}

// blendOver has what is drawn go over what is there. Shaders give premultiplied alpha, and the picture itself stays opaque.
func blendOver() {
	gl.Enable(gl.BLEND)
	gl.BlendFuncSeparate(gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
}

// beginSolid sets the state for what tests and writes depth, and does not blend.
func (r *Renderer) beginSolid() {
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthMask(true)
	gl.Disable(gl.BLEND)
	r.bound = boundSurface{}
}

// boundSurface is the program and the material that are in use, so that they are set only when they change.
type boundSurface struct {
	variant  *variant
	material *asset.Material
}

// drawBlocks draws every batch.
func (r *Renderer) drawBlocks(blocks []*render.Block, passFeatures feature) {
	for _, block := range blocks {
		instances := r.instanceBuffer(block)
		for i := range block.Batches {
			r.drawBatch(&block.Batches[i], instances, passFeatures)
		}
	}
}

// useSurface sets the program and the material for a look.
func (r *Renderer) useSurface(look *render.Look, passFeatures feature) *variant {
	key := variantOf(look, passFeatures)
	surface := boundSurface{variant: r.variant(key), material: look.Material}
	if surface != r.bound {
		r.bound = surface
		gl.UseProgram(surface.variant.program)
		r.useMaterial(look.Material, surface.variant, key.features)
	}
	return surface.variant
}

var topologies = [...]uint32{asset.Triangles: gl.TRIANGLES, asset.Lines: gl.LINES, asset.Points: gl.POINTS}

func (r *Renderer) drawBatch(batch *render.Batch, instances uint32, passFeatures feature) {
	v := r.useSurface(&batch.Look, passFeatures)
	setEnabled(gl.CULL_FACE, !batch.Material.DoubleSided && passFeatures&isShadowPass == 0)
	if batch.Mirrored {
		gl.FrontFace(gl.CW)
	} else {
		gl.FrontFace(gl.CCW)
	}

	mesh := r.bindMesh(batch.Mesh)
	data := batch.Mesh.Data()
	if batch.Poses != nil {
		r.bindPoses(batch.Poses)
	}
	if batch.Morphed {
		mesh.morphTargets.bind(morphTargetsUnit)
		gl.Uniform1i(v.vertexCount, int32(len(data.Positions)))
	}
	bindInstances(instances, batch.First)

	r.stats.DrawCalls++
	topology := topologies[data.Topology]
	if len(data.Indices) > 0 {
		gl.DrawElementsInstanced(topology, int32(len(data.Indices)), gl.UNSIGNED_INT, nil, int32(batch.Count))
	} else {
		gl.DrawArraysInstanced(topology, 0, int32(len(data.Positions)), int32(batch.Count))
	}
}

// fillViewport runs the program in use over each pixel of the viewport, at the far plane.
func (r *Renderer) fillViewport() {
	gl.Disable(gl.CULL_FACE)
	gl.BindVertexArray(r.emptyVertexArray)
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
	r.stats.DrawCalls++
}

// beginFilter sets the state for a pass that replaces pixels whatever their depth.
func beginFilter() {
	gl.Disable(gl.DEPTH_TEST)
	gl.Disable(gl.BLEND)
}
