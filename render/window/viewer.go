//go:build cgo

package window

import (
	"errors"
	"fmt"
	"log"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/internal/overlay"
	"github.com/facet/facet/render/opengl"
	"github.com/facet/facet/render/ui"
)

// Stats says what one frame drew.
type Stats = opengl.Stats

// viewer builds the draw lists for a window or a picture, whichever world it is shown.
type viewer struct {
	quality render.Quality
	canvas  ui.Canvas
	warned  bool  // that no camera is active
	stats   Stats // of the last frame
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

// view builds a world's draw list, with its widgets and the statistics overlay.
func (v *viewer) view(world *ecs.World, width, height int) *render.DrawList {
	kept := builderOf(world)
	list := kept.builder.Build(width, height, v.quality)
	ui.ScreenOf(world).Draw(&v.canvas, width, height)
	kept.overlay.Draw(&v.canvas, overlay.Drawn{DrawCalls: v.stats.DrawCalls, Objects: v.stats.Objects, Memory: v.stats.Memory})
	list.UI = v.canvas.List()
	if len(list.Views) == 0 && len(list.UI.Quads) == 0 && !v.warned {
		v.warned = true
		log.Print("window: no Camera is active, so only the background is drawn")
	}
	return list
}
