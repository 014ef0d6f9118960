package animation

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/systems/transform"
)

// Follower keeps its entity on a bone of its parent's Animator, by setting its Position, Rotation and Scale
// in each frame's animation step. Make a sword a child of it.
type Follower struct {
	// Bone is a name for Model.FindBone, so it holds when the model is replaced. If the model lacks it, the entity stays where it is.
	Bone string
}

// followers moves a world's Follower entities to their bones.
type followers struct {
	tree      *transform.Tree
	bones     ecs.Column[Follower]
	animators ecs.Column[Animator]
	query     *ecs.Query
	poser     Poser
	cache     []cachedBone // one for each follower that the last frame visited, in the order of the visits
}

// cachedBone is the result of a search for a bone by name. It saves each frame that search, and an error's allocation
// if the bone is missing.
type cachedBone struct {
	model  *asset.Model
	name   string
	node   int
	exists bool
}

func (b *cachedBone) find(model *asset.Model, name string) (node int, exists bool) {
	if b.model != model || b.name != name {
		node, err := model.FindBone(name)
		*b = cachedBone{model: model, name: name, node: node, exists: err == nil}
	}
	return b.node, b.exists
}

func (f *followers) init(w *ecs.World) {
	f.tree = transform.TreeOf(w)
	f.bones = ecs.Read[Follower](w)
	f.animators = ecs.Read[Animator](w)
	f.query = w.Query(f.bones)
}

func (f *followers) run() {
	var posed ecs.Entity // the parent whose pose the poser holds
	visited := 0
	for table := range f.query.Tables() {
		for i, follower := range f.bones.In(table) {
			e := table.Entities()[i]
			parent := f.tree.Parent(e)
			a := f.animators.Of(parent)
			if a == nil || a.model == nil {
				continue
			}

			visited++
			f.cache = grow.ToLen(f.cache, visited)
			node, exists := f.cache[visited-1].find(a.model, follower.Bone)
			if !exists {
				continue
			}

			if parent != posed {
				posed = parent
				f.poser.Pose(a)
			}
			pose := f.poser.NodePose(node)
			if pose != f.tree.LocalPose(e) {
				f.tree.SetLocalPose(e, pose)
			}
		}
	}
	f.cache = slices.Delete(f.cache, visited, len(f.cache)) // Unused entries would keep their models alive.
	f.poser.model = nil
}

// NodePose returns one of Nodes as a pose. For a node that is sheared it is the nearest fit.
func (p *Poser) NodePose(node int) transform.Pose {
	m := &p.nodes[node]
	rotation, scale := spatial.Decompose(m)
	return transform.Pose{Position: mgl32.Vec3(m[9:]), Rotation: rotation, Scale: scale}
}
