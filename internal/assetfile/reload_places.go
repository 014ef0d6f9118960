package assetfile

import (
	"slices"

	"github.com/facet/facet/asset"
)

// This file finds a model's nodes, morphs and parts again in a later version, whose lists may be in another order.

// nodePlace is a node's name, and how many before it have that name.
type nodePlace struct {
	name string
	nth  int
}

// partPlace is a part's node, and how many parts before it have that node.
type partPlace struct {
	node nodePlace
	nth  int
}

func nodePlaces(model *asset.Model) []nodePlace {
	places := make([]nodePlace, len(model.Nodes))
	counts := map[string]int{}
	for i := range model.Nodes {
		name := model.Nodes[i].Name
		places[i] = nodePlace{name, counts[name]}
		counts[name]++
	}
	return places
}

// MatchNodes returns, for each of a model's nodes, its index in a later version, or -1.
func MatchNodes(model, later *asset.Model) []int {
	indices := map[nodePlace]int{}
	for i, place := range nodePlaces(later) {
		indices[place] = i + 1
	}
	matches := make([]int, len(model.Nodes))
	for i, place := range nodePlaces(model) {
		matches[i] = indices[place] - 1
	}
	return matches
}

// MatchMorphs is MatchNodes for MorphNames.
func MatchMorphs(model, later *asset.Model) []int {
	matches := slices.Repeat([]int{-1}, len(model.MorphNames))
	for node, match := range MatchNodes(model, later) {
		if match < 0 {
			continue
		}
		was := &model.Nodes[node]
		now := &later.Nodes[match]
		names := later.MorphNames[now.FirstWeight:][:now.WeightCount]
		for nth, name := range model.MorphNames[was.FirstWeight:][:was.WeightCount] {
			index := nth
			if !hasIndex(names, nth) || names[nth] != name {
				index = slices.Index(names, name)
			}
			if index >= 0 {
				matches[was.FirstWeight+nth] = now.FirstWeight + index
			}
		}
	}
	return matches
}

// placesOf returns the place of each of a model's parts.
func placesOf(model *asset.Model) []partPlace {
	nodes := nodePlaces(model)
	counts := make([]int, len(nodes))
	places := make([]partPlace, len(model.Parts))
	for i, part := range model.Parts {
		places[i] = partPlace{nodes[part.Node], counts[part.Node]}
		counts[part.Node]++
	}
	return places
}

func partsByPlace(model *asset.Model) map[partPlace]asset.Part {
	parts := map[partPlace]asset.Part{}
	for i, place := range placesOf(model) {
		parts[place] = model.Parts[i]
	}
	return parts
}

// matchMeshes returns, for each of a file's meshes, the one that a later version has in the first of its places that is still there.
func matchMeshes(was, now *modelFile) map[*asset.Mesh]*asset.Mesh {
	matches := map[*asset.Mesh]*asset.Mesh{}
	for scene := range min(len(was.Scenes), len(now.Scenes)) {
		later := partsByPlace(&now.Scenes[scene])
		for i, place := range placesOf(&was.Scenes[scene]) {
			if mesh := was.Scenes[scene].Parts[i].Mesh; matches[mesh] == nil {
				matches[mesh] = later[place].Mesh
			}
		}
	}
	return matches
}
