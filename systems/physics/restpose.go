package physics

import (
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/math/geom"
)

// restPositions returns where a part's vertices are drawn when the model is at rest, in the model's space.
func restPositions(model *asset.Model, part *asset.Part) []mgl32.Vec3 {
	data := part.Mesh.Data()
	node := &model.Nodes[part.Node]
	positions := slices.Clone(data.Positions)
	for i, morph := range data.Morphs[:min(len(data.Morphs), node.WeightCount)] {
		weight := model.Rest.Weights[node.FirstWeight+i]
		for vertex, shift := range morph.Positions {
			positions[vertex] = positions[vertex].Add(shift.Mul(weight))
		}
	}

	for vertex := range positions {
		point := geom.VecOf(&positions[vertex])
		if part.Skin < 0 {
			transformed(&node.Rest, point).Store(&positions[vertex])
		} else {
			skinned(model, &model.Skins[part.Skin], data, vertex, point).Store(&positions[vertex])
		}
	}
	return positions
}

func skinned(model *asset.Model, skin *asset.Skin, data *asset.MeshData, vertex int, point geom.Vec) (sum geom.Vec) {
	for _, influences := range data.Influences {
		if len(influences) == 0 {
			continue
		}
		for i, joint := range influences[vertex].Joints {
			if weight := influences[vertex].Weights[i]; weight != 0 {
				bound := transformed(&skin.InverseBinds[joint], point)
				sum = sum.MulAdd(transformed(&model.Nodes[skin.Joints[joint]].Rest, bound), float64(weight))
			}
		}
	}
	return sum
}

func transformed(m *mgl32.Mat3x4, point geom.Vec) geom.Vec {
	linear, origin := splitMatrix(m)
	return origin.Add(linear.Apply(point))
}

// restCorners visits the corners that a part draws, in order. A vertex that no index names is not among them.
func restCorners(model *asset.Model, part *asset.Part) iter.Seq2[int, mgl32.Vec3] {
	positions := restPositions(model, part)
	indices := part.Mesh.Data().Indices
	if len(indices) == 0 {
		return slices.All(positions)
	}
	return func(yield func(int, mgl32.Vec3) bool) {
		for _, vertex := range indices {
			if !yield(int(vertex), positions[vertex]) {
				return
			}
		}
	}
}

// restPoints visits each vertex that a model draws.
func restPoints(model *asset.Model) iter.Seq[geom.Vec] {
	return func(yield func(geom.Vec) bool) {
		for i := range model.Parts {
			seen := make([]bool, len(model.Parts[i].Mesh.Data().Positions))
			for vertex, position := range restCorners(model, &model.Parts[i]) {
				if !seen[vertex] && !yield(geom.VecOf(&position)) {
					return
				}
				seen[vertex] = true
			}
		}
	}
}

// restTriangles visits a model's triangles, part by part.
func restTriangles(model *asset.Model) iter.Seq[[3]mgl32.Vec3] {
	return func(yield func([3]mgl32.Vec3) bool) {
		for i := range model.Parts {
			if model.Parts[i].Mesh.Data().Topology != asset.Triangles {
				continue
			}
			var corners [3]mgl32.Vec3
			filled := 0
			for _, position := range restCorners(model, &model.Parts[i]) {
				corners[filled%3] = position
				filled++
				if filled%3 == 0 && !yield(corners) {
					return
				}
			}
		}
	}
}
