package jsonedit

import "strings"

const (
	lineBreaks = "\r\n"
	blanks     = " \t"
	whiteSpace = blanks + lineBreaks
)

// layout is the habits of one text, which what is added to it follows.
type layout struct {
	newline string
	step    string // It is one level of indentation.
}

// Parse returns the one value of a text.
func Parse(text string) *Node {
	start := skipTrivia(text, 0)
	end := skipValue(text, start)
	n := &Node{before: text[:start], raw: text[start:end], after: text[end:], offset: start}
	n.layout = &layout{newline: "\n", step: "  "}
	if at := strings.IndexAny(text, lineBreaks); at >= 0 && text[at] == '\r' {
		n.layout.newline = "\r"
		if strings.HasPrefix(text[at:], "\r\n") {
			n.layout.newline = "\r\n"
		}
	}
	for _, item := range n.Items() {
		if item.indent != "" {
			n.layout.step = item.indent
			break
		}
	}
	return n
}

// open parses one level of a container.
func (n *Node) open() {
	if n.isOpen {
		return
	}
	n.isOpen = true
	text := n.raw
	at := 1
	restOfLine := &n.head
	for {
		start := skipTrivia(text, at)
		var before string
		*restOfLine, before = splitAtLineEnd(text[at:start])
		if start >= len(text)-1 {
			n.tail = before
			return
		}
		item := &Node{before: before, indent: n.indent, layout: n.layout}
		if item.startsLine() {
			line := before[strings.LastIndexAny(before, lineBreaks)+1:]
			item.indent = line[:len(line)-len(strings.TrimLeft(line, blanks))]
		}
		at = n.readItem(item, start)
		n.items = append(n.items, item)
		restOfLine = &item.after
	}
}

// readItem reads a key, a value and any comma, and returns the offset after them.
func (n *Node) readItem(item *Node, start int) int {
	text := n.raw
	if n.IsObject() {
		keyEnd := skipValue(text, start)
		item.key = text[start:keyEnd]
		start = skipTrivia(text, min(skipTrivia(text, keyEnd)+1, len(text)))
		item.colon = text[keyEnd:start]
	}
	end := skipValue(text, start)
	item.raw = text[start:end]
	item.offset = n.offset + start

	comma := skipTrivia(text, end)
	n.trailingComma = strings.HasPrefix(text[comma:], ",")
	if !n.trailingComma {
		return end
	}
	item.gap = text[end:comma]
	return comma + 1
}

func (n *Node) startsLine() bool { return strings.ContainsAny(n.before, lineBreaks) }

// splitAtLineEnd splits white space and comments before their first line break. With none, all is in the second part.
func splitAtLineEnd(trivia string) (restOfLine, next string) {
	for at := 0; at < len(trivia); {
		switch trivia[at] {
		case '\r', '\n':
			return trivia[:at], trivia[at:]
		case '/':
			at = skipComment(trivia, at)
		default:
			at++
		}
	}
	return "", trivia
}

// skipTrivia passes white space and comments.
func skipTrivia(text string, at int) int {
	for at < len(text) {
		switch text[at] {
		case ' ', '\t', '\r', '\n':
			at++
		case '/':
			at = skipComment(text, at)
		default:
			return at
		}
	}
	return at
}

func skipComment(text string, at int) int {
	if strings.HasPrefix(text[at:], "/*") {
		if length := strings.Index(text[at+2:], "*/"); length >= 0 {
			return at + len("/**/") + length
		}
	} else if length := strings.IndexAny(text[at:], lineBreaks); length >= 0 {
		return at + length
	}
	return len(text)
}

func skipString(text string, at int) int {
	for at++; at < len(text); at++ {
		switch text[at] {
		case '"':
			return at + 1
		case '\\':
			at++
		}
	}
	return len(text)
}

func skipValue(text string, at int) int {
	switch {
	case at == len(text):
		return at
	case text[at] == '"':
		return skipString(text, at)
	case text[at] == '{' || text[at] == '[':
		return skipContainer(text, at)
	}
	if length := strings.IndexAny(text[at+1:], ",]}/"+whiteSpace); length >= 0 {
		return at + 1 + length
	}
	return len(text)
}

var isStructural = [256]bool{'"': true, '/': true, '{': true, '}': true, '[': true, ']': true}

func skipContainer(text string, at int) int {
	for depth := 0; at < len(text); {
		c := text[at]
		switch {
		case !isStructural[c]:
			at++
		case c == '"':
			at = skipString(text, at)
		case c == '/':
			at = skipComment(text, at)
		case c == '{' || c == '[':
			depth++
			at++
		case depth == 1:
			return at + 1
		default:
			depth--
			at++
		}
	}
	return at
}
