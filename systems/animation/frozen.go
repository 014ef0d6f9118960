package animation

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/math/spatial"
)

// freeze returns one playback that holds still in the pose that some have between them, and has all of their shares.
// Dropping the faintest instead would make the pose jump.
func freeze(model *asset.Model, playing []playback, point mgl32.Vec2, layered bool) playback {
	var frozen playback
	empty := true
	for i := range playing {
		frozen.share += playing[i].share
		empty = empty && playing[i].isEmpty()
	}
	if empty {
		return frozen
	}
	m := mixer{model: model}
	frozen.source = &source{model: model, root: -1, frozen: &asset.Pose{}}
	m.mix(frozen.source.frozen, playing, point, layered)
	if layered {
		for node := range m.coverage {
			m.coverage[node] = min(m.coverage[node]/frozen.share, 1)
		}
		frozen.source.mask = m.coverage
	}
	return frozen
}

// FrozenRecord is a pose that is fading out. It goes by the places of the model's nodes.
type FrozenRecord struct {
	Pose asset.Pose
	// Mask has each node's weight. If it is empty, all have 1.
	Mask []float32
}

func (s *source) frozenRecord() *FrozenRecord {
	r := &FrozenRecord{Mask: slices.Clone(s.mask)}
	copyPose(&r.Pose, s.frozen)
	return r
}

// source makes the rotations unit, as a file may have been edited.
func (r *FrozenRecord) source(model *asset.Model) (*source, error) {
	s, err := r.exactSource(model)
	if err != nil {
		return nil, err
	}
	for node, rotation := range s.frozen.Rotations {
		s.frozen.Rotations[node] = spatial.Unit(rotation)
	}
	return s, nil
}

func (r *FrozenRecord) exactSource(model *asset.Model) (*source, error) {
	pose := &r.Pose
	nodes := len(model.Nodes)
	fits := len(pose.Positions) == nodes && len(pose.Rotations) == nodes && len(pose.Scales) == nodes &&
		len(pose.Weights) == len(model.Rest.Weights) && (len(r.Mask) == 0 || len(r.Mask) == nodes)
	if !fits {
		return nil, fmt.Errorf("a frozen pose does not fit the %d nodes of %s; take it out", nodes, model.Path)
	}
	s := &source{model: model, root: -1, frozen: &asset.Pose{}, mask: append([]float32(nil), r.Mask...)}
	copyPose(s.frozen, pose)
	for node, weight := range s.mask {
		if !isFraction(weight) {
			return nil, fmt.Errorf("a frozen pose gives node %d the weight %v; give one from 0 to 1", node, weight)
		}
	}
	return s, nil
}
