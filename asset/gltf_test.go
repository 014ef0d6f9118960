package asset

import (
	"math"
	"math/bits"
	"regexp"
	"strings"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

func TestEveryWayOfWritingAFileGivesTheSameModel(t *testing.T) {
	want := character().load(t)
	embedded := func(mediaType string) []byte {
		d := character()
		return d.set("buffers/0/uri", "%q", dataURI(mediaType, d.binary)).text()
	}
	for _, data := range [][]byte{
		embedded("application/gltf-buffer"), embedded(""), append([]byte("\uFEFF \r\n"), embedded("text/plain;charset=utf-8")...),
		character().set("accessors/0/count", "3.0").set("nodes/2/children", "[1e0]").set("samplers/0/magFilter", "9728.0").glb(),
		character().set("nodes/0/extras", `{"list":[null]}`).set("extensionsUsed", `["ACME_unknown"]`).glb(),
		character().set("extensionsRequired", `["KHR_lights_punctual"]`).set("asset/version", `"2.1"`).glb(),
	} {
		got, err := loadBytes(data)
		expect.NoError(t, err)
		expect.Equal(t, got, want)
	}
}

func TestAnInconsistentFileIsAnErrorThatNamesThePlaceAndTheCause(t *testing.T) {
	for _, test := range [][]string{
		{"asset/version", `"1.0"`, "glTF 1.0"},
		{"asset/minVersion", `"2.1"`, "2.1"},
		{"asset", "null", "asset.version"},
		{"extensionsRequired", `["KHR_draco_mesh_compression"]`, "KHR_draco_mesh_compression", "without mesh compression"},
		{"extensionsRequired", `["KHR_texture_basisu"]`, "KHR_texture_basisu", "PNG, JPEG or WebP"},
		{"nodes/1/children", "[2]", `node`, "cycle"},
		{"nodes/3/children", "[3]", "node 3", "cycle"},
		{"nodes/3/children", "[1]", `node 1 "hand"`, "two parents"},
		{"nodes/3/children", "[-1]", "node 3", "no node -1"},
		{"nodes/1", "null", "null", "line"},
		{"nodes/1/scale", "[1, null, 1]", "null"},
		{"nodes/1/scale", "[1, 1]", `node 1 "hand"`, "scale has 2 numbers"},
		{"nodes/1/scale", "[1e39, 1, 1]", "1e+39", "Scale"},
		{"nodes/1/translation", "[3e38, 3e38, 0]", "node 1", "not finite"},
		{"nodes/2/matrix/3", "1", "node 2", "last row"},
		{"nodes/0/mesh", "0.5", "0.5", "Mesh"},
		{"nodes/0/mesh", "1", "node 0", "no mesh 1"},
		{"nodes/0/skin", "1", "node 0", "no skin 1"},
		{"nodes/0/weights", "[1, 1]", "node 0", "morph weights"},
		{"scene", "2", "no scene 2"},
		{"scenes/1/nodes", "[1]", "scene 1", "has a parent"},
		{"scenes/1/nodes", "[9]", "scene 1", "no node 9"},
		{"cameras/0/perspective/znear", "0", "camera 0", "shows nothing"},
		{"buffers/0/byteLength", "9999", "buffer 0", "cut short"},
		{"buffers/0/uri", `"data:;base64,@@"`, "buffer 0", "data URI"},
		{"bufferViews/0/byteOffset", "9223372036854775807", "buffer view 0", "buffer 0 has"},
		{"bufferViews/0/byteStride", "4", "accessor 0", "stride"},
		{"bufferViews/0/byteStride", "4611686018427387904", "accessor 0", "do not fit"},
		{"accessors/0/count", "4", "mesh 0: primitive 0: POSITION: accessor 0", "do not fit"},
		{"accessors/0/count", "0", "accessor 0", "count is 0"},
		{"accessors/0/byteOffset", "-4", "accessor 0", "offset -4"},
		{"accessors/0/componentType", "5124", "accessor 0", "5124"},
		{"accessors/0/type", `"VEC2"`, "accessor 0", "VEC3 is needed"},
		{"accessors/1/componentType", "5122", "indices: accessor 1", "unsigned"},
		{"accessors/1/count", "2", "primitive 0", "too few"},
		{"accessors/1/bufferView", "3", "index", "3 vertices"},
		{"accessors/2/count", "2", "JOINTS_0", "3 vertices"},
		{"accessors/4/count", "2", "NORMAL: accessor 4", "3 vertices"},
		{"accessors/4/componentType", "5121", "NORMAL: accessor 4", "not normalized"},
		{"accessors/6/sparse/count", "2", "morph target 0", "accessor 6: sparse indices"},
		{"accessors/6/sparse/indices/componentType", "5126", "accessor 6", "unsigned"},
		{"accessors/6/sparse/indices", `{"bufferView":5, "byteOffset":4, "componentType":5121}`, "accessor 6", "sparse index 0 is 255"},
		{"accessors/7/count", "1", "skin 0", "1 for 2 joints"},
		{primitive + "mode", "7", "mode 7"},
		{primitive + "attributes/WEIGHTS_0", "null", "WEIGHTS_0", "no accessor"},
		{"meshes/0/primitives/1", `{"targets":[{}, {}]}`, "primitive 1 has 2 morph targets"},
		{"skins/0/joints", "[1]", "uses joint 1", "skin 0 has 1"},
		{"skins/0/joints", "[1, 5]", "skin 0: joint 1", "no node 5"},
		{"animations/0/channels/0/target/node", "5", "animation 0: channel 0", "no node 5"},
		{"animations/0/channels/0/sampler", "3", "channel 0", "no sampler 3"},
		{"animations/0/channels/1/target/path", `"rotation"`, "channel 1", "earlier channel"},
		{"animations/0/samplers/0/interpolation", `"CUBICSPLINE"`, "accessor 9", "2 keys need 12"},
		{"animations/0/samplers/0/interpolation", `"SMOOTH"`, "SMOOTH"},
		{"materials/0/alphaMode", `"CUT"`, "material 0", "CUT"},
		{"materials/0/emissiveFactor/0", "3e38", "material 0", "not finite"},
		{"textures/0/sampler", "1", "texture 0", "no sampler 1"},
		{"images/0/uri", `"lost\n.png"`, "material 0: colour map: texture 0: image 0", `lost\n.png`, "not exist"},
		{"images/0/uri", `"data:,RIFF"`, "image 0", "not a PNG, a JPEG or a WebP"},
		{"images/0/uri", `"` + dataURI("", redPNG[:len(redPNG)-20]) + `"`, "image 0", "PNG cannot be read"},
	} {
		t.Run(test[0], func(t *testing.T) { refused(t, character().set(test[0], "%s", test[1]).glb(), test[2:]...) })
	}
}

func TestBadNumbersAndContainersAreErrors(t *testing.T) {
	refused(t, triangle().attribute("POSITION", "VEC3", []float32{4: float32(math.NaN()), 8: 0}).glb(), "accessor 1: element 1", "NaN")
	refused(t, character().attribute("WEIGHTS_0", "VEC4", []float32{4: -1, 11: 0}).glb(), "vertex 1", "negative")
	refused(t, triangle().channel(0, 0, "scale", "STEP", []float32{1, 0}, "VEC3", make([]float32, 6)).glb(), "accessor 1", "backwards")
	refused(t, []byte(`{"asset":{"version":"1.0"}, "nodes":{"root":{}}}`), "glTF 1.0")
	refused(t, []byte("glTF\x01\x00\x00\x00\x00\x00\x00\x00"), "glTF 1.0")
	refused(t, []byte("Kaydara FBX Binary"), "neither GLB nor", "Kaydara")
	refused(t, triangle().text()[:100], "cut short", "line")
	refused(t, triangle().text(), "buffer 0 has no URI")
	whole := triangle().glb()
	for length := range whole {
		refused(t, whole[:length])
	}
}

// passesInt32 matches how the JSON and PNG decoders refuse a size before Facet's own limits see it.
var passesInt32 = regexp.MustCompile(`\(number \d{10,}\)|dimension overflow`)

func refused(t *testing.T, data []byte, mentions ...string) {
	t.Helper()
	_, err := loadBytes(data)
	expect.Error(t, err, "test.glb")
	if bits.UintSize == 64 || !passesInt32.MatchString(err.Error()) {
		expect.Error(t, err, mentions...)
	}
	expect.Equal(t, strings.Contains(err.Error(), "\n"), false)
}
