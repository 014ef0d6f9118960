//go:build cgo

package window

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"log"
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/internal/overlay"
	"github.com/facet/facet/render/opengl"
	"github.com/facet/facet/render/ui"
)

// Stats says what one frame drew.
type Stats = opengl.Stats

// viewer builds the draw lists for a window or a picture, whichever worlds it is shown.
type viewer struct {
	quality  render.Quality
	canvases []*ui.Canvas // one for each layer, so that each keeps its glyphs
	layers   []opengl.Layer
	warned   bool  // that no camera is active
	stats    Stats // of the last frame
}

// keptBuilder is a resource, so that a world has one builder however often it is shown in turn with others.
type keptBuilder struct {
	builder *render.Builder
	overlay *overlay.Overlay
}

func (*keptBuilder) OutsideSnapshots() {}

// Quality returns how well frames are drawn.
func (v *viewer) Quality() render.Quality { return v.quality }

// SetQuality sets how well frames are drawn, from the next one on. On an error nothing changes.
func (v *viewer) SetQuality(quality render.Quality) error {
	if err := quality.Check(); err != nil {
		return fmt.Errorf("window: %w", err)
	}
	v.quality = quality
	return nil
}

func builderOf(world *ecs.World) *keptBuilder {
	kept := ecs.Resource[keptBuilder](world)
	if kept == nil {
		builder := render.NewBuilder(world)
		kept = ecs.SetResource(world, keptBuilder{builder, overlay.New(world, builder)})
	}
	return kept
}

// warmUp returns what a renderer needs to prepare for a world, and for the things in some others.
func (v *viewer) warmUp(world *ecs.World, others []*ecs.World, width, height int) (*render.DrawList, []render.Look, error) {
	looks := builderOf(world).builder.Looks()
	for _, other := range others {
		looks = append(looks, builderOf(other).builder.Looks()...)
	}
	list := builderOf(world).builder.Build(max(width, 1), max(height, 1), v.quality)
	if len(list.Views)+len(list.TextureViews) == 0 {
		return nil, nil, errors.New("window: Warm: no Camera is active; add the camera and the lights first, as the shaders depend on them")
	}
	return list, looks, nil
}

// build makes the draw lists of the layers that have any pixels.
func (v *viewer) build(layers []Layer, width, height int) {
	for len(v.canvases) < len(layers) {
		v.canvases = append(v.canvases, new(ui.Canvas))
	}
	clear(v.layers)
	v.layers = v.layers[:0]
	showsAnything := false
	for i, layer := range layers {
		area := cmp.Or(layer.Area, image.Rect(0, 0, width, height))
		if area.Empty() {
			continue
		}
		list := v.view(layer.World, v.canvases[i], area.Dx(), area.Dy())
		hasBackground := slices.ContainsFunc(list.Views, func(view render.View) bool { return !view.Camera.Overlay })
		v.layers = append(v.layers, opengl.Layer{List: list, At: area.Min, Over: i > 0 && !hasBackground})
		showsAnything = showsAnything || len(list.Views) > 0 || len(list.UI.Quads) > 0
	}
	if !showsAnything && !v.warned {
		v.warned = true
		log.Print("window: no Camera is active, so only the background is drawn")
	}
}

// view builds a world's draw list, with its widgets and the statistics overlay.
func (v *viewer) view(world *ecs.World, canvas *ui.Canvas, width, height int) *render.DrawList {
	kept := builderOf(world)
	list := kept.builder.Build(width, height, v.quality)
	screen := ui.ScreenOf(world)
	if render.ToolViewOf(world) != nil {
		canvas.Begin(width, height, screen.Fonts()...)
	} else {
		screen.Draw(canvas, width, height)
		kept.overlay.Draw(canvas, overlay.Drawn{DrawCalls: v.stats.DrawCalls, Objects: v.stats.Objects, Memory: v.stats.Memory})
	}
	list.UI = canvas.List()
	return list
}

func checkLayers(layers []Layer) {
	if len(layers) == 0 {
		panic("window: DrawLayers: there are no layers; give at least one")
	}
	for i, layer := range layers {
		if layer.World == nil {
			panic(fmt.Sprintf("window: layer %d has no World; give one, such as a scene's", i))
		}
		if slices.ContainsFunc(layers[:i], func(earlier Layer) bool { return earlier.World == layer.World }) {
			panic(fmt.Sprintf("window: DrawLayers: layer %d has the World of an earlier one; to show a world twice, give it two cameras", i))
		}
		if max(layer.Area.Dx(), layer.Area.Dy()) > maxSide {
			panic(fmt.Sprintf("window: DrawLayers: layer %d has the Area %v; each side must be at most %d", i, layer.Area, maxSide))
		}
	}
}
