package animation

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/kernel"
)

// Poser works out poses, one at a time, in the model's own space. Its zero value is ready to use, and it reuses its memory.
type Poser struct {
	mixer
	local    asset.Pose     // each node in its parent's space
	overlay  asset.Pose     // a layer, before it is laid over local
	nodes    []mgl32.Mat3x4 // each node in the model's space
	children []ecs.Entity
	leads    []lead
}

// Pose takes the pose that an animator's motions have its model in. Skeletons.Pose adds what scripts and ragdolls do to it.
func (p *Poser) Pose(a *Animator) {
	p.animate(a)
	p.compose()
}

// animate sets the local pose, and forgets any bones that were led.
func (p *Poser) animate(a *Animator) {
	p.model = a.model
	p.leads = p.leads[:0]
	var buffer [maxFading + 1]playback
	if base := &a.layers[0]; base.fadingCount == 0 {
		p.sample(&p.local, &base.current, base.point)
	} else {
		p.mix(&p.local, base.appendPlaying(buffer[:0]), base.point, false)
	}
	for i := 1; i <= int(a.topLayer); i++ {
		if c := &a.layers[i]; c.shows() && c.influence > 0 {
			p.mix(&p.overlay, c.appendPlaying(buffer[:0]), c.point, true)
			p.layOver(c)
		}
	}
	if from := a.recovery.from; from != nil {
		blend(&p.local, from.frozen, a.recovery.weight)
	}
}

// compose takes every node into the model's space. Parents come before their children, so one pass does it.
func (p *Poser) compose() {
	nodes := p.model.Nodes
	p.nodes = slices.Grow(p.nodes[:0], len(nodes))[:len(nodes)]
	kernel.ComposeAll(true, p.nodes, p.local.Positions, p.local.Rotations, p.local.Scales)
	multiply := kernel.Multiplier(true)
	leads := p.leads
	for i := range nodes {
		if nodes[i].Skewed != nil {
			p.nodes[i] = *nodes[i].Skewed
		}
		if len(leads) > 0 && leads[0].node == i {
			p.obey(&leads[0])
			leads = leads[1:]
		}
		if parent := nodes[i].Parent; parent >= 0 {
			multiply(&p.nodes[i], &p.nodes[parent], &p.nodes[i])
		} else if p.model.HalfTurn {
			multiply(&p.nodes[i], &halfTurn, &p.nodes[i])
		}
	}
}

// These two stand in for the parent of a root node.
var (
	noTurn   = mgl32.Mat3x4{0: 1, 4: 1, 8: 1}
	halfTurn = mgl32.Mat3x4{0: -1, 4: 1, 8: -1}
)

// rootSpace returns what takes the space of the root nodes to the model's.
func rootSpace(model *asset.Model) *mgl32.Mat3x4 {
	if model.HalfTurn {
		return &halfTurn
	}
	return &noTurn
}

// Release lets go of the last model, so that it can be freed, and keeps the memory.
func (p *Poser) Release() { p.model = nil }

// Nodes returns a matrix for each of the model's nodes. It is valid until the next Pose.
func (p *Poser) Nodes() []mgl32.Mat3x4 { return p.nodes }

// Weights returns the weights of the model's morphs, which the caller may change. It is valid until the next Pose.
func (p *Poser) Weights() []float32 { return p.local.Weights }

// AppendJoints appends what each joint of one of the model's skins does to a vertex.
func (p *Poser) AppendJoints(into []mgl32.Mat3x4, skin int) []mgl32.Mat3x4 {
	joints := p.model.Skins[skin].Joints
	binds := p.model.Skins[skin].InverseBinds
	into = slices.Grow(into, len(joints))[:len(into)+len(joints)]
	out := into[len(into)-len(joints):]
	multiply := kernel.Multiplier(true)
	for i, node := range joints {
		multiply(&out[i], &p.nodes[node], &binds[i])
	}
	return into
}

// AppendVertices appends where each vertex of one of the model's parts is. Drawing does the same on the graphics card.
func (p *Poser) AppendVertices(into []mgl32.Vec3, part asset.Part) []mgl32.Vec3 {
	data := part.Mesh.Data()
	into = append(into, data.Positions...)
	vertices := into[len(into)-len(data.Positions):]
	for m, morph := range data.Morphs {
		weight := p.local.Weights[p.model.Nodes[part.Node].FirstWeight+m]
		if weight == 0 {
			continue
		}
		for i, offset := range morph.Positions {
			vertices[i] = vertices[i].Add(offset.Mul(weight))
		}
	}

	if part.Skin < 0 {
		for i, v := range vertices {
			vertices[i] = p.nodes[part.Node].Mul4x1(v.Vec4(1))
		}
		return into
	}

	joints := p.AppendJoints(nil, part.Skin)
	for i, v := range vertices {
		var skinned mgl32.Vec3
		for _, set := range data.Influences {
			if len(set) == 0 {
				continue
			}
			influence := &set[i]
			for j, weight := range &influence.Weights {
				if weight > 0 {
					moved := joints[influence.Joints[j]].Mul4x1(v.Vec4(1))
					skinned = skinned.Add(moved.Mul(weight))
				}
			}
		}
		vertices[i] = skinned
	}
	return into
}
