package typeface

import (
	"encoding/binary"
	"slices"

	otables "github.com/go-text/typesetting/font/opentype/tables"
)

// The places of two 16-bit fields, in bytes.
const (
	glyphCountOffset = 4  // in "maxp"
	locaFormatOffset = 50 // in "head"; 1 means that "loca" has offsets of 32 bits
)

// emptyDamagedGlyphs rewrites a font's TrueType tables without the outlines that cannot be read, and returns those glyphs.
// It returns none where the tables themselves are missing, cut short or jumbled.
func emptyDamagedGlyphs(tables map[string][]byte) map[GlyphID]bool {
	defer ignorePanic()
	head := slices.Clone(tables["head"])
	count := binary.BigEndian.Uint16(tables["maxp"][glyphCountOffset:])
	offsets, err := otables.ParseLoca(tables["loca"], int(count), binary.BigEndian.Uint16(head[locaFormatOffset:]) == 1)
	old := tables["glyf"]
	if err != nil || uint64(offsets[count]) > uint64(len(old)) {
		return nil
	}

	damaged := map[GlyphID]bool{}
	var glyf []byte
	loca := binary.BigEndian.AppendUint32(nil, 0)
	read := 0
	for id := range GlyphID(count) {
		outline, ok := section(old, offsets[id], offsets[id+1]-offsets[id])
		// Outlines that overlap could otherwise take time and memory far beyond the file's size.
		read += len(outline)
		if read > 4*len(old) {
			return nil
		}
		if ok && isReadable(outline) {
			glyf = append(glyf, outline...)
		} else {
			damaged[id] = true
		}
		loca = binary.BigEndian.AppendUint32(loca, uint32(len(glyf)))
	}
	binary.BigEndian.PutUint16(head[locaFormatOffset:], 1)
	tables["head"] = head
	tables["glyf"] = glyf
	tables["loca"] = loca
	return damaged
}

func isReadable(outline []byte) bool {
	if len(outline) == 0 {
		return true
	}
	defer ignorePanic()
	_, _, err := otables.ParseGlyph(outline)
	return err == nil
}
