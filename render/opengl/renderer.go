//go:build cgo

// Package opengl draws a render.DrawList with OpenGL 4.1 core. Package window provides the context;
// use this one directly only to draw in a context of your own. Every call must be made on the thread
// where that context is current.
package opengl

import (
	"errors"
	"fmt"
	"sync"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
)

// Renderer holds what one context needs to draw.
type Renderer struct {
	program   *program
	meshes    meshCache
	instances uint32
}

// NewRenderer prepares the current context. The lookup finds that context's functions by name.
func NewRenderer(lookup func(name string) unsafe.Pointer) (*Renderer, error) {
	if err := loadFunctions(lookup); err != nil {
		return nil, err
	}
	// Loading succeeds even with no context, so ask it something.
	var major, minor int32
	gl.GetIntegerv(gl.MAJOR_VERSION, &major)
	gl.GetIntegerv(gl.MINOR_VERSION, &minor)
	if major == 0 {
		return nil, errors.New("no OpenGL 4.1 context is current on this thread")
	}
	if major < 4 || major == 4 && minor < 1 {
		return nil, fmt.Errorf("the context has OpenGL %d.%d, not 4.1", major, minor)
	}
	program, err := newProgram()
	if err != nil {
		return nil, err
	}
	r := &Renderer{program: program, meshes: meshCache{meshes: map[*asset.Mesh]*gpuMesh{}}}
	gl.GenBuffers(1, &r.instances)
	return r, nil
}

// functions guards the binding's pointers, which are global: loading them again would race with a context in use.
var functions struct {
	sync.Mutex
	loaded bool
}

func loadFunctions(lookup func(string) unsafe.Pointer) error {
	functions.Lock()
	defer functions.Unlock()
	if !functions.loaded {
		if err := gl.InitWithProcAddrFunc(lookup); err != nil {
			return fmt.Errorf("the graphics driver lacks the OpenGL 4.1 function %w", err)
		}
		functions.loaded = true
	}
	return nil
}

// Draw clears the bound framebuffer and draws the list into it, with one call for each batch.
func (r *Renderer) Draw(list *render.DrawList) {
	if list.Width <= 0 || list.Height <= 0 {
		return
	}
	background := list.Environment.Background
	gl.Viewport(0, 0, int32(list.Width), int32(list.Height))
	gl.ClearColor(background[0], background[1], background[2], 1)
	gl.DepthMask(true)
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
	gl.Enable(gl.DEPTH_TEST)
	gl.Enable(gl.CULL_FACE)
	gl.BlendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE) // the picture itself stays opaque

	r.program.useFrame(list)
	fillBuffer(gl.ARRAY_BUFFER, r.instances, list.Instances, gl.STREAM_DRAW)
	for i := range list.Batches {
		r.drawBatch(&list.Batches[i])
	}
	r.meshes.endFrame()
}

func (r *Renderer) drawBatch(batch *render.Batch) {
	if gl.DepthMask(!batch.Translucent); batch.Translucent {
		gl.Enable(gl.BLEND)
	} else {
		gl.Disable(gl.BLEND)
	}
	if batch.Mirrored {
		gl.FrontFace(gl.CW)
	} else {
		gl.FrontFace(gl.CCW)
	}
	r.program.useMaterial(batch.Material)
	mesh := r.meshes.bind(batch.Mesh)
	pointAtInstances(r.instances, batch.First)
	gl.DrawElementsInstanced(gl.TRIANGLES, mesh.indices, gl.UNSIGNED_INT, nil, int32(batch.Count))
}

// Close frees the renderer's graphics memory.
func (r *Renderer) Close() {
	r.meshes.release(func(*gpuMesh) bool { return true })
	gl.DeleteBuffers(1, &r.instances)
	gl.DeleteProgram(r.program.id)
}
