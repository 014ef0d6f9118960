package jsonc

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
)

// Value is a place in a document. The zero Value is one that is missing, and is Null.
type Value struct {
	document *document
	index    int32
}

// Kind is what a value is.
type Kind uint8

// The kinds.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

func (k Kind) String() string {
	return [...]string{"null", "true or false", "a number", `"text"`, "a [list]", "an {object}"}[k]
}

// Missing reports whether v is the zero Value.
func (v Value) Missing() bool { return v.document == nil }

// Kind returns what the value is.
func (v Value) Kind() Kind {
	if v.Missing() {
		return Null
	}
	switch v.document.text[v.document.token(v.index).start] {
	case '{':
		return Object
	case '[':
		return Array
	case '"':
		return String
	case 'n', 'N':
		return Null
	case 't', 'T', 'f', 'F':
		return Bool
	}
	return Number
}

// Size returns the bytes of the document that the value is in.
func (v Value) Size() int { return len(v.document.text) }

// Offset returns where the value begins in the document's text.
func (v Value) Offset() int { return int(v.document.token(v.index).start) }

// Source returns the text from the value up to the next, so two values are equal if their sources are. Do not write to it.
func (v Value) Source() []byte {
	if v.Missing() {
		return nil
	}
	if next := v.next(); next.index < v.document.count {
		return v.document.text[v.Offset():next.Offset()]
	}
	return v.document.text[v.Offset():]
}

// Line returns the value's line. It counts them from the start of the document, which is too slow for anything but errors.
func (v Value) Line() int {
	if v.Missing() {
		return 1
	}
	return v.document.lineAt(int(v.document.token(v.index).start))
}

// Errorf returns an error at the value's line.
func (v Value) Errorf(format string, arguments ...any) error {
	return &Error{Line: v.Line(), Err: fmt.Errorf(format, arguments...)}
}

// Expect returns an error unless the value is of a kind.
func (v Value) Expect(kind Kind) error {
	if v.Kind() != kind {
		return v.Errorf("found %v where %v should be", v, kind)
	}
	return nil
}

// String describes the value for an error.
func (v Value) String() string {
	if kind := v.Kind(); kind == Null || kind >= Array {
		return kind.String()
	}
	return clipped(v.raw())
}

func (v Value) raw() []byte {
	t := v.document.token(v.index)
	return v.document.text[t.start:t.end]
}

// Bytes returns a String's text, or a Number or a Bool as it is written. Do not write to it.
func (v Value) Bytes() []byte {
	if v.Kind() != String {
		return v.raw()
	}
	text, _ := unquote(v.raw()) // The parser has checked the escapes.
	return text
}

func unquote(raw []byte) ([]byte, error) {
	if bytes.IndexByte(raw, '\\') < 0 {
		return raw[1 : len(raw)-1], nil
	}
	var text string
	err := json.Unmarshal(bytes.ReplaceAll(raw, []byte("\t"), []byte(`\t`)), &text)
	return []byte(text), err
}

// next returns the value that follows v and all that is in it.
func (v Value) next() Value {
	if v.Kind() >= Array {
		return Value{v.document, v.document.token(v.index).end}
	}
	return Value{v.document, v.index + 1}
}

// Elements visits an Array's values. Null has none.
func (v Value) Elements() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		if v.Kind() < Array {
			return
		}
		at := Value{v.document, v.index + 1}
		end := v.next()
		for i := 0; at != end; i++ {
			if !yield(i, at) {
				return
			}
			at = at.next()
		}
	}
}

// Members visits an Object's keys, which are Strings, and values. Null has none.
func (v Value) Members() iter.Seq2[Value, Value] {
	return func(yield func(key, value Value) bool) {
		if v.Kind() != Object {
			return
		}
		key := Value{v.document, v.index + 1}
		end := v.next()
		for key != end {
			value := key.next()
			if !yield(key, value) {
				return
			}
			key = value.next()
		}
	}
}

// Len counts an Array's values, or an Object's keys and values.
func (v Value) Len() (n int) {
	for range v.Elements() {
		n++
	}
	return n
}
