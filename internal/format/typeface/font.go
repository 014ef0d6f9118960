// Package typeface reads font files and rasterises their glyphs. It is what asset.Font and the UI's shaper share.
//
// go-text/typesetting indexes a font's tables by numbers from the file, and panics on some damaged ones.
// So each call into it recovers.
package typeface

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
)

// Font is one font of a file. Any number of goroutines can use it. The zero value has no characters.
type Font struct {
	// face is only asked for outlines and advances, which leave its caches alone. It is nil if the font has no outlines.
	face *outlines
	path string
}

// outlines is behind a pointer so that a Font, and with it asset.Font, stays comparable.
type outlines struct {
	*font.Face
	// damaged has the glyphs whose outlines could not be read. The font counts as lacking their characters.
	damaged map[GlyphID]bool
}

// Parse reads a TTF, an OTF, or the first font of a TTC. It keeps nothing of the data.
func Parse(data []byte, path string) (*Font, error) {
	tables, err := readTables(data)
	if err != nil {
		return nil, err
	}
	parsed, err := parseTables(tables)
	if err != nil {
		// The library drops all outlines, or panics, if it cannot read one of them.
		damaged := emptyDamagedGlyphs(tables)
		if len(damaged) == 0 {
			return nil, err
		}
		parsed, err = parseTables(tables)
		if err != nil {
			return nil, err
		}
		if parsed.face != nil {
			parsed.face.damaged = damaged
		}
	}
	parsed.path = path
	return parsed, nil
}

func parseTables(tables map[string][]byte) (parsed *Font, err error) {
	defer func() {
		if problem := recover(); problem != nil {
			parsed = nil
			err = fmt.Errorf("a table is damaged: %v", problem)
		}
	}()

	loader, err := opentype.NewLoader(bytes.NewReader(opentype.WriteTTF(usedOf(tables))))
	if err != nil {
		return nil, err
	}
	shared, err := font.NewFont(loader)
	if err != nil {
		return nil, err
	}

	face := font.NewFace(shared)
	if _, ok := face.GlyphDataOutline(0); ok {
		return &Font{face: &outlines{Face: face}}, nil
	}
	if tables["CBLC"] != nil {
		return &Font{}, nil // A font of colour pictures is whole, but has nothing that can be drawn.
	}
	return nil, errors.New("its outlines are missing or damaged")
}

// Path returns what Parse was given.
func (f *Font) Path() string { return f.path }

// NewFace returns the font with caches of its own, for one goroutine to shape with. The font must have a character.
func (f *Font) NewFace() *font.Face { return font.NewFace(f.face.Font) }

// HasLayoutTables reports whether a glyph or its place can depend on its neighbours. The font must have a character.
func (f *Font) HasLayoutTables() bool {
	face := f.face
	return len(face.GSUB.Lookups)+len(face.GPOS.Lookups)+len(face.Kern)+len(face.Kerx)+len(face.Morx) > 0
}
