package overlay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/format/plaintext"
	"github.com/facet/facet/internal/values/inspect"
	"github.com/facet/facet/render/ui"
)

// These keep errors from covering the game. The log has them all, in full.
const (
	maxNoticeLines   = 12
	maxNoticeLetters = 600
)

var noticeColor = mgl32.Vec4{0.45, 0.06, 0.06, 0.94}

// noticePanel shows a world's inspect.Notices along the bottom of the picture.
type noticePanel struct {
	texts []string
	// lines are the wrapped texts, for a room in points.
	lines   []string
	wrapped []string
	room    float32
}

func (p *noticePanel) draw(canvas *ui.Canvas, w *ecs.World) {
	notices := ecs.Resource[inspect.Notices](w)
	if notices == nil {
		return
	}
	p.texts = p.texts[:0]
	for _, list := range notices.Lists {
		p.texts = append(p.texts, list...)
	}
	if len(p.texts) == 0 {
		return
	}
	size := mgl32.Vec2{canvas.Size()[0] - 2*margin}
	if room := size[0] - 2*padding; room != p.room || !slices.Equal(p.texts, p.wrapped) {
		p.wrap(canvas, room)
	}

	size[1] = float32(len(p.lines)*rowHeight + 2*padding)
	at := mgl32.Vec2{margin, canvas.Size()[1] - margin - size[1]}
	canvas.Rect(at, size, noticeColor)
	for i, line := range p.lines {
		canvas.Text(line, at.Add(mgl32.Vec2{padding, float32(padding + i*rowHeight)}), textSize, textColor)
	}
}

func (p *noticePanel) wrap(canvas *ui.Canvas, room float32) {
	p.room = room
	p.wrapped = slices.Clone(p.texts)
	p.lines = nil
	for i, text := range p.texts {
		if len(p.lines) >= maxNoticeLines {
			p.lines = append(p.lines, fmt.Sprintf("And %d more, which the log has.", len(p.texts)-i))
			return
		}
		line := ""
		for word := range strings.FieldsSeq(plaintext.Lines(text, maxNoticeLetters)) {
			if line != "" && canvas.MeasureText(line+word, textSize)[0] > room {
				p.lines = append(p.lines, line)
				line = ""
			}
			line += word + " "
		}
		p.lines = append(p.lines, line)
	}
}
