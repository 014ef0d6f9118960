package animation

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/kernel"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/systems/transform"
)

// Skeletons reads what a world's followers do to their bones. It changes nothing, so any number of goroutines may use it.
type Skeletons struct {
	tree      *transform.Tree
	followers ecs.Column[Follower]
	modes     ecs.Column[FollowMode]
}

// SkeletonsOf returns the reader for a world.
func SkeletonsOf(w *ecs.World) Skeletons {
	return Skeletons{tree: transform.TreeOf(w), followers: ecs.Read[Follower](w), modes: ecs.Read[FollowMode](w)}
}

// Pose has a poser take the pose that an entity's animator is drawn in, with its edited bones and its ragdoll.
func (s *Skeletons) Pose(p *Poser, e ecs.Entity, a *Animator) {
	p.animate(a)
	if a.edits != 0 {
		s.edit(p, e)
	}
	p.compose()
}

// lead is a node that takes its place from an entity, in the model's space.
type lead struct {
	node int
	pose transform.Pose
}

// edit applies the offsets of an entity's followers to a poser's local pose, and lists those that lead.
// It returns a hash of both, which is 0 if there are none.
func (s *Skeletons) edit(p *Poser, e ecs.Entity) (hash uint64) {
	p.children = s.tree.AppendChildren(p.children[:0], e)
	for _, child := range p.children {
		node, found := s.nodeOf(child, p.model)
		if !found || !s.tree.Active(child) {
			continue
		}
		if s.modeOf(child) == Lead {
			pose := s.tree.LocalPose(child)
			p.leads = append(p.leads, lead{node, pose})
			hash = hashEdit(hash, -1-node, &pose)
		} else if offset := s.followers.Of(child).offset; offset != (transform.Pose{}) {
			p.move(node, offset)
			hash = hashEdit(hash, node, &offset)
		}
	}
	slices.SortStableFunc(p.leads, func(a, b lead) int { return a.node - b.node })
	p.leads = slices.CompactFunc(p.leads, func(a, b lead) bool { return a.node == b.node })
	return hash
}

// hashEdit mixes a number and a pose into a hash. The result is never 0.
func hashEdit(hash uint64, number int, pose *transform.Pose) uint64 {
	const goldenRatio = 0x9E3779B97F4A7C15
	hash = (hash + uint64(number)) * goldenRatio
	for _, part := range [...]mgl32.Vec3{pose.Position, pose.Rotation.V, {pose.Rotation.W}, pose.Scale} {
		for _, value := range part {
			hash = (hash ^ hash>>32 ^ uint64(math.Float32bits(value))<<1) * goldenRatio
		}
	}
	return hash | 1
}

func (s *Skeletons) nodeOf(e ecs.Entity, model *asset.Model) (node int, found bool) {
	f := s.followers.Of(e)
	if f == nil || f.node == 0 || int(f.node) > len(model.Nodes) {
		return 0, false
	}
	return int(f.node - 1), true
}

func (s *Skeletons) modeOf(e ecs.Entity) FollowMode {
	if mode := s.modes.Of(e); mode != nil {
		return *mode
	}
	return FollowWhole
}

// move applies an offset to one node of the local pose.
func (p *Poser) move(node int, offset transform.Pose) {
	local := &p.local
	pose := then(transform.Pose{Position: local.Positions[node], Rotation: local.Rotations[node], Scale: local.Scales[node]}, offset)
	local.Positions[node] = pose.Position
	local.Rotations[node] = pose.Rotation
	local.Scales[node] = pose.Scale
}

// obey gives a node the local pose that puts it where its leader is. Its parent must be in the model's space already.
func (p *Poser) obey(l *lead) {
	parent := rootSpace(p.model)
	if index := p.model.Nodes[l.node].Parent; index >= 0 {
		parent = &p.nodes[index]
	}
	parentRotation, _ := spatial.Decompose(parent)
	local := &p.local
	local.Positions[l.node] = unapply(parent, l.pose.Position.Sub(mgl32.Vec3(parent[9:])))
	local.Rotations[l.node] = spatial.Combine(parentRotation.Conjugate(), l.pose.Rotation)
	kernel.Compose(&p.nodes[l.node], &local.Positions[l.node], &local.Rotations[l.node], &local.Scales[l.node])
}
