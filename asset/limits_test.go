package asset

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/facet/facet/asset/internal/document"
)

func many(count int, entry string) string {
	return "[" + strings.Repeat(entry+",", count-1) + entry + "]"
}

// claimingPNG has a sound header for a square picture, and hardly any pixels.
func claimingPNG(side uint32) string {
	file := slices.Clone(redPNG)
	binary.BigEndian.PutUint32(file[16:], side)
	binary.BigEndian.PutUint32(file[20:], side)
	binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
	return dataURI("image/png", file)
}

func TestASmallFileCannotTakeMuchMemory(t *testing.T) {
	const shape = `{"attributes":{"POSITION":0}}`
	zeros := func(count int64) *draft {
		return triangle().set("accessors/0", `{"type":"VEC3", "componentType":5126, "count":%d}`, count)
	}
	crowd := func(nodes int) *draft { return triangle().set("nodes", "%s", many(nodes, `{"mesh":0}`)) }
	longClips := zeros(3).set("accessors/1", `{"type":"SCALAR", "componentType":5126, "count":1000000}`).
		set("accessors/2", `{"type":"VEC3", "componentType":5126, "count":1000000}`).
		set("animations", "%s", many(50, `{"samplers":[{"input":1, "output":2}], "channels":[{"sampler":0, "target":{"node":0, "path":"scale"}}]}`))
	manyScenes := crowd(100).set("meshes/0/primitives", "%s", many(100, shape)).set("scenes", "%s", many(200, `{"nodes":[100]}`))
	for i := range 100 {
		manyScenes.set("nodes/100/children/"+strconv.Itoa(i), "%d", i)
	}
	for name, test := range map[string]struct {
		file  []byte
		cause string
	}{
		"vertices":        {zeros(1 << 40).glb(), "limit of 16777216"},
		"shared accessor": {zeros(3_000_000).set("meshes/0/primitives", "%s", many(100, `{"attributes":{"POSITION":0}, "targets":`+many(10, `{"POSITION":0}`)+"}")).glb(), "decoded data"},
		"key times":       {character().set("accessors/8", `{"type":"SCALAR", "componentType":5126, "count":%d}`, int64(math.MaxInt64)).glb(), "decoded data"},
		"channels":        {longClips.glb(), "decoded data"},
		"pixels":          {triangle().textured(claimingPNG(maxTextureSide)).glb(), "decoded data"},
		"picture side":    {triangle().textured(claimingPNG(maxTextureSide + 1)).glb(), "16384"},
		"scans":           {triangle().textured(dataURI("", []byte("\xFF\xD8"+strings.Repeat(scanMarker, 1000)))).glb(), "scans pass the limit"},
		"parts":           {crowd(1100).set("meshes/0/primitives", "%s", many(1000, shape)).glb(), "parts pass the limit"},
		"parts in scenes": {manyScenes.glb(), "parts pass the limit"},
		"scenes":          {triangle().set("scenes", "%s", many(maxScenes+1, "{}")).glb(), "scenes pass the limit"},
		"weights":         {crowd(1100).set(primitive+"targets", "%s", many(1000, "{}")).glb(), "weights pass the limit"},
		"morphs":          {triangle().set(primitive+"targets", "%s", many(MaxMorphs+1, "{}")).glb(), "morph targets"},
		"joints":          {triangle().set("skins/0/joints", "%s", many(maxJoints+1, "0")).glb(), "joints pass the limit"},
		"nodes":           {[]byte(`{"asset":{"version":"2.0"}, "nodes":` + many(maxNodes+1, "{}") + "}"), "nodes pass the limit"},
		"values":          {append([]byte(`{"nodes":[`), bytes.Repeat([]byte("0,"), document.MaxJSONValues)...), "limit of 4194304 values"},
	} {
		t.Run(name, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			refused(t, test.file, test.cause)
			runtime.ReadMemStats(&after)
			if taken := after.TotalAlloc - before.TotalAlloc; taken > 2*document.BaseDecodedBytes {
				t.Fatalf("%d bytes of input allocated %d MiB", len(test.file), taken>>20)
			}
		})
	}
}
