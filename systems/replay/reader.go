package replay

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read reads and checks a whole recording. A file that is cut after its header is no error here:
// a Player plays what it has, and then reports it.
func Read(from io.Reader) (*Recording, error) {
	decoded := transform.NewReader(from, unicode.BOMOverride(transform.Nop))
	lines := bufio.NewReaderSize(decoded, maxLine)
	p := parser{Recording: &Recording{Header: Header{Settings: map[string]string{}}}}
	size := 0
	for number := 1; ; number++ {
		line, err := lines.ReadSlice('\n')
		last := err == io.EOF
		size += len(line)
		switch {
		case size > maxSize:
			err = errTooLarge
		case err == bufio.ErrBufferFull && p.version == 0:
			err = errNotARecording
		case err == bufio.ErrBufferFull:
			err = fmt.Errorf("the line passes the limit of %d bytes", maxLine)
		case err == nil:
			err = p.line(strings.TrimSpace(string(line)))
		case last:
			err = p.unterminatedLine(strings.TrimSpace(string(line)))
		}
		switch {
		case err != nil:
			return nil, fmt.Errorf("line %d: %w", number, err)
		case last && p.version == 0:
			return nil, errors.New("the file is empty")
		case last && len(p.frames) == 0:
			return nil, fmt.Errorf("line %d: %w in its header", number, ErrCut)
		case last:
			return p.Recording, nil
		}
	}
}
