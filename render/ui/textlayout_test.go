package ui

import (
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

func TestTheCaretStopsAtLettersAndWords(t *testing.T) {
	var fonts fontStack
	l := fonts.layOut("né to", textOptions{size: 20, oneLine: true})
	expect.Equal(t, []int{l.nextStop(1), l.previousStop(3), l.nextWord(0), l.previousWord(6)}, []int{3, 1, 3, 4})
	expect.Equal(t, l.offsetAt(l.caretX(3)+1), 3)
	expect.Equal(t, l.appendSelection(nil, 6, 0), []xRange{{0, l.size[0]}})
}
