package animation

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/math/spatial"
)

// maxLayer is the number of the highest layer. The layers are inside the Animator, so that copies of it share nothing that changes.
const maxLayer = 3

func checkLayer(layer, lowest int) error {
	if layer < lowest || layer > maxLayer {
		return fmt.Errorf("the layer is %d; give one from %d to %d", layer, lowest, maxLayer)
	}
	return nil
}

// SetBlend sets the point at which a layer's blend spaces are sampled. It holds from one motion to the next.
func (a *Animator) SetBlend(layer int, point mgl32.Vec2) error {
	if err := checkLayer(layer, 0); err != nil {
		return err
	}
	if !isBlendPoint(point) {
		return fmt.Errorf("the blend point is %v; give one within 1e6 of 0", point)
	}
	a.topLayer = max(a.topLayer, uint8(layer))
	a.layers[layer].setPoint(point)
	return nil
}

// SetLayerWeight sets how much a layer above 0 counts, from 0 to 1. It holds from one motion to the next.
func (a *Animator) SetLayerWeight(layer int, weight float32) error {
	if err := checkLayer(layer, 1); err != nil {
		return err
	}
	if !isFraction(weight) {
		return fmt.Errorf("the layer's weight is %v; give one from 0 to 1", weight)
	}
	a.topLayer = max(a.topLayer, uint8(layer))
	a.layers[layer].influence = weight
	return nil
}

// LayerState is how one of an Animator's layers stands.
type LayerState struct {
	Blend  mgl32.Vec2
	Weight float32
	// Time is as for Animator.Time.
	Time float32
	// Playing says that the layer has a clip or a blend space that has not reached its end.
	Playing bool
}

// Layer returns how a layer stands.
func (a *Animator) Layer(layer int) (LayerState, error) {
	if err := checkLayer(layer, 0); err != nil {
		return LayerState{}, err
	}
	c := &a.layers[layer]
	playing := !c.current.isEmpty() && (c.current.loop || !c.ended)
	return LayerState{Blend: c.point, Weight: c.influence, Time: c.current.time(), Playing: playing}, nil
}

// stopLayer fades a layer out, in the time that its motion took to fade in.
func (a *Animator) stopLayer(layer uint8) {
	c := &a.layers[layer]
	manual := c.manual
	// The speed tells a layer that has stopped from one that has never played.
	c.play(a.model, &compiledMotion{playback: playback{speed: 1}, layer: layer, fade: c.fade})
	c.manual = manual
	c.ended = true
}

// loops reports whether a Machine already has the channel playing the same loop as a motion's.
func (c *channel) loops(motion *compiledMotion) bool {
	mine := &c.current
	other := &motion.playback
	sameClips := mine.clip == other.clip && slices.Equal(mine.space(), other.space()) && mine.root() == other.root()
	sameEvents := c.track == motion.track ||
		c.track != nil && motion.track != nil && slices.Equal(c.track.events, motion.track.events)
	return !c.manual && mine.loop && other.loop && mine.speed == other.speed && sameClips && sameEvents
}

// compileMask returns 1 for each of the bones and their descendants, and 0 for the other nodes. With no bones it returns nil.
func compileMask(model *asset.Model, bones []string) ([]float32, error) {
	if len(bones) == 0 {
		return nil, nil
	}
	mask := make([]float32, len(model.Nodes))
	for _, name := range bones {
		node, err := model.FindBone(name)
		if err != nil {
			return nil, fmt.Errorf("the mask: %w", err)
		}
		mask[node] = 1
	}
	for i := range model.Nodes {
		if parent := model.Nodes[i].Parent; parent >= 0 {
			mask[i] = max(mask[i], mask[parent])
		}
	}
	return mask, nil
}

// layOver applies the overlay, which has just been mixed from a channel, to the local pose.
func (p *Poser) layOver(c *channel) {
	for node, coverage := range p.coverage {
		weight := min(coverage, 1) * c.influence
		switch {
		case weight == 0:
		case c.additive:
			p.addNode(&p.local, &p.overlay, node, weight)
		default:
			p.blendNode(&p.local, &p.overlay, node, weight)
		}
	}
}

// subtract turns a pose into how it differs from a reference.
func subtract(pose, reference *asset.Pose) {
	for i := range pose.Rotations {
		pose.Rotations[i] = spatial.Combine(reference.Rotations[i].Conjugate(), pose.Rotations[i])
		for axis := range 3 {
			pose.Positions[i][axis] -= reference.Positions[i][axis]
			pose.Scales[i][axis] -= reference.Scales[i][axis]
		}
	}
	for i := range pose.Weights {
		pose.Weights[i] -= reference.Weights[i]
	}
}

// addNode adds some of a difference from subtract to one node of a pose.
func (m *mixer) addNode(pose, difference *asset.Pose, node int, weight float32) {
	turn := mgl32.QuatIdent()
	slerp(&turn, &difference.Rotations[node], weight)
	pose.Rotations[node] = spatial.Combine(pose.Rotations[node], turn)
	for axis := range 3 {
		pose.Positions[node][axis] += weight * difference.Positions[node][axis]
		pose.Scales[node][axis] += weight * difference.Scales[node][axis]
	}
	n := &m.model.Nodes[node]
	for i := n.FirstWeight; i < n.FirstWeight+n.WeightCount; i++ {
		pose.Weights[i] += weight * difference.Weights[i]
	}
}
