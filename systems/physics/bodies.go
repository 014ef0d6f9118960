package physics

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/systems/transform"
)

// This file adds, changes and removes the simulation's bodies.

func (s *simulation) addBody(e ecs.Entity) id {
	bodyID := s.bodyIDs.Take()
	*s.bodies.Reach(bodyID) = body{entity: e, id: bodyID}
	s.bodyDetails.Reach(bodyID)
	s.editRecord(e, func(r *entityRecord) { r.body = bodyID })
	return bodyID
}

// knownPose returns what the body's world pose would be if the game had left it alone.
func (s *simulation) knownPose(b *body) transform.Pose {
	pose := s.bodyDetail(b).world
	if !b.parented {
		pose.Position = mgl32.Vec3(b.rowPosition)
		pose.Rotation = mgl32.Quat(b.rowRotation)
		if pose.Rotation == (mgl32.Quat{}) {
			pose.Rotation = mgl32.QuatIdent()
		}
	}
	return pose
}

// changeBody takes in settings that the game has changed.
func (s *simulation) changeBody(bodyID id, settings *Body) {
	b := s.body(bodyID)
	if settings.Kinematic != b.settings.Kinematic {
		s.markDirty(bodyID)
		for fixtureID := b.firstFixture; fixtureID != 0; fixtureID = s.fixture(fixtureID).next {
			s.broadPhase.Refilter(fixtureID)
		}
	}
	b.settings = *settings
	b.coasting = false
	s.wake(bodyID)
	if b.dynamic() && settings.target.hasRotation {
		s.setOrigin(b, s.origin(b), geom.QuatOf(&settings.target.rotation))
		s.markDirty(bodyID)
	}
}

// removeBody leaves the body's fixtures to the immovable body, until readCollider finds their new owner.
func (s *simulation) removeBody(bodyID id) {
	b := s.body(bodyID)
	s.wake(bodyID)
	for b.firstFixture != 0 {
		s.wakeTouching(b.firstFixture)
		s.broadPhase.Refilter(b.firstFixture)
		s.setOwner(b.firstFixture, 0)
	}
	for b.firstJoint != 0 {
		s.unlinkJoint(b.firstJoint)
	}
	s.removeFromAwake(bodyID)
	s.editRecord(b.entity, func(r *entityRecord) { r.body = 0 })
	s.bodies.Clear(bodyID)
	s.bodyDetails.Clear(bodyID)
	s.bodyIDs.Release(bodyID)
}

// markDirty queues a body whose pose, mass or fixtures have changed, for updateDirtyBodies.
func (s *simulation) markDirty(bodyID id) {
	if bodyID != 0 {
		s.dirtyBodies = append(s.dirtyBodies, bodyID)
	}
}

// updateDirtyBodies wakes each queued body, works out its mass data again, and places its fixtures.
func (s *simulation) updateDirtyBodies() {
	slices.Sort(s.dirtyBodies)
	for _, bodyID := range slices.Compact(s.dirtyBodies) {
		b := s.body(bodyID)
		if b.entity == 0 {
			continue
		}
		s.wake(bodyID)
		s.updateMassData(b)
		for _, j := range s.jointsOf(b) {
			s.wake(j.bodies[1-j.side(bodyID)])
		}
		for fixtureID := b.firstFixture; fixtureID != 0; fixtureID = s.fixture(fixtureID).next {
			s.placeFixture(fixtureID, b)
			s.wakeTouching(fixtureID)
		}
	}
	s.dirtyBodies = s.dirtyBodies[:0]
}
