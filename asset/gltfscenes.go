package asset

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/qmuntal/gltf"
	"github.com/facet/facet/asset/internal/document"
)

// widestView stands in for a field of view of half a turn or more, which glTF allows and no projection can show.
const widestView = 179 * math.Pi / 180

var errTooManyParts = fmt.Errorf("the parts pass the limit of %d", maxParts)

// readParts lists the parts of every node, in the nodes' order.
func (l *loader) readParts() error {
	for place, node := range l.model.Nodes {
		if source := &l.file.Nodes[node.Index]; source.Mesh != nil {
			if err := l.addParts(place, source); err != nil {
				return l.atNode(node.Index, err)
			}
		}
	}
	return nil
}

func (l *loader) addParts(place int, source *document.Node) error {
	mesh, err := once(l.meshes, l.file.Meshes, "mesh", source.Mesh, l.readMesh)
	if err != nil {
		return err
	}
	if len(l.model.Parts)+len(mesh.parts) > maxParts {
		return errTooManyParts
	}
	for _, part := range mesh.parts {
		part.Node, part.Skin = place, -1
		if joints := part.Mesh.bounds.Joints; source.Skin != nil {
			skin, err := document.At(l.model.Skins, "skin", source.Skin)
			if err != nil {
				return err
			}
			if len(joints) > 0 {
				if last := joints[len(joints)-1].Joint; last >= len(skin.Joints) {
					return fmt.Errorf("mesh %d uses joint %d, but skin %d has %d joints", *source.Mesh, last, *source.Skin, len(skin.Joints))
				}
				part.Skin = *source.Skin
			}
		}
		l.model.Parts = append(l.model.Parts, part)
	}
	return l.addWeights(&l.model.Nodes[place], mesh, source.Weights)
}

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
	return override(m.Rest.Weights[node.FirstWeight:], "list of morph weights", own)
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
	trees := l.partsByRoot()
	total := 0
	for i, scene := range l.file.Scenes {
		var parts []Part
		for _, root := range slices.Compact(slices.Sorted(slices.Values(scene.Nodes))) {
			tree, isRoot := trees[root]
			_, err := l.place(root)
			total += len(tree)
			if total > maxParts {
				err = errTooManyParts
			} else if err == nil && !isRoot {
				err = fmt.Errorf("it lists node %d as a root, but that node has a parent", root)
			}
			if err != nil {
				return nil, within(label("scene", i, scene.Name), err)
			}
			parts = append(parts, tree...)
		}
		l.model.Scenes[i].Parts = parts
	}
	chosen, err := document.At(l.model.Scenes, "scene", new(valueOr(l.file.Scene, 0)))
	return valueOr(chosen, nil), err
}

// partsByRoot returns the run of parts beneath each root, by the root's number in the file.
func (l *loader) partsByRoot() map[int][]Part {
	trees := map[int][]Part{}
	parts := l.model.Parts
	for place, node := range slices.Backward(l.model.Nodes) {
		if node.Parent < 0 {
			first := sort.Search(len(parts), func(i int) bool { return parts[i].Node >= place })
			parts, trees[node.Index] = parts[:first], parts[first:]
		}
	}
	return trees
}

func (l *loader) readCameras() error {
	built := map[int]Camera{}
	for index, node := range l.file.Nodes {
		if node.Camera != nil {
			camera, err := once(built, l.file.Cameras, "camera", node.Camera, readCamera)
			if err != nil {
				return l.atNode(index, err)
			}
			camera.Node = l.places[index]
			l.model.Cameras = append(l.model.Cameras, camera)
		}
	}
	return nil
}

func readCamera(source *gltf.Camera) (c Camera, err error) {
	var sound bool
	switch p, o := source.Perspective, source.Orthographic; {
	case p != nil:
		c = Camera{FieldOfView: float32(min(p.Yfov, widestView)), Near: float32(p.Znear), Far: float32(min(valueOr(p.Zfar, 0), math.MaxFloat32))}
		sound = c.FieldOfView > 0 && c.Near > 0 && (c.Far == 0 || c.Far > c.Near)
	case o != nil:
		c = Camera{Height: float32(2 * math.Abs(o.Ymag)), Near: float32(o.Znear), Far: float32(min(o.Zfar, math.MaxFloat32))}
		sound = c.Height > 0 && c.Near >= 0 && c.Far > c.Near
	default:
		return c, errors.New("it is neither perspective nor orthographic")
	}
	if !sound || !finite(c.Height, c.Near, c.Far) {
		return c, fmt.Errorf("a view of size %v from %v to %v shows nothing", c.FieldOfView+c.Height, c.Near, c.Far)
	}
	return c, nil
}
