// Package overlay draws the statistics that F3 shows over any game. It only reads the world, so a replay's hashes hold.
package overlay

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
)

// refreshInterval is slow enough for the figures to be read.
const refreshInterval = 250 * time.Millisecond

// Drawn is what the frame before drew.
type Drawn struct{ DrawCalls, Objects, Memory int }

// Overlay is hidden at first, and belongs to one world.
type Overlay struct {
	engine  *systems.Engine
	builder *render.Builder
	all     *ecs.Query

	shown  bool
	frame  uint64 // This frame's input has been read.
	picked ecs.Entity

	graph               graph
	refreshed           time.Time
	refreshedFrame      uint64
	totals              []time.Duration // They are each system's total time at the last refresh.
	statistics, details []row
	notices             noticePanel
}

// New returns the overlay for the world that a builder draws. A world with no Engine has no input, and so never shows it.
func New(w *ecs.World, builder *render.Builder) *Overlay {
	return &Overlay{engine: systems.EngineOf(w), builder: builder}
}

// Draw comes after the builder's Build.
func (o *Overlay) Draw(canvas *ui.Canvas, drawn Drawn) {
	if o.engine == nil {
		return
	}
	o.notices.draw(canvas, o.engine.World())
	o.readInput()
	if !o.shown {
		return
	}
	now := time.Now()
	o.graph.mark(now)
	if now.Sub(o.refreshed) >= refreshInterval {
		o.refreshed = now
		o.refresh(drawn)
	}
	below := o.graph.draw(canvas, mgl32.Vec2{margin, margin})
	drawRows(canvas, below, o.statistics)
	drawRows(canvas, mgl32.Vec2{canvas.Size()[0] - margin - width, margin}, o.details)
}

func (o *Overlay) readInput() {
	in := input.Of(o.engine.World())
	frame := o.engine.Clock().Frame()
	if frame == o.frame {
		return
	}
	o.frame = frame
	if in.Uncaptured().JustPressed(input.KeyF3) {
		o.shown = !o.shown
		o.graph = graph{}
		o.refreshed = time.Time{}
	}
	if o.shown && in.JustPressed(input.MouseLeft) {
		o.picked = o.builder.Pick(in.MousePosition())
		o.refreshed = time.Time{}
	}
}

func (o *Overlay) refresh(drawn Drawn) {
	w := o.engine.World()
	if o.all == nil {
		o.all = w.Query(ecs.IncludeInactive())
	}
	mean, worst := o.graph.summary()
	o.statistics = append(o.statistics[:0],
		row{left: "Frame: mean, worst", right: milliseconds(mean) + ", " + milliseconds(worst)},
		row{left: "Draw calls, objects in view", right: fmt.Sprintf("%d, %d", drawn.DrawCalls, drawn.Objects)},
		row{left: "Graphics memory", right: byteSize(drawn.Memory)})
	o.statistics = appendTables(o.appendSystems(o.statistics), o.all)
	o.details = appendDetails(o.details[:0], o.engine, o.picked)
}
