//go:build cgo

package window

import (
	"image"
	"runtime"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render/opengl"
)

// Offscreen draws into a picture with no window and no display, on a graphics card if there is one.
// It works on Linux, through EGL. Use it from any goroutine, one at a time.
type Offscreen struct {
	viewer
	width, height int

	// The context stays current on a thread of its own, which runs the jobs.
	jobs     chan func()
	done     chan struct{}
	renderer *opengl.Renderer
	target   *opengl.Target
	drawList func() // made once, so that a frame allocates nothing
}

// NewOffscreen makes a picture of the given size. If the machine cannot draw, the error wraps ErrNoOpenGL.
func NewOffscreen(width, height int) (*Offscreen, error) {
	if err := checkSize(width, height); err != nil {
		return nil, err
	}
	o := &Offscreen{width: width, height: height, jobs: make(chan func()), done: make(chan struct{})}
	o.drawList = func() { o.stats = o.renderer.DrawLayers(width, height, o.layers...) }

	started := make(chan error)
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(o.done)
		if err := o.serve(started); err != nil {
			started <- err
		}
	}()
	if err := <-started; err != nil {
		return nil, err
	}
	return o, nil
}

// serve makes the context on the calling thread, and runs jobs there until Close.
// It returns an error if it cannot start, and otherwise sends nil on started.
func (o *Offscreen) serve(started chan<- error) error {
	context, err := newEGLContext()
	if err != nil {
		return err
	}
	defer context.destroy()
	o.renderer, err = opengl.NewRenderer(eglFunction)
	if err != nil {
		return noOpenGL(runtime.GOOS, err)
	}
	defer o.renderer.Close()
	o.target, err = opengl.NewTarget(o.width, o.height)
	if err != nil {
		return err
	}
	defer o.target.Close()

	jobs := o.jobs
	started <- nil
	for job := range jobs {
		job()
		o.done <- struct{}{}
	}
	return nil
}

// do runs a job on the context's thread, and waits for it.
func (o *Offscreen) do(job func()) {
	if o.jobs == nil {
		panic("window: the Offscreen is closed; make a new one with NewOffscreen")
	}
	o.jobs <- job
	<-o.done
}

// Draw replaces the picture with what the world's active cameras see.
func (o *Offscreen) Draw(world *ecs.World) Stats { return o.DrawLayers(Layer{World: world}) }

// DrawLayers replaces the picture with several worlds, each over those before it. What none covers is black.
func (o *Offscreen) DrawLayers(layers ...Layer) Stats {
	checkLayers(layers)
	o.build(layers, o.width, o.height)
	o.do(o.drawList)
	return o.stats
}

// Warm compiles the shaders for all that a world draws, in view or not, and uploads its meshes and textures, so that play does not stutter.
// The other worlds are for things that it will get later, such as a scene with a copy of each prefab. It fails if the world has no camera.
func (o *Offscreen) Warm(world *ecs.World, others ...*ecs.World) error {
	list, looks, err := o.warmUp(world, others, o.width, o.height)
	if err == nil {
		o.do(func() { o.renderer.Warm(list, looks) })
	}
	return err
}

// Device returns the name of the graphics card or the software that draws.
func (o *Offscreen) Device() string { return o.renderer.Device() }

// CheckShader returns the driver's complaint if a shader does not compile. Draw logs that once, and draws in magenta or skips the pass.
func (o *Offscreen) CheckShader(shader *asset.Shader) (err error) {
	o.do(func() { err = o.renderer.CheckShader(shader) })
	return err
}

// Image returns a copy of the last picture drawn.
func (o *Offscreen) Image() (picture *image.RGBA) {
	o.do(func() { picture = o.target.Image() })
	return picture
}

// Close frees the context. A second Close does nothing.
func (o *Offscreen) Close() {
	if o.jobs != nil {
		close(o.jobs)
		<-o.done
		o.jobs = nil
	}
}
