package assetfile

import (
	"errors"
	"fmt"
	"slices"

	"github.com/facet/facet/asset"
)

// checkModel returns an error if the lists of a changed model do not fit each other, which would crash what draws or animates it.
func checkModel(m *asset.Model) error {
	nodes := len(m.Nodes)
	weights := len(m.Rest.Weights)
	if len(m.Rest.Positions) != nodes || len(m.Rest.Rotations) != nodes || len(m.Rest.Scales) != nodes {
		return fmt.Errorf("give its Rest a position, a rotation and a scale for each of its %d nodes", nodes)
	}
	if len(m.MorphNames) != weights {
		return fmt.Errorf("give it one of the MorphNames for each of its %d weights", weights)
	}
	for i, node := range m.Nodes {
		if node.Parent < -1 || node.Parent >= i {
			return fmt.Errorf("node %d has the Parent %d; give an earlier node, or -1", i, node.Parent)
		}
		if node.FirstWeight < 0 || node.WeightCount < 0 || node.WeightCount > weights-node.FirstWeight {
			return fmt.Errorf("node %d has weights beyond the model's %d", i, weights)
		}
	}
	isNoNode := func(node int) bool { return !hasIndex(m.Nodes, node) }
	for i, skin := range m.Skins {
		if slices.ContainsFunc(skin.Joints, isNoNode) || len(skin.InverseBinds) != len(skin.Joints) {
			return fmt.Errorf("skin %d needs a node and one of the InverseBinds for each joint", i)
		}
	}
	for i, camera := range m.Cameras {
		if isNoNode(camera.Node) {
			return fmt.Errorf("camera %d: %w", i, noNodeError(m, camera.Node))
		}
	}
	for i, light := range m.Lights {
		if isNoNode(light.Node) {
			return fmt.Errorf("light %d: %w", i, noNodeError(m, light.Node))
		}
	}
	for i, part := range m.Parts {
		if err := checkPart(m, part); err != nil {
			return fmt.Errorf("part %d: %w", i, err)
		}
	}
	for _, clip := range m.Clips {
		if !Finite([]float32{clip.Duration}) || clip.Duration < 0 {
			return fmt.Errorf("the clip %q has the Duration %v; give the time of its last key", clip.Name, clip.Duration)
		}
		for i := range clip.Tracks {
			if err := checkTrack(m, &clip.Tracks[i]); err != nil {
				return fmt.Errorf("track %d of the clip %q: %w", i, clip.Name, err)
			}
		}
	}
	return nil
}

func checkPart(m *asset.Model, part asset.Part) error {
	switch {
	case !hasIndex(m.Nodes, part.Node):
		return noNodeError(m, part.Node)
	case part.Mesh == nil:
		return errors.New("it has no Mesh; give it one, or take the part out")
	case len(part.Mesh.Data().Morphs) > m.Nodes[part.Node].WeightCount:
		return errors.New("its mesh has more morphs than its node has weights")
	case part.Skin == -1:
		return nil
	case !hasIndex(m.Skins, part.Skin):
		return fmt.Errorf("there is no skin %d; give one of the model's %d, or -1", part.Skin, len(m.Skins))
	}
	used := part.Mesh.Bounds().Joints
	if len(used) == 0 || used[len(used)-1].Joint >= len(m.Skins[part.Skin].Joints) {
		return fmt.Errorf("its mesh is not bound to the joints of skin %d; give it the Skin -1", part.Skin)
	}
	return nil
}

func checkTrack(m *asset.Model, track *asset.Track) error {
	switch {
	case !hasIndex(m.Nodes, track.Node):
		return noNodeError(m, track.Node)
	case track.Property > asset.Weights || track.Interpolation > asset.CubicSpline:
		return errors.New("its Property or its Interpolation is unknown; use the constants of package asset")
	case len(track.Times) == 0 || !Finite(track.Times) || !slices.IsSorted(track.Times):
		return errors.New("give it at least one of the Times, all finite and in order")
	}
	perKey := 3
	switch track.Property {
	case asset.Rotation:
		perKey = 4
	case asset.Weights:
		perKey = m.Nodes[track.Node].WeightCount
	}
	if track.Interpolation == asset.CubicSpline {
		perKey *= 3
	}
	if len(track.Values) != perKey*len(track.Times) || !Finite(track.Values) {
		return fmt.Errorf("give it %d finite Values for each of its %d keys", perKey, len(track.Times))
	}
	return nil
}

func hasIndex[T any](list []T, index int) bool { return index >= 0 && index < len(list) }

func noNodeError(m *asset.Model, node int) error {
	return fmt.Errorf("there is no node %d among the model's %d", node, len(m.Nodes))
}

// Finite reports whether no number is NaN or infinite.
func Finite(numbers []float32) bool {
	return !slices.ContainsFunc(numbers, func(n float32) bool { return n-n != 0 })
}
