package facade

import (
	"fmt"
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/physics"
)

// This file keeps an object's *Joints in step with its row, which is a physics.Joints.

// jointList has an object's *Joints, in the order of its row. It never changes, so snapshots can share it.
type jointList struct{ joints []*Joint }

func (l *jointList) all() []*Joint {
	if l == nil {
		return nil
	}
	return l.joints
}

// jointRow returns the row's list, which other entities may share, and so must not be written to.
func (o *GameObject) jointRow() []physics.Joint {
	if !ecs.Has[physics.Joints](o.scene.world, o.entity) {
		return nil
	}
	return ecs.Read[physics.Joints](o.scene.world).Of(o.entity).List
}

// presentJoints returns a *Joint for each joint of the row.
func (o *GameObject) presentJoints() []*Joint { return o.firstJoints(len(o.jointRow())) }

// firstJoints returns a number of *Joints, whether or not the row has them yet.
// They are made on first use, as a system, a prefab or a file may have added the joints.
func (o *GameObject) firstJoints(count int) []*Joint {
	if count > len(o.joints.all()) {
		o.mustBeOwn("the first request for a component")
		o.extendJoints(count)
		o.touch()
	}
	return o.joints.all()[:count]
}

func (o *GameObject) extendJoints(count int) {
	joints := slices.Clone(o.joints.all())
	for len(joints) < count {
		joints = append(joints, &Joint{object: o, index: len(joints), wasAttached: true})
	}
	o.joints = &jointList{joints}
}

// setJoints makes a list the object's. It detaches the joints that the object had, and takes the new ones from wherever they are.
func (o *GameObject) setJoints(list *jointList) {
	for _, j := range o.joints.all() {
		if j.object == o {
			j.object = nil
		}
	}
	for i, j := range list.all() {
		j.object = o
		j.index = i
		j.other = nil
		j.wasAttached = true
	}
	o.joints = list
}

func (j *Joint) attach(o *GameObject) {
	// The world may refuse, so the joint is bound after that, but before any observer can ask for it.
	o.scene.world.Defer(func() {
		before := o.presentJoints()
		ecs.Set(o.scene.world, o.entity, physics.Joints{List: append(slices.Clip(o.jointRow()), j.held)})
		o.setJoints(&jointList{append(slices.Clip(before), j)})
		o.touch()
		o.scene.noteRenumbered(j)
		j.stepIndex = -1
	})
}

// detach takes the joint off its object. It keeps its settings, and takes hold anew if it is added again.
func (j *Joint) detach() {
	o := j.object
	row := o.jointRow()
	index := j.index
	settings := row[index]
	takeHoldAnew(&settings)
	for _, later := range o.presentJoints()[index+1:] {
		o.scene.noteRenumbered(later)
	}
	o.setJoints(&jointList{slices.Delete(slices.Clone(o.presentJoints()), index, index+1)})
	o.touch()
	j.held = settings
	j.other = o.scene.ObjectOf(settings.Other)
	if len(row) == 1 {
		ecs.Remove[physics.Joints](o.scene.world, o.entity)
	} else {
		ecs.Set(o.scene.world, o.entity, physics.Joints{List: slices.Delete(slices.Clone(row), index, index+1)})
	}
}

// jointsToSave returns the list for a snapshot. It makes the *Joints that nobody has asked for yet,
// so that one which is asked for later is still the same joint after a Restore.
func (o *GameObject) jointsToSave() *jointList {
	if count := len(o.jointRow()); count > len(o.joints.all()) {
		o.extendJoints(count)
	}
	return o.joints
}

// read returns the joint's settings, for reading only. The call is named in a panic.
func (j *Joint) read(call string) *physics.Joint {
	if j.object == nil {
		return &j.held
	}
	row := j.object.jointRow()
	if j.index >= len(row) {
		j.object.mustBeAlive(call)
		j.refuse(call, "a system has removed the joint; ask the object for its joints again")
	}
	return &row[j.index]
}

// change edits the joint. If the result is out of range, it panics and stores nothing.
func (j *Joint) change(call string, edit func(*physics.Joint)) {
	// The edit is made on held, because a local variable would escape to the heap.
	before := *j.read(call)
	if j.object != nil {
		j.object.mustBeOwn(call)
	}
	j.held = before
	edit(&j.held)
	if err := j.held.Check(); err != nil {
		j.held = before
		j.refuse(call, err.Error())
	}
	if j.object != nil && j.held != before {
		row := ecs.Write[physics.Joints](j.object.scene.world).Of(j.object.entity)
		row.List = slices.Clone(row.List)
		row.List[j.index] = j.held
	}
}

func (j *Joint) refuse(call, fix string) {
	panic(fmt.Sprintf("facade: %s on %s: %s", call, describe(j.object), fix))
}

const otherIsGone = "the joint's other side has been destroyed; give it another with SetOther, or nil for the world"

// otherProblem says why an object cannot be a joint's other side. The owner and the scene are nil where they are not known yet.
func otherProblem(other, owner *GameObject, scene *Scene) string {
	switch {
	case other == nil:
		return ""
	case other.IsDestroyed():
		return fmt.Sprintf("the other side %q has been destroyed; check IsDestroyed first, or give nil for the world", other.name)
	case other == owner:
		return "it would join the object to itself; give another object, or nil for the world"
	case scene != nil && other.scene != scene:
		return fmt.Sprintf("the other side %q is in another scene; give an object of this one", other.name)
	}
	return ""
}

// attachProblem says why the joint cannot be added to an object, which is nil if it is yet to be made.
func (j *Joint) attachProblem(owner *GameObject, scene *Scene) string {
	switch {
	case j.object != nil || j.held == physics.Joint{}:
		return "it has no settings, or has lost them with its object; make one with a function such as NewHingeJoint"
	case j.held.Other != 0 && j.other == nil:
		return otherIsGone
	}
	return otherProblem(j.other, owner, scene)
}
