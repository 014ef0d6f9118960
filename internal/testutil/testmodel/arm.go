// Package testmodel gives tests a small skinned model whose poses can be worked out by hand.
//
// It is an arm, flat in the plane z = 0 and facing +Z, 0.4 wide and from y = 0 to 2. The bone "Shoulder" is at the origin,
// "Elbow" at y = 1 moves the upper half, and "Hand" is at the tip. The node "Badge" hangs a small square from the shoulder,
// at x = -1. The morph "Wide" doubles the arm's width. Each clip runs evenly from the rest pose:
//
//	Idle     1 s    the shoulder goes 1 along +X
//	Run      1 s    the elbow turns a quarter about +Z, which takes the hand to (-1, 1, 0)
//	Attack   0.5 s  the shoulder goes 8 along +X
//	Death    1 s    "Wide" goes to 1
package testmodel

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io/fs"
	"math"
	"strings"
	"sync"
	"testing/fstest"
)

const layout = `{
"asset": {"version": "2.0"},
"nodes": [
	{"name": "Shoulder", "children": [1, 3]}, {"name": "Elbow", "translation": [0, 1, 0], "children": [2]}, {"name": "Hand", "translation": [0, 1, 0]},
	{"name": "Badge", "translation": [-1, 0, 0], "scale": [0.5, 0.1, 1], "mesh": 1}, {"name": "Arm", "mesh": 0, "skin": 0}],
"materials": [{"pbrMetallicRoughness": {"metallicFactor": 0}}],
"meshes": [
	{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}, "indices": 3, "material": 0, "targets": [{"POSITION": 4}]}], "extras": {"targetNames": ["Wide"]}},
	{"primitives": [{"attributes": {"POSITION": 0}, "indices": 3, "material": 0}]}],
"skins": [{"joints": [0, 1], "inverseBindMatrices": 5}],
"animations": [
	{"name": "Idle", "samplers": [{"input": 6, "output": 8}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]},
	{"name": "Run", "samplers": [{"input": 6, "output": 9}], "channels": [{"sampler": 0, "target": {"node": 1, "path": "rotation"}}]},
	{"name": "Attack", "samplers": [{"input": 7, "output": 10}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]},
	{"name": "Death", "samplers": [{"input": 6, "output": 6}], "channels": [{"sampler": 0, "target": {"node": 4, "path": "weights"}}]}],
"accessors": [%s], "bufferViews": [%s], "buffers": [{"byteLength": %d, "uri": "data:application/octet-stream;base64,%s"}]
}`

// File returns the model as a glTF file.
func File() []byte {
	const (
		w = 0.2
		r = math.Sqrt2 / 2
	)
	var f file
	// The accessors are numbered in the order in which they are added.
	// 0 to 3: the mesh's positions, joints, weights and indices.
	add(&f, "VEC3", 3, []float32{-w, 0, 0, w, 0, 0, -w, 1, 0, w, 1, 0, -w, 2, 0, w, 2, 0})
	add(&f, "VEC4", 4, []uint16{0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0})
	add(&f, "VEC4", 4, []float32{1, 0, 0, 0, 1, 0, 0, 0, .5, .5, 0, 0, .5, .5, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0})
	add(&f, "SCALAR", 1, []uint16{0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5})
	// 4: the morph's offsets.
	add(&f, "VEC3", 3, []float32{-w, 0, 0, w, 0, 0, -w, 0, 0, w, 0, 0, -w, 0, 0, w, 0, 0})
	// 5: the inverse bind matrices.
	add(&f, "MAT4", 16, []float32{
		1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1,
		1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1,
	})
	// 6 and 7: the key times of a clip of 1 s and of 0.5 s.
	add(&f, "SCALAR", 1, []float32{0, 1})
	add(&f, "SCALAR", 1, []float32{0, 0.5})
	// 8 to 10: the key values of Idle, Run and Attack.
	add(&f, "VEC3", 3, []float32{0, 0, 0, 1, 0, 0})
	add(&f, "VEC4", 4, []float32{0, 0, 0, 1, 0, 0, r, r})
	add(&f, "VEC3", 3, []float32{0, 0, 0, 8, 0, 0})

	accessors := strings.Join(f.accessors, ", ")
	views := strings.Join(f.views, ", ")
	return fmt.Appendf(nil, layout, accessors, views, len(f.data), base64.StdEncoding.EncodeToString(f.data))
}

// Path is the model's name in Files.
const Path = "arm.gltf"

// Files returns a folder that holds the model.
func Files() fs.FS { return fstest.MapFS{Path: {Data: File()}} }

// Loader returns a function that loads the model once. It takes the Model method of an asset.Library
// over Files, since this package lies beneath asset.
func Loader[Model any](load func(path string) (Model, error)) func() Model {
	return sync.OnceValue(func() Model {
		model, err := load(Path)
		if err != nil {
			panic(err)
		}
		return model
	})
}

type file struct {
	accessors, views []string
	data             []byte
}

// The glTF codes of the component types.
const (
	gltfUnsignedShort = 5123
	gltfFloat         = 5126
)

// add appends an accessor of elements with some width, and a buffer view for it.
func add[T float32 | uint16](f *file, kind string, width int, values []T) {
	component := gltfFloat
	if binary.Size(values[0]) == 2 {
		component = gltfUnsignedShort
	}
	accessor := fmt.Sprintf(`{"bufferView": %d, "componentType": %d, "type": %q, "count": %d}`,
		len(f.views), component, kind, len(values)/width)
	view := fmt.Sprintf(`{"buffer": 0, "byteOffset": %d, "byteLength": %d}`, len(f.data), binary.Size(values))
	f.accessors = append(f.accessors, accessor)
	f.views = append(f.views, view)
	f.data, _ = binary.Append(f.data, binary.LittleEndian, values) // This cannot fail on numbers.
}
