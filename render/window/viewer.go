//go:build cgo

package window

import (
	"log"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render"
)

// Stats says what one frame drew.
type Stats struct {
	DrawCalls int
	// Objects counts those in view.
	Objects int
}

// viewer builds the draw lists for a window or a picture, whichever world it is shown.
type viewer struct {
	builder *render.Builder
	warned  bool
}

func (v *viewer) view(world *ecs.World, width, height int) (*render.DrawList, Stats) {
	if v.builder == nil || v.builder.World() != world {
		v.builder = render.NewBuilder(world)
	}
	list := v.builder.Build(width, height)
	if !list.HasCamera && !v.warned {
		v.warned = true
		log.Print("window: no Camera is active, so only the background is drawn")
	}
	return list, Stats{DrawCalls: len(list.Batches), Objects: len(list.Instances)}
}
