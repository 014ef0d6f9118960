// Package jsonc reads JSON as people save it, with comments and trailing commas, and writes it for them to read.
// Unlike encoding/json it knows the line of every value, and checks its limits as it goes.
package jsonc

import (
	"bytes"
	"fmt"
	"io"
	"unicode/utf8"
)

// The limits of a document.
const (
	MaxBytes  = 1 << 29
	MaxValues = 1 << 26
	MaxDepth  = 200
)

// Error is a problem at a line.
type Error struct {
	Line int
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// document is the text, and a token for each value and key in it.
type document struct {
	text   []byte
	tokens [][]token // in pages, so that a large document is never copied
	count  int32
}

// token is one value or key. Start is its offset in the text. For an array or an object, end is the index of the token
// after its last. For any other, it is the offset after its text.
type token struct{ start, end int32 }

const (
	pageBits = 12
	pageSize = 1 << pageBits
)

func (d *document) token(i int32) *token { return &d.tokens[i>>pageBits][i&(pageSize-1)] }

// Read returns the one value of a document in UTF-8, or in UTF-16 with a byte order mark.
func Read(r io.Reader) (Value, error) {
	text, err := readText(r)
	if err != nil {
		return Value{}, err
	}
	// A value takes at least two bytes. A text that is long enough to have too many is counted before any memory is taken for them.
	if len(text) >= 2*MaxValues {
		counter := parser{document: &document{text: text}, onlyCounts: true}
		if err := counter.parse(); err != nil {
			return Value{}, err
		}
	}
	p := parser{document: &document{text: text}}
	return Value{document: p.document}, p.parse()
}

// parser is a recursive descent parser that fills in a document's tokens.
type parser struct {
	*document
	at         int // the offset of the next byte
	err        error
	onlyCounts bool  // it keeps no tokens
	scratch    token // stands in for every token while it only counts
}

func (p *parser) parse() error {
	p.skip()
	if p.at == len(p.text) && p.err == nil {
		p.fail("the file is empty")
	}
	p.value(0)
	p.skip()
	if p.at < len(p.text) {
		p.unexpected("the end of the file")
	}
	return p.err
}

func (p *parser) nextToken() *token {
	if p.onlyCounts {
		return &p.scratch
	}
	if p.count&(pageSize-1) == 0 {
		p.tokens = append(p.tokens, make([]token, min(pageSize, len(p.text)+1)))
	}
	return p.token(p.count)
}

// lineAt returns the line of an offset, from 1. A line may end in LF, CR or both.
func (d *document) lineAt(offset int) int {
	before := d.text[:offset]
	lf := bytes.Count(before, []byte("\n"))
	cr := bytes.Count(before, []byte("\r"))
	crlf := bytes.Count(before, []byte("\r\n"))
	return 1 + lf + cr - crlf
}

// fail keeps the first error, and skips to the end of the text so that every loop stops.
func (p *parser) fail(format string, arguments ...any) {
	if p.err == nil {
		p.err = &Error{Line: p.lineAt(p.at), Err: fmt.Errorf(format, arguments...)}
	}
	p.at = len(p.text)
}

func (p *parser) unexpected(wanted string) {
	if p.at >= len(p.text) {
		p.fail("the file is cut short: it ends where %s should come", wanted)
		return
	}
	r, _ := utf8.DecodeRune(p.text[p.at:])
	if r == 0 || r == utf8.RuneError {
		p.fail("the file is damaged, or is not text in UTF-8 or in UTF-16 with a byte order mark")
	} else {
		p.fail("found %q where %s should come", r, wanted)
	}
}

// peek returns the next byte, or 0 at the end of the text.
func (p *parser) peek() byte {
	if p.at < len(p.text) {
		return p.text[p.at]
	}
	return 0
}

// skip passes white space and comments.
func (p *parser) skip() {
	for {
		switch c := p.peek(); {
		case c == ' ' || c == '\n' || c == '\t' || c == '\r':
			p.at++
		case c != '/':
			return
		case bytes.HasPrefix(p.text[p.at:], []byte("//")):
			for p.at < len(p.text) && p.peek() != '\n' && p.peek() != '\r' {
				p.at++
			}
		case bytes.HasPrefix(p.text[p.at:], []byte("/*")):
			if length := bytes.Index(p.text[p.at+2:], []byte("*/")); length >= 0 {
				p.at += length + 4
			} else {
				p.fail("a comment begins here and never ends")
			}
		default:
			return
		}
	}
}

func (p *parser) value(depth int) {
	if p.count == MaxValues {
		p.fail("the file passes the limit of %d values", MaxValues)
		return
	}
	t := p.nextToken()
	t.start = int32(p.at)
	p.count++
	switch c := p.peek(); {
	case c == '{' || c == '[':
		p.container(closerOf(c), depth)
		t.end = p.count
		return
	case c == '"':
		p.quoted()
	default:
		p.word()
	}
	t.end = int32(p.at)
}

// closerOf returns the bracket that closes '{' or '['. In ASCII each is two places after its opener.
func closerOf(opener byte) byte { return opener + 2 }

func (p *parser) container(closer byte, depth int) {
	if depth == MaxDepth {
		p.fail("the file passes the limit of %d levels of nesting", MaxDepth)
	}
	p.at = min(p.at+1, len(p.text))
	p.skip()
	for p.err == nil && p.peek() != closer {
		if closer == '}' {
			p.key()
		}
		if p.err == nil {
			p.value(depth + 1)
		}
		p.skip()
		if p.peek() == ',' {
			p.at++
		} else if p.peek() != closer {
			p.unexpected(fmt.Sprintf("a comma or %q", closer))
		}
		p.skip()
	}
	p.at = min(p.at+1, len(p.text))
}

func (p *parser) key() {
	if p.peek() != '"' {
		p.unexpected(`a key in "double quotes"`)
		return
	}
	p.value(0)
	p.skip()
	if p.peek() != ':' {
		p.unexpected("a colon")
		return
	}
	p.at++
	p.skip()
}

func (p *parser) quoted() {
	start := p.at
	p.at++
	for p.peek() != '"' {
		if p.peek() == '\\' {
			p.at++
		}
		if c := p.peek(); c == 0 || c == '\n' || c == '\r' {
			p.at = min(p.at, len(p.text))
			p.unexpected("a closing quote")
			return
		}
		p.at++
	}
	p.at++

	raw := p.text[start:p.at]
	if !utf8.Valid(raw) {
		p.fail("the text %q is not UTF-8; save the file as UTF-8", clipped(raw))
		return
	}
	if _, err := unquote(raw); err != nil {
		p.fail(`the text %s has a bad escape; write a backslash as \\`, clipped(raw))
	}
}

// word reads a number, true, false or null.
func (p *parser) word() {
	start := p.at
	for isWordByte(p.peek()) {
		p.at++
	}
	word := p.text[start:p.at]
	switch {
	case len(word) == 0:
		p.unexpected("a value")
	case word[0] <= '9':
		// A digit, a sign or a point starts a number, which is checked when it is decoded.
	case bytes.EqualFold(word, []byte("true")), bytes.EqualFold(word, []byte("false")), bytes.EqualFold(word, []byte("null")):
	case p.at == len(p.text):
		p.unexpected("the rest of a value")
	case bytes.EqualFold(word, []byte("NaN")), bytes.EqualFold(word, []byte("Infinity")):
		p.fail(`JSON has no %s; give a finite number`, word)
	default:
		p.fail(`%s is not a value; put text in "double quotes"`, clipped(word))
	}
}

func isWordByte(c byte) bool {
	lower := c | 0x20
	return lower >= 'a' && lower <= 'z' || c >= '0' && c <= '9' || c == '-' || c == '+' || c == '.'
}

// clipped shortens text for an error message.
func clipped(text []byte) string {
	const most = 60
	if len(text) > most {
		return string(bytes.ToValidUTF8(text[:most], nil)) + "..."
	}
	return string(text)
}
