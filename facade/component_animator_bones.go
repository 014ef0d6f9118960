package facade

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/format/naming"
	"github.com/facet/facet/systems/animation"
)

// GetBone returns the Transform of a child object that follows a bone, and makes that child on first use. To put a sword in
// a hand, give it that parent. The child moves between Update and LateUpdate. An unknown name panics, and lists the bones.
//
// Moving the Transform in LateUpdate moves the bone. The Transforms of the bones that hang from it follow
// at the next GetBone, or when LateUpdate is over. A bone that no clip moves stays as it was put, whenever that was.
func (a *Animator) GetBone(name string) *Transform {
	return a.follower("Animator.GetBone", name, animation.FollowWhole).GetTransform()
}

// GetSocket is GetBone without the bone's scale, so that what is attached keeps its size. Moving a socket does not move the bone.
func (a *Animator) GetSocket(bone string) *Transform {
	return a.follower("Animator.GetSocket", bone, animation.FollowUnscaled).GetTransform()
}

// GetBone is Animator.GetBone, and adds an Animator if the object has none. That is how to open a door that has no clips.
func (r *ModelRenderer) GetBone(name string) *Transform {
	const call = "ModelRenderer.GetBone"
	o := r.owner(call)
	model := r.drawnModel(call)
	node := r.find(call, name, (*asset.Model).FindBone)
	if o.GetAnimator() == nil {
		o.AddComponent(NewAnimator(model))
	}
	return followerOf(o, name, model, node, animation.FollowWhole).GetTransform()
}

func bonesOf(s *Scene) *animation.Bones { return internalsOf(s).player.Bones() }

func (a *Animator) follower(call, name string, mode animation.FollowMode) *GameObject {
	o := a.owner(call)
	model := read(a, call).Model()
	node, err := model.FindBone(name)
	if err != nil {
		a.refuse(call, err.Error(), name)
	}
	return followerOf(o, name, model, node, mode)
}

// followerOf returns the child that follows a node in some way, with all edits so far applied. A new one gets the name.
func followerOf(o *GameObject, name string, model *asset.Model, node int, mode animation.FollowMode) *GameObject {
	s := o.scene
	bonesOf(s).Update(o.entity)
	canonical := naming.NameOrIndex(model.Nodes[node].Name, node, model.FindBone)
	var buffer [32]ecs.Entity
	for _, child := range treeOf(s).AppendChildren(buffer[:0], o.entity) {
		other := ecs.Read[animation.Follower](s.world).Of(child)
		otherMode := animation.FollowWhole
		if stored := ecs.Read[animation.FollowMode](s.world).Of(child); stored != nil {
			otherMode = *stored
		}
		usable := o.IsDestroyed() || !s.isDestroyed(child)
		if other != nil && other.Bone == canonical && otherMode == mode && usable {
			return s.ObjectOf(child)
		}
	}

	bone := s.NewGameObject(name)
	ecs.Set(s.world, bone.entity, animation.Follower{Bone: canonical})
	if mode != animation.FollowWhole {
		ecs.Set(s.world, bone.entity, mode)
	}
	_ = bone.GetTransform().SetParentLocal(o.GetTransform()) // A new object cannot make a cycle.
	s.world.AfterLoop(func() { bonesOf(s).Update(o.entity) })
	return bone
}

// LookAt turns a bone so that an axis of its own points at a target in the world. A weight below 1 turns it that part of the way.
// It lasts for the frame, so call it in LateUpdate.
func (a *Animator) LookAt(bone string, axis, target mgl32.Vec3, weight float32) {
	const call = "Animator.LookAt"
	if a.inLoop(call) {
		a.afterLoop(func() { a.LookAt(bone, axis, target, weight) })
		return
	}
	turned := a.follower(call, bone, animation.FollowWhole)
	a.mustSucceed(call, bonesOf(turned.scene).LookAt(turned.entity, axis, target, weight))
}

// Reach is two-bone inverse kinematics. It turns the root and the middle, such as a shoulder and an elbow, so that the tip is at
// a target in the world, or as near as it gets. The middle bends towards the pole. It takes a weight, and lasts, as LookAt does.
func (a *Animator) Reach(root, middle, tip string, target, pole mgl32.Vec3, weight float32) {
	const call = "Animator.Reach"
	if a.inLoop(call) {
		a.afterLoop(func() { a.Reach(root, middle, tip, target, pole, weight) })
		return
	}
	first := a.follower(call, root, animation.FollowWhole)
	second := a.follower(call, middle, animation.FollowWhole)
	third := a.follower(call, tip, animation.FollowWhole)
	a.mustSucceed(call, bonesOf(first.scene).Reach(first.entity, second.entity, third.entity, target, pole, weight))
}

// mustSucceed panics over the error of a call to the scene's Bones.
func (a *Animator) mustSucceed(call string, err error) {
	if err != nil {
		a.refuse(call, err.Error())
	}
}

// inLoop reports whether a Tables loop is open. New followers wait for its end, and so must whatever uses them.
func (a *Animator) inLoop(call string) bool { return a.owner(call).scene.world.Deferring() }

// afterLoop makes a call when the open loop ends, unless the animator is gone by then.
func (a *Animator) afterLoop(call func()) {
	a.object.scene.world.AfterLoop(func() {
		if a.GetGameObject() != nil {
			call()
		}
	})
}

// Ragdoll is how to make a skeleton limp. Its zero value suits a person.
type Ragdoll = animation.Ragdoll

// StartRagdoll hands the bones over to physics, as they stand. Each limb is a child with a Rigidbody, a box and a ball Joint.
// They collide with the object's own Collider, so remove that first. It panics if the object is a ragdoll already.
func (a *Animator) StartRagdoll(settings Ragdoll) {
	const call = "Animator.StartRagdoll"
	if a.inLoop(call) {
		a.afterLoop(func() { a.StartRagdoll(settings) })
		return
	}
	o := a.object
	limbs, err := bonesOf(o.scene).StartRagdoll(o.entity, settings)
	a.mustSucceed(call, err)
	for _, limb := range limbs {
		o.scene.ObjectOf(limb).SetName(ecs.Read[animation.Follower](o.scene.world).Of(limb).Bone)
	}
}

// GetLimbs returns the ragdoll's limbs, which are named after their bones, each after the one that it hangs from.
// It returns none unless the object is a ragdoll.
func (a *Animator) GetLimbs() (limbs []*GameObject) {
	o := a.owner("Animator.GetLimbs")
	for _, limb := range bonesOf(o.scene).AppendLimbs(nil, o.entity) {
		limbs = append(limbs, o.scene.ObjectOf(limb))
	}
	return limbs
}

// StopRagdoll removes the limbs, and moves the object to a position in the world, which is where it will stand. The pose goes from
// how the ragdoll lay to what is playing in fade seconds. It panics unless the object is a ragdoll.
func (a *Animator) StopRagdoll(position mgl32.Vec3, fade float32) {
	const call = "Animator.StopRagdoll"
	if a.inLoop(call) {
		a.afterLoop(func() { a.StopRagdoll(position, fade) })
		return
	}
	a.mustSucceed(call, bonesOf(a.object.scene).StopRagdoll(a.object.entity, position, fade))
}
