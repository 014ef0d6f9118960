package asset

import (
	"errors"
	"fmt"
	"io/fs"
	"sync"

	"github.com/facet/facet/asset/internal/document"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/sfnt"
)

// Font is the outlines of some characters. Any number of goroutines can use it.
type Font struct {
	face *sfnt.Font
	path string
}

var diskFonts cache[Font]

// DefaultFont returns the built-in font, Go Medium, which has Latin, Greek and Cyrillic.
func DefaultFont() *Font { return defaultFont() }

var defaultFont = sync.OnceValue(func() *Font {
	font, err := parseFont(gomedium.TTF, "")
	if err != nil {
		panic(err)
	}
	return font
})

// LoadFont loads a .ttf, an .otf, or the first font of a .ttc. It is cached as a model is.
func LoadFont(path string) (*Font, error) {
	return loadFromDisk(&diskFonts, path, func(absolute string) (*Font, error) {
		return readFont(disk{}, absolute, path)
	})
}

// Font loads a .ttf, an .otf, or the first font of a .ttc.
func (l *Library) Font(name string) (*Font, error) {
	return loadFromLibrary(&cachesOf(l).fonts, name, func(clean string) (*Font, error) {
		return readFont(l.files, clean, name)
	})
}

// Path returns the name that LoadFont or a Library loaded it by. It is empty for the built-in font.
func (f *Font) Path() string { return f.path }

// OutsideSnapshots says that a snapshot keeps a pointer to the font, and does not copy it.
func (*Font) OutsideSnapshots() {}

func readFont(files fs.FS, name, path string) (*Font, error) {
	data, err := document.ReadFile(files, name, new(document.Budget))
	if err != nil {
		return nil, err
	}
	font, err := parseFont(data, path)
	if err != nil {
		return nil, fmt.Errorf("it is not a whole TTF, OTF or TTC font: %w", err)
	}
	return font, nil
}

func parseFont(data []byte, path string) (*Font, error) {
	collection, err := sfnt.ParseCollection(data)
	if err != nil {
		return nil, err
	}
	face, err := collection.Font(0)
	if err != nil {
		return nil, err
	}

	// Outlines are read only on demand, so the last one is read here to find out whether the file is cut short.
	lastGlyph := sfnt.GlyphIndex(face.NumGlyphs() - 1)
	_, err = face.LoadGlyph(nil, lastGlyph, outlineEm, nil)
	if err != nil && !errors.Is(err, sfnt.ErrColoredGlyph) {
		return nil, err
	}
	return &Font{face: face, path: path}, nil
}
