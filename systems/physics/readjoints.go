package physics

import (
	"errors"
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
)

var errJointToItself = errors.New("it has a joint to itself; give another entity, or zero for the world")

// queueJointsOf has the joints that hold a body read again.
func (l *tableLink) queueJointsOf(b *body) {
	for _, j := range l.sim.jointsOf(b) {
		l.jointOwners = append(l.jointOwners, j.ref.Entity)
	}
}

// readJoints brings up to date the joints of the entities that were found, that are queued, and that are watched.
// No tracker follows an entity that has no body, so a joint with an end on one is looked at in each step.
func (l *tableLink) readJoints(found []ecs.Entity) {
	s := l.sim
	for _, e := range found {
		if r := s.recordOf(e); r.firstJoint != 0 || r.badJoints || l.joints.Of(e) != nil {
			l.jointOwners = append(l.jointOwners, e)
		}
	}
	l.jointOwners = append(l.jointOwners, drain(&s.watchedJoints)...)
	slices.Sort(l.jointOwners)
	for _, e := range slices.Compact(drain(&l.jointOwners)) {
		if l.world.Alive(e) && l.readJointsOf(e) {
			s.watchedJoints = append(s.watchedJoints, e)
		}
	}
	s.wakeReleased()
}

// readJointsOf reports whether the entity must be watched.
func (l *tableLink) readJointsOf(e ecs.Entity) (watch bool) {
	s := l.sim
	row := active(l.source, l.joints, e)
	var err error
	if row != nil {
		err = row.Check()
		if slices.ContainsFunc(row.List, func(j Joint) bool { return j.Other == e }) {
			err = errJointToItself
		}
	}
	if r := s.recordOf(e); err != nil || r.badJoints {
		l.report(e, err, r.badJoints)
		s.editRecord(e, func(r *entityRecord) { r.badJoints = err != nil })
	}
	if row == nil || err != nil || len(row.List) == 0 {
		s.removeJointsOf(e)
		return false
	}

	l.updateRests(e, row)
	var previous id
	for i := range row.List {
		jointID := s.jointAfter(previous, JointRef{Entity: e, Index: i})
		settings := &row.List[i]
		if setup, holds := l.setUpJoint(e, settings); holds {
			s.setJoint(jointID, &setup)
		} else {
			s.setJoint(jointID, nil)
		}
		followed := s.recordOf(e).body != 0 && (settings.Other == 0 || s.joints.At(jointID).linked && s.recordOf(settings.Other).body != 0)
		watch = watch || !followed && !settings.Broken
		previous = jointID
	}
	if rest := s.joints.At(previous).nextOfOwner; rest != 0 {
		s.removeJointsFrom(rest)
		s.joints.Edit(previous).nextOfOwner = 0
	}
	return watch
}

// jointAfter returns the joint that follows another among an entity's, or its first. It adds one if there is none.
func (s *simulation) jointAfter(previous id, ref JointRef) id {
	jointID := s.joints.At(previous).nextOfOwner
	if previous == 0 {
		jointID = s.recordOf(ref.Entity).firstJoint
	}
	if jointID != 0 {
		return jointID
	}
	jointID = s.jointIDs.Take()
	s.joints.Reach(jointID).ref = ref
	if previous == 0 {
		s.editRecord(ref.Entity, func(r *entityRecord) { r.firstJoint = jointID })
	} else {
		s.joints.Edit(previous).nextOfOwner = jointID
	}
	return jointID
}

// isPresent reports whether a joint's other is the world, or is alive and active.
func (l *tableLink) isPresent(other ecs.Entity) bool {
	return other == 0 || l.world.Alive(other) && !ecs.Has[ecs.Inactive](l.world, other)
}

// updateRests has new joints take hold, and those whose other is gone let go.
func (l *tableLink) updateRests(e ecs.Entity, row *Joints) {
	edited := false
	edit := func(i int) *Joint {
		if !edited {
			edited = true
			l.writer.joints.Of(e).List = slices.Clone(row.List)
		}
		return &row.List[i]
	}
	for i := range row.List {
		switch j := &row.List[i]; {
		case j.Broken:
		case j.Other != 0 && !l.world.Alive(j.Other):
			edit(i).Broken = true
		case j.Rest == JointRest{} && l.isPresent(j.Other):
			if rest, valid := l.restOf(e, j); valid {
				edit(i).Rest = rest
			}
		}
	}
}

// restOf returns how a joint stands now. That is not valid if a pose is out of range.
func (l *tableLink) restOf(e ecs.Entity, j *Joint) (rest JointRest, valid bool) {
	own := l.frameIn(e, 0, geom.VecOf(&j.Anchor), l.ownRotation(e, j))
	linear := geom.Identity
	var origin geom.Vec
	rotation := geom.Quat{W: 1}
	if j.Other != 0 {
		linear, origin = l.frameOf(j.Other, 0, [3]float32{})
		rotation = l.rotationIn(j.Other, 0)
	}
	inverse := linear.Inverse()
	anchor := inverse.Apply(own.anchor.Sub(origin))
	anchor.Store(&rest.Anchor)
	relative := rotation.Inverse().Mul(own.rotation)
	relative.Store(&rest.Rotation)
	if j.hasTwoAnchors() {
		rest.Distance = float32(origin.Add(linear.Apply(geom.VecOf(&j.OtherAnchor))).Sub(own.anchor).Len())
	}
	return rest, inRange(anchor) && inRange(origin) && relative.W == relative.W
}

// ownRotation returns the rotation that takes +X to a joint's axis, in the space of its entity's rotation.
// Under a mirror the joint moves as its mirror image does.
func (l *tableLink) ownRotation(e ecs.Entity, j *Joint) geom.Quat {
	// The signs come from the scales alone. Those of the world matrix may change as a sheared or flattened entity turns.
	signs := [3]float64{1, 1, 1}
	for member := e; member != 0; member = l.tree.Parent(member) {
		for axis, scale := range l.tree.LocalPose(member).Scale {
			if scale < 0 {
				signs[axis] = -signs[axis]
			}
		}
	}
	mirror := geom.Vec{X: signs[0], Y: signs[1], Z: signs[2]}
	if j.Kind != JointSlider {
		mirror = mirror.Scale(mirror.X * mirror.Y * mirror.Z) // A mirror also reverses a turn.
	}
	axis, _ := geom.VecOf(&j.Axis).Mul(mirror).Unit()
	return geom.RotationFromX(axis)
}

// setUpJoint finds a joint's bodies and its frames on them, and reports whether it holds.
func (l *tableLink) setUpJoint(e ecs.Entity, j *Joint) (setup jointSetup, holds bool) {
	if j.Broken || j.Rest == (JointRest{}) || !l.isPresent(j.Other) {
		return setup, false
	}
	setup.settings = *j
	setup.bodies = [2]id{l.nearestBody(j.Other), l.nearestBody(e)}
	otherAnchor := j.Rest.Anchor
	if j.hasTwoAnchors() {
		otherAnchor = j.OtherAnchor
	}
	setup.frames[0] = l.frameIn(j.Other, setup.bodies[0], geom.VecOf(&otherAnchor), geom.QuatOf(&j.Rest.Rotation))
	setup.frames[1] = l.frameIn(e, setup.bodies[1], geom.VecOf(&j.Anchor), l.ownRotation(e, j))
	return setup, setup.bodies[0] != setup.bodies[1] && inRange(setup.frames[0].anchor) && inRange(setup.frames[1].anchor)
}

// frameIn takes an anchor and a rotation from an entity's own space to its body's. The zero entity's is the world, as is the immovable body's.
func (l *tableLink) frameIn(e ecs.Entity, bodyID id, anchor geom.Vec, rotation geom.Quat) jointFrame {
	if e == 0 {
		return jointFrame{anchor: anchor, rotation: rotation}
	}
	owner := l.sim.body(bodyID).entity
	linear, origin := l.frameOf(e, owner, l.sim.bodyDetails.At(bodyID).scale)
	return jointFrame{anchor: origin.Add(linear.Apply(anchor)), rotation: l.rotationIn(e, owner).Mul(rotation)}
}

// rotationIn returns an entity's rotation in the space of itself or an ancestor, or of the world for zero.
func (l *tableLink) rotationIn(e, ancestor ecs.Entity) geom.Quat {
	if ancestor == 0 {
		return geom.QuatOf(new(l.tree.WorldRotation(e)))
	}
	rotation := geom.Quat{W: 1}
	for ; e != ancestor; e = l.tree.Parent(e) {
		rotation = geom.QuatOf(new(l.tree.LocalPose(e).Rotation)).Mul(rotation)
	}
	return rotation
}

func (l *tableLink) writeBrokenJoints() {
	for _, ref := range l.sim.broken {
		row := l.writer.joints.Of(ref.Entity)
		row.List = slices.Clone(row.List)
		row.List[ref.Index].Broken = true
	}
}
