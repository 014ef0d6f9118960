package facade

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/systems/transform"
)

// Transform is an object's position, rotation and scale, and its place in the hierarchy.
// Methods work in world space unless their name says Local, and getters are right at once after any change.
// A setter that is given NaN or infinity, or would produce one, panics and stores nothing.
type Transform struct {
	// These point straight into the row while the object is a root, where world and local are the same.
	// They are dropped whenever the row moves, and picked up again by the next call.
	// The position is first, for prefetch.Chains.
	rootPosition ecs.Ref[transform.Position]
	rootRotation ecs.Ref[transform.Rotation]

	object *GameObject
	held   *transform.Pose // while there is no object; nil for the identity
}

// NewTransform returns a Transform at the position. Give it to NewGameObject to have
// the object in place before its scripts get Init.
func NewTransform(position mgl32.Vec3) *Transform {
	t := &Transform{}
	t.storePosition("NewTransform", position, position)
	return t
}

func (*Transform) isComponent() {}

// GetType returns TypeTransform.
func (*Transform) GetType() ComponentType { return TypeTransform }

// GetGameObject returns the owner, or nil.
func (t *Transform) GetGameObject() *GameObject {
	if t.object == nil || t.object.gone() {
		return nil
	}
	return t.object
}

// GetTransform returns t.
func (t *Transform) GetTransform() *Transform {
	t.locate("GetTransform")
	return t
}

// attach takes over the object's pose. Its place in the hierarchy stays.
func (t *Transform) attach(o *GameObject) {
	pose := *t.heldPose()
	t.bind(o)
	o.scene.tree.SetLocalPose(o.entity, pose)
}

// bind makes t the object's Transform. The one that it replaces keeps a copy of the pose.
func (t *Transform) bind(o *GameObject) {
	if t.object != nil {
		t.object.transform = nil // that object is gone, or this is a Restore
	}
	if old := o.transform; old != nil {
		*old = Transform{held: new(old.localPose("AddComponent"))}
	}
	*t, o.transform = Transform{object: o}, t
	for _, script := range o.scripts {
		script.base.transform = nil
	}
}

func (t *Transform) forgetRow() {
	t.rootPosition = ecs.Ref[transform.Position]{}
	t.rootRotation = ecs.Ref[transform.Rotation]{}
	t.object.knownChild = false
}

// locate begins every call that has missed the short path. It returns a nil tree if t is not attached.
func (t *Transform) locate(call string) (*transform.Tree, ecs.Entity) {
	o := t.object
	if o == nil {
		return nil, 0
	}
	s := o.scene
	if !t.rootPosition.Valid() && !o.knownChild {
		if !o.alive() {
			o.mustBeAlive("Transform." + call)
		}
		if s.tree.Parent(o.entity) == 0 {
			t.rootPosition, t.rootRotation = s.positions.Ref(o.entity), s.rotations.Ref(o.entity)
		} else {
			o.knownChild = true
		}
	}
	return s.tree, o.entity
}

func (t *Transform) heldPose() *transform.Pose {
	if t.held == nil {
		t.held = new(transform.IdentityPose())
	}
	return t.held
}

func (t *Transform) localPose(call string) transform.Pose {
	if tree, e := t.locate(call); tree != nil {
		return tree.LocalPose(e)
	}
	return *t.heldPose()
}

func (t *Transform) worldPose(call string) transform.Pose {
	if tree, e := t.locate(call); tree != nil {
		return tree.WorldPose(e)
	}
	return *t.heldPose()
}

// The store methods take the caller's argument beside the local value that it came to.

func (t *Transform) storePosition(call string, given, local mgl32.Vec3) {
	t.checkVectors(call, given, local)
	if tree, e := t.locate(call); tree != nil {
		ecs.Set(t.object.scene.world, e, transform.Position(local))
	} else {
		t.heldPose().Position = local
	}
}

func (t *Transform) storeScale(call string, given, local mgl32.Vec3) {
	t.checkVectors(call, given, local)
	if tree, e := t.locate(call); tree != nil {
		ecs.Set(t.object.scene.world, e, transform.Scale(local))
	} else {
		t.heldPose().Scale = local
	}
}

func (t *Transform) storeRotation(call string, given, local mgl32.Quat) {
	if !spatial.FiniteRotation(given) || !spatial.FiniteRotation(local) {
		t.refuse(call, given)
	}
	local = spatial.Unit(local)
	if t.rootRotation.Valid() {
		*t.rootRotation.Write() = transform.Rotation(local)
	} else if tree, e := t.locate(call); tree != nil {
		ecs.Set(t.object.scene.world, e, transform.Rotation(local))
	} else {
		t.heldPose().Rotation = local
	}
}

func (t *Transform) checkVectors(call string, given, result mgl32.Vec3) {
	if !spatial.FiniteVector(given) || !spatial.FiniteVector(result) {
		t.refuse(call, given)
	}
}

func (t *Transform) refuse(call string, given any) {
	panic(fmt.Sprintf("facade: Transform.%s(%v) on %s: the value or its result is NaN or infinite; "+
		"look for a division by zero, or Normalize of a zero vector", call, given, describe(t.object)))
}
