//go:build cgo

package window

import (
	"cmp"
	"fmt"
	"runtime"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/display"
	"github.com/facet/facet/render/opengl"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
)

// maxSide is the most pixels that a window or a picture can have along one side.
const maxSide = 16384

// minimisedFrameTime paces a minimised window, which has no screen refresh to wait for.
const minimisedFrameTime = time.Second / 30

// softwareQuality keeps a game playable without a graphics card.
var softwareQuality = render.Quality{Samples: 1, ShadowSize: 1024, Cascades: 1}

// GLFW must be used from the main thread, and OpenGL from the one that holds the context.
func init() { runtime.LockOSThread() }

// Window is an open window. Only one can be open at a time, and only the main goroutine may use it.
type Window struct {
	viewer
	glfw      *glfw.Window
	renderer  *opengl.Renderer
	input     *input.State // where the running Poll sends events
	mouse     mouseQueue
	keys      keyQueue
	cursor    cursor
	layout    layout
	clipboard clipboard
	speaker   speaker
	gamepads  gamepads
	mappings  padMappings

	display  *display.Display // of the last world that was polled or drawn
	settings display.Settings // as the window is
	screen   screen
	limiter  frameLimiter

	pixelSize   [2]int
	logicalSize [2]int // in the screen's own units
	minimised   bool
	focused     bool
	lastPoll    time.Time
	frameTime   time.Duration
}

// Open opens a window. If the machine cannot, the error wraps ErrNoDisplay or ErrNoOpenGL.
func Open(config Config) (*Window, error) {
	width := cmp.Or(config.Width, 1280)
	height := cmp.Or(config.Height, 720)
	if err := checkSize(width, height); err != nil {
		return nil, err
	}
	w := &Window{}
	if err := w.speaker.configure(config); err != nil {
		return nil, err
	}
	if err := w.SetQuality(config.Quality); err != nil {
		return nil, err
	}
	if err := w.mappings.load(config.GamepadMappings); err != nil {
		return nil, err
	}

	if err := startGLFW(); err != nil {
		return nil, err
	}
	if err := w.create(width, height, cmp.Or(config.Title, "Facet")); err != nil {
		stopGLFW()
		return nil, noOpenGL(runtime.GOOS, err)
	}

	if w.quality == (render.Quality{}) && w.renderer.Software() {
		w.quality = softwareQuality
	}
	w.settings = display.Settings{Width: width, Height: height, NoVSync: config.NoVSync, Quality: w.quality}
	w.installCallbacks()
	w.mappings.start()
	if err := w.show(config); err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

// show puts the window on the screen, once it is known to fit.
func (w *Window) show(config Config) error {
	w.lookAtScreens()
	if err := config.ScreenMode.Check(w.screen.modes); err != nil {
		return err
	}
	w.fitToDesktop(w.scaledSize())
	w.glfw.Show()
	w.applyVSync()
	next := w.settings
	next.Fullscreen = config.Fullscreen
	next.Mode = config.ScreenMode
	w.apply(next)
	w.readState()
	return nil
}

func (w *Window) create(width, height int, title string) (err error) {
	// macOS grants 4.1 only to a forward-compatible core context.
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.DepthBits, 0) // the renderer has its own
	glfw.WindowHint(glfw.StencilBits, 0)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	glfw.WindowHint(glfw.CocoaRetinaFramebuffer, glfw.True)
	glfw.WindowHint(glfw.Visible, glfw.False)
	w.glfw, err = createWindow(width, height, title)
	if err != nil {
		return err
	}
	w.glfw.MakeContextCurrent()
	w.renderer, err = opengl.NewRenderer(glfw.GetProcAddress)
	return err
}

// Poll gives the world the input since the last call, and applies its cursor mode and display settings.
// It returns false once the user has asked to close the window, or the game to quit.
func (w *Window) Poll(world *ecs.World) bool {
	w.mustBeOpen("Poll")
	w.mouse.beginFrame(w.input)
	w.keys.beginFrame(w.input)
	if state := input.Of(world); state != w.input {
		// This is another world than at the last call.
		w.releaseInput()
		w.input = state
		w.clipboard.lendTo(state)
		w.onCursorMove(w.glfw.GetCursorPos())
	}

	width, height := w.Size()
	if width == 0 || height == 0 {
		glfw.WaitEventsTimeout(minimisedFrameTime.Seconds())
	} else {
		glfw.PollEvents()
	}
	w.syncDisplay(world)
	w.applyCursorMode()
	w.layout.poll(w.input)
	w.clipboard.poll()
	w.mappings.poll()
	w.gamepads.poll(w.input)
	w.input.ResizeScreen(w.Size())

	now := time.Now()
	if !w.lastPoll.IsZero() {
		w.frameTime = now.Sub(w.lastPoll)
	}
	w.lastPoll = now
	return !w.glfw.ShouldClose() && !systems.Quitting(world)
}

// KeepOpen takes back the user's request to close the window, so that a loop can ask about unsaved work first. It does not take back systems.Quit.
func (w *Window) KeepOpen() {
	w.mustBeOpen("KeepOpen")
	w.glfw.SetShouldClose(false)
}

// FrameTime returns the real time between the last two calls of Poll.
func (w *Window) FrameTime() time.Duration { return w.frameTime }

// Draw shows what the world's active cameras see, plays its sound, and applies its display settings. A minimised window draws nothing.
func (w *Window) Draw(world *ecs.World) Stats {
	w.mustBeOpen("Draw")
	w.syncDisplay(world)
	return w.DrawLayers(Layer{World: world})
}

// DrawLayers shows several worlds, each over those before it, and plays the sound of the first. What none covers is black.
// The display settings are those of the world that Poll is given.
func (w *Window) DrawLayers(layers ...Layer) Stats {
	w.mustBeOpen("DrawLayers")
	checkLayers(layers)
	if layers[0].Mute {
		w.speaker.silence()
	} else {
		w.speaker.play(layers[0].World)
	}
	width, height := w.Size()
	if width == 0 || height == 0 {
		return Stats{}
	}
	w.build(layers, width, height)
	w.stats = w.renderer.DrawLayers(width, height, w.layers...)
	w.glfw.SwapBuffers()
	if !w.settings.NoVSync {
		time.Sleep(w.limiter.wait(time.Now(), w.screen.refreshRate))
	}
	return w.stats
}

// Warm compiles the shaders for all that a world draws, in view or not, and uploads its meshes and textures, so that play does not stutter.
// The other worlds are for things that it will get later, such as a scene with a copy of each prefab. It fails if the world has no camera.
func (w *Window) Warm(world *ecs.World, others ...*ecs.World) error {
	w.mustBeOpen("Warm")
	w.syncDisplay(world) // The shaders depend on the quality.
	width, height := w.Size()
	list, looks, err := w.warmUp(world, others, width, height)
	if err == nil {
		w.renderer.Warm(list, looks)
		w.lastPoll = time.Time{} // The game should not have to catch up with the time that this took.
	}
	return err
}

// Size returns the size of the picture in pixels, which is zero while the window is minimised.
func (w *Window) Size() (width, height int) {
	if w.minimised {
		return 0, 0
	}
	return w.pixelSize[0], w.pixelSize[1]
}

// Device returns the name of the graphics card or the software that draws.
func (w *Window) Device() string { return w.renderer.Device() }

// CheckShader returns the driver's complaint if a shader does not compile. Draw logs that once, and draws in magenta or skips the pass.
func (w *Window) CheckShader(shader *asset.Shader) error {
	w.mustBeOpen("CheckShader")
	return w.renderer.CheckShader(shader)
}

// SetTitle sets the text of the title bar.
func (w *Window) SetTitle(title string) {
	w.mustBeOpen("SetTitle")
	w.glfw.SetTitle(title)
}

// Close closes the window. A second Close does nothing.
func (w *Window) Close() {
	if w.glfw != nil {
		w.releaseInput()
		w.clipboard.lendTo(nil)
		w.speaker.silence()
		w.renderer.Close()
		w.glfw.Destroy()
		w.glfw = nil
		stopGLFW()
	}
}

func (w *Window) mustBeOpen(call string) {
	if w.glfw == nil {
		panic("window: " + call + ": the window is closed; make a new one with Open")
	}
}

func checkSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > maxSide {
		return fmt.Errorf("window: a size of %dx%d is out of range; each side must be from 1 to %d", width, height, maxSide)
	}
	return nil
}
