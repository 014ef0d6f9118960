package facade

import "github.com/facet/facet/systems/physics"

// This file gives scripts what the last fixed step did to their joints.

// state returns what the last step left of the joint.
func (j *Joint) state(call string) physics.JointState {
	j.read(call)
	if j.object == nil {
		return physics.JointState{}
	}
	ref := physics.JointRef{Entity: j.object.entity, Index: j.index}
	if j.renumbered {
		ref.Index = j.stepIndex
	}
	state, _ := j.object.scene.physics.JointState(ref)
	return state
}

// noteRenumbered is called before a joint's index changes.
func (s *Scene) noteRenumbered(j *Joint) {
	if !j.renumbered {
		j.renumbered = true
		j.stepIndex = j.index
		s.renumberedJoints = append(s.renumberedJoints, j)
	}
}

// settleJointIndices is called once physics knows the joints as the rows have them.
func (s *Scene) settleJointIndices() {
	for _, j := range s.renumberedJoints {
		j.renumbered = false
	}
	s.renumberedJoints = nil
}

// sendJointBreaks gives OnJointBreak for each joint that broke in the last step.
func (s *Scene) sendJointBreaks(life *lifecycle) {
	// All are found first, because a hook that removes one changes the indices of the rest.
	var buffer [8]*Joint
	broken := buffer[:0]
	for _, ref := range s.physics.BrokenJoints() {
		if o := s.objects.of(ref.Entity); o != nil && len(o.scripts) > 0 && ref.Index < len(o.jointRow()) {
			broken = append(broken, o.presentJoints()[ref.Index])
		}
	}
	for _, j := range broken {
		if o := j.GetGameObject(); o != nil {
			notify(life, o, "OnJointBreak", func(h jointListener) { h.OnJointBreak(j) })
		}
	}
}

// jointsAreIdle reports whether the last step has left nothing to do for joints.
func (s *Scene) jointsAreIdle() bool {
	return len(s.renumberedJoints) == 0 && len(s.physics.BrokenJoints()) == 0
}
