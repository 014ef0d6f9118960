package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxFileSize is far more than any settings take, in bytes.
const maxFileSize = 1 << 16

// Load reads the settings from a file, which then keeps the player's changes. What it leaves out has its default.
// A missing file gives the defaults. So does a damaged one, which is logged, and renamed to end in .damaged at the first change.
func Load(path string) *Settings {
	s := Default()
	s.valuesFile.path = path
	s.valuesFile.load(func(text []byte) error {
		text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
		if err != nil {
			return err
		}
		values := defaults
		if err := json.Unmarshal(text, &values); err != nil {
			return err
		}
		if err := values.check(); err != nil {
			return err
		}
		s.Values = values
		s.stored = values
		return nil
	})
	return s
}

func (s *Settings) saveValues() error {
	text, err := json.MarshalIndent(s.stored, "", "  ")
	if err != nil {
		return err
	}
	return s.valuesFile.save(append(text, '\n'))
}

// file is one that the game can do without.
type file struct {
	path    string // empty if nothing is kept
	damaged bool
}

// load hands the file's text to decode, which must change nothing if it fails.
func (f *file) load(decode func(text []byte) error) {
	if f.path == "" {
		return
	}
	text, err := f.read()
	if err == nil {
		err = decode(text)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		log.Printf("%s: %v. The defaults are used.", f.path, err)
		f.damaged = true
	}
}

func (f *file) read() ([]byte, error) {
	info, err := os.Stat(f.path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return nil, fmt.Errorf("it is not a file of at most %d bytes", maxFileSize)
	}
	return os.ReadFile(f.path)
}

// save goes through a draft, so that a crash leaves the old file whole.
func (f *file) save(text []byte) error {
	if f.path == "" {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(f.path), 0o777); err != nil {
		return err
	}
	if info, err := os.Stat(f.path); err == nil && f.damaged && info.Mode().IsRegular() {
		if err := os.Rename(f.path, f.path+".damaged"); err != nil {
			return err
		}
	}
	f.damaged = false

	draft := f.path + ".new"
	defer os.Remove(draft)
	if err := os.WriteFile(draft, text, 0o666); err != nil {
		return err
	}
	return os.Rename(draft, f.path)
}
