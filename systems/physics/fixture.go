package physics

import (
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
)

// readCollider brings an entity's fixture up to date with its Collider or Terrain. The fixture and its pairs
// are kept through any change, so that a contact that goes on is not reported as a new one.
func (s *simulation) readCollider(e ecs.Entity) {
	fixtureID := s.recordOf(e).fixture
	settings := active(s.source, s.source.colliders, e)
	var owner id
	var shape geom.Shape
	var placed placedTerrain
	var err error
	if terrain := s.source.terrain(e); terrain != nil {
		var collider Collider
		collider, placed, shape, err = s.readTerrain(e, terrain)
		settings = &collider
	} else if settings != nil {
		owner = s.nearestBody(e)
		shape, err = s.source.place(e, settings, s.body(owner).entity, s.bodies.details[owner].scale)
	}
	if r := s.recordOf(e); err != nil || r.badCollider {
		s.report(e, err, r.badCollider)
		s.editRecord(e, func(r *entityRecord) { r.badCollider = err != nil })
	}
	if settings == nil || err != nil {
		s.removeFixture(fixtureID)
		return
	}

	if fixtureID == 0 {
		fixtureID = s.addFixture(e, shape.Centre)
	}
	f := s.fixture(fixtureID)
	detail := s.fixtureDetail(fixtureID)
	layer := s.source.layer(e)
	terrainChanged := s.setTerrain(fixtureID, placed)
	if terrainChanged || f.body != owner || f.layer != layer || detail.settings != *settings {
		detail.settings = *settings
		f.layer = layer
		f.trigger = settings.Trigger
		f.static = settings.Static
		f.rotates = settings.rotates()
		s.setOwner(fixtureID, owner)
		s.refilter(fixtureID)
	} else if shape == s.localShape(fixtureID) && (owner != 0 || shape == f.shape) {
		return // Nothing has changed.
	}

	heading := shape.Centre.Sub(detail.offset)
	f.shape = shape
	detail.offset = shape.Centre
	detail.axes = shape.Axes
	s.markDirty(owner)
	if owner == 0 {
		f.motion = geom.Vec{}
		f.angularTravel = 0
		s.wakeTouching(fixtureID)
		s.updateProxy(fixtureID, shape.Centre, heading)
	}
}

func (s *simulation) addFixture(e ecs.Entity, offset geom.Vec) id {
	fixtureID := s.fixtures.take()
	s.fixture(fixtureID).entity = e
	s.fixtureDetail(fixtureID).offset = offset
	s.sweptBounds = grownTo(s.sweptBounds, int(fixtureID))
	s.editRecord(e, func(r *entityRecord) { r.fixture = fixtureID })
	return fixtureID
}

// nearestBody returns the body at or above an entity, or 0 if there is none.
func (s *simulation) nearestBody(e ecs.Entity) id {
	for e != 0 && s.recordOf(e).body == 0 {
		e = s.source.tree.Parent(e)
	}
	return s.recordOf(e).body
}

// localShape returns a fixture's shape relative to its body's origin.
func (s *simulation) localShape(fixtureID id) geom.Shape {
	shape := s.fixture(fixtureID).shape
	detail := s.fixtureDetail(fixtureID)
	shape.Centre = detail.offset
	shape.Axes = detail.axes
	return shape
}

// setOwner moves a fixture from its body's list to another's. An owner of 0 is the immovable body, which keeps no list.
func (s *simulation) setOwner(fixtureID, owner id) {
	f := s.fixture(fixtureID)
	if f.body == owner {
		return
	}
	detail := s.fixtureDetail(fixtureID)
	if f.body != 0 {
		if detail.previous == 0 {
			s.body(f.body).firstFixture = f.next
		} else {
			s.fixture(detail.previous).next = f.next
		}
		if f.next != 0 {
			s.fixtureDetail(f.next).previous = detail.previous
		}
		s.markDirty(f.body)
	}
	f.body = owner
	f.next = 0
	detail.previous = 0
	f.dynamic = false
	if owner != 0 {
		f.next = s.body(owner).firstFixture
		s.body(owner).firstFixture = fixtureID
	}
	if f.next != 0 {
		s.fixtureDetail(f.next).previous = fixtureID
	}
}

func (s *simulation) removeFixture(fixtureID id) {
	if fixtureID == 0 {
		return
	}
	f := s.fixture(fixtureID)
	s.wakeTouching(fixtureID)
	for f.firstPair != 0 {
		s.removePair(f.firstPair)
	}
	s.broadPhase.Remove(int32(fixtureID))
	s.setTerrain(fixtureID, placedTerrain{})
	s.setOwner(fixtureID, 0)
	s.editRecord(f.entity, func(r *entityRecord) { r.fixture = 0 })
	s.sweptBounds[fixtureID] = sweptBounds{}
	s.fixtures.release(fixtureID)
}

// wakeTouching wakes whatever may have been resting on a fixture that has changed.
func (s *simulation) wakeTouching(fixtureID id) {
	s.markMoved(fixtureID)
	for _, p := range s.pairsOf(fixtureID) {
		if p.solid && p.touchingSlot != 0 {
			s.wake(s.fixture(p.fixtures[0]).body)
			s.wake(s.fixture(p.fixtures[1]).body)
		}
	}
}

// placeFixture brings a fixture's shape to its body's pose.
func (s *simulation) placeFixture(fixtureID id, b *body) {
	f := s.fixture(fixtureID)
	var turn geom.Mat
	turn.SetRotation(b.rotation)
	detail := s.fixtureDetail(fixtureID)
	f.shape.Centre = b.centre
	if !f.centred {
		arm := detail.offset.Sub(s.bodyDetail(b).mass.centre)
		f.shape.Centre = b.centre.Add(turn.Apply(arm))
	}
	if f.rotates {
		f.shape.Axes[0] = turn.Apply(detail.axes[0])
		f.shape.Axes[1] = turn.Apply(detail.axes[1])
		f.shape.Axes[2] = turn.Apply(detail.axes[2])
	}
}
