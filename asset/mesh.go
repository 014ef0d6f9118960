// Package asset holds the plain data that scenes share: meshes and materials.
package asset

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/spatial"
)

// The most that one mesh can hold.
const (
	MaxVertices = 1 << 24
	MaxIndices  = 3 << 24
)

// Vertex is one corner of a mesh.
type Vertex struct {
	Position mgl32.Vec3
	Normal   mgl32.Vec3
}

// Mesh is a set of triangles. It never changes, so any number of scenes and goroutines can share it.
// Objects that share a mesh and a material are drawn in one call.
type Mesh struct {
	vertices []Vertex
	indices  []uint32
	centre   mgl32.Vec3
	radius   float32
}

// NewMesh makes a mesh from copies of the vertices and of three indices for each triangle,
// counter-clockwise as seen from the front.
func NewMesh(vertices []Vertex, indices []uint32) (*Mesh, error) {
	if err := checkMesh(vertices, indices); err != nil {
		return nil, fmt.Errorf("asset: NewMesh: %w", err)
	}
	return boundedMesh(slices.Clone(vertices), slices.Clone(indices)), nil
}

// Vertices returns a copy of the vertices.
func (m *Mesh) Vertices() []Vertex { return slices.Clone(m.vertices) }

// Indices returns a copy of the indices.
func (m *Mesh) Indices() []uint32 { return slices.Clone(m.indices) }

// Bounds returns a sphere that holds every vertex.
func (m *Mesh) Bounds() (centre mgl32.Vec3, radius float32) { return m.centre, m.radius }

// OutsideSnapshots says that a snapshot keeps a pointer to the mesh, and does not copy it.
func (*Mesh) OutsideSnapshots() {}

func checkMesh(vertices []Vertex, indices []uint32) error {
	switch {
	case len(vertices) > MaxVertices || len(indices) > MaxIndices:
		return fmt.Errorf("%d vertices and %d indices pass the limits of %d and %d", len(vertices), len(indices), MaxVertices, MaxIndices)
	case len(indices) == 0:
		return errors.New("there are no indices; give three for each triangle")
	case len(indices)%3 != 0:
		return fmt.Errorf("%d indices are not a whole number of triangles", len(indices))
	}
	for i, index := range indices {
		if uint(index) >= uint(len(vertices)) {
			return fmt.Errorf("index %d is %d, but there are %d vertices", i, index, len(vertices))
		}
	}
	for i, v := range vertices {
		if !spatial.FiniteVector(v.Position) || !spatial.FiniteVector(v.Normal) {
			return fmt.Errorf("vertex %d is not finite: %v", i, v)
		}
	}
	return nil
}

func boundedMesh(vertices []Vertex, indices []uint32) *Mesh {
	low, high := vertices[0].Position, vertices[0].Position
	for _, v := range vertices {
		for axis, value := range v.Position {
			low[axis], high[axis] = min(low[axis], value), max(high[axis], value)
		}
	}
	m := &Mesh{vertices: vertices, indices: indices, centre: low.Mul(0.5).Add(high.Mul(0.5))}
	for _, v := range vertices {
		m.radius = max(m.radius, v.Position.Sub(m.centre).Len())
	}
	m.radius = math.Nextafter32(m.radius, math.MaxFloat32)
	return m
}
