package physics

import (
	"iter"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/systems/physics/internal/solver"
)

// joint is a Joint in the simulation. Its first side is the other's, and its second its own entity's.
type joint struct {
	ref         JointRef
	nextOfOwner id
	jointSetup

	// linked says that it is holding, and so is in its bodies' lists. The immovable body keeps none.
	linked         bool
	next, previous [2]id
	impulses       solver.JointWarmStart
	force, torque  mgl32.Vec3
}

// jointSetup is what the tables say of a joint.
type jointSetup struct {
	settings Joint
	bodies   [2]id
	// frames are about the bodies' origins, or in the world for the immovable one.
	frames [2]jointFrame
}

type jointFrame struct {
	anchor   geom.Vec
	rotation geom.Quat
}

func (j *joint) side(bodyID id) int {
	if j.bodies[0] == bodyID {
		return 0
	}
	return 1
}

// jointsOf visits the joints that hold a body.
func (s *state) jointsOf(b *body) iter.Seq2[id, *joint] {
	return func(yield func(id, *joint) bool) {
		for jointID := b.firstJoint; jointID != 0; {
			j := s.joints.At(jointID)
			if !yield(jointID, j) {
				return
			}
			jointID = j.next[j.side(b.id)]
		}
	}
}

// setJoint has a joint hold as set up, or not hold if that is nil. One that only changes its settings keeps its impulses.
func (s *simulation) setJoint(jointID id, setup *jointSetup) {
	j := s.joints.At(jointID)
	if j.linked && setup != nil && *setup == j.jointSetup {
		return
	}
	if j.linked && (setup == nil || !setup.isLike(&j.jointSetup)) {
		s.unlinkJoint(jointID)
	}
	if setup == nil {
		return
	}
	s.joints.Edit(jointID).jointSetup = *setup
	if !j.linked {
		s.linkJoint(jointID)
	}
	s.wake(j.bodies[0])
	s.wake(j.bodies[1])
}

// isLike reports whether two setups give the same rows, between the same sides.
func (a *jointSetup) isLike(b *jointSetup) bool {
	type outline struct {
		other                          ecs.Entity
		kind                           JointKind
		limited, collide, cone, driven bool
	}
	outlineOf := func(j *Joint) outline {
		return outline{j.Other, j.Kind, j.Limited, j.Collide, j.Cone > 0, j.Motor.Force > 0}
	}
	return a.bodies == b.bodies && outlineOf(&a.settings) == outlineOf(&b.settings)
}

func (s *simulation) linkJoint(jointID id) {
	j := s.joints.At(jointID)
	j.linked = true
	for side, bodyID := range j.bodies {
		if bodyID == 0 {
			continue
		}
		b := s.bodies.Edit(bodyID)
		j.next[side] = b.firstJoint
		if b.firstJoint != 0 {
			head := s.joints.Edit(b.firstJoint)
			head.previous[head.side(bodyID)] = jointID
		}
		b.firstJoint = jointID
		b.jointCount++
	}
	s.refilterJoined(j)
}

// unlinkJoint has a joint let go. It keeps its place among its entity's.
func (s *simulation) unlinkJoint(jointID id) {
	j := s.joints.Edit(jointID)
	for side, bodyID := range j.bodies {
		if bodyID == 0 {
			continue
		}
		s.bodies.Edit(bodyID).jointCount--
		if j.previous[side] == 0 {
			s.bodies.Edit(bodyID).firstJoint = j.next[side]
		} else {
			before := s.joints.Edit(j.previous[side])
			before.next[before.side(bodyID)] = j.next[side]
		}
		if j.next[side] != 0 {
			after := s.joints.Edit(j.next[side])
			after.previous[after.side(bodyID)] = j.previous[side]
		}
	}
	s.refilterJoined(j)
	s.released = append(s.released, j.bodies[0], j.bodies[1])
	*j = joint{ref: j.ref, nextOfOwner: j.nextOfOwner}
}

// wakeReleased wakes the bodies whose joints have let go. That waits for a moment at which waking is safe.
func (s *simulation) wakeReleased() {
	for _, bodyID := range drain(&s.released) {
		if s.body(bodyID).entity != 0 {
			s.wake(bodyID)
		}
	}
}

// refilterJoined has the pairs between a joint's two sides filtered again.
func (s *simulation) refilterJoined(j *joint) {
	if j.settings.Collide || j.settings.Other == 0 {
		return
	}
	own := j.bodies[1]
	if own == 0 {
		own = j.bodies[0]
	}
	for fixtureID := s.body(own).firstFixture; fixtureID != 0; fixtureID = s.fixture(fixtureID).next {
		s.broadPhase.Refilter(fixtureID)
	}
}

// jointIgnoresContacts reports whether a joint keeps two solid fixtures from having contacts.
// A side with no body stands for its own entity's collider.
func (s *simulation) jointIgnoresContacts(a, b *fixture) bool {
	if s.jointIDs.Last() == 0 || a.trigger || b.trigger {
		return false
	}
	// The search is from the side with fewer joints, since a hub may have thousands.
	if a.body == 0 || b.body != 0 && s.body(b.body).jointCount < s.body(a.body).jointCount {
		a, b = b, a
	}
	for _, j := range s.jointsOf(s.body(a.body)) {
		far := 1 - j.side(a.body)
		ends := [2]ecs.Entity{j.settings.Other, j.ref.Entity}
		if !j.settings.Collide && j.bodies[far] == b.body && (b.body != 0 || ends[far] == b.entity) {
			return true
		}
	}
	return false
}

func (s *simulation) removeJointsOf(e ecs.Entity) {
	s.removeJointsFrom(s.recordOf(e).firstJoint)
	s.editRecord(e, func(r *entityRecord) { r.firstJoint = 0 })
}

// removeJointsFrom removes a joint, and those after it among its entity's.
func (s *simulation) removeJointsFrom(jointID id) {
	for jointID != 0 {
		j := s.joints.At(jointID)
		if j.linked {
			s.unlinkJoint(jointID)
		}
		next := j.nextOfOwner
		s.joints.Clear(jointID)
		s.jointIDs.Release(jointID)
		jointID = next
	}
}

// appendAwakeJoints appends each joint that has an awake dynamic body. If it has two, they sleep and wake together.
func (s *simulation) appendAwakeJoints(into []id) []id {
	for _, bodyID := range s.jointed {
		for jointID, j := range s.jointsOf(s.body(bodyID)) {
			if j.bodies[1] == bodyID || !s.body(j.bodies[1]).dynamic() {
				into = append(into, jointID)
			}
		}
	}
	return into
}

// defineJoint returns a joint as the solver wants it, where its bodies are now.
func (s *simulation) defineJoint(j *joint) solver.Joint {
	settings := &j.settings
	definition := solver.Joint{
		Kind:       solver.JointKind(settings.Kind),
		Limited:    settings.Limited,
		Lower:      float64(settings.Lower),
		Upper:      float64(settings.Upper),
		Cone:       float64(settings.Cone),
		MotorSpeed: float64(settings.Motor.Speed),
		MotorForce: float64(settings.Motor.Force),
		Length:     float64(settings.Length),
		Stiffness:  float64(settings.Stiffness),
		Damping:    float64(settings.Damping),
	}
	if settings.Length == 0 {
		definition.Length = float64(settings.Rest.Distance)
	}
	for side, frame := range j.frames {
		if j.bodies[side] == 0 {
			definition.Frames[side] = solver.Frame{Centre: frame.anchor, Rotation: frame.rotation}
			continue
		}
		b := s.body(j.bodies[side])
		arm := b.rotation.Rotate(frame.anchor.Sub(s.bodyDetail(b).mass.centre))
		definition.Frames[side] = solver.Frame{Centre: b.centre, Arm: arm, Rotation: b.rotation.Mul(frame.rotation)}
	}
	return definition
}

func (s *simulation) setJoints(g *islandGroup, from, to int) {
	for slot := from; slot < to; slot++ {
		j := s.joints.At(g.joints[g.jointSlots[slot]])
		definition := s.defineJoint(j)
		g.solver.SetJoint(slot, &definition, &j.impulses)
	}
}

func (s *simulation) finishJoints(g *islandGroup, from, to int, out *outbox) {
	exceeds := func(load geom.Vec, limit float32) bool { return limit > 0 && load.Len() > float64(limit) }
	for slot := from; slot < to; slot++ {
		jointID := g.joints[g.jointSlots[slot]]
		j := s.joints.At(jointID)
		force, torque := g.solver.FinishJoint(slot, &j.impulses)
		force.Store(&j.force)
		torque.Store(&j.torque)
		if !spatial.FiniteVector(j.force) || !spatial.FiniteVector(j.torque) {
			// The solver has diverged, and steadiedMass would carry that into the next step.
			j.force = mgl32.Vec3{}
			j.torque = mgl32.Vec3{}
		}
		if exceeds(force, j.settings.BreakForce) || exceeds(torque, j.settings.BreakTorque) {
			out.broken = append(out.broken, jointID)
		}
	}
}

func (s *simulation) breakJoint(jointID id) {
	s.broken = append(s.broken, s.joints.At(jointID).ref)
	s.unlinkJoint(jointID)
}

// steadiedMass returns a body's mass data with some more inertia if its joints pull hard. A link under tension
// swings back into line like a stiff spring, and one that does so within a substep would overshoot and shake the chain apart.
func (s *simulation) steadiedMass(b *body, substep float64) massData {
	mass := s.bodyDetail(b).mass
	var stiffness float64
	for _, j := range s.jointsOf(b) {
		arm := j.frames[j.side(b.id)].anchor.Sub(mass.centre)
		stiffness += geom.VecOf(&j.force).Len() * arm.Len()
	}
	mass.inertia.AddScaled(&geom.Identity, stiffness*substep*substep/float64(b.settings.Mass))
	return mass
}
