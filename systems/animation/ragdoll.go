package animation

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/format/naming"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// Ragdoll is how to make a skeleton limp. Its zero value suits a person.
type Ragdoll struct {
	// Bones get a limb each, and the other bones ride on those. If it is empty, they are the bones that carry enough of the skin.
	Bones []string
	// Mass is that of all the limbs, in kilograms. Zero counts as 70.
	Mass float32
	// Swing is how far a limb may swing from where it starts, in radians. It may twist half as far. Zero counts as 0.8.
	Swing float32
	// Velocity is what every limb starts with, in the world.
	Velocity mgl32.Vec3
}

// The tuning of a ragdoll.
const (
	defaultRagdollMass  = 70  // kilograms
	defaultRagdollSwing = 0.8 // radians
	// leastMassShare is a limb's least mass, as a part of the mean. Joints between very unequal masses stretch.
	leastMassShare = 0.5
	// limbAngularDrag brings a ragdoll to rest.
	limbAngularDrag = 2
)

// StartRagdoll hands the bones of an animator's entity over to physics, as they stand. It spawns a child for each limb, with a Body,
// a box, a ball joint and a Follower that leads, and returns those with each after the one that it hangs from.
func (b *Bones) StartRagdoll(e ecs.Entity, settings Ragdoll) ([]ecs.Entity, error) {
	if err := b.checkRagdollCall(e, false); err != nil {
		return nil, err
	}
	if !isSeconds(settings.Mass) || !(settings.Swing >= 0 && settings.Swing <= 3) || !spatial.FiniteVector(settings.Velocity) {
		return nil, fmt.Errorf("the ragdoll has the mass %v, the swing %v and the velocity %v; "+
			"give finite numbers, a mass of 0 or more, and a swing from 0 to 3", settings.Mass, settings.Swing, settings.Velocity)
	}
	b.Update(e)
	var poser Poser
	b.Pose(&poser, e, b.animators.Of(e))
	limbs, err := fitLimbs(&poser, settings.Bones)
	if err != nil {
		return nil, err
	}

	model := poser.model
	masses := shareMass(limbs, cmp.Or(settings.Mass, defaultRagdollMass))
	layer := ecs.Read[transform.Layer](b.world).Of(e)
	var components []any
	if layer != nil {
		components = append(components, *layer)
	}
	entities := make([]ecs.Entity, len(limbs))
	for i := range limbs {
		l := &limbs[i]
		body := physics.NewBody()
		body.Mass = masses[i]
		body.Velocity = settings.Velocity
		body.AngularDrag = limbAngularDrag
		body.Interpolate = false // The skin shows the last step, and what is attached to a limb must stay with it.
		box := physics.Box(l.size())
		box.Offset = l.centre()
		name := naming.NameOrIndex(model.Nodes[l.node].Name, l.node, model.FindBone)
		follower := Follower{Bone: name, node: int32(l.node + 1), parent: e}
		entities[i] = b.world.Spawn(append(components, follower, Lead, body, box)...)
		b.tree.SetLocalPose(entities[i], l.pose)
		_ = b.tree.SetParentLocal(entities[i], e) // A new entity cannot make a cycle.
		if joints := limbJoints(limbs[:i+1], entities, cmp.Or(settings.Swing, defaultRagdollSwing)); len(joints) > 0 {
			ecs.Set(b.world, entities[i], physics.Joints{List: joints})
		}
	}
	poser.animate(b.animators.Of(e))
	b.writeAnimators.Of(e).recovery = holding(model, &poser.local)
	b.place(e)
	return entities, nil
}

// shareMass divides a mass among limbs by their volumes.
func shareMass(limbs []limb, mass float32) []float32 {
	masses := make([]float32, len(limbs))
	var volume, total float32
	for i := range limbs {
		size := limbs[i].size()
		masses[i] = size[0] * size[1] * size[2]
		volume += masses[i]
	}
	for i := range masses {
		masses[i] = max(masses[i]/volume, leastMassShare/float32(len(limbs)))
		total += masses[i]
	}
	for i := range masses {
		masses[i] *= mass / total
	}
	return masses
}

// limbJoints returns the joints of the last of some limbs, to those before it.
func limbJoints(limbs []limb, entities []ecs.Entity, swing float32) (joints []physics.Joint) {
	l := &limbs[len(limbs)-1]
	if l.parent >= 0 {
		axis, found := spatial.Direction(l.centre())
		if !found {
			axis = mgl32.Vec3{0, 1, 0}
		}
		ball := physics.BallJoint(entities[l.parent], mgl32.Vec3{}, axis)
		ball.Cone = swing
		ball.Limited = true
		ball.Lower = -swing / 2
		ball.Upper = swing / 2
		joints = append(joints, ball)
	}
	// Limbs that start inside each other would be thrown apart. A spring with no force does nothing but turn their contacts off.
	for i := range limbs[:len(limbs)-1] {
		if i != l.parent && l.overlaps(&limbs[i]) {
			joints = append(joints, physics.SpringJoint(entities[i], l.centre(), limbs[i].centre(), 0, 0))
		}
	}
	return joints
}

// AppendLimbs appends the children of an animator's entity that lead its bones.
func (b *Bones) AppendLimbs(into []ecs.Entity, e ecs.Entity) []ecs.Entity {
	start := len(into)
	into = b.tree.AppendChildren(into, e)
	limbs := slices.DeleteFunc(into[start:], func(child ecs.Entity) bool { return b.modeOf(child) != Lead })
	return into[:start+len(limbs)]
}

func (b *Bones) isLed(e ecs.Entity) bool {
	b.children = b.AppendLimbs(b.children[:0], e)
	return len(b.children) > 0
}

func (b *Bones) checkRagdollCall(e ecs.Entity, wantsRagdoll bool) error {
	a := b.animators.Of(e)
	switch {
	case a == nil || a.model == nil:
		return errors.New("the entity has no Animator with a model; give it one")
	case ecs.Resource[physics.Space](b.world) == nil:
		return errors.New("a ragdoll needs the plugin physics; do not leave it out")
	case b.world.Deferring():
		return errors.New("a ragdoll cannot start or stop inside a Tables loop; do it after the loop")
	case b.isLed(e) && !wantsRagdoll:
		return errors.New("it is a ragdoll already; call StopRagdoll first")
	case !b.isLed(e) && wantsRagdoll:
		return errors.New("it is not a ragdoll; call StartRagdoll first")
	}
	return nil
}

// StopRagdoll despawns the limbs, and moves the entity to a position in the world, which is where it will stand.
// The pose goes from how the ragdoll lay to what is playing in fade seconds.
func (b *Bones) StopRagdoll(e ecs.Entity, position mgl32.Vec3, fade float32) error {
	if err := b.checkRagdollCall(e, true); err != nil {
		return err
	}
	if !isSeconds(fade) || !spatial.FiniteVector(position) {
		return fmt.Errorf("the position is %v and the fade %v; give finite numbers, and a fade of 0 or more", position, fade)
	}
	b.Update(e)
	limbs := b.AppendLimbs(nil, e)
	lying := make([]mgl32.Vec3, len(limbs))
	for i, limb := range limbs {
		lying[i] = b.tree.WorldPosition(limb)
	}
	ecs.Set(b.world, e, transform.Position(b.tree.LocalPoint(e, position)))
	for i, limb := range limbs {
		ecs.Set(b.world, limb, transform.Position(b.tree.LocalPoint(limb, lying[i])))
	}

	var poser Poser
	a := b.writeAnimators.Of(e)
	poser.animate(a)
	b.edit(&poser, e)
	poser.compose()
	var next recovery
	if fade > 0 {
		// The offsets of the other bones are left out, since they are applied again over this pose.
		var unedited Poser
		unedited.animate(a)
		for _, l := range poser.leads {
			unedited.local.Positions[l.node] = poser.local.Positions[l.node]
			unedited.local.Rotations[l.node] = poser.local.Rotations[l.node]
		}
		next = holding(a.model, &unedited.local)
		next.fade = fade
	}
	a.recovery = next
	b.world.DespawnMany(limbs)
	b.place(e)
	return nil
}

// recovery is a pose that lies over all the layers. It keeps a ragdoll's other bones still, and fades out when the ragdoll stops.
type recovery struct {
	from   *source // nil when there is none
	weight float32
	fade   float32 // the seconds in which weight goes from 1 to 0, or 0 while it holds
}

// holding returns a recovery that keeps a copy of a pose.
func holding(model *asset.Model, pose *asset.Pose) recovery {
	from := &source{model: model, root: -1, frozen: &asset.Pose{}}
	copyPose(from.frozen, pose)
	return recovery{from: from, weight: 1}
}

func (r *recovery) holds() bool { return r.from != nil && r.fade == 0 }

func (r *recovery) advance(seconds float32) {
	if r.fade == 0 {
		return
	}
	r.weight -= seconds / r.fade
	if !(r.weight > 0) {
		*r = recovery{}
	}
}
