package render

import (
	"cmp"
	"image"
	"slices"
	"time"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems"
)

// Builder makes draw lists from one world. It keeps what has not changed and reuses its memory, so a steady frame allocates nothing.
type Builder struct {
	world   *ecs.World
	camera  ecs.Column[Camera]
	cameras *ecs.Query

	tool          *ToolView // nil unless the world has one
	list          DrawList
	activeCameras []activeCamera
	viewStates    []*viewState // one for each active camera
	interpolator  poseInterpolator
	extractor     extractor
	lights        lightExtractor
	passes        passExtractor
	localShadows  localShadows
	culler        culler
}

// timePeriod is after how long the shaders' time starts again, as a float32 would become too coarse for a frame.
// It is a whole number of seconds and, to within 0.0007, of turns: 1,130 times 2π. So sin(time) and fract(time) go on smoothly.
const timePeriod = 7100 * time.Second

type activeCamera struct {
	Camera
	entity   ecs.Entity      // zero for a ToolView's
	canvas   *asset.Canvas   // nil if it draws in the picture
	viewport image.Rectangle // in pixels
}

// NewBuilder returns a builder for w. Make one and keep it, as the world keeps track of changes for each.
func NewBuilder(w *ecs.World) *Builder {
	b := &Builder{world: w, camera: ecs.Read[Camera](w)}
	b.cameras = w.Query(b.camera)
	b.extractor.init(w, &b.interpolator)
	b.lights.init(w)
	b.passes.init(w)
	return b
}

// Build returns what the active cameras see, for a picture of the given size in pixels.
// The list is valid until the next call. A picture with no area has nothing in it. It panics if the quality fails its Check.
func (b *Builder) Build(width, height int, quality Quality) *DrawList {
	if err := quality.Check(); err != nil {
		panic("render: Build: " + err.Error())
	}
	environment := cmp.Or(ecs.Resource[Environment](b.world), &defaultEnvironment)
	if err := environment.Check(); err != nil {
		panic("render: Build: " + err.Error())
	}
	list := &b.list
	*list = DrawList{
		Width:        width,
		Height:       height,
		Quality:      quality.WithDefaults(),
		Environment:  *environment,
		Views:        list.Views[:0],
		TextureViews: list.TextureViews[:0],
		Lines:        list.Lines[:0],
	}

	b.tool = ToolViewOf(b.world)
	b.findCameras(width, height)
	b.dropCoveredCameras()
	if len(b.activeCameras) == 0 {
		return list
	}

	if clock := ecs.Resource[systems.Clock](b.world); clock != nil {
		list.Time = float32((clock.Elapsed() % timePeriod).Seconds())
	}
	if debug := ecs.Resource[Debug](b.world); debug != nil {
		list.Lines = debug.appendEnds(list.Lines)
	}

	b.extractor.outlined.update(b.tool)
	b.extractor.extract()
	b.lights.update(&b.interpolator)
	if b.tool != nil {
		b.tool.addTo(list, &b.lights)
	}
	b.passes.update()
	b.buildViews()
	return list
}

// buildViews queues the culling for every camera and shadow map, so that the workers can share all of it.
func (b *Builder) buildViews() {
	list := &b.list
	ignoredByAll := ^uint32(0)
	for i := range b.activeCameras {
		if i == len(b.viewStates) {
			b.viewStates = append(b.viewStates, &viewState{})
		}
		b.beginView(&b.activeCameras[i], b.viewStates[i])
		ignoredByAll &= b.activeCameras[i].IgnoredLayers
	}
	clear(b.viewStates[len(b.activeCameras):]) // so that those of cameras that have gone can be freed
	b.viewStates = b.viewStates[:len(b.activeCameras)]
	b.localShadows.assign(b.lights.local, &list.Quality, ignoredByAll, &b.culler)

	b.culler.run(&b.extractor)

	list.ShadowMaps = b.localShadows.finish(list.Time)
	for _, state := range b.viewStates {
		b.finishView(state)
		if state.view.Camera.Target == nil {
			list.Views = append(list.Views, state.view)
		} else {
			list.TextureViews = append(list.TextureViews, state.view)
		}
	}
}

// findCameras lists the cameras that have any pixels, in drawing order.
func (b *Builder) findCameras(width, height int) {
	b.activeCameras = b.activeCameras[:0]
	if width <= 0 || height <= 0 {
		return
	}
	for table := range b.cameras.Tables() {
		for i, camera := range b.camera.In(table) {
			c := activeCamera{Camera: camera.WithDefaults(), entity: table.Entities()[i]}
			c.viewport = c.Viewport.pixels(width, height)
			if c.Target != nil {
				if err := c.checkTarget(); err != nil {
					panic("render: Build: a Camera is wrong: " + err.Error())
				}
				c.canvas = c.Target.Canvas()
				c.viewport = c.Viewport.pixels(c.canvas.Size())
			}
			replaced := b.tool != nil && c.Target == nil
			if !c.viewport.Empty() && !replaced {
				b.activeCameras = append(b.activeCameras, c)
			}
		}
	}
	if b.tool != nil {
		b.activeCameras = b.tool.appendCamera(b.activeCameras, width, height)
	}
	// A tie is settled by entity, since the order of rows changes as components come and go.
	slices.SortFunc(b.activeCameras, func(x, y activeCamera) int {
		return cmp.Or(cmp.Compare(x.Priority, y.Priority), cmp.Compare(y.entity, x.entity))
	})
}

// dropCoveredCameras leaves out each camera whose whole viewport a later one would draw over.
func (b *Builder) dropCoveredCameras() {
	kept := b.activeCameras[:0]
	for i, c := range b.activeCameras {
		covered := slices.ContainsFunc(b.activeCameras[i+1:], func(later activeCamera) bool {
			return !later.Overlay && later.canvas == c.canvas && c.viewport.In(later.viewport)
		})
		if !covered {
			kept = append(kept, c)
		}
	}
	b.activeCameras = kept
}
