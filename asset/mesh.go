package asset

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Topology is what a mesh's indices make.
type Topology uint8

// The topologies. Lines and points are one pixel wide.
const (
	Triangles Topology = iota // three indices each, counter-clockwise as seen from the front
	Lines                     // two each
	Points                    // one each
)

// MeshData describes a mesh. Only Positions is needed. Each other list is empty, or has a value for every position.
type MeshData struct {
	Topology  Topology
	Positions []mgl32.Vec3
	// Indices picks the vertices. Without any they are taken in order.
	Indices []uint32
	// Without Normals, triangles are shaded flat, and lines and points are not lit.
	Normals []mgl32.Vec3
	// Tangents point along rising U, and their W is 1 or -1, as in glTF. A normal map works without them too.
	Tangents []mgl32.Vec4
	// UVs has two sets of texture coordinates, with (0, 0) at a texture's top left.
	UVs [2][]mgl32.Vec2
	// Colors multiply the material's colour and opacity. Unlike other colours they are linear, as in glTF.
	Colors []mgl32.Vec4
	// Influences bind the vertices to a skin's joints, four in each set. A vertex's weights add up to 1.
	Influences [2][]Influence
	// Morphs are the shapes that the mesh can blend towards.
	Morphs []Morph
}

// Influence is how much each of four joints moves a vertex.
type Influence struct {
	Joints  [4]uint16
	Weights mgl32.Vec4
}

// Morph is what a weight of 1 adds to each vertex. Either list may be empty.
type Morph struct {
	Positions, Normals []mgl32.Vec3
}

// Mesh is a checked MeshData. Objects that share a mesh and a material are drawn in one call.
type Mesh struct {
	data   MeshData
	bounds MeshBounds
	origin *origin `save:"-"`
}

// NewMesh makes a mesh from a copy of the data.
func NewMesh(data MeshData) (*Mesh, error) {
	if err := data.check(); err != nil {
		return nil, fmt.Errorf("asset: NewMesh: %w", err)
	}
	return checkedMesh(data.clone()), nil
}

// checkedMesh keeps the data, which has passed check.
func checkedMesh(data MeshData) *Mesh { return &Mesh{data: data, bounds: data.bounds()} }

// Data returns what the mesh is made of, for reading only.
func (m *Mesh) Data() *MeshData { return &m.data }

// Bounds returns where the mesh's vertices are, for reading only.
func (m *Mesh) Bounds() *MeshBounds { return &m.bounds }

// Count returns the number of triangles, lines or points.
func (m *Mesh) Count() int { return m.data.corners() / m.data.Topology.corners() }

// OutsideSnapshots says that a snapshot keeps a pointer to the mesh, and does not copy it.
func (*Mesh) OutsideSnapshots() {}

// corners returns how many vertices make one triangle, line or point.
func (t Topology) corners() int { return 3 - int(t) }

// corners returns how many vertices are drawn, counting each use of a shared one.
func (d *MeshData) corners() int {
	if len(d.Indices) > 0 {
		return len(d.Indices)
	}
	return len(d.Positions)
}

func (d MeshData) clone() MeshData {
	d.Positions = slices.Clone(d.Positions)
	d.Indices = slices.Clone(d.Indices)
	d.Normals = slices.Clone(d.Normals)
	d.Tangents = slices.Clone(d.Tangents)
	d.Colors = slices.Clone(d.Colors)
	for set := range 2 {
		d.UVs[set] = slices.Clone(d.UVs[set])
		d.Influences[set] = slices.Clone(d.Influences[set])
	}
	d.Morphs = slices.Clone(d.Morphs)
	for i, morph := range d.Morphs {
		d.Morphs[i] = Morph{Positions: slices.Clone(morph.Positions), Normals: slices.Clone(morph.Normals)}
	}
	return d
}
