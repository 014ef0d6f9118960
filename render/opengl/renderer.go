//go:build cgo

package opengl

import (
	"errors"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
)

// Stats says what one frame drew.
type Stats struct {
	// DrawCalls includes those for shadows.
	DrawCalls int
	// Objects counts the meshes and the parts of models in view, for each camera.
	Objects int
	// Uploaded is the bytes of meshes, textures, instances and poses that were sent or set aside for this frame.
	Uploaded int
	// Resources and Memory are the OpenGL objects that are held for what has been drawn of late, and about how many bytes they take.
	Resources, Memory int
}

// Renderer holds what one context needs to draw.
type Renderer struct {
	driver
	memory memory
	stats  Stats

	variants variants
	meshes   cache[*asset.Mesh, gpuMesh]
	textures cache[textureKey, gpuTexture]
	samplers cache[asset.Sampler, gpuSampler]
	blocks   cache[*render.Block, stream]
	poses    cache[*render.Poses, poseStreams]
	canvases cache[canvasShape, canvas]
	shadows  cache[shadowShape, shadowMaps]
	ui       uiPass

	sky, lines               uint32 // programs
	noVertices, lineVertices uint32 // vertex arrays
	lineEnds                 stream
	viewBuffer               uint32

	// What is passed to C by pointer would escape from the stack.
	view     *viewBlock
	screen   *int32
	material materialBlock
	params   [4]mgl32.Vec4
}

// NewRenderer prepares the current context. The lookup finds that context's functions by name.
func NewRenderer(lookup func(name string) unsafe.Pointer) (*Renderer, error) {
	driver, err := findDriver(lookup)
	if err != nil {
		return nil, err
	}
	r := &Renderer{driver: driver, view: new(viewBlock), screen: new(int32), variants: variants{own: map[feature]*variant{}, reported: map[string]bool{}}}
	var skyErr, linesErr error
	r.sky, skyErr = link("", source("sky.vert"), source("sky.frag"))
	r.lines, linesErr = link("", source("line.vert"), source("line.frag"))
	r.lineEnds, r.viewBuffer = newStream(), generate(gl.GenBuffers)
	r.noVertices, r.lineVertices = generate(gl.GenVertexArrays), newLineVertices(r.lineEnds.buffer)
	if err := errors.Join(skyErr, linesErr); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// CheckShader returns the driver's complaint if a shader does not compile. Draw logs that once, and draws in magenta.
func (r *Renderer) CheckShader(shader *asset.Shader) error {
	v, err := compile(variantKey{hasNormals, shader})
	v.free()
	return err
}

func (r *Renderer) sweep(idle uint64) {
	m := &r.memory
	r.variants.custom.sweep(idle, m)
	r.meshes.sweep(idle, m)
	r.textures.sweep(idle, m)
	r.samplers.sweep(idle, m)
	r.canvases.sweep(idle, m)
	r.shadows.sweep(idle, m)
	r.ui.sweep(idle, m)
	// These are cheap to send again, and keep a whole Builder alive.
	r.blocks.sweep(min(idle, sweepFrames), m)
	r.poses.sweep(min(idle, sweepFrames), m)
}

// Close frees the renderer's graphics memory.
func (r *Renderer) Close() {
	r.sweep(0)
	for _, v := range r.variants.own {
		v.free()
	}
	clear(r.variants.own)
	gl.DeleteProgram(r.sky)
	gl.DeleteProgram(r.lines)
	remove(gl.DeleteVertexArrays, r.noVertices)
	remove(gl.DeleteVertexArrays, r.lineVertices)
	remove(gl.DeleteBuffers, r.viewBuffer)
	r.lineEnds.free()
}
