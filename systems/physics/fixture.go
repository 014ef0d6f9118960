package physics

import (
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/systems/transform"
)

// setFixture adds an entity's fixture, or changes it. The shape is about its body's origin. The fixture and its pairs
// are kept through any change, so that a contact that goes on is not reported as a new one.
func (s *simulation) setFixture(e ecs.Entity, owner id, settings *Collider, layer transform.Layer, shape *geom.Shape) {
	fixtureID := s.recordOf(e).fixture
	isNew := fixtureID == 0
	if isNew {
		fixtureID = s.addFixture(e, shape.Centre)
	}
	f := s.fixture(fixtureID)
	detail := s.fixtureDetail(fixtureID)
	// A reload replaces the assets in these settings too, but not in every snapshot of them. So only the shape tells of a new one.
	detail.settings.Mesh = settings.Mesh
	detail.settings.Model = settings.Model
	if isNew || f.body != owner || f.layer != layer || detail.settings != *settings {
		detail.settings = *settings
		f.layer = layer
		f.trigger = settings.Trigger
		f.static = settings.Static
		f.rotates = settings.rotates()
		f.material = settings.material()
		s.setOwner(fixtureID, owner)
		s.broadPhase.Refilter(fixtureID)
	} else if *shape == s.localShape(fixtureID) && (owner != 0 || *shape == f.shape) {
		return // Nothing has changed.
	}

	s.fixtures.Touch(fixtureID)
	s.fixtureDetails.Touch(fixtureID)
	heading := shape.Centre.Sub(detail.offset)
	f.shape = *shape
	f.innerRadius = shape.InnerRadius()
	f.outerRadius = shape.OuterRadius()
	detail.offset = shape.Centre
	detail.axes = shape.Axes
	s.markDirty(owner)
	if owner == 0 {
		f.motion = geom.Vec{}
		f.angularTravel = 0
		s.wakeTouching(fixtureID)
		s.moveProxy(fixtureID, shape.Centre, heading)
	}
}

func (s *simulation) addFixture(e ecs.Entity, offset geom.Vec) id {
	fixtureID := s.fixtureIDs.Take()
	s.fixtures.Reach(fixtureID).entity = e
	s.fixtureDetails.Reach(fixtureID).offset = offset
	s.broadPhase.Add(fixtureID)
	s.editRecord(e, func(r *entityRecord) { r.fixture = fixtureID })
	return fixtureID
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
	f := s.fixtures.Edit(fixtureID)
	if f.body == owner {
		return
	}
	detail := s.fixtureDetails.Edit(fixtureID)
	if f.body != 0 {
		if detail.previous == 0 {
			s.bodies.Edit(f.body).firstFixture = f.next
		} else {
			s.fixtures.Edit(detail.previous).next = f.next
		}
		if f.next != 0 {
			s.fixtureDetails.Edit(f.next).previous = detail.previous
		}
		s.markDirty(f.body)
	}
	f.body = owner
	f.next = 0
	detail.previous = 0
	f.dynamic = false
	if owner != 0 {
		f.next = s.bodies.Edit(owner).firstFixture
		s.bodies.Edit(owner).firstFixture = fixtureID
	}
	if f.next != 0 {
		s.fixtureDetails.Edit(f.next).previous = fixtureID
	}
}

func (s *simulation) removeFixture(fixtureID id) {
	s.wakeTouching(fixtureID)
	for pairID := range s.pairsOf(fixtureID) {
		s.PairRemoved(pairID)
		s.broadPhase.RemovePair(pairID)
	}
	s.broadPhase.Remove(fixtureID)
	s.setOwner(fixtureID, 0)
	s.editRecord(s.fixture(fixtureID).entity, func(r *entityRecord) { r.fixture = 0 })
	s.fixtures.Clear(fixtureID)
	s.fixtureDetails.Clear(fixtureID)
	s.fixtureIDs.Release(fixtureID)
}

// wakeTouching wakes whatever may have been resting on a fixture that has changed.
func (s *simulation) wakeTouching(fixtureID id) {
	s.markMoved(fixtureID)
	for pairID, p := range s.pairsOf(fixtureID) {
		s.pairs.Edit(pairID).reusableUntil = 0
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
