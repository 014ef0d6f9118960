package typeset

import (
	"unicode"
	"unicode/utf8"

	"github.com/facet/facet/internal/format/typeface"
)

const (
	softHyphen = '\u00ad'
	// wordJoiner stands in for a control character. It takes no room, has no direction, and allows no line break.
	wordJoiner = '\u2060'
	// maxClusterRunes bounds a pile of marks, which takes the shaper quadratic time. No language comes near it.
	maxClusterRunes = 32
)

// cluster is a grapheme cluster: what a reader takes for one character.
type cluster struct {
	font                 *typeface.Font // nil if nothing is shaped for it
	start, end           int32          // in runes
	firstGlyph, endGlyph int32
	advance              float32
	level                uint8 // the bidi embedding level, which is odd for right to left
	canBreakBefore       bool
	inLigature           bool // it is drawn by the glyphs of an earlier cluster
}

// readParagraph decodes the text from start to the next line break, and returns where the next paragraph starts.
// That is past the text's end if there is none. A byte that is not UTF-8 becomes U+FFFD.
func (t *Typesetter) readParagraph(text string, start int) (next int) {
	t.runes = t.runes[:0]
	t.offsets = t.offsets[:0]
	for i, r := range text[start:] {
		t.offsets = append(t.offsets, int32(start+i))
		switch {
		case r == '\n' || r == '\u2028' || r == '\u2029':
			if !t.options.OneLine {
				return start + i + utf8.RuneLen(r)
			}
			r = ' '
		case isControl(r):
			r = wordJoiner
		}
		t.runes = append(t.runes, r)
	}
	t.offsets = append(t.offsets, int32(len(text)))
	return len(text) + 1
}

// isControl takes in the bidi embeddings and overrides, with which a player's name could spell the rest of its line backwards.
func isControl(r rune) bool {
	return unicode.IsControl(r) && r != '\t' || r >= '\u202a' && r <= '\u202e'
}

// findClusters cuts the paragraph into clusters, and marks where a line may begin.
func (t *Typesetter) findClusters() {
	t.clusters = t.clusters[:0]
	if t.options.Width == 0 && allStandAlone(t.runes) {
		for i := range int32(len(t.runes)) {
			t.clusters = append(t.clusters, cluster{start: i, end: i + 1})
		}
		return
	}

	t.segmenter.Init(t.runes)
	graphemes := t.segmenter.GraphemeIterator()
	lines := t.segmenter.LineIterator()
	nextBreak := 0
	for graphemes.Next() {
		grapheme := graphemes.Grapheme()
		start := grapheme.Offset
		for nextBreak < start && lines.Next() {
			line := lines.Line()
			nextBreak = line.Offset + len(line.Text)
		}
		t.clusters = append(t.clusters, cluster{
			start:          int32(start),
			end:            int32(start + min(len(grapheme.Text), maxClusterRunes)),
			canBreakBefore: start > 0 && start == nextBreak && !inKoreanWord(t.runes[start-1], t.runes[start]),
		})
	}
}

// allStandAlone reports that each rune is surely a cluster of its own, so that a score or a name needs no segmenter.
func allStandAlone(runes []rune) bool {
	for _, r := range runes {
		if !standsAlone(r) {
			return false
		}
	}
	return true
}

// standsAlone is true of Latin, Greek and Cyrillic letters, and of common punctuation.
func standsAlone(r rune) bool {
	return r < 0x300 || r >= 0x370 && r < 0x483 || r >= 0x2010 && r < 0x2028
}

// inKoreanWord keeps a Korean word whole, as a Latin one is. Unicode's default breaks it at any syllable.
func inKoreanWord(before, after rune) bool {
	isPart := func(r rune) bool {
		return unicode.Is(unicode.Hangul, r) || unicode.IsDigit(r) || unicode.Is(unicode.Latin, r)
	}
	return isPart(before) && isPart(after)
}
