package asset

import (
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

// These are the arena's imp, as gltfpack 0.18 writes it with -cc -kn, and gltfpack 1.3 with -cz -ce khr -kn.
var packedImps = []string{"testdata/imp-ext.glb", "testdata/imp-khr.glb"}

func TestAPackedModelIsLikeItsSource(t *testing.T) {
	want := must(LoadModel("../cmd/game/arena/art/imp.glb"))
	wantBox := want.Bounds()
	wantCounts, _ := totals(want)
	for _, path := range packedImps {
		got, err := LoadModel(path)
		expect.NoError(t, err)
		checkModel(t, got)
		box := got.Bounds()
		counts, _ := totals(got)
		expect.Equal(t, counts, wantCounts)
		expect.Near(t, box.Center[:], wantBox.Center[:], 1e-3)
		expect.Near(t, box.HalfSize[:], wantBox.HalfSize[:], 1e-3)
		expect.Equal(t, len(got.Clips), len(want.Clips))
	}
}

const compressedView = "bufferViews/1/extensions/EXT_meshopt_compression/"

// packedTriangle has the indices 2, 0, 1 in a compressed view, whose fallback buffer is a file that is not there.
func packedTriangle() *draft {
	d := triangle()
	start := len(d.binary)
	d.set(primitive+"indices", "%d", d.accessor("SCALAR", []uint8{0xD1, 8, 6, 4, 0, 0, 0, 0}))
	d.set("accessors/1/componentType", "5123").set("accessors/1/count", "3")
	d.set("buffers/1", `{"uri":"fallback.bin", "byteLength":6}`).set("extensionsRequired", `["EXT_meshopt_compression"]`)
	return d.set("bufferViews/1", `{"buffer":1, "byteLength":6, "extensions":{"EXT_meshopt_compression":
		{"buffer":0, "byteOffset":%d, "byteLength":8, "mode":"INDICES", "count":3, "byteStride":2}}}`, start)
}

func TestACompressedViewNeedsNoFallback(t *testing.T) {
	expect.Equal(t, packedTriangle().mesh(t).Indices, []uint32{2, 0, 1})
}

func TestABadCompressedViewIsAnErrorThatNamesItAndTheCause(t *testing.T) {
	for _, test := range [][]string{
		{"byteLength", "7", "meshopt", "cut short"},
		{"byteLength", "9", "buffer 0 has"},
		{"byteOffset", "0", "meshopt", "version"},
		{"buffer", "2", "no buffer 2"},
		{"count", "4", "meshopt", "not the view's 6 bytes"},
	} {
		refused(t, packedTriangle().set(compressedView+test[0], "%s", test[1]).glb(), append(test[2:], "buffer view 1")...)
	}
	huge := packedTriangle().set(compressedView+"count", "500000000").set("bufferViews/1/byteLength", "1000000000")
	refused(t, huge.glb(), "buffer view 1", "decoded data")
}
