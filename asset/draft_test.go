package asset

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"

	"github.com/facet/facet/internal/testutil/expect"
)

// draft is a glTF file that a test is writing.
type draft struct {
	root   map[string]any
	binary []byte
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// set puts JSON at a path such as "nodes/0/mesh", making what is missing on the way. A null stands for no value.
func (d *draft) set(path, format string, args ...any) *draft {
	var value any
	decoder := json.NewDecoder(strings.NewReader(fmt.Sprintf(format, args...)))
	decoder.UseNumber()
	must(0, decoder.Decode(&value))
	d.root = put(d.root, strings.Split(path, "/"), value).(map[string]any)
	return d
}

func put(into any, path []string, value any) any {
	if len(path) == 0 {
		return value
	}
	if i, err := strconv.Atoi(path[0]); err == nil {
		list, _ := into.([]any)
		list = append(list, make([]any, max(0, i+1-len(list)))...)
		list[i] = put(list[i], path[1:], value)
		return list
	}
	object, _ := into.(map[string]any)
	if object == nil {
		object = map[string]any{}
	}
	object[path[0]] = put(object[path[0]], path[1:], value)
	return object
}

func (d *draft) add(list, format string, args ...any) int {
	entries, _ := d.root[list].([]any)
	d.set(list+"/"+strconv.Itoa(len(entries)), format, args...)
	return len(entries)
}

func (d *draft) view(numbers any) int {
	start := len(d.binary)
	d.binary = must(binary.Append(d.binary, binary.LittleEndian, numbers))
	length := len(d.binary) - start
	d.binary = append(d.binary, make([]byte, -len(d.binary)&3)...)
	d.set("buffers/0/byteLength", "%d", len(d.binary))
	return d.add("bufferViews", `{"buffer":0, "byteOffset":%d, "byteLength":%d}`, start, length)
}

// accessor takes its component type from the slice's. A shape that ends in "~" is normalized.
func (d *draft) accessor(shape string, numbers any) int {
	kind := map[string][2]int{"[]int8": {5120, 1}, "[]uint8": {5121, 1}, "[]int16": {5122, 2}, "[]uint16": {5123, 2},
		"[]uint32": {5125, 4}, "[]float32": {5126, 4}}[fmt.Sprintf("%T", numbers)]
	shape, normalized := strings.CutSuffix(shape, "~")
	count := binary.Size(numbers) / kind[1] / map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}[shape]
	return d.add("accessors", `{"bufferView":%d, "type":%q, "componentType":%d, "normalized":%t, "count":%d}`, d.view(numbers), shape, kind[0], normalized, count)
}

const primitive = "meshes/0/primitives/0/"

func (d *draft) attribute(name, shape string, numbers any) *draft {
	return d.set(primitive+"attributes/"+name, "%d", d.accessor(shape, numbers))
}

// channel adds to the first animation.
func (d *draft) channel(i, node int, path, interpolation string, times []float32, shape string, values any) *draft {
	d.set(fmt.Sprint("animations/0/samplers/", i), `{"input":%d, "output":%d, "interpolation":%q}`, d.accessor("SCALAR", times), d.accessor(shape, values), interpolation)
	return d.set(fmt.Sprint("animations/0/channels/", i), `{"sampler":%d, "target":{"node":%d, "path":%q}}`, i, node, path)
}

func (d *draft) textured(uri string) *draft {
	d.set("images/0/uri", "%q", uri).set("textures/0/source", "0").set(primitive+"material", "0")
	return d.set("materials/0/pbrMetallicRoughness/baseColorTexture/index", "0")
}

func (d *draft) text() []byte { return must(json.MarshalIndent(d.root, "", " ")) }

func (d *draft) glb() []byte { return container(must(json.Marshal(d.root)), d.binary) }

func container(text, chunk []byte) []byte {
	word := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	text = append(text, "   "[:-len(text)&3]...)
	return slices.Concat([]byte("glTF"), word(2), word(28+len(text)+len(chunk)), word(len(text)), []byte("JSON"), text, word(len(chunk)), []byte("BIN\x00"), chunk)
}

func (d *draft) load(t expect.T) *Model {
	t.Helper()
	m, err := loadBytes(d.glb())
	expect.NoError(t, err)
	checkModel(t, m)
	return m
}

func (d *draft) mesh(t expect.T) *MeshData { return d.load(t).Parts[0].Mesh.Data() }

func loadBytes(data []byte) (*Model, error) {
	return NewLibrary(fstest.MapFS{"test.glb": {Data: data}}).Model("test.glb")
}

func dataURI(mediaType string, data []byte) string {
	return "data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(data)
}

func encodePNG(picture image.Image) []byte {
	var file bytes.Buffer
	must(0, png.Encode(&file, picture))
	return file.Bytes()
}

var redPNG = encodePNG(image.NewPaletted(image.Rect(0, 0, 2, 1), color.Palette{color.NRGBA{255, 0, 0, 255}}))

func triangle() *draft {
	d := new(draft).set("asset/version", `"2.0"`).set("nodes/0/mesh", "0")
	return d.attribute("POSITION", "VEC3", []float32{0, 0, 0, 1, 0, 0, 0, 1, 0})
}

// character uses most of the format. Its accessors are 0 positions, 1 indices, 2 joints, 3 weights, 4 normals,
// 5 texture coordinates, 6 a sparse morph, 7 inverse binds, and from 8 the times and values of each channel.
func character() *draft {
	d := triangle().textured(dataURI("image/png", redPNG))
	d.set(primitive+"indices", "%d", d.accessor("SCALAR", []uint16{0, 1, 2})).set(primitive+"mode", "5")
	d.attribute("JOINTS_0", "VEC4", slices.Repeat([]uint8{0, 1, 0, 0}, 3)).attribute("WEIGHTS_0", "VEC4", slices.Repeat([]float32{0.5, 0.5, 0, 0}, 3))
	d.attribute("NORMAL", "VEC3", slices.Repeat([]float32{0, 0, 1}, 3)).attribute("TEXCOORD_0", "VEC2~", []uint16{0, 0, 65535, 0, 0, 65535})
	d.set(primitive+"targets/0/POSITION", "%d", d.add("accessors", `{"type":"VEC3", "componentType":5126, "count":3,
		"sparse":{"count":1, "indices":{"bufferView":%d, "componentType":5121}, "values":{"bufferView":%d}}}`, d.view([]uint8{2}), d.view([]float32{0, 0, 7})))
	d.set("meshes/0/weights", "[0.25]").set("meshes/0/extras/targetNames", `["smile"]`)
	d.set("skins/0", `{"joints":[2, 1], "inverseBindMatrices":%d}`, d.accessor("MAT4", slices.Repeat([]float32{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 4, 5, 6, 1}, 2)))
	d.set("nodes", `[{"mesh":0, "skin":0}, {"name":"hand", "translation":[0, 1, 0], "rotation":[0, 0, 0, 1], "scale":[1, 2, 1]},
		{"name":"arm", "children":[1], "matrix":[1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1]}, {"camera":0}, {"camera":1}]`)
	d.set("cameras", `[{"perspective":{"yfov":1, "znear":0.5}}, {"orthographic":{"xmag":1, "ymag":3, "znear":0, "zfar":9}}]`)
	d.set("scenes", `[{"nodes":[0, 2, 3]}, {"nodes":[4]}]`).set("scene", "0")
	d.channel(0, 1, "rotation", "LINEAR", []float32{0, 1}, "VEC4", []float32{0, 0, 0, 0, 0, 2, 0, 0})
	d.channel(1, 1, "translation", "CUBICSPLINE", []float32{0, 3}, "VEC3", make([]float32, 18))
	d.channel(2, 0, "weights", "STEP", []float32{0, 1}, "SCALAR~", []uint8{0, 255})
	d.set("samplers/0", `{"magFilter":9728, "minFilter":9985, "wrapS":33071, "wrapT":33648}`).set("textures/0/sampler", "0")
	d.set("materials/0/normalTexture", `{"index":0, "scale":2, "texCoord":0, "extensions":{"KHR_texture_transform":{"offset":[1, 2], "rotation":3, "scale":[4, 5], "texCoord":1}}}`)
	return d.set("materials/0/emissiveFactor", "[1, 0, 0]").set("materials/0/extensions/KHR_materials_emissive_strength/emissiveStrength", "4")
}
