//go:build cgo

package opengl

import (
	"image"
	"log"
	"unsafe"
	"weak"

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
	// ShadowMaps counts those that were drawn. A point or spot light's are kept while nothing in them changes.
	ShadowMaps int
	// Compiled counts the shader programs that were new in this frame, each of which may have made it stutter.
	Compiled int
}

// Renderer holds what one context needs to draw.
type Renderer struct {
	driver
	memory memoryUsage
	stats  Stats
	frame  frame
	bound  boundSurface
	logged map[string]bool // It has the errors that are in the log already.

	// listVersion counts the draw lists, for the buffers whose contents are new with each.
	listVersion uint64
	// plainList stands in for the list of a layer that is drawn over others.
	plainList render.DrawList

	// The engine's own programs are never evicted, since they are few and compiling them again would stutter.
	programs        cache[programSource, program]
	builtinVariants cache[variantKey, variant]
	customVariants  cache[variantKey, variant]
	screenPasses    cache[*asset.Shader, program]
	warmed          map[*asset.Shader]bool

	meshes       cache[*asset.Mesh, gpuMesh]
	textures     cache[textureKey, gpuTexture]
	coverage     cache[coverageKey, gpuTexture]
	canvases     cache[weak.Pointer[asset.Canvas], gpuCanvas]
	samplers     cache[asset.Sampler, gpuSampler]
	blocks       cache[*render.Block, dynamicBuffer]
	poses        cache[*render.Poses, poseBuffers]
	clusters     cache[*render.Clusters, clusterBuffers]
	targets      cache[targetKey, renderTarget]
	cascades     cache[shadowMapsKey, shadowMaps]
	localShadows cache[shadowMapsKey, shadowMaps]
	skies        cache[*asset.Panorama, filteredSky]
	reflectance  cache[struct{}, gpuTexture]
	uiQuads      cache[struct{}, dynamicBuffer]
	glyphSheets  cache[*image.Alpha, gpuGlyphSheet]

	sky              filteredSky // It is this frame's, if there is image light.
	emptyVertexArray uint32      // for shaders that make their own vertices
	lineVertexArray  uint32
	lineEnds         dynamicBuffer
	viewBuffer       uint32
	lightTexels      []mgl32.Vec4

	// These are passed to C by pointer. As local variables they would escape, and be allocated in every frame.
	view       *viewBlock
	screen     *int32
	material   materialBlock
	params     [4]mgl32.Vec4
	clearValue [4]float32
}

// NewRenderer prepares the current context. The lookup finds that context's functions by name.
func NewRenderer(lookup func(name string) unsafe.Pointer) (*Renderer, error) {
	driver, err := queryDriver(lookup)
	if err != nil {
		return nil, err
	}
	r := &Renderer{
		driver:           driver,
		logged:           map[string]bool{},
		emptyVertexArray: genObject(gl.GenVertexArrays),
		lineEnds:         newDynamicBuffer(),
		viewBuffer:       genObject(gl.GenBuffers),
		view:             new(viewBlock),
		screen:           new(int32),
	}
	r.lineVertexArray = newLineVertexArray(r.lineEnds.buffer)
	r.uploadView(&mgl32.Mat4{}) // Every program declares the view block, so it needs storage before any camera has drawn.
	return r, nil
}

// CheckShader returns the driver's complaint if a shader does not compile. Draw logs that once, and draws in magenta or skips the pass.
func (r *Renderer) CheckShader(shader *asset.Shader) error {
	v, err := compileVariant(variantKey{features: hasNormals, shader: shader})
	v.free()
	if err != nil || shader == nil || shader.Screen == "" {
		return err
	}
	p, err := compileScreenPass(shader)
	p.free()
	return err
}

func (r *Renderer) logOnce(err error) {
	if !r.logged[err.Error()] {
		r.logged[err.Error()] = true
		log.Printf("opengl: %v", err)
	}
}

// evict frees what has been idle for at least some frames, and everything if that is 0.
func (r *Renderer) evict(idle uint64) {
	m := &r.memory
	if idle == 0 {
		r.programs.evict(0, m)
		r.builtinVariants.evict(0, m)
	}
	r.customVariants.evictIf(m, func(key variantKey, frames uint64) bool { return r.shaderIsIdle(key.shader, frames, idle) })
	r.screenPasses.evictIf(m, func(shader *asset.Shader, frames uint64) bool { return r.shaderIsIdle(shader, frames, idle) })
	r.canvases.evictIf(m, func(canvas weak.Pointer[asset.Canvas], _ uint64) bool { return idle == 0 || canvas.Value() == nil })

	for _, c := range [...]evictable{
		&r.meshes, &r.textures, &r.coverage, &r.samplers, &r.targets, &r.cascades, &r.localShadows,
		&r.skies, &r.reflectance, &r.uiQuads, &r.glyphSheets,
	} {
		c.evict(idle, m)
	}
	// These go sooner. They are cheap to upload again, and their keys keep a whole Builder alive.
	for _, c := range [...]evictable{&r.blocks, &r.poses, &r.clusters} {
		c.evict(min(idle, evictionInterval), m)
	}
}

// shaderIsIdle spares the shaders of the last call to Warm, which may not be needed until much later.
func (r *Renderer) shaderIsIdle(shader *asset.Shader, frames, limit uint64) bool {
	return limit == 0 || frames >= limit && !r.warmed[shader]
}

// Close frees the renderer's graphics memory.
func (r *Renderer) Close() {
	r.evict(0)
	deleteObject(gl.DeleteVertexArrays, r.emptyVertexArray)
	deleteObject(gl.DeleteVertexArrays, r.lineVertexArray)
	deleteObject(gl.DeleteBuffers, r.viewBuffer)
	r.lineEnds.free()
}
