package overlay

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/render/ui"
)

// These are in points.
const (
	margin    = 8
	padding   = 6
	width     = 440
	textSize  = 13
	rowHeight = 16
)

var (
	panelColor  = mgl32.Vec4{0.03, 0.04, 0.06, 0.88}
	textColor   = mgl32.Vec4{0.92, 0.93, 0.95, 1}
	accentColor = mgl32.Vec4{1, 0.8, 0.3, 1}
)

// row is one line of a panel, with a text at each side.
type row struct {
	left, right string
	heading     bool
}

func drawRows(canvas *ui.Canvas, at mgl32.Vec2, rows []row) {
	canvas.Rect(at, mgl32.Vec2{width, float32(len(rows)*rowHeight + 2*padding)}, panelColor)
	for i := range rows {
		r := &rows[i]
		color := textColor
		line := at.Add(mgl32.Vec2{padding, float32(padding + i*rowHeight)})
		if r.heading {
			color = accentColor
		}
		room := width - 2*padding - canvas.MeasureText(r.right, textSize)[0]
		r.left = shorten(canvas, r.left, room-padding)
		canvas.Text(r.left, line, textSize, color)
		canvas.Text(r.right, line.Add(mgl32.Vec2{room, 0}), textSize, color)
	}
}

func shorten(canvas *ui.Canvas, text string, room float32) string {
	if canvas.MeasureText(text, textSize)[0] <= room {
		return text
	}
	letters := []rune(text)
	for len(letters) > 0 && canvas.MeasureText(string(letters)+"…", textSize)[0] > room {
		letters = letters[:len(letters)*15/16]
	}
	return string(letters) + "…"
}

func milliseconds(t time.Duration) string { return fmt.Sprintf("%.2f ms", t.Seconds()*1e3) }

func byteSize(n int) string {
	switch {
	case n >= 1<<20:
		return fmt.Sprintf("%.1f MiB", float64(n)/(1<<20))
	case n >= 1<<10:
		return fmt.Sprintf("%.1f KiB", float64(n)/(1<<10))
	}
	return fmt.Sprintf("%d B", n)
}
