package typeset

import (
	"iter"
	"math"
	"sort"
	"unicode"
	"unicode/utf8"
)

// cell is the room of one cluster on a single line.
type cell struct {
	offset      int32
	left, right float32
	rightToLeft bool
	visual      int32 // the index of the cell that has as many to its left as this one has before it
}

// edges returns where the cluster begins and ends, in its direction.
func (c *cell) edges() (leading, trailing float32) {
	if c.rightToLeft {
		return c.right, c.left
	}
	return c.left, c.right
}

// cellsBefore returns how many clusters begin before an offset.
func (l *Layout) cellsBefore(offset int) int {
	return sort.Search(len(l.cells), func(i int) bool { return int(l.cells[i].offset) >= offset })
}

// stop returns the offset that has a number of clusters before it.
func (l *Layout) stop(cells int) int {
	cells = max(cells, 0)
	if cells >= len(l.cells) {
		return len(l.Text)
	}
	return int(l.cells[cells].offset)
}

// stopX returns the place of the caret after a number of clusters. Where two directions meet it keeps to the cluster before,
// which is the one that was just typed, and that Backspace deletes.
func (l *Layout) stopX(cells int) float32 {
	if len(l.cells) == 0 {
		return 0
	}
	leading, trailing := l.cells[max(cells-1, 0)].edges()
	if cells == 0 {
		return leading
	}
	return trailing
}

// CaretX returns where the caret is at an offset. One inside a cluster counts as its end.
func (l *Layout) CaretX(offset int) float32 { return l.stopX(l.cellsBefore(offset)) }

// OffsetAt returns the offset whose caret is nearest to x.
func (l *Layout) OffsetAt(x float32) int {
	x = min(max(x, 0), l.Width)
	best := 0
	least := math.Inf(1)
	for cells := range len(l.cells) + 1 {
		if distance := math.Abs(float64(l.stopX(cells) - x)); distance < least {
			best = cells
			least = distance
		}
	}
	return l.stop(best)
}

// PreviousStop returns the last start of a cluster before an offset, or 0.
func (l *Layout) PreviousStop(offset int) int { return l.stop(l.cellsBefore(offset) - 1) }

// NextStop returns the first end of a cluster after an offset, or the text's length.
func (l *Layout) NextStop(offset int) int { return l.stop(l.cellsBefore(offset + 1)) }

// PreviousWord returns the last start of a word before an offset, or 0.
func (l *Layout) PreviousWord(offset int) int {
	i := l.cellsBefore(offset)
	for i > 0 && !l.inWord(i-1) {
		i--
	}
	for i > 0 && l.inWord(i-1) {
		i--
	}
	return l.stop(i)
}

// NextWord returns the first end of a word after an offset, or the text's length.
func (l *Layout) NextWord(offset int) int {
	i := l.cellsBefore(offset)
	for i < len(l.cells) && !l.inWord(i) {
		i++
	}
	for i < len(l.cells) && l.inWord(i) {
		i++
	}
	return l.stop(i)
}

// inWord reports whether a cluster is a letter, a digit, or an apostrophe between two of those.
func (l *Layout) inWord(i int) bool {
	runeAt := func(i int) rune {
		r, _ := utf8.DecodeRune(l.Text[l.stop(i):])
		return r
	}
	isLetter := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) || r == '_' }
	r := runeAt(i)
	if r == '\'' || r == '’' {
		return isLetter(runeAt(i-1)) && isLetter(runeAt(i+1))
	}
	return isLetter(r)
}

// Selection yields the left and right of each cluster that begins from one offset up to another, from left to right.
func (l *Layout) Selection(from, to int) iter.Seq2[float32, float32] {
	return func(yield func(left, right float32) bool) {
		for i := range l.cells {
			c := &l.cells[l.cells[i].visual]
			if int(c.offset) >= from && int(c.offset) < to && !yield(c.left, c.right) {
				return
			}
		}
	}
}
