package asset

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/expect"
)

func TestPrimitivesHaveTheirVolumeAndFaceOutward(t *testing.T) {
	for name, test := range map[string]struct {
		mesh   *Mesh
		volume float32
	}{
		"cube": {Cube(), 1}, "plane": {Plane(), 0}, "sphere": {Sphere(), math.Pi / 6},
		"cylinder": {Cylinder(), math.Pi / 4}, "cone": {Cone(), math.Pi / 12}, "capsule": {Capsule(), math.Pi/6 + math.Pi/4},
	} {
		t.Run(name, func(t *testing.T) {
			vertices, indices := test.mesh.Vertices(), test.mesh.Indices()
			expect.NoError(t, checkMesh(vertices, indices))
			centre, radius := test.mesh.Bounds()
			var volume float32
			for i := 0; i < len(indices); i += 3 {
				a, b, c := vertices[indices[i]], vertices[indices[i+1]], vertices[indices[i+2]]
				facing := b.Position.Sub(a.Position).Cross(c.Position.Sub(a.Position)).Normalize()
				volume += a.Position.Dot(b.Position.Cross(c.Position)) / 6
				for _, v := range []Vertex{a, b, c} {
					expect.Near(t, []float32{v.Normal.Dot(facing)}, []float32{1}, 0.05)
					expect.Equal(t, v.Position.Sub(centre).Len() <= radius, true)
				}
			}
			expect.Near(t, []float32{volume}, []float32{test.volume}, 0.03*float64(test.volume))
		})
	}
}

func TestNewMeshRefusesBadData(t *testing.T) {
	three := make([]Vertex, 3)
	for cause, mesh := range map[string]Mesh{
		"no indices":     {vertices: three},
		"4 indices":      {vertices: three, indices: []uint32{0, 1, 2, 0}},
		"index 2 is 3":   {vertices: three, indices: []uint32{0, 1, 3}},
		"vertex 0 is no": {vertices: []Vertex{{Position: mgl32.Vec3{float32(math.NaN())}}}, indices: []uint32{0, 0, 0}},
		"the limits":     {vertices: three, indices: make([]uint32, MaxIndices+3)},
	} {
		_, err := NewMesh(mesh.vertices, mesh.indices)
		expect.Error(t, err, cause)
	}
}

func TestMeshKeepsItsOwnCopy(t *testing.T) {
	vertices := make([]Vertex, 3)
	mesh, err := NewMesh(vertices, []uint32{0, 1, 2})
	expect.NoError(t, err)
	vertices[0].Position[0], mesh.Vertices()[1].Position[0] = 1, 1
	expect.Equal(t, mesh.Vertices(), make([]Vertex, 3))
}
