package asset

import (
	"slices"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/testutil/expect"
)

func TestEveryComponentTypeIsReadPlainOrNormalized(t *testing.T) {
	for _, test := range []struct {
		numbers           any
		plain, normalized mgl32.Vec3
	}{
		{[]int8{-128, -127, 127}, mgl32.Vec3{-128, -127, 127}, mgl32.Vec3{-1, -1, 1}},
		{[]uint8{0, 51, 255}, mgl32.Vec3{0, 51, 255}, mgl32.Vec3{0, 0.2, 1}},
		{[]int16{-32768, 0, 32767}, mgl32.Vec3{-32768, 0, 32767}, mgl32.Vec3{-1, 0, 1}},
		{[]uint16{0, 13107, 65535}, mgl32.Vec3{0, 13107, 65535}, mgl32.Vec3{0, 0.2, 1}},
	} {
		d := triangle().set(primitive+"mode", "0").set("extensionsRequired", `["KHR_mesh_quantization"]`)
		expect.Equal(t, d.attribute("POSITION", "VEC3", test.numbers).mesh(t).Positions[0], test.plain)
		expect.Equal(t, d.attribute("POSITION", "VEC3~", test.numbers).mesh(t).Positions[0], test.normalized)
	}
}

func TestStrideOffsetAndSparseValuesCombine(t *testing.T) {
	d := triangle().attribute("POSITION", "VEC3", []float32{-1, 1, 2, 3, -1, 4, 5, 6, -1, 7, 8, 9})
	d.set("accessors/1/count", "3").set("accessors/1/byteOffset", "4").set("bufferViews/1/byteStride", "16")
	d.set("accessors/1/sparse", `{"count":1, "indices":{"bufferView":%d, "byteOffset":4, "componentType":5125}, "values":{"bufferView":%d, "byteOffset":4}}`,
		d.view([]uint32{0, 1}), d.view([]float32{0, 40, 50, 60}))
	expect.Equal(t, d.mesh(t).Positions, []mgl32.Vec3{{1, 2, 3}, {40, 50, 60}, {7, 8, 9}})
}

func TestStripsFansAndLoopsBecomeListsWithTheirWinding(t *testing.T) {
	for mode, want := range map[int]struct {
		topology Topology
		indices  []uint32
	}{
		0: {Points, nil}, 1: {Lines, nil}, 4: {Triangles, nil},
		2: {Lines, []uint32{0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 0}},
		3: {Lines, []uint32{0, 1, 1, 2, 2, 3, 3, 4, 4, 5}},
		5: {Triangles, []uint32{0, 1, 2, 1, 3, 2, 2, 3, 4, 3, 5, 4}},
		6: {Triangles, []uint32{1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0}},
	} {
		mesh := triangle().attribute("POSITION", "VEC3", make([]float32, 18)).set(primitive+"mode", "%d", mode).mesh(t)
		expect.Equal(t, mesh.Topology, want.topology)
		expect.Equal(t, mesh.Indices, want.indices)
		expect.Equal(t, len(mesh.Positions), 6)
	}
	d := triangle().set(primitive+"mode", "5")
	d.set(primitive+"indices", "%d", d.accessor("SCALAR", []uint8{2, 1, 0, 0}))
	expect.Equal(t, d.mesh(t).Indices, []uint32{2, 1, 0, 1, 0, 0})
}

func TestAttributesKeepTheirMeaning(t *testing.T) {
	d := triangle().attribute("COLOR_0", "VEC3~", slices.Repeat([]uint16{65535, 13107, 0}, 3))
	d.attribute("TEXCOORD_1", "VEC2", slices.Repeat([]float32{2, 3}, 3)).attribute("TANGENT", "VEC4", slices.Repeat([]float32{1, 0, 0, -0.99}, 3))
	mesh := d.mesh(t)
	expect.Equal(t, mesh.Colors[2], mgl32.Vec4{1, 0.2, 0, 1})
	expect.Equal(t, mesh.UVs[1][2], mgl32.Vec2{2, 3})
	expect.Equal(t, len(mesh.UVs[0])+len(mesh.Normals)+len(mesh.Tangents), 0)

	mesh = d.attribute("NORMAL", "VEC3", make([]float32, 9)).attribute("COLOR_0", "VEC4", slices.Repeat([]float32{0.1, 0.2, 0.3, 0.4}, 3)).mesh(t)
	expect.Equal(t, mesh.Tangents[2], mgl32.Vec4{1, 0, 0, -1})
	expect.Equal(t, mesh.Colors[2], mgl32.Vec4{0.1, 0.2, 0.3, 0.4})
}

func TestNodesShareAMeshButHaveTheirOwnMorphWeights(t *testing.T) {
	d := character().set("nodes/3", `{"mesh":0, "weights":[0.75]}`).set("meshes/0/primitives/1", `{"attributes":{"NORMAL":4}}`)
	m := d.set("meshes/0/primitives/2", `{"attributes":{"POSITION":0}}`).set(primitive+"targets/0/NORMAL", "4").load(t)
	expect.Equal(t, m.Rest.Weights, []float32{0.25, 0.75})
	expect.Equal(t, m.MorphNames, []string{"smile", "smile"})
	expect.Equal(t, len(m.Parts), 4)
	expect.Equal(t, m.Nodes[m.Parts[2].Node].FirstWeight, 1)
	expect.Same(t, m.Parts[0].Mesh, m.Parts[2].Mesh)
	expect.Same(t, m.Parts[0].Material, m.Parts[2].Material)
	expect.Equal(t, []int{m.Parts[0].Skin, m.Parts[1].Skin, m.Parts[2].Skin}, []int{0, -1, -1})
	expect.Equal(t, m.Parts[0].Mesh.Data().Morphs, []Morph{{[]mgl32.Vec3{{}, {}, {0, 0, 7}}, slices.Repeat([]mgl32.Vec3{{0, 0, 1}}, 3)}})
	expect.Equal(t, d.set("meshes/0/extras", `"a note"`).load(t).MorphNames, []string{"", ""})
}

func TestJointWeightsAddUpToOneAndUnusedJointsAreCleared(t *testing.T) {
	d := character().attribute("JOINTS_0", "VEC4", []uint16{0, 1, 999, 9, 1, 999, 0, 0, 1, 0, 0, 0})
	d.attribute("WEIGHTS_0", "VEC4", []float32{1, 3, 0, -1e-7, 0, 0, 0, 0, 3e38, 3e38, 0, 0})
	expect.Equal(t, d.mesh(t).Influences[0], []Influence{
		{[4]uint16{0, 1}, mgl32.Vec4{0.25, 0.75}}, {[4]uint16{1}, mgl32.Vec4{1}}, {[4]uint16{1}, mgl32.Vec4{0.5, 0.5}},
	})
}

func TestTheEightHeaviestOfHundredsOfJointsAreKept(t *testing.T) {
	d := triangle().set("nodes/0/skin", "0")
	for i := range 600 {
		d.set("skins/0/joints/"+strconv.Itoa(i), "%d", d.add("nodes", "{}"))
	}
	for set, weights := range [][]uint8{{1, 8, 2, 8}, {8, 8, 8, 3}, {8, 4, 8, 8}} {
		first := uint16(500 + 4*set)
		d.attribute("JOINTS_"+strconv.Itoa(set), "VEC4", slices.Repeat([]uint16{first, first + 1, first + 2, first + 3}, 3))
		d.attribute("WEIGHTS_"+strconv.Itoa(set), "VEC4~", slices.Repeat(weights, 3))
	}
	m := d.load(t)
	sets := m.Parts[0].Mesh.Data().Influences
	expect.Equal(t, slices.Sorted(slices.Values(append(sets[0][2].Joints[:], sets[1][2].Joints[:]...))), []uint16{501, 503, 504, 505, 506, 508, 510, 511})
	expect.Equal(t, sets[1][2].Weights, mgl32.Vec4{0.125, 0.125, 0.125, 0.125})
	expect.Equal(t, m.Skins[0].InverseBinds[599], mgl32.Mat3x4{0: 1, 4: 1, 8: 1})
}
