package typeset

import (
	"reflect"
	"slices"

	"github.com/go-text/typesetting/bidi"
)

// maxRememberedRunes bounds the paragraphs whose levels are kept.
const maxRememberedRunes = 1 << 16

// bidiResolver finds embedding levels, by Unicode's bidirectional algorithm.
// The library allocates for that, so levels are remembered, in a way that serves a counter whatever its digits are.
type bidiResolver struct {
	paragraph  bidi.Paragraph
	known      map[string][]uint8
	knownRunes int
	key        []byte
}

// findDirections gives the paragraph the direction of its first letter, and each cluster its level.
func (t *Typesetter) findDirections() {
	t.rightToLeft = false
	if !slices.ContainsFunc(t.runes, mayBeRightToLeft) {
		return
	}
	levels := t.bidi.levels(t.runes)
	t.rightToLeft = levels[len(t.runes)] == 1
	for i := range t.clusters {
		t.clusters[i].level = levels[t.clusters[i].start]
	}
}

// mayBeRightToLeft is true of the blocks that Unicode keeps for such scripts, of the right-to-left mark, and of that isolate.
func mayBeRightToLeft(r rune) bool {
	if r < 0x590 {
		return false
	}
	return r < 0x900 || r == 0x200f || r == 0x2067 ||
		r >= 0xfb1d && r < 0xfe00 || r >= 0xfe70 && r < 0xfeff ||
		r >= 0x10800 && r < 0x11000 || r >= 0x1e800 && r < 0x1f000
}

// levels returns the level of each rune, and then that of the paragraph.
func (b *bidiResolver) levels(runes []rune) []uint8 {
	b.key = appendWithZeros(b.key[:0], runes)
	// The algorithm gives a tab the paragraph's level, which the library does not tell otherwise.
	b.key = append(b.key, '\t')
	if levels, ok := b.known[string(b.key)]; ok {
		return levels
	}

	// The library's runs join neighbours of the same direction, though a number after Arabic is at level 2 and the Latin after
	// that at level 0. Lines could not be ordered from those, so the levels are read from the field that the runs are made of.
	resolved := reflect.ValueOf(b.paragraph.SegmentBytes(b.key, bidi.Neutral)).FieldByName("levels")
	levels := make([]uint8, len(runes)+1)
	for i := range levels {
		levels[i] = uint8(resolved.Index(i).Int())
	}

	if b.known == nil || b.knownRunes+len(levels) > maxRememberedRunes {
		b.known = map[string][]uint8{}
		b.knownRunes = 0
	}
	b.known[string(b.key)] = levels
	b.knownRunes += len(levels)
	return levels
}

// orderVisually puts in t.order the indices of a line's clusters, from left to right.
func (t *Typesetter) orderVisually(line []cluster) {
	t.order = t.order[:0]
	var highest uint8
	for i := range line {
		t.order = append(t.order, int32(i))
		highest = max(highest, line[i].level)
	}

	// From the highest level down, each stretch at that level or above is reversed.
	for level := highest; level > 0; level-- {
		for start := 0; start < len(line); start++ {
			end := start
			for end < len(line) && line[t.order[end]].level >= level {
				end++
			}
			slices.Reverse(t.order[start:end])
			start = end
		}
	}
}
