package jsonc

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"
)

// Writer builds an indented document. The zero value is ready to use.
type Writer struct {
	Text []byte
	// Indent is how many levels deep the text will lie.
	Indent int
	// Values counts the values and keys as Read will, and Depth is the deepest nesting so far.
	Values, Depth int
	// Taken is the bytes that Take has returned.
	Taken int

	open  []container
	keyed bool // a key is waiting for its value
}

// container is an object or an array that is open.
type container struct {
	closer byte
	inline bool
	filled bool // it has an element, so the next needs a comma
}

// Open begins an object or an array, given its first character. An inline one stays on one line, with all that is in it.
func (w *Writer) Open(opener byte, inline bool) {
	w.begin()
	w.Text = append(w.Text, opener)
	w.open = append(w.open, container{closer: closerOf(opener), inline: inline || w.inline()})
	w.Depth = max(w.Depth, w.Indent+len(w.open))
}

// Close ends the innermost object or array.
func (w *Writer) Close() {
	c := w.open[len(w.open)-1]
	w.open = w.open[:len(w.open)-1]
	if c.filled && !c.inline {
		w.newLine()
	}
	w.Text = append(w.Text, c.closer)
}

// Nesting returns how deep the next value will lie.
func (w *Writer) Nesting() int { return w.Indent + len(w.open) }

// Key writes a key, which must be UTF-8.
func (w *Writer) Key(key string) {
	w.String(key)
	w.Text = append(w.Text, ':', ' ')
	w.keyed = true
}

// String writes text, which must be UTF-8.
func (w *Writer) String(text string) {
	w.begin()
	w.Text = AppendQuoted(w.Text, text)
}

// Word writes a number, true, false or null.
func (w *Writer) Word(word []byte) {
	w.begin()
	w.Text = append(w.Text, word...)
}

// Splice writes the one value that another writer has.
func (w *Writer) Splice(other *Writer) {
	w.Word(other.Text)
	w.Values += other.Values - 1 // Word has counted one of them.
	w.Depth = max(w.Depth, other.Depth)
}

// Take returns the text so far, and leaves the writer to go on after it.
func (w *Writer) Take() []byte {
	text := bytes.Clone(w.Text)
	w.Text = w.Text[:0]
	w.Taken += len(text)
	return text
}

// Check returns an error if Read would refuse the document for its size.
func (w *Writer) Check() error {
	if w.Taken+len(w.Text) > MaxBytes || w.Values > MaxValues || w.Depth > MaxDepth {
		return fmt.Errorf("the file would pass the limit of %d MiB, %d values or %d levels of nesting",
			MaxBytes>>20, MaxValues, MaxDepth)
	}
	return nil
}

func (w *Writer) inline() bool { return len(w.open) > 0 && w.open[len(w.open)-1].inline }

// begin counts a value or a key, and writes the comma and the white space that go before it.
func (w *Writer) begin() {
	w.Values++
	if w.keyed || len(w.open) == 0 {
		w.keyed = false
		return
	}
	c := &w.open[len(w.open)-1]
	if c.filled {
		w.Text = append(w.Text, ',')
	}
	if !c.inline {
		w.newLine()
	} else if c.filled {
		w.Text = append(w.Text, ' ')
	}
	c.filled = true
}

func (w *Writer) newLine() {
	w.Text = append(w.Text, '\n')
	for range w.Nesting() {
		w.Text = append(w.Text, ' ', ' ')
	}
}

// CheckText returns an error for a string that JSON cannot hold.
func CheckText(text string) error {
	if !utf8.ValidString(text) {
		return errors.New("the text is not UTF-8; keep raw bytes in a []byte")
	}
	return nil
}

// AppendQuoted escapes no more than it must, so that text in any script stays readable.
func AppendQuoted(into []byte, text string) []byte {
	into = append(into, '"')
	for i := range len(text) {
		switch c := text[i]; {
		case c == '"' || c == '\\':
			into = append(into, '\\', c)
		case c == '\n':
			into = append(into, `\n`...)
		case c < ' ':
			into = fmt.Appendf(into, `\u%04x`, c)
		default:
			into = append(into, c)
		}
	}
	return append(into, '"')
}
