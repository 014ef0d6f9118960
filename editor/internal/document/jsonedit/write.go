package jsonedit

import (
	"slices"
	"strings"
)

// Style is how a value that is added is laid out. Amid values that share a line, any but Verbatim stays on that line.
type Style uint8

const (
	// Compact keeps the value on one line, unless it is long.
	Compact Style = iota
	// Tidy gives each value a line, but for lists of numbers or words, and objects with only a path or a name.
	Tidy
	// Verbatim leaves the value as it is, with its comments.
	Verbatim
)

// longValue is the most bytes that Compact keeps on one line.
const longValue = 120

// Bytes returns the whole text, given the node that Parse returned.
func (n *Node) Bytes() []byte {
	const growth = 4096
	text := make([]byte, 0, len(n.before)+len(n.raw)+len(n.after)+growth)
	text = append(text, n.before...)
	text = n.appendValue(text)
	return append(text, n.after...)
}

// JSON returns the value on one line, without comments or trailing commas.
func (n *Node) JSON() []byte {
	clone := n.Clone(nil)
	clone.layOut(false)
	return clone.appendValue(nil)
}

func (n *Node) appendValue(text []byte) []byte {
	if !n.isOpen {
		return append(text, n.raw...)
	}
	text = append(text, n.raw[0])
	restOfLine := n.head
	for i, item := range n.items {
		text = append(text, restOfLine...)
		text = append(text, n.breakBetween(restOfLine, item.before)...)
		text = append(text, item.before...)
		text = append(text, item.key...)
		text = append(text, item.colon...)
		text = item.appendValue(text)
		text = append(text, item.gap...)
		if i < len(n.items)-1 || n.trailingComma {
			text = append(text, ',')
		}
		restOfLine = item.after
	}
	text = append(text, restOfLine...)
	text = append(text, n.breakBetween(restOfLine, n.tail)...)
	text = append(text, n.tail...)
	return append(text, n.raw[len(n.raw)-1])
}

// breakBetween returns a line break if a comment would otherwise swallow what an edit has put after it.
func (n *Node) breakBetween(first, second string) string {
	if strings.Contains(first, "//") && strings.IndexAny(second, lineBreaks) != 0 {
		return n.layout.newline + n.indent
	}
	return ""
}

// arrange lays out a value that has been given its place.
func (n *Node) arrange(style Style) {
	if style == Verbatim {
		return
	}
	n.layOut(false)
	if n.startsLine() && (style == Tidy || len(n.appendValue(nil)) > longValue) {
		n.layOut(true)
	}
}

// layOut replaces all the white space and comments within a value.
func (n *Node) layOut(manyLines bool) {
	items := n.Items()
	manyLines = manyLines && !n.suitsOneLine()
	n.head = ""
	n.tail = ""
	n.trailingComma = false
	if manyLines {
		n.tail = n.layout.newline + n.indent
	}
	for i, item := range items {
		item.layout = n.layout
		item.indent = n.indent
		item.before = ""
		item.gap = ""
		item.after = ""
		if item.key != "" {
			item.colon = ": "
		}
		if manyLines {
			item.indent += n.layout.step
			item.before = n.layout.newline + item.indent
		} else if i > 0 {
			item.before = " "
		}
		item.layOut(manyLines)
	}
}

func (n *Node) suitsOneLine() bool {
	items := n.Items()
	if !n.IsObject() {
		return !slices.ContainsFunc(items, (*Node).isContainer)
	}
	return len(items) == 0 || len(items) == 1 && items[0].IsString()
}
