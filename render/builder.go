package render

import (
	"cmp"
	"image"
	"slices"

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

	list     DrawList
	active   []placedCamera
	outlooks []*outlook // one for each view
	between  between
	stock    stock
	lighting lighting
	culler   culler
}

type placedCamera struct {
	Camera
	entity   ecs.Entity
	viewport image.Rectangle
}

// outlook is what a view keeps from frame to frame.
type outlook struct {
	seen     pass
	shadows  [MaxCascades]pass
	cascades [MaxCascades]Cascade
	local    []PlacedLight
}

// NewBuilder returns a builder for w. Make one and keep it, as the world keeps track of changes for each.
func NewBuilder(w *ecs.World) *Builder {
	b := &Builder{world: w, tree: transform.TreeOf(w), camera: ecs.Read[Camera](w)}
	b.cameras = w.Query(b.camera)
	b.stock.init(w, &b.between)
	b.lighting.init(w)
	return b
}

// Build returns what the active cameras see, for a picture of the given size in pixels.
// The list is valid until the next call. A picture with no area has nothing in it. It panics if the quality fails its Check.
func (b *Builder) Build(width, height int, quality Quality) *DrawList {
	if err := quality.Check(); err != nil {
		panic("render: Build: " + err.Error())
	}
	list := &b.list
	*list = DrawList{
		Width: width, Height: height, Quality: quality.WithDefaults(), Environment: *cmp.Or(ecs.Resource[Environment](b.world), &defaultEnvironment),
		Views: list.Views[:0], Lines: list.Lines[:0],
	}
	b.findCameras(width, height)
	if len(b.active) == 0 {
		return list
	}
	if clock := ecs.Resource[systems.Clock](b.world); clock != nil {
		list.Time = float32(clock.Elapsed().Seconds())
	}
	if debug := ecs.Resource[Debug](b.world); debug != nil {
		list.Lines = debug.appendEnds(list.Lines)
	}
	b.tree.UpdateMatrices() // free, unless something moved after the last Step
	b.between.begin(b.world, b.tree)
	b.stock.update()
	b.lighting.gather(&b.between)
	for i := range b.active {
		if i == len(b.outlooks) {
			b.outlooks = append(b.outlooks, &outlook{})
		}
		list.Views = append(list.Views, b.view(&b.active[i], b.outlooks[i]))
	}
	clear(b.outlooks[len(b.active):])
	b.outlooks = b.outlooks[:len(b.active)]
	return list
}

// findCameras lists them in drawing order, but for those that a later one would wholly cover.
func (b *Builder) findCameras(width, height int) {
	b.active = b.active[:0]
	for table := range b.cameras.Tables() {
		for i, camera := range b.camera.In(table) {
			c := placedCamera{Camera: camera.WithDefaults(), entity: table.Entities()[i]}
			c.viewport = c.Viewport.pixels(width, height)
			if !c.viewport.Empty() {
				b.active = append(b.active, c)
			}
		}
	}
	// A tie is settled by entity, since the order of rows changes as components come and go.
	slices.SortFunc(b.active, func(x, y placedCamera) int {
		return cmp.Or(cmp.Compare(x.Priority, y.Priority), cmp.Compare(y.entity, x.entity))
	})
	kept := b.active[:0]
	for i, c := range b.active {
		if !slices.ContainsFunc(b.active[i+1:], func(later placedCamera) bool { return !later.Overlay && c.viewport.In(later.viewport) }) {
			kept = append(kept, c)
		}
	}
	b.active = kept
}

func (b *Builder) view(c *placedCamera, o *outlook) View {
	pose := b.between.pose(c.entity)
	aspect := float32(c.viewport.Dx()) / float32(c.viewport.Dy())
	seen := sight{frustum: c.frustum(&pose, aspect), ignoredLayers: c.IgnoredLayers}
	o.local = b.lighting.appendLocal(o.local[:0], pose.Position, &seen.frustum)
	view := View{
		Camera: c.Camera, Viewport: c.viewport, ViewProjection: c.projection(aspect).Mul4(viewMatrix(&pose)), Eye: pose.Position, Rotation: pose.Rotation,
		Directional: b.lighting.directional, Local: o.local, Blocks: o.seen.update(&b.culler, &b.stock.shelves, seen),
	}
	quality := &b.list.Quality
	if len(view.Directional) == 0 || !view.Directional[0].Shadows || quality.NoShadows || len(view.Blocks) == 0 {
		return view
	}
	view.Cascades = o.cascades[:quality.Cascades]
	for i := range view.Cascades {
		casters := sight{ignoredLayers: c.IgnoredLayers, shadow: true}
		view.Cascades[i], casters.frustum = fitCascade(&view, &view.Directional[0], quality, i)
		view.Cascades[i].Blocks = o.shadows[i].update(&b.culler, &b.stock.shelves, casters)
	}
	return view
}
