package asset

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"pgregory.net/rapid"
)

func TestParentsComeFirstAndReferencesFollowThem(t *testing.T) {
	m := character().load(t)
	expect.Equal(t, []int{m.Nodes[1].Index, m.Nodes[2].Index, m.Nodes[2].Parent}, []int{2, 1, 1})
	expect.Equal(t, m.Nodes[2].Rest, mgl32.Mat3x4{1, 0, 0, 2, 2, 0, 0, 0, 1, 1, 1, 0})
	expect.Equal(t, m.Skins[0].Joints, []int{1, 2})
	expect.Equal(t, m.Skins[0].InverseBinds[1], mgl32.Mat3x4{1, 0, 0, 0, 1, 0, 0, 0, 1, 4, 5, 6})
	expect.Equal(t, m.Cameras, []Camera{{Node: 3, FieldOfView: 1, Near: 0.5}, {Node: 4, Height: 6, Far: 9}})
}

func TestAMatrixOfAnyPositionRotationAndScaleIsDecomposed(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		scale := rapid.SampledFrom([]float32{1, -1, 0, 0.01, -3, 250})
		angle := rapid.SampledFrom([]float32{0, 0.3, 1, 1.5707964, 2.5, 3.1415927})
		want := mgl32.Translate3D(1, 2, 3).Mul4(mgl32.HomogRotate3DX(angle.Draw(t, "pitch"))).Mul4(mgl32.HomogRotate3DY(angle.Draw(t, "yaw"))).
			Mul4(mgl32.Scale3D(scale.Draw(t, "x"), scale.Draw(t, "y"), scale.Draw(t, "z")))
		node := triangle().set("nodes/0/matrix", "%s", must(json.Marshal(want))).load(t).Nodes[0]
		expect.Same(t, node.Skewed, nil)
		expect.Near(t, node.Rest[:], new(must(affine(&want)))[:], 1e-3)
	})
}

func TestASkewIsKeptUnlessAClipMovesTheNode(t *testing.T) {
	expect.Equal(t, *character().load(t).Nodes[1].Skewed, mgl32.Mat3x4{1, 0, 0, 1, 1, 0, 0, 0, 1})
	expect.Same(t, character().set("animations/0/channels/0/target/node", "2").load(t).Nodes[1].Skewed, nil)
}

func TestZeroScaleStaysAndZeroRotationIsNone(t *testing.T) {
	rest := triangle().set("nodes/0/scale", "[0, 0, 0]").set("nodes/0/rotation", "[0, 0, 0, 0]").load(t).Rest
	expect.Equal(t, rest.Scales[0], mgl32.Vec3{})
	expect.Equal(t, rest.Rotations[0], mgl32.QuatIdent())
}

func TestAVeryDeepChainLoads(t *testing.T) {
	const depth = 100_000
	var text strings.Builder
	text.WriteString(`{"asset":{"version":"2.0"}, "nodes":[{}`)
	for i := range depth {
		fmt.Fprintf(&text, `,{"children":[%d],"translation":[1,0,0]}`, i)
	}
	m, err := loadBytes([]byte(text.String() + "]}"))
	expect.NoError(t, err)
	expect.Equal(t, m.Nodes[depth].Rest[9], depth)
}

func TestScenesPickTheirOwnParts(t *testing.T) {
	d := triangle().set("nodes", `[{"mesh":0}, {"mesh":0}, {"mesh":0, "children":[0]}]`)
	shown := func() (nodes []int) {
		m := d.load(t)
		for _, part := range m.Parts {
			nodes = append(nodes, m.Nodes[part.Node].Index)
		}
		return nodes
	}
	expect.Equal(t, shown(), []int{1, 2, 0})
	d.set("scenes", `[{"nodes":[2]}, {"nodes":[1]}, {}]`)
	expect.Equal(t, shown(), []int{2, 0})
	d.set("scene", "1")
	expect.Equal(t, shown(), []int{1})
	d.set("scene", "2")
	expect.Equal(t, shown(), nil)
}

func TestTracksAreGroupedByTheirTimesAndOddChannelsAreSkipped(t *testing.T) {
	d := character().set("animations/0/channels/3", `{"sampler":0, "target":{"path":"scale"}}`)
	d.set("animations/0/channels/4", `{"sampler":0, "target":{"node":0, "path":"pointer"}}`)
	d.set("animations/0/channels/5", `{"sampler":2, "target":{"node":1, "path":"weights"}}`)
	expect.Equal(t, d.load(t).Clips, []Clip{{Duration: 3, Tracks: []Track{
		{2, Rotation, Linear, []float32{0, 1}, []float32{0, 0, 0, 1, 0, 1, 0, 0}},
		{0, Weights, Step, []float32{0, 1}, []float32{0, 1}},
		{2, Position, CubicSpline, []float32{0, 3}, make([]float32, 18)},
	}}})
}
