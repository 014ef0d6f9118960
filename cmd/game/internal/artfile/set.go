// Package artfile writes generated art to files, and tells whether committed files are still what their generator gives.
package artfile

import (
	"fmt"
	"os"
	"path/filepath"
)

// A Source is a model, an icon or a sound.
type Source interface {
	Encode() ([]byte, error)
}

// A Set has sources by the paths of their files.
type Set map[string]Source

// Encode gives the contents of each file.
func (s Set) Encode() (map[string][]byte, error) {
	files := map[string][]byte{}
	for name, source := range s {
		data, err := source.Encode()
		if err != nil {
			return nil, fmt.Errorf("encoding %s: %w", name, err)
		}
		files[name] = data
	}
	return files, nil
}

// Write puts the files beneath a folder.
func (s Set) Write(folder string) error {
	files, err := s.Encode()
	if err != nil {
		return err
	}
	for name, data := range files {
		file := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(file, data, 0o644); err != nil {
			return err
		}
	}
	return nil
}
