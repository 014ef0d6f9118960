//go:build cgo

package opengl

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
)

// A pass does one step of a frame. It binds its own target and sets its own blending, and does nothing if the list has no use for it.
type pass func(*Renderer, *frame)

var (
	// layerPasses run for each draw list.
	layerPasses = [...]pass{
		(*Renderer).filterSky,
		(*Renderer).drawLocalShadows,
		(*Renderer).drawCanvases,
		(*Renderer).drawScreen,
		(*Renderer).drawUI,
	}
	// viewPasses run for each camera.
	viewPasses = [...]pass{
		(*Renderer).drawCascades,
		(*Renderer).bindClusters,
		(*Renderer).drawOpaque,
		(*Renderer).drawOcclusion,
		(*Renderer).drawSky,
		(*Renderer).drawLines,
		(*Renderer).drawTranslucent,
		(*Renderer).drawScreenPasses,
		(*Renderer).drawOutlines,
	}
	// picturePasses run for the screen and for each render texture, after all of its cameras.
	picturePasses = [...]pass{
		(*Renderer).drawBloom,
		(*Renderer).mapTones,
	}
)

// frame is what the passes work on, and hand to each other.
type frame struct {
	list   *render.DrawList
	screen uint32 // It is the framebuffer that was bound when Draw was called.

	// These are for the layer in hand, whose list is the one above.
	layer int
	area  image.Rectangle // It is in the screen's pixels, whose rows count from the bottom.
	over  bool

	// These are for the picture in hand.
	pictureSize image.Point
	scene       *renderTarget
	bloom       *renderTarget // It is nil if there is none.
	bloomShare  float32
	finished    *renderTarget // It has the picture in sRGB.

	// These are for the view in hand.
	view     *render.View
	viewport image.Rectangle // It is in the scene target's pixels.
	features feature
}

// evictionInterval is the number of frames between searches for idle resources.
const evictionInterval = 10

// Draw replaces what the bound framebuffer shows with the list. That needs no depth, and must not be multisampled.
func (r *Renderer) Draw(list *render.DrawList) Stats {
	return r.DrawLayers(list.Width, list.Height, Layer{List: list})
}

func (r *Renderer) run(passes []pass) {
	for _, pass := range passes {
		pass(r, &r.frame)
	}
}

func (r *Renderer) beginFrame() {
	r.stats = Stats{}
	r.memory.uploaded = 0
	gl.GetIntegerv(gl.DRAW_FRAMEBUFFER_BINDING, r.screen)
	r.frame = frame{screen: uint32(*r.screen)}

	gl.Enable(gl.FRAMEBUFFER_SRGB)
	gl.Enable(gl.SCISSOR_TEST)
	gl.Enable(gl.TEXTURE_CUBE_MAP_SEAMLESS)
	gl.DepthFunc(gl.LEQUAL)
	gl.BindBufferBase(gl.UNIFORM_BUFFER, 0, r.viewBuffer)
}

func (r *Renderer) endFrame() Stats {
	gl.Disable(gl.FRAMEBUFFER_SRGB)
	gl.Disable(gl.SCISSOR_TEST)
	gl.BindFramebuffer(gl.FRAMEBUFFER, r.frame.screen)
	r.frame = frame{}
	r.plainList = render.DrawList{}

	r.memory.frame++
	if r.memory.frame%evictionInterval == 0 {
		r.evict(maxIdleFrames)
	}
	r.stats.Uploaded = r.memory.uploaded
	r.stats.Resources = r.memory.objects
	r.stats.Memory = r.memory.bytes
	return r.stats
}

func (r *Renderer) drawScreen(f *frame) {
	if f.over {
		r.drawOverScreen(f)
		return
	}
	r.drawPicture(f, f.list.Views, nil, f.area.Size(), f.list.Quality.Scale)
	present(f.finished, f.screen, f.area)
}

// drawCanvases draws the render textures, in the order of their first cameras.
func (r *Renderer) drawCanvases(f *frame) {
	views := f.list.TextureViews
	for i := range views {
		canvas := canvasOf(&views[i])
		if slices.ContainsFunc(views[:i], func(earlier render.View) bool { return canvasOf(&earlier) == canvas }) {
			continue
		}
		r.drawPicture(f, views[i:], canvas, image.Pt(canvas.Size()), 1)
		// Only now does the texture change, so a camera that sees it has seen the last frame's.
		r.canvasOf(canvas).fill(f.finished)
	}
}

func canvasOf(view *render.View) *asset.Canvas {
	if view.Camera.Target == nil {
		return nil
	}
	return view.Camera.Target.Canvas()
}

// drawPicture draws those of the views that are for a canvas, or for the screen if that is nil, and leaves the result in finished.
func (r *Renderer) drawPicture(f *frame, views []render.View, canvas *asset.Canvas, size image.Point, scale float32) {
	scaled := func(pixels int) int { return max(int(math.Round(float64(pixels)*float64(scale))), 1) }
	f.pictureSize = size
	f.scene = r.target(r.sceneKey(f.list, image.Pt(scaled(size.X), scaled(size.Y))))

	background := srgbToLinear(f.list.Environment.Background)
	gl.ClearColor(background[0], background[1], background[2], 1)
	firstViewClearsAll := len(views) > 0 && views[0].Viewport == image.Rectangle{Max: size} && !views[0].Camera.Overlay
	if !firstViewClearsAll {
		f.scene.bind(f.scene.bounds())
		gl.Clear(gl.COLOR_BUFFER_BIT)
	}

	for i := range views {
		if canvasOf(&views[i]) == canvas {
			r.drawView(f, &views[i])
		}
	}
	r.run(picturePasses[:])
}

// sceneKey describes the target that a list's cameras draw in.
func (r *Renderer) sceneKey(list *render.DrawList, pixels image.Point) targetKey {
	key := targetKey{
		use:      useScene,
		pixels:   pixels,
		samples:  min(int32(list.Quality.Samples), r.maxSamples),
		format:   gl.SRGB8_ALPHA8,
		hasDepth: true,
	}
	if needsHighRange(list) {
		key.format = gl.RGBA16F
	}
	return key
}

// needsHighRange reports whether light past white must be kept until the picture is finished.
func needsHighRange(list *render.DrawList) bool {
	e := &list.Environment
	return e.Exposure != 0 || e.ToneMapping != render.Clipped || hasBloom(list) || hasOcclusion(list)
}

func (r *Renderer) drawView(f *frame, view *render.View) {
	// The target may be smaller than the picture, and its rows run from the bottom up.
	toTarget := func(x, y int) image.Point {
		return image.Pt(
			int(int64(x)*int64(f.scene.pixels.X)/int64(f.pictureSize.X)),
			int(int64(f.pictureSize.Y-y)*int64(f.scene.pixels.Y)/int64(f.pictureSize.Y)),
		)
	}
	f.view = view
	f.viewport = image.Rectangle{Min: toTarget(view.Viewport.Min.X, view.Viewport.Max.Y), Max: toTarget(view.Viewport.Max.X, view.Viewport.Min.Y)}
	f.features = featureIf(hasImageLight(&f.list.Environment), isImageLit) | featureIf(hasOcclusion(f.list), isOccluded)
	r.view.set(f.list, view, f.viewport)
	r.view.setSkyTransform(&f.list.Environment.Sky, r.sky.brightness)
	r.run(viewPasses[:])
}

// resolve returns a target with one sample for each pixel, after copying a part of the scene's colours or depths into it.
func (r *Renderer) resolve(f *frame, part image.Rectangle, buffers uint32) *renderTarget {
	key := f.scene.targetKey
	key.use = useResolved
	key.samples = 1
	key.hasDepth = buffers&gl.DEPTH_BUFFER_BIT != 0
	resolved := r.target(key)
	f.scene.copyTo(resolved, part, buffers)
	return resolved
}

// present copies a finished picture to a framebuffer, stretched over a rectangle, which flips it if it is upside down.
func present(finished *renderTarget, framebuffer uint32, to image.Rectangle) {
	var filter uint32 = gl.NEAREST
	if to.Canon() != finished.bounds() {
		filter = gl.LINEAR
	}
	bindFramebuffer(framebuffer, to.Canon())
	gl.Disable(gl.FRAMEBUFFER_SRGB) // The bytes are sRGB already, and must be copied as they are.
	blit(finished.framebuffer, finished.bounds(), to, gl.COLOR_BUFFER_BIT, filter)
	gl.Enable(gl.FRAMEBUFFER_SRGB)
}
