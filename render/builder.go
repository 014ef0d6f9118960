package render

import (
	"cmp"
	"image"
	"slices"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/transform"
)

// Builder makes draw lists from one world. It keeps what has not changed and reuses its memory, so a steady frame allocates nothing.
type Builder struct {
	world   *ecs.World
	tree    *transform.Tree
	camera  ecs.Column[Camera]
	cameras *ecs.Query

	list          DrawList
	activeCameras []activeCamera
	viewStates    []*viewState // one for each active camera
	interpolator  poseInterpolator
	extractor     extractor
	lights        lightExtractor
	culler        culler
}

// timePeriod is after how long the shaders' time starts again, as a float32 would become too coarse for a frame.
// It is a whole number of seconds and, to within 0.0007, of turns: 1,130 times 2π. So sin(time) and fract(time) go on smoothly.
const timePeriod = 7100 * time.Second

type activeCamera struct {
	Camera
	entity   ecs.Entity
	viewport image.Rectangle // in pixels
}

// viewState is what a view keeps from frame to frame. The draw list points into it.
type viewState struct {
	visible       visibleSet
	shadowCasters [MaxCascades]visibleSet
	cascades      [MaxCascades]Cascade
	localLights   []PlacedLight
}

// NewBuilder returns a builder for w. Make one and keep it, as the world keeps track of changes for each.
func NewBuilder(w *ecs.World) *Builder {
	b := &Builder{world: w, tree: transform.TreeOf(w), camera: ecs.Read[Camera](w)}
	b.cameras = w.Query(b.camera)
	b.extractor.init(w, &b.interpolator)
	b.lights.init(w)
	return b
}

// Build returns what the active cameras see, for a picture of the given size in pixels.
// The list is valid until the next call. A picture with no area has nothing in it. It panics if the quality fails its Check.
func (b *Builder) Build(width, height int, quality Quality) *DrawList {
	if err := quality.Check(); err != nil {
		panic("render: Build: " + err.Error())
	}
	environment := cmp.Or(ecs.Resource[Environment](b.world), &defaultEnvironment)
	list := &b.list
	*list = DrawList{
		Width:       width,
		Height:      height,
		Quality:     quality.WithDefaults(),
		Environment: *environment,
		Views:       list.Views[:0],
		Lines:       list.Lines[:0],
	}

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

	b.tree.UpdateMatrices() // free, unless something moved after the last Step
	b.interpolator.update(b.world, b.tree)
	b.extractor.update()
	b.lights.update(&b.interpolator)

	for i := range b.activeCameras {
		if i == len(b.viewStates) {
			b.viewStates = append(b.viewStates, &viewState{})
		}
		list.Views = append(list.Views, b.buildView(&b.activeCameras[i], b.viewStates[i]))
	}
	b.culler.run(&b.extractor)
	for i := range list.Views {
		b.viewStates[i].takeBlocks(&list.Views[i])
	}
	clear(b.viewStates[len(b.activeCameras):]) // so that those of cameras that have gone can be freed
	b.viewStates = b.viewStates[:len(b.activeCameras)]
	return list
}

// findCameras lists the cameras that have any pixels, in drawing order.
func (b *Builder) findCameras(width, height int) {
	b.activeCameras = b.activeCameras[:0]
	for table := range b.cameras.Tables() {
		for i, camera := range b.camera.In(table) {
			c := activeCamera{Camera: camera.WithDefaults(), entity: table.Entities()[i]}
			c.viewport = c.Viewport.pixels(width, height)
			if !c.viewport.Empty() {
				b.activeCameras = append(b.activeCameras, c)
			}
		}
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
			return !later.Overlay && c.viewport.In(later.viewport)
		})
		if !covered {
			kept = append(kept, c)
		}
	}
	b.activeCameras = kept
}

// buildView culls the lights and the instances for one camera.
func (b *Builder) buildView(c *activeCamera, state *viewState) View {
	pose := b.interpolator.pose(c.entity)
	aspect := float32(c.viewport.Dx()) / float32(c.viewport.Dy())
	params := cullParams{frustum: c.frustum(&pose, aspect), ignoredLayers: c.IgnoredLayers}
	params.viewer = viewer{eye: pose.Position, heightsPerMetre: 0.5 / c.halfHeight(1), orthographic: c.orthographic()}
	b.culler.add(&state.visible, params)
	state.localLights = b.lights.appendLocal(state.localLights[:0], pose.Position, &params.frustum)
	view := View{
		Camera:         c.Camera,
		Viewport:       c.viewport,
		ViewProjection: c.projection(aspect).Mul4(viewMatrix(&pose)),
		Eye:            pose.Position,
		Rotation:       pose.Rotation,
		Directional:    b.lights.directional,
		Local:          state.localLights,
	}

	lightCastsShadows := len(view.Directional) > 0 && view.Directional[0].Shadows
	if lightCastsShadows && !b.list.Quality.NoShadows {
		b.buildCascades(&view, state, params.viewer)
	}
	return view
}

// buildCascades fits a view's shadow maps, and culls the shadow casters for each.
func (b *Builder) buildCascades(view *View, state *viewState, viewer viewer) {
	quality := &b.list.Quality
	view.Cascades = state.cascades[:quality.Cascades]
	for i := range view.Cascades {
		cascade, frustum := fitCascade(view, &view.Directional[0], quality, i)
		params := cullParams{frustum: frustum, ignoredLayers: view.Camera.IgnoredLayers, shadowPass: true, viewer: viewer}
		b.culler.add(&state.shadowCasters[i], params)
		view.Cascades[i] = cascade
	}
}

// takeBlocks gives a view what has been culled for it. One that sees nothing needs no shadows.
func (s *viewState) takeBlocks(view *View) {
	view.Blocks = s.visible.blocks
	if len(view.Blocks) == 0 {
		view.Cascades = nil
	}
	for i := range view.Cascades {
		view.Cascades[i].Blocks = s.shadowCasters[i].blocks
	}
}
