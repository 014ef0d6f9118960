package animation

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/internal/private"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/systems/transform"
)

// Bones moves a world's Follower entities to their bones, and the bones to the followers that have been moved.
type Bones struct {
	Skeletons
	world          *ecs.World
	animators      ecs.Column[Animator]
	offsets        ecs.Column[BoneOffset]
	writeAnimators ecs.Column[Animator]
	writeFollowers ecs.Column[Follower]
	query          *ecs.Query

	poser    Poser
	cache    []cachedBone // one for each follower that the last frame visited, in the order of the visits
	visited  []ecs.Entity // followers, collected in a Tables loop to be handled after it
	parents  []ecs.Entity
	children []ecs.Entity
}

// OutsideSnapshots says that Bones holds no state. That is all in the components.
func (*Bones) OutsideSnapshots() {}

// cachedBone is the result of a search for a bone by name. It saves each frame that search, and an error's allocation
// if the bone is missing.
type cachedBone struct {
	model *asset.Model
	name  string
	node  int32 // as in a Follower
}

func (b *cachedBone) find(model *asset.Model, name string) int32 {
	if b.model != model || b.name != name {
		node, _ := model.FindBone(name) // It is -1 for a bone that is missing.
		*b = cachedBone{model: model, name: name, node: int32(node + 1)}
	}
	return b.node
}

func newBones(w *ecs.World) *Bones {
	b := &Bones{
		Skeletons:      SkeletonsOf(w),
		world:          w,
		animators:      ecs.Read[Animator](w),
		offsets:        ecs.Read[BoneOffset](w),
		writeAnimators: ecs.Write[Animator](w),
		writeFollowers: ecs.Write[Follower](w),
	}
	b.query = w.Query(b.followers)
	return b
}

// follow begins a frame: it forgets the edits that do not last, and moves every follower to its bone.
// The animators that had edits are posed too, since their last follower may have gone.
func (b *Bones) follow(edited []ecs.Entity) {
	b.visited = slices.AppendSeq(b.visited[:0], b.query.Entities())
	b.cache = grow.ToLen(b.cache, len(b.visited))
	b.cache = slices.Delete(b.cache, len(b.visited), len(b.cache)) // Unused entries would keep their models alive.
	b.parents = b.parents[:0]
	for i, e := range b.visited {
		parent := b.tree.Parent(e)
		a := b.animators.Of(parent)
		if a == nil || a.model == nil {
			continue
		}
		b.setNode(e, parent, b.cache[i].find(a.model, b.followers.Of(e).Bone))
		b.takeEdit(e)
		if lasting := b.lastingOffset(e); b.followers.Of(e).offset != lasting {
			b.writeFollowers.Of(e).offset = lasting
		}
		b.parents = append(b.parents, parent)
	}
	b.parents = append(b.parents, edited...)
	b.placeAll()
}

// ApplyEdits moves each bone whose follower has been moved, and the followers of the bones that hang from it.
// An Engine calls it once a frame, after the LateUpdate phase.
func (b *Bones) ApplyEdits() {
	b.visited = slices.AppendSeq(b.visited[:0], b.query.Entities())
	b.parents = b.parents[:0]
	for _, e := range b.visited {
		if b.takeEdit(e) {
			b.parents = append(b.parents, b.tree.Parent(e))
		}
	}
	b.placeAll()
}

// Update is ApplyEdits for one animator's entity. It also puts new followers on their bones.
func (b *Bones) Update(e ecs.Entity) {
	a := b.animators.Of(e)
	if a == nil || a.model == nil {
		return
	}
	model := a.model
	stale := false
	b.children = b.tree.AppendChildren(b.children[:0], e)
	for _, child := range b.children {
		f := b.followers.Of(child)
		if f == nil {
			continue
		}
		if f.node == 0 || f.parent != e {
			node, err := model.FindBone(f.Bone)
			b.setNode(child, e, int32(node+1))
			stale = stale || err == nil
			b.writeFollowers.Of(child).offset = b.lastingOffset(child)
		}
		stale = b.takeEdit(child) || stale
	}
	if stale {
		b.place(e)
	}
}

func init() {
	private.ResumeBone = func(w *ecs.World, e ecs.Entity) { Of(w).Bones().resume(e) }
	private.PendingBoneOffset = func(w *ecs.World, e ecs.Entity) (any, bool) { return Of(w).Bones().pendingOffset(e) }
}

// resume readies a follower that has been loaded, if its bone keeps edits. Its BoneOffset then shows before the first step,
// and so does an edit that is made by then. The followers of other animators keep the poses that they were saved with.
func (b *Bones) resume(e ecs.Entity) {
	f := b.followers.Of(e)
	if f == nil || f.node != 0 || b.modeOf(e) != FollowWhole {
		return
	}
	parent := b.tree.Parent(e)
	a := b.animators.Of(parent)
	if a == nil || a.model == nil {
		return
	}
	if node, err := a.model.FindBone(f.Bone); err == nil && a.keepsEdits(node) {
		b.Update(parent)
	}
}

// lastingOffset returns an entity's BoneOffset, or zero.
func (b *Bones) lastingOffset(e ecs.Entity) transform.Pose {
	if offset := b.offsets.Of(e); offset != nil {
		return transform.Pose(*offset)
	}
	return transform.Pose{}
}

func (b *Bones) setNode(e, parent ecs.Entity, node int32) {
	if f := b.followers.Of(e); f.node != node || f.parent != parent {
		*b.writeFollowers.Of(e) = Follower{Bone: f.Bone, node: node, parent: parent}
	}
}

// boneEdit is what has been done to a follower's pose since it was placed.
type boneEdit struct {
	change transform.Pose // in the bone's own space
	scale  mgl32.Vec3     // the follower's, as a multiple of the rest pose's
	lasts  bool
}

// after returns an offset with the edit added to it.
func (edit *boneEdit) after(offset transform.Pose) transform.Pose {
	offset = then(offset, edit.change)
	for axis, scale := range edit.scale {
		// No factor brings back a bone that has been scaled to nothing, so the rest pose gives the measure.
		if offset.Scale[axis] == 0 {
			offset.Scale[axis] = scale
		}
	}
	return offset
}

// findEdit returns the edit that a follower has waiting, if any.
func (b *Bones) findEdit(e ecs.Entity) (edit boneEdit, found bool) {
	f := b.followers.Of(e)
	pose := b.tree.LocalPose(e)
	if f.placed == (transform.Pose{}) || f.placed == pose || b.modeOf(e) != FollowWhole || f.parent != b.tree.Parent(e) {
		return edit, false
	}
	a := b.animators.Of(f.parent)
	edit.change = offsetBetween(f.placed, pose)
	if a == nil || a.model == nil || int(f.node) > len(a.model.Nodes) || !isFinite(edit.change) {
		return edit, false
	}
	edit.lasts = a.keepsEdits(int(f.node - 1))
	_, restScale := spatial.Decompose(&a.model.Nodes[f.node-1].Rest)
	for axis, scale := range restScale {
		if scale != 0 {
			edit.scale[axis] = pose.Scale[axis] / scale
		}
	}
	return edit, true
}

// takeEdit turns a follower's waiting edit into an offset. It reports whether there was any.
func (b *Bones) takeEdit(e ecs.Entity) bool {
	edit, found := b.findEdit(e)
	if !found {
		return false
	}
	f := b.writeFollowers.Of(e)
	f.offset = edit.after(f.offset)
	f.placed = b.tree.LocalPose(e)
	if edit.lasts {
		ecs.Set(b.world, e, BoneOffset(edit.after(b.lastingOffset(e))))
	}
	return true
}

// pendingOffset returns the BoneOffset that ApplyEdits would give a follower, if it would give one. It changes nothing.
func (b *Bones) pendingOffset(e ecs.Entity) (*BoneOffset, bool) {
	if b.followers.Of(e) == nil {
		return nil, false
	}
	edit, found := b.findEdit(e)
	if !found || !edit.lasts {
		return nil, false
	}
	return new(BoneOffset(edit.after(b.lastingOffset(e)))), true
}

// keepsEdits reports whether an edit of a node outlasts the frame.
func (a *Animator) keepsEdits(node int) bool { return !a.hasPlayed() || !anyClipMoves(a.model, node) }

func anyClipMoves(model *asset.Model, node int) bool {
	for i := range model.Clips {
		for j := range model.Clips[i].Tracks {
			if track := &model.Clips[i].Tracks[j]; track.Node == node && track.Property != asset.Weights {
				return true
			}
		}
	}
	return false
}

func (b *Bones) placeAll() {
	slices.Sort(b.parents)
	for _, parent := range slices.Compact(b.parents) {
		b.place(parent)
	}
}

// place poses an animator's entity, and moves its followers to their bones.
func (b *Bones) place(e ecs.Entity) {
	a := b.animators.Of(e)
	if a == nil || a.model == nil {
		return // A callback has removed it.
	}
	if a.recovery.holds() && !b.isLed(e) {
		b.writeAnimators.Of(e).recovery = recovery{} // The game has removed the limbs itself.
	}
	b.poser.animate(a)
	edits := b.edit(&b.poser, e)
	b.poser.compose()
	if edits != a.edits {
		b.writeAnimators.Of(e).edits = edits
	}

	for _, child := range b.poser.children {
		node, found := b.nodeOf(child, b.poser.model)
		mode := b.modeOf(child)
		if !found || mode == Lead {
			continue
		}
		pose := b.poser.NodePose(node)
		if mode == FollowUnscaled {
			pose.Scale = mgl32.Vec3{1, 1, 1}
		}
		if !poseInReach(pose) {
			continue
		}
		if pose != b.tree.LocalPose(child) {
			b.tree.SetLocalPose(child, pose)
		}
		placed := b.tree.LocalPose(child)
		if b.world.Deferring() && placed != pose {
			placed = transform.Pose{} // A new component waits for the loop's end, and would then look like an edit.
		}
		if b.followers.Of(child).placed != placed {
			b.writeFollowers.Of(child).placed = placed
		}
	}
	b.poser.Release()
}
