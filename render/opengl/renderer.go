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
	memory memoryUsage
	stats  Stats

	variants     variantCache
	meshes       cache[*asset.Mesh, gpuMesh]
	textures     cache[textureKey, gpuTexture]
	samplers     cache[asset.Sampler, gpuSampler]
	blocks       cache[*render.Block, dynamicBuffer]
	poses        cache[*render.Poses, poseBuffers]
	sceneTargets cache[sceneTargetKey, sceneTarget]
	shadows      cache[shadowMapsKey, shadowMaps]
	ui           uiPass

	skyProgram, lineProgram uint32
	emptyVertexArray        uint32 // for shaders that make their own vertices
	lineVertexArray         uint32
	lineEnds                dynamicBuffer
	viewBuffer              uint32

	// These are passed to C by pointer. As local variables they would escape, and be allocated in every frame.
	view     *viewBlock
	screen   *int32
	material materialBlock
	params   [4]mgl32.Vec4
}

// NewRenderer prepares the current context. The lookup finds that context's functions by name.
func NewRenderer(lookup func(name string) unsafe.Pointer) (*Renderer, error) {
	driver, err := queryDriver(lookup)
	if err != nil {
		return nil, err
	}
	r := &Renderer{
		driver:           driver,
		variants:         newVariantCache(),
		emptyVertexArray: genObject(gl.GenVertexArrays),
		lineEnds:         newDynamicBuffer(),
		viewBuffer:       genObject(gl.GenBuffers),
		view:             new(viewBlock),
		screen:           new(int32),
	}
	r.lineVertexArray = newLineVertexArray(r.lineEnds.buffer)

	var skyErr, lineErr error
	r.skyProgram, skyErr = linkProgram("", shaderSource("sky.vert"), shaderSource("sky.frag"))
	r.lineProgram, lineErr = linkProgram("", shaderSource("line.vert"), shaderSource("line.frag"))
	if err := errors.Join(skyErr, lineErr); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// CheckShader returns the driver's complaint if a shader does not compile. Draw logs that once, and draws in magenta.
func (r *Renderer) CheckShader(shader *asset.Shader) error {
	v, err := compileVariant(variantKey{features: hasNormals, shader: shader})
	v.free()
	return err
}

// evict frees what has been idle for at least some frames.
func (r *Renderer) evict(idle uint64) {
	m := &r.memory
	r.variants.custom.evict(idle, m)
	r.meshes.evict(idle, m)
	r.textures.evict(idle, m)
	r.samplers.evict(idle, m)
	r.sceneTargets.evict(idle, m)
	r.shadows.evict(idle, m)
	r.ui.evict(idle, m)
	// Blocks and poses go sooner. They are cheap to upload again, and their keys keep a whole Builder alive.
	r.blocks.evict(min(idle, evictionInterval), m)
	r.poses.evict(min(idle, evictionInterval), m)
}

// Close frees the renderer's graphics memory.
func (r *Renderer) Close() {
	r.evict(0)
	for _, v := range r.variants.builtin {
		v.free()
	}
	clear(r.variants.builtin)
	gl.DeleteProgram(r.skyProgram)
	gl.DeleteProgram(r.lineProgram)
	deleteObject(gl.DeleteVertexArrays, r.emptyVertexArray)
	deleteObject(gl.DeleteVertexArrays, r.lineVertexArray)
	deleteObject(gl.DeleteBuffers, r.viewBuffer)
	r.lineEnds.free()
}
