package asset

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/testutil/expect"
)

func TestPrimitivesHaveTheirVolumeAndFaceOutwardWithTexturesUnmirrored(t *testing.T) {
	for name, test := range map[string]struct {
		mesh   *Mesh
		volume float32
	}{
		"cube": {Cube(), 1}, "plane": {Plane(), 0}, "sphere": {Sphere(), math.Pi / 6},
		"cylinder": {Cylinder(), math.Pi / 4}, "cone": {Cone(), math.Pi / 12}, "capsule": {Capsule(), math.Pi/6 + math.Pi/4},
	} {
		t.Run(name, func(t *testing.T) {
			d := test.mesh.Data()
			expect.NoError(t, d.check())
			var volume float32
			for i := 0; i < len(d.Indices); i += 3 {
				a := d.Indices[i]
				b := d.Indices[i+1]
				c := d.Indices[i+2]
				facing := d.Positions[b].Sub(d.Positions[a]).Cross(d.Positions[c].Sub(d.Positions[a])).Normalize()
				volume += d.Positions[a].Dot(d.Positions[b].Cross(d.Positions[c])) / 6
				for _, v := range d.Indices[i:][:3] {
					expect.Near(t, []float32{d.Normals[v].Dot(facing)}, []float32{1}, 0.05)
				}
				u := d.UVs[0][b].Sub(d.UVs[0][a])
				v := d.UVs[0][c].Sub(d.UVs[0][a])
				expect.Less(t, u[0]*v[1], u[1]*v[0]) // V runs down
			}
			expect.Near(t, []float32{volume}, []float32{test.volume}, 0.03*float64(test.volume))
		})
	}
}

func TestNewMeshRefusesBadData(t *testing.T) {
	three := make([]mgl32.Vec3, 3)
	for cause, data := range map[string]MeshData{
		"no positions":               {},
		"4 corners":                  {Positions: three, Indices: []uint32{0, 1, 2, 0}},
		"whole number of lines":      {Positions: three, Topology: Lines},
		"index 2 is 3":               {Positions: three, Indices: []uint32{0, 1, 3}},
		"position of vertex 0 is no": {Positions: []mgl32.Vec3{{float32(math.NaN())}}, Topology: Points},
		"2 normals for 3":            {Positions: three, Normals: three[:2]},
		"add up to 0":                {Positions: three, Influences: [2][]Influence{make([]Influence, 3)}},
		"the limits":                 {Positions: three, Indices: make([]uint32, maxIndices+3)},
	} {
		_, err := NewMesh(data)
		expect.Error(t, err, cause)
	}
}

func TestMeshKeepsItsOwnCopyAndKnowsItsBounds(t *testing.T) {
	positions := []mgl32.Vec3{{0, 0, 0}, {2, 0, 0}, {0, -4, 0}}
	mesh, err := NewMesh(MeshData{Positions: positions})
	expect.NoError(t, err)
	positions[0][0] = 9
	expect.Equal(t, mesh.Data().Positions[0], mgl32.Vec3{})
	expect.Equal(t, mesh.Bounds().Box, Box{mgl32.Vec3{1, -2, 0}, mgl32.Vec3{1, 2, 0}})
}
