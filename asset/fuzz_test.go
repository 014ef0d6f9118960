package asset

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

// loadsSoundlyOrNotAtAll says whether the file loaded.
func loadsSoundlyOrNotAtAll(t *testing.T, data []byte) bool {
	m, err := loadBytes(data)
	if err != nil {
		expect.Error(t, err, "test.glb")
		expect.Equal(t, strings.Contains(err.Error(), "\n"), false)
		return false
	}
	checkModel(t, m)
	return true
}

// FuzzModel takes the chunks apart, so that changing a length does not just break the container.
func FuzzModel(f *testing.F) {
	for _, d := range []*draft{triangle(), character(), packedTriangle(), lit(`{"type":"spot", "range":2, "spot":{"outerConeAngle":1}}`)} {
		f.Add(d.text(), d.binary)
		f.Add(d.glb(), []byte(nil))
	}
	f.Fuzz(func(t *testing.T, text, chunk []byte) {
		if len(chunk) > 0 {
			text = container(slices.Clone(text), chunk)
		}
		loadsSoundlyOrNotAtAll(t, text)
	})
}

func TestMutatedFilesLoadSoundlyOrNotAtAll(t *testing.T) {
	const runs = 3000
	values := strings.Fields(`0 0 1 1 2 2 3 4 5 6 7 9 12 -1 0.5 255 65536 4294967296 9223372036854775807 1e-45 3e38 -3e38 5120 5121 5123 5125 5126
		null true "" "SCALAR" "VEC3" "VEC4" "MAT3" "scale" "weights" "CUBICSPLINE" [] [0] [1,1] {} [{}]`)
	paths := pathsIn("", character().root)
	loaded := 0
	for seed := range uint64(runs) {
		random := rand.New(rand.NewPCG(seed, 0))
		d := character()
		var data []byte
		switch seed % 8 {
		case 0:
			data = d.glb()
			data[random.IntN(len(data))] ^= 1 << random.IntN(8)
		case 1:
			data = container(d.text(), d.binary[:random.IntN(len(d.binary))])
		case 2:
			for range 4 {
				d.binary[random.IntN(len(d.binary))] = []byte{0, 1, 0x7F, 0x80, 0xFF}[random.IntN(5)]
			}
			data = d.glb()
		default:
			for range 1 + random.IntN(2) {
				d.set(paths[random.IntN(len(paths))], "%s", values[random.IntN(len(values))])
			}
			data = d.glb()
		}
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			if loadsSoundlyOrNotAtAll(t, data) {
				loaded++
			}
		})
	}
	if loaded < runs/10 || loaded > runs*9/10 {
		t.Fatalf("%d of %d mutants loaded, so one outcome was hardly tested", loaded, runs)
	}
}

func pathsIn(prefix string, value any) (paths []string) {
	visit := func(key string, child any) {
		paths = append(append(paths, prefix+key), pathsIn(prefix+key+"/", child)...)
	}
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			visit(key, value[key])
		}
	case []any:
		for i, child := range value {
			visit(strconv.Itoa(i), child)
		}
	}
	return paths
}
