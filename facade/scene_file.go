package facade

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/facet/facet/facade/internal/scenefile"
	"github.com/facet/facet/internal/sys/safefile"
)

// Save writes every entity as JSON, but for those that are destroyed or Unsaved. It changes nothing, and may be called
// in any hook until Close or ChangeScene begins to tear the scene down.
// What it cannot write, such as a script that WithScript has not named, is an error that names it, and then nothing is written.
func (s *Scene) Save(w io.Writer) error {
	text, err := s.encode()
	if err == nil {
		_, err = w.Write(text)
	}
	return failure("Save", err)
}

// SaveFile is Save to a file. It writes beside the old one and then renames, so a crash never loses both.
func (s *Scene) SaveFile(path string) error {
	text, err := s.encode()
	if err == nil {
		err = safefile.Write(path, text)
	}
	return failure("SaveFile", err)
}

// Load adds a file's objects to the scene, and applies its settings, which a file from Save always has. All are there, with their references,
// before any script gets Init. An error gives the line, the object and the cause, and leaves the scene as it was.
func (s *Scene) Load(r io.Reader) error { return failure("Load", s.load("", r)) }

// LoadFile is Load from a file.
func (s *Scene) LoadFile(path string) error { return withFile("LoadFile", path, s.load) }

func withFile(call, path string, read func(path string, r io.Reader) error) error {
	file, err := os.Open(path)
	if err != nil {
		return failure(call, err)
	}
	defer file.Close()
	return failure(call+" "+path, read(path, file))
}

// failure names the call in an error, if there is one.
func failure(call string, err error) error {
	if err != nil {
		return fmt.Errorf("facade: %s: %w", call, err)
	}
	return nil
}

func (s *Scene) encode() ([]byte, error) {
	if s.closing || s.changing {
		return nil, errors.New("the scene is being torn down, or has been; save before Close or ChangeScene")
	}
	return scenefile.Save(catalogOf(s), fileSource{s}, &fileDestination{scene: s})
}

func (s *Scene) load(path string, r io.Reader) error {
	s.mustBeOpen("Load")
	file, err := scenefile.Parse(catalogOf(s), path, r)
	if err != nil {
		return err
	}
	return loadInto(s, file)
}

func loadInto(s *Scene, file *scenefile.File) error {
	into := &fileDestination{scene: s}
	return into.fill(func() error {
		levels, err := file.Load(into)
		for _, level := range levels {
			s.keepOpen(level)
		}
		return err
	})
}
