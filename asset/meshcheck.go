package asset

import (
	"cmp"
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
		return fmt.Errorf("%d vertices, %d indices and %d morphs pass the limits of %d, %d and %d", n, len(d.Indices), len(d.Morphs), maxVertices, maxIndices, MaxMorphs)
	case n == 0:
		return errors.New("there are no positions")
	case d.corners()%d.Topology.corners() != 0:
		return fmt.Errorf("%d corners are not a whole number of %s", d.corners(), [...]string{"triangles", "lines"}[d.Topology])
	}
	for i, index := range d.Indices {
		if uint(index) >= uint(n) {
			return fmt.Errorf("index %d is %d, but there are %d vertices", i, index, n)
		}
	}
	err := cmp.Or(checkList("position", d.Positions, n), checkList("normal", d.Normals, n), checkList("tangent", d.Tangents, n),
		checkList("texture coordinate", d.UVs[0], n), checkList("texture coordinate", d.UVs[1], n), checkList("colour", d.Colors, n), d.checkInfluences())
	for _, morph := range d.Morphs {
		err = cmp.Or(err, checkList("morph position", morph.Positions, n), checkList("morph normal", morph.Normals, n))
	}
	return err
}

func checkList[V ~[2]float32 | ~[3]float32 | ~[4]float32](name string, list []V, vertices int) error {
	if len(list) != 0 && len(list) != vertices {
		return fmt.Errorf("there are %d %ss for %d vertices", len(list), name, vertices)
	}
	for i, v := range list {
		for j := range len(v) {
			if v[j]-v[j] != 0 {
				return fmt.Errorf("the %s of vertex %d is not finite: %v", name, i, v)
			}
		}
	}
	return nil
}

func (d *MeshData) checkInfluences() error {
	first, second := d.Influences[0], d.Influences[1]
	if len(first)+len(second) > 0 && (len(first) != len(d.Positions) || len(second) != 0 && len(second) != len(first)) {
		return fmt.Errorf("there are %d and %d influences for %d vertices", len(first), len(second), len(d.Positions))
	}
	for i := range first {
		var sum, least float32
		for _, set := range d.Influences {
			for j := 0; j < 4 && len(set) > 0; j++ {
				sum = sum + set[i].Weights[j]
				least = min(least, set[i].Weights[j])
			}
		}
		if !(least == 0 && math.Abs(float64(sum)-1) < 1e-3) {
			return fmt.Errorf("the joint weights of vertex %d add up to %v; give weights of 0 or more that add up to 1", i, sum)
		}
	}
	return nil
}
