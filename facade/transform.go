package facade

import (
	"fmt"
	"reflect"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/internal/values/plan"
	"github.com/facet/facet/systems/transform"
)

// Transform is an object's position, rotation and scale, and its place in the hierarchy.
// Methods work in world space unless their name says Local, and getters are right at once after any change.
// A setter that is given NaN or infinity, or would produce one, panics and stores nothing.
type Transform struct {
	// table and row say where the pose is. The table is dropped whenever the row moves, and picked up again by the next call.
	table  *poseTable
	row    uint32
	object *GameObject
}

// A component or resource may point to a Transform, and gets the same one back from a snapshot.
func init() { plan.MarkOutside(reflect.TypeFor[Transform]()) }

// NewTransform returns a Transform at the position. Give it to NewGameObject to have
// the object in place before its scripts get Init.
func NewTransform(position mgl32.Vec3) *Transform {
	t := &Transform{}
	t.storePosition("NewTransform", position, position)
	return t
}

// GetTransform returns the object's Transform, adding one if the entity has none.
func (o *GameObject) GetTransform() *Transform {
	if o != nil && o.transform != nil && o.transform.table != nil && o.transform.table.positions != nil {
		return o.transform
	}
	return o.findTransform()
}

func (o *GameObject) findTransform() *Transform {
	o.mustBeAlive("GetTransform")
	t := o.ownTransform()
	if !o.hasTransform() {
		treeOf(o.scene).SetLocalPose(o.entity, transform.IdentityPose())
	}
	return t
}

// ownTransform returns the object's Transform, whether or not its row has a pose yet.
func (o *GameObject) ownTransform() *Transform {
	if o.transform == nil {
		o.mustBeOwn("the first GetTransform")
		o.transform = new(Transform)
		o.transform.object = o
		o.touch()
	}
	return o.transform
}

func (o *GameObject) hasTransform() bool {
	w := o.scene.world
	e := o.entity
	return ecs.Has[transform.Position](w, e) || ecs.Has[transform.Rotation](w, e) || ecs.Has[transform.Scale](w, e)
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
//
//go:noinline
func (t *Transform) GetTransform() *Transform {
	locate(t, "GetTransform")
	return t
}

// attach takes over the object's pose. Its place in the hierarchy stays.
func (t *Transform) attach(o *GameObject) {
	pose := *t.heldPose()
	t.bind(o)
	treeOf(o.scene).SetLocalPose(o.entity, pose)
}

// bind makes t the object's Transform. The one that it replaces keeps a copy of the pose.
func (t *Transform) bind(o *GameObject) {
	if t.object != nil {
		t.object.transform = nil // That object is gone, or this is a Restore.
		t.object.touch()
	}
	if old := o.transform; old != nil {
		old.hold(old.localPose("AddComponent"))
	}
	*t = Transform{object: o}
	o.transform = t
	o.touch()
	for _, script := range o.scripts {
		script.base.transform = nil
	}
}

func (t *Transform) localPose(call string) transform.Pose {
	if tree, e := locate(t, call); tree != nil {
		return tree.LocalPose(e)
	}
	return *t.heldPose()
}

func (t *Transform) worldPose(call string) transform.Pose {
	if tree, e := locate(t, call); tree != nil {
		return tree.WorldPose(e)
	}
	return *t.heldPose()
}

// The store methods take the caller's argument, to name in a panic, and the local value that it has been turned into.

func (t *Transform) storePosition(call string, given, local mgl32.Vec3) {
	t.checkVectors(call, given, local)
	if t.table != nil && t.table.positions != nil {
		*t.vectorIn(t.table.positions) = local
		t.mark(t.table.positions, positionPart)
	} else if tree, e := locate(t, call); tree != nil {
		ecs.Set(t.object.scene.world, e, transform.Position(local))
	} else {
		t.heldPose().Position = local
	}
}

func (t *Transform) storeScale(call string, given, local mgl32.Vec3) {
	t.checkVectors(call, given, local)
	if t.table != nil && t.table.scales != nil {
		*t.vectorIn(t.table.scales) = local
		t.mark(t.table.scales, scalePart)
	} else if tree, e := locate(t, call); tree != nil {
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
	if t.table != nil && t.table.rotations != nil {
		*t.quaternionIn(t.table.rotations) = local
		t.mark(t.table.rotations, rotationPart)
	} else if tree, e := locate(t, call); tree != nil {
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
