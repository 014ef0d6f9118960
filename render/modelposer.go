package render

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/culling"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/systems/animation"
)

// posedPart is one part of a posed model, in the model's space.
type posedPart struct {
	look                   Look
	box                    asset.Box
	node                   mgl32.Mat3x4 // A skinned part has no use for it.
	firstJoint, firstMorph int32
}

// modelPoser poses one model at a time, and lists its parts with boxes that fit that pose.
type modelPoser struct {
	parts        []posedPart
	poser        animation.Poser
	morphWeights []float32
	hidden       []bool  // by node; empty if none is hidden
	jointOffsets []int32 // by skin: one more than the index of its first joint in the poses, or 0 if it is not there yet
}

// forgetAssets keeps the memory, and lets the last models be freed.
func (m *modelPoser) forgetAssets() {
	clear(m.parts[:cap(m.parts)])
	m.poser.Release()
}

// listParts lists the parts of the animator's model if it has one, and otherwise of the renderer's. With a nil animator it needs no skeletons.
func (m *modelPoser) listParts(poses *Poses, skeletons *animation.Skeletons, e ecs.Entity, r *ModelRenderer, animator *animation.Animator) {
	m.parts = m.parts[:0]
	model := r.Model
	if animator != nil && animator.Model() != nil {
		model = animator.Model()
	} else {
		animator = nil
	}
	if model == nil {
		return
	}

	posedNodes := m.pose(model, skeletons, e, animator, r.Morphs)
	m.markHidden(model, r.Hidden)
	m.jointOffsets = grow.ToLen(m.jointOffsets[:0], len(model.Skins))

	for i := range model.Parts {
		part := &model.Parts[i]
		if len(m.hidden) > 0 && m.hidden[part.Node] {
			continue
		}
		node := &model.Nodes[part.Node]
		bounds := part.Mesh.Bounds()
		m.parts = growByOne(m.parts)
		posed := &m.parts[len(m.parts)-1]
		posed.look = Look{}
		posed.look.Mesh = part.Mesh
		posed.look.Material = cmp.Or(r.Material, part.Material, &defaultMaterial)
		morphMargin := m.addMorphs(poses, posed, node.FirstWeight)

		if part.Skin >= 0 {
			posed.firstJoint = m.addJoints(poses, &posed.look, part.Skin)
			joints := poses.Joints[posed.firstJoint:]
			posed.box = skinnedBox(joints, bounds.Joints, &morphMargin)
			posed.look.Mirrored = spatial.Mirrors(&joints[bounds.Joints[0].Joint])
			continue
		}
		posed.firstJoint = 0
		posed.box = bounds.Box
		if posed.look.Morphed {
			posed.box.HalfSize = bounds.HalfSize.Add(morphMargin)
		}
		matrix := &node.Rest
		if posedNodes != nil {
			matrix = &posedNodes[part.Node]
		}
		copyMatrix(&posed.node, matrix)
	}
}

// pose sets the morph weights and returns the nodes' matrices. It returns nil if the model's rest matrices will do.
func (m *modelPoser) pose(
	model *asset.Model, skeletons *animation.Skeletons, e ecs.Entity, animator *animation.Animator, overrides []MorphWeight,
) (nodes []mgl32.Mat3x4) {
	weights := model.Rest.Weights
	if animator != nil || len(model.Skins) > 0 {
		if animator != nil {
			skeletons.Pose(&m.poser, e, animator)
		} else {
			// A skin needs joint matrices even at rest, and an animator that plays nothing gives those.
			m.poser.Pose(new(animation.NewAnimator(model)))
		}
		nodes = m.poser.Nodes()
		weights = m.poser.Weights()
	}

	m.morphWeights = append(m.morphWeights[:0], weights...)
	for _, override := range overrides {
		if uint(override.Morph) < uint(len(m.morphWeights)) {
			m.morphWeights[override.Morph] = override.Weight
		}
	}
	return nodes
}

// markHidden marks the listed nodes and their descendants. One pass does it, since each node comes after its parent.
func (m *modelPoser) markHidden(model *asset.Model, listed []int) {
	m.hidden = m.hidden[:0]
	if len(listed) == 0 {
		return
	}
	m.hidden = grow.ToLen(m.hidden, len(model.Nodes))
	for _, node := range listed {
		if uint(node) < uint(len(m.hidden)) {
			m.hidden[node] = true
		}
	}
	for i := range model.Nodes {
		if parent := model.Nodes[i].Parent; parent >= 0 && m.hidden[parent] {
			m.hidden[i] = true
		}
	}
}

// addMorphs appends those of a mesh's morphs that have any weight, and returns how far they can move a vertex along each axis.
func (m *modelPoser) addMorphs(poses *Poses, part *posedPart, firstWeight int) (margin mgl32.Vec3) {
	part.firstMorph = 0
	reaches := part.look.Mesh.Bounds().Morphs
	if len(reaches) == 0 {
		return margin
	}
	part.firstMorph = int32(len(poses.Morphs))
	for i, weight := range m.morphWeights[firstWeight:][:len(reaches)] {
		if weight != 0 {
			poses.Morphs = append(poses.Morphs, mgl32.Vec2{float32(i), weight})
			margin = margin.Add(reaches[i].Mul(culling.Abs(weight)))
		}
	}
	poses.Morphs = append(poses.Morphs, mgl32.Vec2{}) // a weight of 0 ends the run
	part.look.Morphed = true
	return margin
}

// addJoints appends a skin's joint matrices, unless an earlier part has, and returns the index of the first.
func (m *modelPoser) addJoints(poses *Poses, look *Look, skin int) int32 {
	look.Skinned = true
	if m.jointOffsets[skin] == 0 {
		m.jointOffsets[skin] = int32(len(poses.Joints)) + 1
		poses.Joints = m.poser.AppendJoints(poses.Joints, skin)
	}
	return m.jointOffsets[skin] - 1
}

// skinnedBox returns the box around all the joints' boxes, each as its joint moves it.
// A skinned vertex is a weighted mean of points in those boxes, and so lies inside the result.
func skinnedBox(joints []mgl32.Mat3x4, boxes []asset.JointBox, margin *mgl32.Vec3) asset.Box {
	var bounds culling.Bounds
	bounds.Reset()
	for i := range boxes {
		box := &boxes[i]
		m := &joints[box.Joint]
		x, y, z := box.Center[0], box.Center[1], box.Center[2]
		halfX := box.HalfSize[0] + margin[0]
		halfY := box.HalfSize[1] + margin[1]
		halfZ := box.HalfSize[2] + margin[2]
		for axis := range 3 {
			center := m[axis]*x + m[3+axis]*y + m[6+axis]*z + m[9+axis]
			halfSize := culling.Abs(m[axis])*halfX + culling.Abs(m[3+axis])*halfY + culling.Abs(m[6+axis])*halfZ
			bounds.Add(axis, center, halfSize)
		}
	}
	return asset.Box(bounds.Box())
}
