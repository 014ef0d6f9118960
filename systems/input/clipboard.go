package input

import "github.com/facet/facet/internal/format/plaintext"

// MaxClipboard is the most bytes that are copied or pasted.
const MaxClipboard = 65536

// Clipboard returns the text to paste: the system's if there is a window, and otherwise what SetClipboard was given.
// Invalid UTF-8 and control characters other than tabs and line breaks are dropped, and the rest is cut to MaxClipboard.
// It asks the system on each call, so call it only to paste, and not from a script or a system that runs in parallel.
// A coroutine cannot ask the system, and gets the text as of the last copy or paste, or press of the keys for pasting.
func (s *State) Clipboard() string {
	return plaintext.Lines(s.ownMachine().clipboard.Read(), MaxClipboard)
}

// SetClipboard copies text, cleaned and cut as for Clipboard. It is not for parallel code either.
func (s *State) SetClipboard(text string) {
	s.ownMachine().clipboard.Write(plaintext.Lines(text, MaxClipboard))
}

// SystemClipboard is where a State copies to and pastes from. It is for windows and replays; games have no use for it.
type SystemClipboard interface {
	Read() string
	Write(text string)
}

// SwapClipboard puts another clipboard behind Clipboard and SetClipboard, and returns the old one, to be put back later.
func (s *State) SwapClipboard(next SystemClipboard) SystemClipboard {
	if next == nil {
		panic("input: SwapClipboard: the clipboard is nil; to undo a swap, give what it returned")
	}
	m := s.ownMachine()
	old := m.clipboard
	m.clipboard = next
	return old
}

type memoryClipboard struct{ text string }

func (c *memoryClipboard) Read() string { return c.text }

func (c *memoryClipboard) Write(text string) { c.text = text }
