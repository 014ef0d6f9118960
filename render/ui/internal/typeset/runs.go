package typeset

import (
	"slices"
	"sort"

	"github.com/go-text/typesetting/language"
)

// shapeRuns gives the clusters their glyphs and advances.
func (t *Typesetter) shapeRuns() {
	t.glyphs = t.glyphs[:0]
	for rest := t.clusters; len(rest) > 0; {
		count := 1
		switch c := &rest[0]; {
		case c.font == nil:
			t.addWithoutFont(c)
		case t.needsNoShaping(c):
			id := c.font.Glyph(t.runes[c.start])
			t.addGlyph(c, shapedGlyph{ID: id, advance: c.font.Advance(id)})
		default:
			var r run
			r, count = t.firstRun(rest)
			t.addRun(rest[:count], r)
		}
		rest = rest[count:]
	}
}

// needsNoShaping reports that the shaper would give a cluster the plain glyph of its rune. That is most text in the built-in font.
func (t *Typesetter) needsNoShaping(c *cluster) bool {
	return c.end-c.start == 1 && c.level%2 == 0 && standsAlone(t.runes[c.start]) && !c.font.HasLayoutTables()
}

// addWithoutFont makes a cluster blank if it has no ink, and else a box.
func (t *Typesetter) addWithoutFont(c *cluster) {
	advance, blank := t.blankAdvance(t.runes[c.start])
	if blank {
		c.advance = advance
	} else {
		t.addGlyph(c, shapedGlyph{})
	}
}

// firstRun returns the run that the clusters begin with, and how many it takes in. Digits and punctuation join any script.
func (t *Typesetter) firstRun(clusters []cluster) (r run, count int) {
	first := &clusters[0]
	r = run{font: first.font, start: first.start, end: first.start, script: language.Common, rightToLeft: first.level%2 == 1}
	for i := range clusters {
		c := &clusters[i]
		// A cluster starts past the end of the one before if that was cut at maxClusterRunes.
		if c.font != r.font || c.level != first.level || c.start != r.end {
			return r, i
		}
		if script := language.LookupScript(t.runes[c.start]); script.Strong() {
			if r.script.Strong() && script != r.script {
				return r, i
			}
			r.script = script
		}
		r.end = c.end
	}
	return r, len(clusters)
}

// addRun shapes a run, and hands its glyphs to its clusters.
func (t *Typesetter) addRun(clusters []cluster, r run) {
	shaped := t.runs.shape(t.runes, r)
	if len(shaped) == 0 {
		for i := range clusters {
			t.addWithoutFont(&clusters[i])
		}
		return
	}
	for _, glyph := range shaped {
		owner := sort.Search(len(clusters)-1, func(i int) bool { return clusters[i].end > r.start+glyph.firstRune })
		t.addGlyph(&clusters[owner], glyph)
	}

	for len(clusters) > 0 {
		others := slices.IndexFunc(clusters[1:], func(c cluster) bool { return c.endGlyph > c.firstGlyph })
		if others < 0 {
			others = len(clusters) - 1
		}
		t.shareLigature(clusters[:1+others])
		clusters = clusters[1+others:]
	}
}

// addGlyph puts a glyph to the right of those that a cluster has.
func (t *Typesetter) addGlyph(c *cluster, glyph shapedGlyph) {
	if glyph.ID == 0 {
		glyph = shapedGlyph{advance: MissingAdvance}
	}
	if c.firstGlyph == c.endGlyph {
		c.firstGlyph = int32(len(t.glyphs))
	}
	t.glyphs = append(t.glyphs, Glyph{Font: c.font, ID: glyph.ID, X: c.advance + glyph.x, Y: glyph.y, Offset: t.offsets[c.start]})
	c.endGlyph = int32(len(t.glyphs))
	c.advance += glyph.advance
}

// shareLigature spreads the first cluster's advance over the others, which have no glyphs, so that the caret can stand between them.
func (t *Typesetter) shareLigature(clusters []cluster) {
	owner := &clusters[0]
	share := owner.advance / float32(len(clusters))
	if owner.level%2 == 1 {
		// The owner is then the rightmost, and its glyphs begin at the left of them all.
		for i := owner.firstGlyph; i < owner.endGlyph; i++ {
			t.glyphs[i].X -= owner.advance - share
		}
	}
	for i := range clusters {
		clusters[i].advance = share
		clusters[i].inLigature = i > 0
	}
}
