package replay

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/facet/facet/internal/sys/safefile"
)

// Create is NewRecorder for a file, which Close closes. It replaces an old file only once the new header is
// safely written, so call it last, when the game and its window are ready.
func Create(path string, game Game, header Header, options RecordOptions) (*Recorder, error) {
	var start bytes.Buffer
	r, err := NewRecorder(&start, game, header, options)
	if err != nil {
		return nil, err
	}
	file, err := replaceFile(path, start.Bytes())
	if err != nil {
		return nil, fmt.Errorf("cannot record: %w", err)
	}
	r.out = file
	r.file = file
	return r, nil
}

// replaceFile writes the start of a recording, and returns the file open for the rest.
func replaceFile(path string, start []byte) (*os.File, error) {
	// A rename would also replace a read-only file, which then could not be added to.
	old, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err == nil {
		info, err := old.Stat()
		if err == nil && !info.Mode().IsRegular() {
			// A pipe stays open, because its reader would leave if it were closed and opened again.
			if _, err := old.Write(start); err != nil {
				old.Close()
				return nil, err
			}
			return old, nil
		}
		old.Close()
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if err := safefile.Write(path, start); err != nil {
		return nil, err
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
}

// ReadFile is Read for a file. Its errors name the file.
func ReadFile(path string) (*Recording, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot replay: %w", err)
	}
	defer file.Close()
	recording, err := Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return recording, nil
}
