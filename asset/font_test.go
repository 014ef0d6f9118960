package asset

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/facet/facet/internal/testutil/expect"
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
