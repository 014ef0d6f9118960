package animation

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/math/kernel"
)

// Poser works out poses, one at a time, in the model's own space. Its zero value is ready to use, and it reuses its memory.
type Poser struct {
	model   *asset.Model
	local   asset.Pose     // each node in its parent's space
	scratch asset.Pose     // a motion that is fading out, before it is blended into local
	nodes   []mgl32.Mat3x4 // each node in the model's space
}

// Pose takes the pose that an animator has its model in.
func (p *Poser) Pose(a *Animator) {
	p.model = a.model
	p.sample(&p.local, &a.current)

	// Each motion that is fading out is blended in by its part of the weight so far, which gives a weighted mean.
	total := a.weight
	for i := range a.fading[:a.fadingCount] {
		weight := (1 - a.weight) * a.fading[i].share
		if weight > 0 {
			p.sample(&p.scratch, &a.fading[i])
			total += weight
			blend(&p.local, &p.scratch, weight/total)
		}
	}

	// Parents come before their children, so one pass takes every node into the model's space.
	nodes := p.model.Nodes
	p.nodes = slices.Grow(p.nodes[:0], len(nodes))[:len(nodes)]
	kernel.ComposeAll(true, p.nodes, p.local.Positions, p.local.Rotations, p.local.Scales)
	for i := range nodes {
		if nodes[i].Skewed != nil {
			p.nodes[i] = *nodes[i].Skewed
		}
		if parent := nodes[i].Parent; parent >= 0 {
			kernel.Multiply(&p.nodes[i], &p.nodes[parent], &p.nodes[i])
		}
	}
}

// sample sets a pose to the rest pose, with what a playback's clip moves written over it.
func (p *Poser) sample(pose *asset.Pose, from *playback) {
	rest := &p.model.Rest
	pose.Positions = append(pose.Positions[:0], rest.Positions...)
	pose.Rotations = append(pose.Rotations[:0], rest.Rotations...)
	pose.Scales = append(pose.Scales[:0], rest.Scales...)
	pose.Weights = append(pose.Weights[:0], rest.Weights...)
	if from.clip > 0 {
		sampleClip(pose, p.model, &p.model.Clips[from.clip-1], from.time())
	}
}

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
	for i, node := range joints {
		kernel.Multiply(&out[i], &p.nodes[node], &binds[i])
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
