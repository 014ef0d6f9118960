package animation

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/values/grow"
)

// mixer makes one pose of the playbacks of a channel.
type mixer struct {
	model    *asset.Model
	coverage []float32  // by node: the weight that the last mix has
	playback asset.Pose // one playback, before it is mixed in
	clip     asset.Pose // one clip of a blend space, likewise
}

// mix sets a pose to the weighted mean of some playbacks, which are given newest first. If they are layered, each counts
// only within its mask, and an empty one not at all. It begins with the oldest, so that freezing those changes nothing.
func (m *mixer) mix(pose *asset.Pose, playing []playback, point mgl32.Vec2, layered bool) {
	m.coverage = grow.ToLen(m.coverage[:0], len(m.model.Nodes))
	first := true
	for i := len(playing) - 1; i >= 0; i-- {
		from := &playing[i]
		if layered && from.isEmpty() {
			continue
		}
		if first {
			m.sample(pose, from, point)
		} else {
			m.sample(&m.playback, from, point)
		}
		for node := range m.coverage {
			weight := from.share
			if from.source != nil && from.source.mask != nil {
				weight *= from.source.mask[node]
			}
			m.coverage[node] += weight
			if !first && weight > 0 {
				m.blendNode(pose, &m.playback, node, weight/m.coverage[node])
			}
		}
		first = false
	}
	if first {
		copyPose(pose, &m.model.Rest)
	}
}

// sample sets a pose to that of one playback.
func (m *mixer) sample(pose *asset.Pose, from *playback, point mgl32.Vec2) {
	s := from.source
	switch {
	case s == nil:
		m.sampleClip(pose, int(from.clip-1), from.time(), &plainSource)
		return
	case s.frozen != nil:
		copyPose(pose, s.frozen)
	case s.space == nil:
		m.sampleClip(pose, int(from.clip-1), from.time(), s)
	default:
		m.sampleSpace(pose, s, from.time(), point)
	}
	if s.reference != nil {
		subtract(pose, s.reference)
	}
}

// plainSource has the settings of a playback that has no source.
var plainSource = source{root: -1}

func (m *mixer) sampleSpace(pose *asset.Pose, s *source, fraction float32, point mgl32.Vec2) {
	weights := s.space.weights(point)
	var total float32
	for i := range s.space {
		c := &s.space[i]
		switch {
		case weights[i] == 0:
		case total == 0:
			m.sampleClip(pose, c.clip, c.time(fraction), s)
		default:
			m.sampleClip(&m.clip, c.clip, c.time(fraction), s)
			blend(pose, &m.clip, weights[i]/(total+weights[i]))
		}
		total += weights[i]
	}
}

// sampleClip sets a pose to the rest pose, with what a clip moves written over it. Clip -1 moves nothing.
func (m *mixer) sampleClip(pose *asset.Pose, clip int, time float32, s *source) {
	copyPose(pose, &m.model.Rest)
	if clip < 0 {
		return
	}
	sampleClip(pose, m.model, &m.model.Clips[clip], time, s.mask)
	if s.root >= 0 {
		removeTravel(pose, m.model, &m.model.Clips[clip], s.root)
	}
}

func copyPose(pose, from *asset.Pose) {
	pose.Positions = append(pose.Positions[:0], from.Positions...)
	pose.Rotations = append(pose.Rotations[:0], from.Rotations...)
	pose.Scales = append(pose.Scales[:0], from.Scales...)
	pose.Weights = append(pose.Weights[:0], from.Weights...)
}

// blend moves a pose the fraction t of the way to another.
func blend(pose, other *asset.Pose, t float32) {
	for i := range pose.Rotations {
		slerp(&pose.Rotations[i], &other.Rotations[i], t)
		lerp(&pose.Positions[i], &other.Positions[i], t)
		lerp(&pose.Scales[i], &other.Scales[i], t)
	}
	for i := range pose.Weights {
		pose.Weights[i] += t * (other.Weights[i] - pose.Weights[i])
	}
}

// blendNode is blend for one node and its morphs.
func (m *mixer) blendNode(pose, other *asset.Pose, node int, t float32) {
	slerp(&pose.Rotations[node], &other.Rotations[node], t)
	lerp(&pose.Positions[node], &other.Positions[node], t)
	lerp(&pose.Scales[node], &other.Scales[node], t)
	n := &m.model.Nodes[node]
	for i := n.FirstWeight; i < n.FirstWeight+n.WeightCount; i++ {
		pose.Weights[i] += t * (other.Weights[i] - pose.Weights[i])
	}
}

func lerp(a, b *mgl32.Vec3, t float32) {
	a[0] += t * (b[0] - a[0])
	a[1] += t * (b[1] - a[1])
	a[2] += t * (b[2] - a[2])
}

func slerp(a, b *mgl32.Quat, t float32) {
	dot := a.W*b.W + a.V[0]*b.V[0] + a.V[1]*b.V[1] + a.V[2]*b.V[2]
	ka, kb := slerpWeights(dot, t)
	a.W = ka*a.W + kb*b.W
	a.V[0] = ka*a.V[0] + kb*b.V[0]
	a.V[1] = ka*a.V[1] + kb*b.V[1]
	a.V[2] = ka*a.V[2] + kb*b.V[2]
}
