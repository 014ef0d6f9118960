package asset

import (
	"encoding/binary"
	"image"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/facet/facet/internal/format/typeface"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/samples"
	"golang.org/x/image/font/gofont/gomono"
)

func TestABadFontIsAnErrorThatNamesIt(t *testing.T) {
	for _, data := range [][]byte{nil, []byte("these are words, and no font at all"), gomono.TTF[:200], gomono.TTF[:len(gomono.TTF)/2]} {
		path := filepath.Join(t.TempDir(), "broken.ttf")
		expect.NoError(t, os.WriteFile(path, data, 0o600))
		_, err := LoadFont(path)
		expect.Error(t, err, path, "not a whole TTF")
	}
	_, err := LoadFont("absent.ttf")
	expect.Error(t, err, "absent.ttf")
}

func TestALibraryKeepsItsFonts(t *testing.T) {
	library := NewLibrary(fstest.MapFS{"mono.ttf": {Data: gomono.TTF}})
	font, err := library.Font("mono.ttf")
	expect.NoError(t, err)
	again, _ := library.Font("./mono.ttf")
	expect.Same(t, again, font)
	narrow, _ := font.Advance('i')
	wide, _ := font.Advance('W')
	expect.Near(t, []float32{narrow, wide}, []float32{0.6, 0.6}, 0.001)
	_, has := font.Advance('한')
	expect.Equal(t, has, false)
}

func TestAGlyphsInkGrowsWithTheSquareOfItsSize(t *testing.T) {
	ink := func(size, shift float32) (sum float32) {
		for _, covered := range DefaultFont().Rasterize('g', size, shift).Pix {
			sum += float32(covered)
		}
		return sum
	}
	expect.Near(t, []float32{ink(128, 0) / ink(64, 0), 4 * ink(64, 0.75) / ink(64, 0)}, []float32{4, 4}, 0.08)
	expect.Equal(t, ink(MaxGlyphSize+1, 0), 0)
}

func TestACollectionGivesItsFirstFont(t *testing.T) {
	const header = "ttcf\x00\x01\x00\x00\x00\x00\x00\x01\x00\x00\x00\x10" // version 1, with one font at 16
	data := append([]byte(header), gomono.TTF...)
	for table := range int(binary.BigEndian.Uint16(gomono.TTF[4:])) {
		offset := data[len(header)+12+16*table+8:]
		binary.BigEndian.PutUint32(offset, binary.BigEndian.Uint32(offset)+uint32(len(header)))
	}
	font, err := NewLibrary(fstest.MapFS{"all.ttc": {Data: data}}).Font("all.ttc")
	expect.NoError(t, err)
	advance, _ := font.Advance('i')
	expect.Near(t, []float32{advance}, []float32{0.6}, 0.001)
}

// tableRecords returns the 16 bytes that list each table of a font: its tag, checksum, offset and length.
func tableRecords(font []byte) [][]byte {
	count := int(binary.BigEndian.Uint16(font[4:]))
	return slices.Collect(slices.Chunk(font[12:12+16*count], 16))
}

func TestTablesMayStartAtAnyByte(t *testing.T) {
	aligned, err := parseFont(gomono.TTF, "")
	expect.NoError(t, err)
	for shift := 1; shift < 4; shift++ {
		data := slices.Insert(slices.Clone(gomono.TTF), 12+16*len(tableRecords(gomono.TTF)), make([]byte, shift)...)
		for _, record := range tableRecords(data) {
			binary.BigEndian.PutUint32(record[8:], binary.BigEndian.Uint32(record[8:])+uint32(shift))
		}
		font, err := parseFont(data, "")
		expect.NoError(t, err)
		expect.Equal(t, font.Rasterize('g', 30, 0), aligned.Rasterize('g', 30, 0))
	}
}

func TestMicroHeiLoads(t *testing.T) {
	font, err := LoadFont(samples.Font(t, samples.MicroHei))
	expect.NoError(t, err)
	advance, _ := font.Advance('中')
	expect.Equal(t, advance, 1)
	expect.Between(t, font.Rasterize('中', 40, 0).Rect.Dy(), 32, 42)
}

func TestADamagedFontsErrorNamesTheCause(t *testing.T) {
	errorAfter := func(tag string, damage func(record, table []byte)) error {
		data := slices.Clone(gomono.TTF)
		for _, record := range tableRecords(data) {
			if string(record[:4]) == tag {
				damage(record, data[binary.BigEndian.Uint32(record[8:]):])
			}
		}
		_, err := parseFont(data, "")
		return err
	}
	expect.Error(t, errorAfter("cmap", func(record, _ []byte) { record[12] = 0xff }), `"cmap" reaches past the end`)
	expect.Error(t, errorAfter("hmtx", func(record, _ []byte) { record[0] = 'x' }), `no table "hmtx"`)
	expect.Error(t, errorAfter("loca", func(record, _ []byte) { record[0] = 'x' }), "outlines are missing or damaged")
	expect.Error(t, errorAfter("glyf", func(record, _ []byte) { clear(record[12:15]) }), "a table is damaged")

	for length := 0; length < len(gomono.TTF)-4; length += 1 + length/8 {
		_, err := parseFont(gomono.TTF[:length], "")
		expect.Error(t, err)
	}
}

func TestADamagedGlyphCostsOnlyItsCharacter(t *testing.T) {
	whole, err := parseFont(gomono.TTF, "")
	expect.NoError(t, err)
	id := int((*typeface.Font)(whole).Glyph('g'))
	// Go Mono's table "loca" has each glyph's offset in four bytes.
	for name, damage := range map[string]func(glyf, loca []byte){
		"contours": func(glyf, loca []byte) { glyf[binary.BigEndian.Uint32(loca[4*id:])] = 0x7f },
		"offset":   func(_, loca []byte) { loca[4*id] = 0xff },
	} {
		t.Run(name, func(t *testing.T) {
			data := slices.Clone(gomono.TTF)
			tables := map[string][]byte{}
			for _, record := range tableRecords(data) {
				tables[string(record[:4])] = data[binary.BigEndian.Uint32(record[8:]):]
			}
			damage(tables["glyf"], tables["loca"])
			font, err := parseFont(data, "")
			expect.NoError(t, err)
			_, has := font.Advance('g')
			expect.Equal(t, has, false)
			for _, character := range "A hé" {
				_, has := font.Advance(character)
				expect.Equal(t, has, true)
				expect.Equal(t, font.Rasterize(character, 30, 0), whole.Rasterize(character, 30, 0))
			}
		})
	}
}

func TestAFontServesManyGoroutines(t *testing.T) {
	font, err := parseFont(gomono.TTF, "")
	expect.NoError(t, err)
	var pictures [4][]*image.Alpha
	var group sync.WaitGroup
	for i := range pictures {
		group.Go(func() {
			for _, character := range "Grüße, мир" {
				advance, _ := font.Advance(character)
				pictures[i] = append(pictures[i], font.Rasterize(character, 20, advance))
			}
		})
	}
	group.Wait()
	expect.Equal(t, pictures[1:], pictures[:3])
}

func TestTheZeroFontHasNoCharacters(t *testing.T) {
	_, has := new(Font).Advance('a')
	expect.Equal(t, has, false)
	expect.Equal(t, new(Font).Rasterize('a', 20, 0).Rect.Empty(), true)
}
