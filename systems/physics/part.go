package physics

import (
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
)

// readCollider keeps the part and its pairs through any change, so that contacts that go on are not reported anew.
func (s *simulation) readCollider(e ecs.Entity) {
	at := s.recordOf(e).part
	settings := active(s.source, s.source.colliders, e)
	var owner id
	var shape geom.Shape
	var g ground
	var err error
	if terrain := s.source.terrain(e); terrain != nil {
		var collider Collider
		collider, g, shape, err = s.readTerrain(e, terrain)
		settings = &collider
	} else if settings != nil {
		owner = s.nearestBody(e)
		shape, err = s.source.place(e, settings, s.body(owner).entity, s.bodies.details[owner].scale)
	}
	if r := s.recordOf(e); err != nil || r.badCollider {
		s.report(e, err, r.badCollider)
		s.editRecord(e, func(r *record) { r.badCollider = err != nil })
	}
	if settings == nil || err != nil {
		s.removePart(at)
		return
	}
	if at == 0 {
		at = s.parts.take()
		s.part(at).entity, s.partDetail(at).offset, s.envelopes = e, shape.Centre, grownTo(s.envelopes, int(at))
		s.editRecord(e, func(r *record) { r.part = at })
	}
	p := s.part(at)
	detail := s.partDetail(at)
	layer := s.source.layer(e)
	if s.setGround(at, g) || p.body != owner || p.layer != layer || detail.settings != *settings {
		detail.settings, p.layer, p.trigger, p.static, p.turns = *settings, layer, settings.Trigger, settings.Static, settings.turns()
		s.setOwner(at, owner)
		s.reconsider(at)
	} else if shape == s.ownShape(at) && (owner != 0 || shape == p.shape) {
		return
	}
	heading := shape.Centre.Sub(detail.offset)
	p.shape = shape
	detail.offset = shape.Centre
	detail.axes = shape.Axes
	s.alter(owner)
	if owner == 0 {
		p.motion = geom.Vec{}
		p.swing = 0
		s.disturb(at)
		s.enclose(at, shape.Centre, heading)
	}
}

func (s *simulation) nearestBody(e ecs.Entity) id {
	for e != 0 && s.recordOf(e).body == 0 {
		e = s.source.tree.Parent(e)
	}
	return s.recordOf(e).body
}

// ownShape returns the shape about its body's origin.
func (s *simulation) ownShape(at id) geom.Shape {
	shape := s.part(at).shape
	detail := s.partDetail(at)
	shape.Centre, shape.Axes = detail.offset, detail.axes
	return shape
}

func (s *simulation) setOwner(at, owner id) {
	p := s.part(at)
	if p.body == owner {
		return
	}
	if p.body != 0 {
		link := &s.body(p.body).firstPart
		for *link != at {
			link = &s.part(*link).next
		}
		*link = p.next
		s.alter(p.body)
	}
	p.body = owner
	p.next = 0
	p.dynamic = false
	if owner != 0 {
		p.next, s.body(owner).firstPart = s.body(owner).firstPart, at
	}
}

func (s *simulation) removePart(at id) {
	if at == 0 {
		return
	}
	p := s.part(at)
	s.disturb(at)
	for p.firstPair != 0 {
		s.removePair(p.firstPair)
	}
	s.boxes.Remove(int32(at))
	s.setGround(at, ground{})
	s.setOwner(at, 0)
	s.editRecord(p.entity, func(r *record) { r.part = 0 })
	s.envelopes[at] = envelope{}
	s.parts.release(at)
}

// disturb wakes whatever may have been resting on a part that has changed.
func (s *simulation) disturb(at id) {
	s.stir(at)
	for _, p := range s.pairsOf(at) {
		if p.solid && p.touchingAt != 0 {
			s.wake(s.part(p.parts[0]).body)
			s.wake(s.part(p.parts[1]).body)
		}
	}
}

// placePart brings a part's shape to its body's pose.
func (s *simulation) placePart(at id, b *body) {
	p := s.part(at)
	var turn geom.Mat
	turn.SetRotation(b.rotation)
	detail := s.partDetail(at)
	p.shape.Centre = b.centre
	if !p.centred {
		p.shape.Centre = b.centre.Add(turn.Apply(detail.offset.Sub(s.bodyDetail(b).mass.centre)))
	}
	if p.turns {
		p.shape.Axes[0], p.shape.Axes[1], p.shape.Axes[2] = turn.Apply(detail.axes[0]), turn.Apply(detail.axes[1]), turn.Apply(detail.axes[2])
	}
}
