package document

import (
	"bytes"
	"fmt"
	"os"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// maxFileSize is the limit of a scene file.
const maxFileSize = 512 << 20

// contents is a file as the disk has it, and its text.
type contents struct {
	raw, text []byte
	mark      *byteOrderMark // It is nil for plain UTF-8.
}

type byteOrderMark struct {
	bytes    []byte
	encoding encoding.Encoding
}

var byteOrderMarks = []*byteOrderMark{
	{[]byte{0xEF, 0xBB, 0xBF}, encoding.Nop},
	{[]byte{0xFF, 0xFE}, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
	{[]byte{0xFE, 0xFF}, unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
}

func readContents(path string) (contents, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return contents{}, err
	case !info.Mode().IsRegular():
		return contents{}, fmt.Errorf("%s is a folder or a device, not a file", path)
	case info.Size() > maxFileSize:
		return contents{}, fmt.Errorf("%s passes the limit of %d MiB", path, maxFileSize>>20)
	}
	raw, err := os.ReadFile(path)
	if err != nil {
		return contents{}, err
	}
	for _, mark := range byteOrderMarks {
		if rest, has := bytes.CutPrefix(raw, mark.bytes); has {
			text, err := mark.encoding.NewDecoder().Bytes(rest)
			return contents{raw, text, mark}, err
		}
	}
	return contents{raw: raw, text: raw}, nil
}

// with returns the contents of a file that has another text in the same encoding.
func (c contents) with(text []byte) contents {
	if c.mark == nil {
		return contents{raw: text, text: text}
	}
	encoded, _ := c.mark.encoding.NewEncoder().Bytes(text) // These encodings can hold any text.
	return contents{slices.Concat(c.mark.bytes, encoded), text, c.mark}
}
