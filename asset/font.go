package asset

import (
	"fmt"
	"image"
	"io/fs"
	"sync"

	"github.com/facet/facet/asset/internal/document"
	"github.com/facet/facet/internal/format/typeface"
	"golang.org/x/image/font/gofont/gomedium"
)

// MaxGlyphSize is the most pixels to an em that Font.Rasterize takes.
const MaxGlyphSize = 256

// Font is the outlines of some characters. Any number of goroutines can use it.
type Font typeface.Font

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
func (f *Font) Path() string { return (*typeface.Font)(f).Path() }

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
	font, err := typeface.Parse(data, path)
	return (*Font)(font), err
}

// Advance returns how far a character moves the pen, in ems, and false if the font has no usable outline for it.
func (f *Font) Advance(character rune) (float32, bool) {
	face := (*typeface.Font)(f)
	id := face.Glyph(character)
	if _, usable := face.Outline(id); !usable {
		return 0, false
	}
	return face.Advance(id), true
}

// Rasterize draws a character with size pixels to the em, and the pen on the baseline at (shift, 0). Y runs down.
// The picture is empty for a space, for a character that the font lacks, and for a size not within MaxGlyphSize.
func (f *Font) Rasterize(character rune, size, shift float32) *image.Alpha {
	inRange := size > 0 && size <= MaxGlyphSize && shift >= 0 && shift <= 1
	if !inRange {
		return &image.Alpha{}
	}
	face := (*typeface.Font)(f)
	outline, _ := face.Outline(face.Glyph(character))
	return outline.Rasterize(size, shift)
}
