package jsonc

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var errTooLarge = fmt.Errorf("the file passes the limit of %d MiB", MaxBytes>>20)

// readText returns all of r as UTF-8, with no byte order mark.
func readText(r io.Reader) ([]byte, error) {
	text, err := readBytes(r)
	// Every byte order mark starts with a byte from 0xEF up.
	mayHaveMark := len(text) > 0 && text[0] >= 0xEF
	if err == nil && mayHaveMark && len(text) <= MaxBytes {
		text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	}
	if err == nil && len(text) > MaxBytes {
		return nil, errTooLarge
	}
	return text, err
}

// readBytes asks a file for its size, to refuse it unread or take its memory in one piece.
func readBytes(r io.Reader) ([]byte, error) {
	limited := io.LimitReader(r, MaxBytes+1)
	file, ok := r.(fs.File)
	if !ok {
		return io.ReadAll(limited)
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return io.ReadAll(limited)
	}
	if info.Size() > MaxBytes {
		return nil, errTooLarge
	}
	buffer := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = buffer.ReadFrom(limited)
	return buffer.Bytes(), err
}
