package meshopt

import (
	"encoding/binary"
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

// view is made-up data as the reference library, meshoptimizer 1.3 from npm, has encoded it and then decoded it.
type view struct {
	Name string
	Format
	Data, Want []byte
}

func readViews(t expect.T) (views []view) {
	text, err := os.ReadFile("testdata/views.json")
	expect.NoError(t, err)
	expect.NoError(t, json.Unmarshal(text, &views))
	expect.Greater(t, len(views), 0)
	return views
}

func TestViewsDecodeAsTheReferenceLibraryHasThem(t *testing.T) {
	for _, v := range readViews(t) {
		t.Run(v.Name, func(t *testing.T) {
			expect.NoError(t, v.Check(len(v.Want)))
			got, err := v.Decode(v.Data)
			expect.NoError(t, err)
			if v.Filter == "" || v.Filter == "EXPONENTIAL" {
				expect.Equal(t, got, v.Want)
				return
			}
			// The other filters are specified to one unit in the last place.
			expect.Near(t, components(got, v.ByteStride), components(v.Want, v.ByteStride), 1)
		})
	}
}

func components(elements []byte, stride int) (numbers []float32) {
	for component := range slices.Chunk(elements, stride/4) {
		if len(component) == 1 {
			numbers = append(numbers, float32(int8(component[0])))
		} else {
			numbers = append(numbers, float32(int16(binary.LittleEndian.Uint16(component))))
		}
	}
	return numbers
}

func TestDataOfAnyOtherLengthIsAnError(t *testing.T) {
	for _, v := range readViews(t) {
		for length := range v.Data {
			_, err := v.Decode(v.Data[:length])
			expect.Error(t, err, "cut short")
		}
		_, err := v.Decode(slices.Concat(v.Data, make([]byte, 100)))
		expect.Error(t, err, "past its last element")
	}
}

func TestShortDataTakesNoMemoryForItsElements(t *testing.T) {
	for mode, header := range map[string]byte{modeAttributes: attributesHeader1, modeTriangles: trianglesHeader, modeIndices: indicesHeader} {
		data := append([]byte{header}, make([]byte, 1000)...)
		allocations := testing.AllocsPerRun(1, func() {
			if _, err := (Format{Mode: mode, Count: 3 << 20, ByteStride: 4}).Decode(data); err != errCut {
				t.Fatal(mode, err)
			}
		})
		expect.Equal(t, allocations, 0)
	}
}

func TestDamagedDataIsAnError(t *testing.T) {
	triangle := Format{Mode: modeTriangles, Count: 3, ByteStride: 2}
	for _, code := range []byte{0x00, 0xF1} { // These name an edge and a vertex.
		_, err := triangle.Decode(append([]byte{trianglesHeader, code, 0, 0x10}, make([]byte, tableSize-2)...))
		expect.Error(t, err, "before the first")
	}
	_, err := triangle.Decode([]byte{0xE2})
	expect.Error(t, err, "0xe2", "version")
	_, err = Format{Mode: modeAttributes, ByteStride: 4}.Decode([]byte{attributesHeader1, leastTail1: 0x10})
	expect.Error(t, err, "channel mode 0x10")
}

func TestFormatsThatTheExtensionsForbidAreRefused(t *testing.T) {
	for format, cause := range map[Format]string{
		{"POINTS", "", 6, 4}:                 `no mode "POINTS"`,
		{modeAttributes, "", 4, 6}:           "stride of 6",
		{modeAttributes, "", 6, 0}:           "stride of 0",
		{modeAttributes, "", 6, 260}:         "stride of 260",
		{modeIndices, "", 3, 8}:              "stride of 8",
		{modeAttributes, "SMOOTH", 6, 4}:     `no filter "SMOOTH"`,
		{modeAttributes, "QUATERNION", 6, 4}: "QUATERNION cannot",
		{modeAttributes, "COLOR", 2, 12}:     "COLOR cannot",
		{modeIndices, "EXPONENTIAL", 6, 4}:   "EXPONENTIAL cannot",
		{modeAttributes, "", 7, 4}:           "not the view's 24 bytes",
	} {
		expect.Error(t, format.Check(24), cause)
	}
	expect.Error(t, Format{modeTriangles, "", 4, 2}.Check(8), "whole triangles")
	expect.Error(t, Format{modeIndices, "", -1, 2}.Check(-2), "-2 bytes")
}

func FuzzDecode(f *testing.F) {
	for _, v := range readViews(f) {
		f.Add(v.Mode, v.Filter, uint16(v.Count), uint16(v.ByteStride), v.Data)
	}
	f.Fuzz(func(t *testing.T, mode, filter string, count, stride uint16, data []byte) {
		format := Format{Mode: mode, Filter: filter, Count: int(count), ByteStride: int(stride)}
		size := format.Count * format.ByteStride
		if format.Check(size) != nil {
			return
		}
		if elements, err := format.Decode(data); err == nil {
			expect.Equal(t, len(elements), size)
		}
	})
}
