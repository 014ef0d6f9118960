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

// modelExtractor poses one model at a time, and adds its parts to an instance cache with boxes that fit that pose.
type modelExtractor struct {
	poser        animation.Poser
	morphWeights []float32
	hidden       []bool  // by node; empty if none is hidden
	jointOffsets []int32 // by skin: one more than the index of its first joint in the cache's poses, or 0 if it is not there yet
}

// extract adds the animator's model if it has one, and otherwise the renderer's. The animator may be nil.
func (m *modelExtractor) extract(
	cache *instanceCache, r *ModelRenderer, animator *animation.Animator, world *mgl32.Mat3x4, params *entityParams,
) {
	model := r.Model
	if animator != nil && animator.Model() != nil {
		model = animator.Model()
	} else {
		animator = nil
	}
	if model == nil {
		return
	}

	posedNodes := m.pose(model, animator, r.Morphs)
	m.markHidden(model, r.Hidden)
	m.jointOffsets = grow.ToLen(m.jointOffsets[:0], len(model.Skins))

	for i := range model.Parts {
		part := &model.Parts[i]
		if len(m.hidden) > 0 && m.hidden[part.Node] {
			continue
		}
		node := &model.Nodes[part.Node]
		look := Look{Mesh: part.Mesh, Material: cmp.Or(r.Material, part.Material)}
		bounds := part.Mesh.Bounds()

		firstMorph := int32(len(cache.poses.Morphs))
		morphMargin := m.addMorphs(&cache.poses, &look, node.FirstWeight)

		var firstJoint int32
		box := bounds.Box
		matrix := *world
		if part.Skin >= 0 {
			firstJoint = m.addJoints(&cache.poses, &look, part.Skin)
			joints := cache.poses.Joints[firstJoint:]
			box = skinnedBox(joints, bounds.Joints, &morphMargin)
			look.Mirrored = spatial.Mirrors(&joints[bounds.Joints[0].Joint])
		} else {
			box.HalfSize = box.HalfSize.Add(morphMargin)
			nodeMatrix := &node.Rest
			if posedNodes != nil {
				nodeMatrix = &posedNodes[part.Node]
			}
			kernel.Multiply(&matrix, world, nodeMatrix)
		}

		instance := cache.add(look, &matrix, &box, params)
		instance.FirstJoint = firstJoint
		instance.FirstMorph = firstMorph
	}
}

// pose sets the morph weights and returns the nodes' matrices. It returns nil if the model's rest matrices will do.
func (m *modelExtractor) pose(model *asset.Model, animator *animation.Animator, overrides []MorphWeight) (nodes []mgl32.Mat3x4) {
	weights := model.Rest.Weights
	if animator != nil || len(model.Skins) > 0 {
		if animator != nil {
			m.poser.Pose(animator)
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
func (m *modelExtractor) markHidden(model *asset.Model, listed []int) {
	m.hidden = m.hidden[:0]
	if len(listed) == 0 {
		return
	}
	for i := range model.Nodes {
		parent := model.Nodes[i].Parent
		parentHidden := parent >= 0 && m.hidden[parent]
		m.hidden = append(m.hidden, parentHidden || slices.Contains(listed, i))
	}
}

// addMorphs appends those of a mesh's morphs that have any weight, and returns how far they can move a vertex along each axis.
func (m *modelExtractor) addMorphs(poses *Poses, look *Look, firstWeight int) (margin mgl32.Vec3) {
	reaches := look.Mesh.Bounds().Morphs
	if len(reaches) == 0 {
		return margin
	}
	for i, weight := range m.morphWeights[firstWeight:][:len(reaches)] {
		if weight != 0 {
			poses.Morphs = append(poses.Morphs, mgl32.Vec2{float32(i), weight})
			margin = margin.Add(reaches[i].Mul(culling.Abs(weight)))
		}
	}
	poses.Morphs = append(poses.Morphs, mgl32.Vec2{}) // a weight of 0 ends the run
	look.Morphed = true
	look.Poses = poses
	return margin
}

// addJoints appends a skin's joint matrices, unless an earlier part has, and returns the index of the first.
func (m *modelExtractor) addJoints(poses *Poses, look *Look, skin int) int32 {
	look.Skinned = true
	look.Poses = poses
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
