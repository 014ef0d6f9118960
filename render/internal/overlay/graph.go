package overlay

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/render/ui"
)

const (
	graphFrames = 120
	graphHeight = 64
	targetFrame = time.Second / 60
	graphTop    = 4 * targetFrame
)

// graph has the real time between the last frames.
type graph struct {
	times [graphFrames]time.Duration
	count int
	last  time.Time
}

func (g *graph) mark(now time.Time) {
	if !g.last.IsZero() {
		g.times[g.count%graphFrames] = now.Sub(g.last)
		g.count++
	}
	g.last = now
}

func (g *graph) summary() (mean, worst time.Duration) {
	for _, t := range g.times {
		mean = mean + t
		worst = max(worst, t)
	}
	return mean / time.Duration(min(max(g.count, 1), graphFrames)), worst
}

// draw returns the corner beneath it. The lines are at 60 and 30 frames a second.
func (g *graph) draw(canvas *ui.Canvas, at mgl32.Vec2) mgl32.Vec2 {
	const bar = float32(width) / graphFrames
	heightOf := func(t time.Duration) float32 { return graphHeight * float32(min(t, graphTop)) / float32(graphTop) }
	canvas.Rect(at, mgl32.Vec2{width, graphHeight}, panelColor)
	for i := range graphFrames {
		t := g.times[(g.count+i)%graphFrames]
		color := mgl32.Vec4{0.35, 0.8, 0.4, 1}
		if t > 2*targetFrame+targetFrame/10 {
			color = mgl32.Vec4{0.95, 0.35, 0.3, 1}
		} else if t > targetFrame+targetFrame/10 {
			color = accentColor
		}
		canvas.Rect(at.Add(mgl32.Vec2{bar * float32(i), graphHeight - heightOf(t)}), mgl32.Vec2{bar, heightOf(t)}, color)
	}
	for _, t := range [...]time.Duration{targetFrame, 2 * targetFrame} {
		canvas.Rect(at.Add(mgl32.Vec2{0, graphHeight - heightOf(t)}), mgl32.Vec2{width, 1}, mgl32.Vec4{1, 1, 1, 0.4})
	}
	return at.Add(mgl32.Vec2{0, graphHeight})
}
