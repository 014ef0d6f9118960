package asset

import (
	"errors"
	"fmt"
	"math"
)

// The most that one mesh can hold.
const (
	maxVertices = 1 << 24
	maxIndices  = 3 << 24
	MaxMorphs   = 1024
)

func (d *MeshData) check() error {
	n := len(d.Positions)
	switch {
	case d.Topology > Points:
		return fmt.Errorf("there is no topology %d", d.Topology)
	case n > maxVertices || len(d.Indices) > maxIndices || len(d.Morphs) > MaxMorphs:
		return fmt.Errorf("%d vertices, %d indices and %d morphs pass the limits of %d, %d and %d",
			n, len(d.Indices), len(d.Morphs), maxVertices, maxIndices, MaxMorphs)
	case n == 0:
		return errors.New("there are no positions")
	case d.corners()%d.Topology.corners() != 0:
		names := [...]string{Triangles: "triangles", Lines: "lines"}
		return fmt.Errorf("%d corners are not a whole number of %s", d.corners(), names[d.Topology])
	}
	for i, index := range d.Indices {
		if uint(index) >= uint(n) {
			return fmt.Errorf("index %d is %d, but there are %d vertices", i, index, n)
		}
	}
	if err := d.checkAttributes(); err != nil {
		return err
	}
	if err := d.checkInfluences(); err != nil {
		return err
	}
	return d.checkMorphs()
}

func (d *MeshData) checkAttributes() error {
	n := len(d.Positions)
	if err := checkList("position", d.Positions, n); err != nil {
		return err
	}
	if err := checkList("normal", d.Normals, n); err != nil {
		return err
	}
	if err := checkList("tangent", d.Tangents, n); err != nil {
		return err
	}
	for _, uvs := range d.UVs {
		if err := checkList("texture coordinate", uvs, n); err != nil {
			return err
		}
	}
	return checkList("colour", d.Colors, n)
}

func (d *MeshData) checkMorphs() error {
	n := len(d.Positions)
	for _, morph := range d.Morphs {
		if err := checkList("morph position", morph.Positions, n); err != nil {
			return err
		}
		if err := checkList("morph normal", morph.Normals, n); err != nil {
			return err
		}
	}
	return nil
}

// vertexVector is the type of a vertex attribute's values.
type vertexVector interface {
	~[2]float32 | ~[3]float32 | ~[4]float32
}

// checkList returns an error unless a list is empty, or has a finite value for each vertex.
func checkList[V vertexVector](name string, list []V, vertices int) error {
	if len(list) != 0 && len(list) != vertices {
		return fmt.Errorf("there are %d %ss for %d vertices", len(list), name, vertices)
	}
	for i, v := range list {
		for j := range len(v) {
			if v[j]-v[j] != 0 { // so it is a NaN or an infinity
				return fmt.Errorf("the %s of vertex %d is not finite: %v", name, i, v)
			}
		}
	}
	return nil
}

func (d *MeshData) checkInfluences() error {
	first, second := d.Influences[0], d.Influences[1]
	if len(first) == 0 && len(second) == 0 {
		return nil
	}
	secondFits := len(second) == 0 || len(second) == len(first)
	if len(first) != len(d.Positions) || !secondFits {
		return fmt.Errorf("there are %d and %d influences for %d vertices", len(first), len(second), len(d.Positions))
	}

	for i := range first {
		var sum, least float32 // least stays 0 unless a weight is negative
		for _, set := range d.Influences {
			if len(set) == 0 {
				continue
			}
			for _, weight := range set[i].Weights {
				sum += weight
				least = min(least, weight)
			}
		}
		if !(least == 0 && math.Abs(float64(sum)-1) < 1e-3) {
			return fmt.Errorf("the joint weights of vertex %d add up to %v; give weights of 0 or more that add up to 1", i, sum)
		}
	}
	return nil
}
