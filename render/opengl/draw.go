//go:build cgo

package opengl

import (
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
)

// sweepFrames is how often idle resources are looked for.
const sweepFrames = 10

// Draw replaces what the bound framebuffer shows with the list. That needs no depth, and must not be multisampled.
func (r *Renderer) Draw(list *render.DrawList) Stats {
	if list.Width <= 0 || list.Height <= 0 {
		return Stats{}
	}
	r.stats = Stats{}
	r.memory.uploaded = 0
	gl.GetIntegerv(gl.DRAW_FRAMEBUFFER_BINDING, r.screen)
	canvas := r.canvases.findOnly(shapeOf(list, r.maxSamples), newCanvas, &r.memory)
	gl.Enable(gl.FRAMEBUFFER_SRGB)
	gl.Enable(gl.SCISSOR_TEST)
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthFunc(gl.LEQUAL)
	gl.BlendFuncSeparate(gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE) // the picture itself stays opaque
	gl.BindBufferBase(gl.UNIFORM_BUFFER, 0, r.viewBuffer)
	background := linear(list.Environment.Background)
	gl.ClearColor(background[0], background[1], background[2], 1)
	if whole := image.Rect(0, 0, list.Width, list.Height); len(list.Views) == 0 || list.Views[0].Viewport != whole || list.Views[0].Camera.Overlay {
		canvas.confine(whole, list)
		gl.Clear(gl.COLOR_BUFFER_BIT)
	}
	for i := range list.Views {
		r.drawView(list, &list.Views[i], canvas)
	}
	canvas.show(uint32(*r.screen), int32(list.Width), int32(list.Height))
	r.drawUI(list)
	r.memory.frame++
	if r.memory.frame%sweepFrames == 0 {
		r.sweep(idleFrames)
	}
	r.stats.Uploaded, r.stats.Resources, r.stats.Memory = r.memory.uploaded, r.memory.objects, r.memory.bytes
	return r.stats
}

func (r *Renderer) drawView(list *render.DrawList, view *render.View, canvas *canvas) {
	r.view.set(list, view)
	pass := r.castShadows(view, list.Quality.ShadowSize)
	canvas.confine(view.Viewport, list)
	r.lookThrough(&view.ViewProjection)
	gl.DepthMask(true)
	if view.Camera.Overlay {
		gl.Clear(gl.DEPTH_BUFFER_BIT)
	} else {
		gl.Clear(gl.DEPTH_BUFFER_BIT | gl.COLOR_BUFFER_BIT)
	}
	blocks := view.Blocks
	for _, block := range blocks {
		r.stats.Objects += len(block.Instances)
	}
	for ; len(blocks) > 0 && !blocks[0].Batches[0].Translucent; blocks = blocks[1:] {
		r.drawBlock(blocks[0], pass)
	}
	if !view.Camera.Overlay {
		r.drawSky(&list.Environment.Sky) // after what hides it
		r.drawLines(list.Lines)
	}
	for _, block := range blocks {
		r.drawBlock(block, pass)
	}
}

func enable(capability uint32, on bool) {
	if on {
		gl.Enable(capability)
	} else {
		gl.Disable(capability)
	}
}

var topologies = [...]uint32{asset.Triangles: gl.TRIANGLES, asset.Lines: gl.LINES, asset.Points: gl.POINTS}

func (r *Renderer) drawBlock(block *render.Block, pass feature) {
	instances := r.instancesOf(block)
	casting := pass&isCasting != 0
	blended := block.Batches[0].Translucent && !casting
	enable(gl.BLEND, blended)
	var using *variant
	var material *asset.Material
	for i := range block.Batches {
		batch := &block.Batches[i]
		key := variantOf(&batch.Look, pass)
		if v := r.variants.of(key, &r.memory); v != using || batch.Material != material {
			using = v
			material = batch.Material
			gl.UseProgram(v.program)
			r.useMaterial(material, v, key.features)
			// A solid object that is fading out must go on hiding its own far side.
			gl.DepthMask(!blended || material.AlphaMode < asset.Blend)
			enable(gl.CULL_FACE, !material.DoubleSided && !casting)
		}
		if batch.Mirrored {
			gl.FrontFace(gl.CW)
		} else {
			gl.FrontFace(gl.CCW)
		}
		r.drawBatch(batch, instances, using)
	}
}

func (r *Renderer) drawBatch(batch *render.Batch, instances uint32, v *variant) {
	mesh := r.bindMesh(batch.Mesh)
	data := batch.Mesh.Data()
	if batch.Poses != nil {
		r.bindPoses(batch.Poses)
	}
	if batch.Morphed {
		mesh.shapes.bind(morphShapesUnit)
		gl.Uniform1i(v.vertexCount, int32(len(data.Positions)))
	}
	pointAtInstances(instances, batch.First)
	r.stats.DrawCalls++
	if len(data.Indices) > 0 {
		gl.DrawElementsInstanced(topologies[data.Topology], int32(len(data.Indices)), gl.UNSIGNED_INT, nil, int32(batch.Count))
	} else {
		gl.DrawArraysInstanced(topologies[data.Topology], 0, int32(len(data.Positions)), int32(batch.Count))
	}
}

func (r *Renderer) drawSky(sky *render.Sky) {
	if *sky != (render.Sky{}) {
		r.drawPlain(r.sky, r.noVertices, gl.TRIANGLES, 3)
	}
}

func (r *Renderer) drawLines(ends []render.LineEnd) {
	if len(ends) == 0 {
		return
	}
	refill(&r.lineEnds, gl.ARRAY_BUFFER, r.memory.frame+1, ends, &r.memory)
	r.drawPlain(r.lines, r.lineVertices, gl.LINES, len(ends))
}

func (r *Renderer) drawPlain(program, array, topology uint32, vertices int) {
	gl.DepthMask(true)
	gl.Disable(gl.BLEND)
	gl.Disable(gl.CULL_FACE)
	gl.UseProgram(program)
	gl.BindVertexArray(array)
	gl.DrawArrays(topology, 0, int32(vertices))
	r.stats.DrawCalls++
}

func newLineVertices(buffer uint32) uint32 {
	array := generate(gl.GenVertexArrays)
	gl.BindVertexArray(array)
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	var end render.LineEnd
	for attribute, offset := range [...]uintptr{unsafe.Offsetof(end.Position), unsafe.Offsetof(end.Color)} {
		gl.EnableVertexAttribArray(uint32(attribute))
		gl.VertexAttribPointerWithOffset(uint32(attribute), 3, gl.FLOAT, false, int32(unsafe.Sizeof(end)), offset)
	}
	return array
}
