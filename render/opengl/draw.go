//go:build cgo

package opengl

import (
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
)

// evictionInterval is the number of frames between searches for idle resources.
const evictionInterval = 10

// Draw replaces what the bound framebuffer shows with the list. That needs no depth, and must not be multisampled.
func (r *Renderer) Draw(list *render.DrawList) Stats {
	if list.Width <= 0 || list.Height <= 0 {
		return Stats{}
	}
	r.stats = Stats{}
	r.memory.uploaded = 0
	gl.GetIntegerv(gl.DRAW_FRAMEBUFFER_BINDING, r.screen)
	target := r.sceneTargets.findOrReplace(sceneTargetKeyOf(list, r.maxSamples), newSceneTarget, &r.memory)

	r.beginScene(list, target)
	for i := range list.Views {
		r.drawView(list, &list.Views[i], target)
	}
	target.present(uint32(*r.screen), int32(list.Width), int32(list.Height))
	r.drawUI(list)

	r.memory.frame++
	if r.memory.frame%evictionInterval == 0 {
		r.evict(maxIdleFrames)
	}
	r.stats.Uploaded = r.memory.uploaded
	r.stats.Resources = r.memory.objects
	r.stats.Memory = r.memory.bytes
	return r.stats
}

// beginScene sets the state that all views share, and clears the target unless the first view will.
func (r *Renderer) beginScene(list *render.DrawList, target *sceneTarget) {
	gl.Enable(gl.FRAMEBUFFER_SRGB)
	gl.Enable(gl.SCISSOR_TEST)
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthFunc(gl.LEQUAL)
	// Shaders give premultiplied alpha, and the picture itself stays opaque.
	gl.BlendFuncSeparate(gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
	gl.BindBufferBase(gl.UNIFORM_BUFFER, 0, r.viewBuffer)

	background := srgbToLinear(list.Environment.Background)
	gl.ClearColor(background[0], background[1], background[2], 1)
	whole := image.Rect(0, 0, list.Width, list.Height)
	firstViewClearsAll := len(list.Views) > 0 && list.Views[0].Viewport == whole && !list.Views[0].Camera.Overlay
	if !firstViewClearsAll {
		target.bindViewport(whole, list)
		gl.Clear(gl.COLOR_BUFFER_BIT)
	}
}

// drawView draws a view's shadow maps, and then its opaque blocks, its sky, the debug lines and its translucent block.
func (r *Renderer) drawView(list *render.DrawList, view *render.View, target *sceneTarget) {
	r.view.set(list, view)
	passFeatures := r.drawShadowMaps(view, list.Quality.ShadowSize)

	target.bindViewport(view.Viewport, list)
	r.uploadView(&view.ViewProjection)
	gl.DepthMask(true)
	if view.Camera.Overlay {
		gl.Clear(gl.DEPTH_BUFFER_BIT)
	} else {
		gl.Clear(gl.DEPTH_BUFFER_BIT | gl.COLOR_BUFFER_BIT)
	}

	for _, block := range view.Blocks {
		r.stats.Objects += len(block.Instances)
	}
	opaque, translucent := splitAtTranslucent(view.Blocks)
	for _, block := range opaque {
		r.drawBlock(block, passFeatures)
	}
	if !view.Camera.Overlay {
		r.drawSky(&list.Environment.Sky) // the depth test spares the pixels that opaque objects have covered
		r.drawLines(list.Lines)
	}
	for _, block := range translucent {
		r.drawBlock(block, passFeatures)
	}
}

func splitAtTranslucent(blocks []*render.Block) (opaque, translucent []*render.Block) {
	for i, block := range blocks {
		if block.Batches[0].Translucent {
			return blocks[:i], blocks[i:]
		}
	}
	return blocks, nil
}

func setEnabled(capability uint32, on bool) {
	if on {
		gl.Enable(capability)
	} else {
		gl.Disable(capability)
	}
}

var topologies = [...]uint32{asset.Triangles: gl.TRIANGLES, asset.Lines: gl.LINES, asset.Points: gl.POINTS}

// drawBlock draws each batch, and changes the program and the material only where they differ from the last.
func (r *Renderer) drawBlock(block *render.Block, passFeatures feature) {
	instances := r.instanceBuffer(block)
	shadowPass := passFeatures&isShadowPass != 0
	blended := block.Batches[0].Translucent && !shadowPass
	setEnabled(gl.BLEND, blended)

	var boundVariant *variant
	var boundMaterial *asset.Material
	for i := range block.Batches {
		batch := &block.Batches[i]
		material := batch.Material
		key := variantOf(&batch.Look, passFeatures)
		v := r.variants.get(key, &r.memory)
		if v != boundVariant || material != boundMaterial {
			boundVariant = v
			boundMaterial = material
			gl.UseProgram(v.program)
			r.useMaterial(material, v, key.features)
			// A solid object that is fading out must go on hiding its own far side.
			gl.DepthMask(!blended || material.AlphaMode < asset.Blend)
			setEnabled(gl.CULL_FACE, !material.DoubleSided && !shadowPass)
		}
		if batch.Mirrored {
			gl.FrontFace(gl.CW)
		} else {
			gl.FrontFace(gl.CCW)
		}
		r.drawBatch(batch, instances, v)
	}
}

func (r *Renderer) drawBatch(batch *render.Batch, instances uint32, v *variant) {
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

func (r *Renderer) drawSky(sky *render.Sky) {
	if *sky != (render.Sky{}) {
		r.drawArrays(r.skyProgram, r.emptyVertexArray, gl.TRIANGLES, 3)
	}
}

func (r *Renderer) drawLines(ends []render.LineEnd) {
	if len(ends) == 0 {
		return
	}
	uploadIfChanged(&r.lineEnds, gl.ARRAY_BUFFER, r.frameVersion(), ends, &r.memory)
	r.drawArrays(r.lineProgram, r.lineVertexArray, gl.LINES, len(ends))
}

// frameVersion is the version for a buffer whose contents are new in every frame. It is never 0, the version of an empty buffer.
func (r *Renderer) frameVersion() uint64 { return r.memory.frame + 1 }

// drawArrays makes one opaque draw call, with no material and no instancing.
func (r *Renderer) drawArrays(program, array, topology uint32, vertices int) {
	gl.DepthMask(true)
	gl.Disable(gl.BLEND)
	gl.Disable(gl.CULL_FACE)
	gl.UseProgram(program)
	gl.BindVertexArray(array)
	gl.DrawArrays(topology, 0, int32(vertices))
	r.stats.DrawCalls++
}

func newLineVertexArray(buffer uint32) uint32 {
	array := genObject(gl.GenVertexArrays)
	gl.BindVertexArray(array)
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	var end render.LineEnd
	for attribute, offset := range [...]uintptr{unsafe.Offsetof(end.Position), unsafe.Offsetof(end.Color)} {
		gl.EnableVertexAttribArray(uint32(attribute))
		gl.VertexAttribPointerWithOffset(uint32(attribute), 3, gl.FLOAT, false, int32(unsafe.Sizeof(end)), offset)
	}
	return array
}
