package typeset

import (
	"slices"
	"unicode"
)

// slack is how far a line may pass the width, so that a text still fits its own measure after that has been rounded.
const slack = 1.0 / 256

// addLines breaks the paragraph into lines, and adds them to the layout.
// Lines are not shaped again, so a joined word that has to be broken keeps the forms of its letters.
func (t *Typesetter) addLines(l *Layout) {
	l.Glyphs = slices.Grow(l.Glyphs, len(t.glyphs))
	if t.options.Width == 0 {
		t.addLine(l, t.clusters)
		return
	}

	rest := t.clusters
	for {
		count, hyphenated := t.countThatFit(rest)
		line := rest[:count]
		rest = rest[count:]
		if hyphenated {
			t.showHyphen(&line[len(line)-1])
		}
		for len(line) > 0 && t.hangs(&line[len(line)-1]) {
			line = line[:len(line)-1]
		}
		t.addLine(l, line)
		if len(rest) == 0 {
			return
		}
	}
}

// countThatFit returns how many of the clusters go on one line: whole words if one fits, and else as much of one as does.
// It also reports whether the line ends in a soft hyphen that is to be shown.
func (t *Typesetter) countThatFit(clusters []cluster) (count int, hyphenated bool) {
	limit := t.options.Width + slack
	var width float32
	var wordStart, letterStart int
	hasInk := false // An indent is not worth a line of its own.
	for i := range clusters {
		c := &clusters[i]
		if hasInk && !c.inLigature && c.canBreakBefore {
			if !t.endsInSoftHyphen(clusters[:i]) || width+t.advanceOf('-') <= limit {
				wordStart = i
			}
		}
		if t.hangs(c) {
			width += c.advance
			continue
		}

		if width > 0 && !c.inLigature && c.advance != 0 {
			letterStart = i
		}
		width += c.advance
		hasInk = true
		if width > limit && wordStart > 0 {
			return wordStart, t.endsInSoftHyphen(clusters[:wordStart])
		}
		if width > limit && letterStart > 0 {
			return letterStart, false
		}
	}
	return len(clusters), false
}

// hangs reports whether a cluster is dropped at the end of a wrapped line: one that is invisible, or a space that allows a break.
func (t *Typesetter) hangs(c *cluster) bool {
	if c.advance == 0 && c.firstGlyph == c.endGlyph {
		return true
	}
	r := t.runes[c.start]
	return c.end-c.start == 1 && unicode.IsSpace(r) && r != '\u00a0' && r != '\u2007' && r != '\u202f'
}

func (t *Typesetter) endsInSoftHyphen(line []cluster) bool {
	return t.runes[line[len(line)-1].start] == softHyphen
}

func (t *Typesetter) showHyphen(c *cluster) {
	c.font = t.fontWith('-')
	if c.font != nil {
		t.addGlyph(c, shapedGlyph{ID: c.font.Glyph('-'), advance: t.advanceOf('-')})
	}
}

// addLine places a line's clusters from left to right.
func (t *Typesetter) addLine(l *Layout, clusters []cluster) {
	if t.options.OneLine {
		l.cells = slices.Grow(l.cells, len(clusters))[:len(clusters)]
	}
	line := Line{First: int32(len(l.Glyphs)), RightToLeft: t.rightToLeft}
	t.orderVisually(clusters)
	for _, i := range t.order {
		c := &clusters[i]
		for _, glyph := range t.glyphs[c.firstGlyph:c.endGlyph] {
			glyph.X += line.Width
			l.Glyphs = append(l.Glyphs, glyph)
		}
		if t.options.OneLine {
			l.cells[i] = cell{
				offset:      t.offsets[c.start],
				left:        line.Width,
				right:       line.Width + c.advance,
				rightToLeft: c.level%2 == 1,
				visual:      t.order[i],
			}
		}
		line.Width += c.advance
	}
	line.End = int32(len(l.Glyphs))
	l.Lines = append(l.Lines, line)
	l.Width = max(l.Width, line.Width)
}
