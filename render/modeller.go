package render

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/math/culling"
	"github.com/facet/facet/internal/math/kernel"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/systems/animation"
)

// modeller poses a model and shelves its parts, each with a box for where it is now.
type modeller struct {
	poser   animation.Poser
	weights []float32
	hidden  []bool  // by node
	joints  []int32 // by skin: where its joints are in the shelf's poses, plus one
}

func (m *modeller) shelve(into *shelf, r *ModelRenderer, animator *animation.Animator, world *mgl32.Mat3x4, o *owner) {
	model := r.Model
	if animator != nil && animator.Model() != nil {
		model = animator.Model()
	} else if animator = nil; model == nil {
		return
	}
	nodes := m.pose(model, animator, r.Morphs)
	m.hide(model, r.Hidden)
	m.joints = grow.ToLen(m.joints[:0], len(model.Skins))
	for i := range model.Parts {
		part := &model.Parts[i]
		if len(m.hidden) > 0 && m.hidden[part.Node] {
			continue
		}
		look := Look{Mesh: part.Mesh, Material: cmp.Or(r.Material, part.Material)}
		bounds := part.Mesh.Bounds()
		firstMorph := int32(len(into.poses.Morphs))
		firstJoint := int32(0)
		box := bounds.Box
		matrix := *world
		swell := m.morph(&into.poses, &look, model.Nodes[part.Node].FirstWeight)
		if part.Skin >= 0 {
			firstJoint = m.skin(&into.poses, &look, part.Skin)
			joints := into.poses.Joints[firstJoint:]
			box = skinnedBox(joints, bounds.Joints, &swell)
			look.Mirrored = spatial.Mirrors(&joints[bounds.Joints[0].Joint])
		} else if box.HalfSize = box.HalfSize.Add(swell); nodes != nil {
			kernel.Multiply(&matrix, world, &nodes[part.Node])
		} else {
			kernel.Multiply(&matrix, world, &model.Nodes[part.Node].Rest)
		}
		instance := into.add(look, &matrix, &box, o)
		instance.FirstJoint = firstJoint
		instance.FirstMorph = firstMorph
	}
}

// pose sets the weights, and returns the nodes' matrices, or nil if those at rest will do.
func (m *modeller) pose(model *asset.Model, animator *animation.Animator, morphs []MorphWeight) (nodes []mgl32.Mat3x4) {
	weights := model.Rest.Weights
	if animator != nil || len(model.Skins) > 0 {
		if animator != nil {
			m.poser.Pose(animator)
		} else {
			m.poser.Pose(new(animation.NewAnimator(model)))
		}
		nodes = m.poser.Nodes()
		weights = m.poser.Weights()
	}
	m.weights = append(m.weights[:0], weights...)
	for _, set := range morphs {
		if uint(set.Morph) < uint(len(m.weights)) {
			m.weights[set.Morph] = set.Weight
		}
	}
	return nodes
}

func (m *modeller) hide(model *asset.Model, hidden []int) {
	m.hidden = m.hidden[:0]
	for i := 0; i < len(model.Nodes) && len(hidden) > 0; i++ {
		parent := model.Nodes[i].Parent
		m.hidden = append(m.hidden, parent >= 0 && m.hidden[parent] || slices.Contains(hidden, i))
	}
}

// morph lists the morphs that have any weight, and returns how far they can move a vertex.
func (m *modeller) morph(poses *Poses, look *Look, firstWeight int) (swell mgl32.Vec3) {
	reaches := look.Mesh.Bounds().Morphs
	if len(reaches) == 0 {
		return swell
	}
	for i, weight := range m.weights[firstWeight:][:len(reaches)] {
		if weight != 0 {
			poses.Morphs, swell = append(poses.Morphs, mgl32.Vec2{float32(i), weight}), swell.Add(reaches[i].Mul(culling.Abs(weight)))
		}
	}
	poses.Morphs = append(poses.Morphs, mgl32.Vec2{})
	look.Morphed = true
	look.Poses = poses
	return swell
}

// skin returns where a skin's joints are, and adds them for the first part that asks.
func (m *modeller) skin(poses *Poses, look *Look, skin int) int32 {
	look.Skinned = true
	look.Poses = poses
	if m.joints[skin] == 0 {
		m.joints[skin] = int32(len(poses.Joints)) + 1
		poses.Joints = m.poser.AppendJoints(poses.Joints, skin)
	}
	return m.joints[skin] - 1
}

// skinnedBox holds each joint's box as that joint moves it. A vertex is a mean of points in those, and so lies among them.
func skinnedBox(joints []mgl32.Mat3x4, boxes []asset.JointBox, swell *mgl32.Vec3) asset.Box {
	var around culling.Hull
	around.Reset()
	for i := range boxes {
		b := &boxes[i]
		m := &joints[boxes[i].Joint]
		x := b.Center[0]
		y := b.Center[1]
		z := b.Center[2]
		hx := b.HalfSize[0] + swell[0]
		hy := b.HalfSize[1] + swell[1]
		hz := b.HalfSize[2] + swell[2]
		for axis := range 3 {
			around.Add(axis, m[axis]*x+m[3+axis]*y+m[6+axis]*z+m[9+axis], culling.Abs(m[axis])*hx+culling.Abs(m[3+axis])*hy+culling.Abs(m[6+axis])*hz)
		}
	}
	return asset.Box(around.Box())
}
