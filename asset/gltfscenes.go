package asset

import (
	"fmt"
	"slices"
	"sort"

	"github.com/facet/facet/asset/internal/document"
)

var errTooManyParts = fmt.Errorf("the parts pass the limit of %d", maxParts)

// readParts lists the parts of every node, in the nodes' order.
func (l *loader) readParts() error {
	for i, node := range l.model.Nodes {
		source := &l.file.Nodes[node.Index]
		if source.Mesh == nil {
			continue
		}
		if err := l.addParts(i, source); err != nil {
			return l.nodeError(node.Index, err)
		}
	}
	return nil
}

// addParts adds a part for each primitive of a node's mesh, and the node's morph weights.
func (l *loader) addParts(node int, source *document.Node) error {
	mesh, err := buildOnce(l.meshes, l.file.Meshes, "mesh", source.Mesh, l.readMesh)
	if err != nil {
		return err
	}
	if len(l.model.Parts)+len(mesh.parts) > maxParts {
		return errTooManyParts
	}
	for _, part := range mesh.parts {
		part.Node = node
		part.Skin, err = l.skinOf(part.Mesh, source)
		if err != nil {
			return err
		}
		l.model.Parts = append(l.model.Parts, part)
	}
	return l.addWeights(&l.model.Nodes[node], mesh, source.Weights)
}

// skinOf returns the skin that moves a mesh at a node. That is -1 if the node has no skin, or the mesh no joints.
func (l *loader) skinOf(mesh *Mesh, source *document.Node) (int, error) {
	if source.Skin == nil {
		return -1, nil
	}
	skin, err := document.At(l.model.Skins, "skin", source.Skin)
	if err != nil {
		return -1, err
	}
	used := mesh.bounds.Joints
	if len(used) == 0 {
		return -1, nil
	}
	highest := used[len(used)-1].Joint
	if highest >= len(skin.Joints) {
		return -1, fmt.Errorf("mesh %d uses joint %d, but skin %d has %d joints", *source.Mesh, highest, *source.Skin, len(skin.Joints))
	}
	return *source.Skin, nil
}

// addWeights gives a node its run of the rest pose's morph weights. They are the mesh's, unless the node has its own.
func (l *loader) addWeights(node *Node, mesh *meshParts, own []float32) error {
	m := &l.model
	if len(mesh.weights) == 0 {
		return nil
	}
	if len(m.Rest.Weights)+len(mesh.weights) > maxWeights {
		return fmt.Errorf("the morph weights pass the limit of %d", maxWeights)
	}
	node.FirstWeight = len(m.Rest.Weights)
	node.WeightCount = len(mesh.weights)
	m.Rest.Weights = append(m.Rest.Weights, mesh.weights...)
	m.MorphNames = append(m.MorphNames, mesh.morphNames...)
	return copyIfGiven(m.Rest.Weights[node.FirstWeight:], "list of morph weights", own)
}

// splitScenes gives each scene the parts beneath its roots, and returns the default one.
func (l *loader) splitScenes() (*Model, error) {
	if len(l.file.Scenes) > maxScenes {
		return nil, fmt.Errorf("its %d scenes pass the limit of %d", len(l.file.Scenes), maxScenes)
	}
	l.model.Scenes = make([]*Model, max(1, len(l.file.Scenes)))
	for i := range l.model.Scenes {
		l.model.Scenes[i] = new(l.model)
	}

	partsByRoot := l.partsByRoot()
	total := 0
	for i, scene := range l.file.Scenes {
		roots := slices.Sorted(slices.Values(scene.Nodes))
		roots = slices.Compact(roots)
		var parts []Part
		for _, root := range roots {
			rootParts, isRoot := partsByRoot[root]
			if !isRoot {
				return nil, wrapError(label("scene", i, scene.Name), l.notARootError(root))
			}
			total += len(rootParts)
			if total > maxParts {
				return nil, wrapError(label("scene", i, scene.Name), errTooManyParts)
			}
			parts = append(parts, rootParts...)
		}
		l.model.Scenes[i].Parts = parts
		l.model.Scenes[i].roots = &roots
	}

	defaultScene := valueOr(l.file.Scene, 0)
	chosen, err := document.At(l.model.Scenes, "scene", &defaultScene)
	if err != nil {
		return nil, err
	}
	return *chosen, nil
}

func (l *loader) notARootError(fileIndex int) error {
	if _, err := l.nodeIndex(fileIndex); err != nil {
		return err
	}
	return fmt.Errorf("it lists node %d as a root, but that node has a parent", fileIndex)
}

// partsByRoot returns the run of parts beneath each root, by the root's index in the file.
func (l *loader) partsByRoot() map[int][]Part {
	runs := map[int][]Part{}
	remaining := l.model.Parts
	for index, node := range slices.Backward(l.model.Nodes) {
		if node.Parent < 0 {
			first := sort.Search(len(remaining), func(i int) bool { return remaining[i].Node >= index })
			runs[node.Index] = remaining[first:]
			remaining = remaining[:first]
		}
	}
	return runs
}
