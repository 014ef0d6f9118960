package physics

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
)

// Contact is two colliders that touch. They need no Body for that.
type Contact struct {
	// A and B have the colliders. In the Space's lists, A is the lower.
	A, B ecs.Entity
	// BodyA and BodyB have the bodies that the colliders belong to. Each is zero if there is none.
	BodyA, BodyB ecs.Entity
	// Point is the middle of where they press on each other, and Normal points from A to B.
	Point, Normal mgl32.Vec3
	// Impulse is what pushed them apart along the normal in the step, in newton seconds. It is 0 unless one has a dynamic body.
	Impulse float32
	// Trigger says that one of the colliders is a trigger.
	Trigger bool
}

// Flipped returns the same contact with A and B swapped.
func (c Contact) Flipped() Contact {
	c.A, c.B, c.BodyA, c.BodyB, c.Normal = c.B, c.A, c.BodyB, c.BodyA, c.Normal.Mul(-1)
	return c
}

// Entered returns the contacts that began in the last step, earliest first. Like Touching and Exited
// it is valid until the next step, and must not be written to.
func (s *Space) Entered() []Contact { return s.simulation.entered }

// Touching returns every contact as of the last step, those that are new or asleep included.
// A body or a character that has passed right through a trigger counts as touching it for that step.
func (s *Space) Touching() []Contact { return s.simulation.touching }

// Exited returns the contacts that ended in the last step, as they last were. Each that has entered exits once,
// also when a side has died, turned inactive or lost its collider. Deal with these before those that entered.
func (s *Space) Exited() []Contact { return s.simulation.exited }

// AppendContacts appends those of Touching that involve e's collider or any collider of e's body, each with that side as A.
func (s *Space) AppendContacts(into []Contact, e ecs.Entity) []Contact {
	sim := &s.simulation
	r := sim.recordOf(e)
	if r.body == 0 {
		return sim.appendContacts(into, r.part)
	}
	for at := sim.body(r.body).firstPart; at != 0; at = sim.part(at).next {
		into = sim.appendContacts(into, at)
	}
	return into
}

func (s *simulation) appendContacts(into []Contact, part id) []Contact {
	if part == 0 {
		return into
	}
	for _, p := range s.pairsOf(part) {
		if p.touchingAt != 0 && p.side(part) == 0 {
			into = append(into, s.touching[p.touchingAt-1])
		} else if p.touchingAt != 0 {
			into = append(into, s.touching[p.touchingAt-1].Flipped())
		}
	}
	return into
}

// arrival is a pair that has begun to touch, after a share of the step.
type arrival struct {
	time float64
	pair id
}

func (s *simulation) touch(at id, point, normal geom.Vec, impulse, time float64) {
	p := s.pair(at)
	if p.touchingAt == 0 {
		s.touching = append(s.touching, Contact{})
		s.touchingPairs = append(s.touchingPairs, at)
		p.touchingAt = int32(len(s.touching))
		s.arrivals = append(s.arrivals, arrival{time, at})
	}
	a := s.part(p.parts[0])
	b := s.part(p.parts[1])
	c := &s.touching[p.touchingAt-1]
	c.A, c.B, c.BodyA, c.BodyB = a.entity, b.entity, s.body(a.body).entity, s.body(b.body).entity
	c.Impulse = float32(impulse)
	c.Trigger = p.trigger
	point.Store(&c.Point)
	normal.Store(&c.Normal)
}

func (s *simulation) endTouch(at id) {
	p := s.pair(at)
	if p.touchingAt == 0 {
		return
	}
	i := p.touchingAt - 1
	last := len(s.touching) - 1
	s.leaving = append(s.leaving, s.touching[i])
	s.touching[i] = s.touching[last]
	s.touchingPairs[i] = s.touchingPairs[last]
	s.pair(s.touchingPairs[i]).touchingAt = p.touchingAt
	s.touching = s.touching[:last]
	s.touchingPairs = s.touchingPairs[:last]
	p.touchingAt = 0
}

func (s *simulation) publishContacts() {
	contactOf := func(a arrival) *Contact { return &s.touching[s.pair(a.pair).touchingAt-1] }
	slices.SortFunc(s.arrivals, func(a, b arrival) int {
		return cmp.Or(cmp.Compare(a.time, b.time), cmp.Compare(contactOf(a).A, contactOf(b).A), cmp.Compare(contactOf(a).B, contactOf(b).B))
	})
	s.entered = s.entered[:0]
	for _, a := range s.arrivals {
		s.entered = append(s.entered, *contactOf(a))
	}
	s.arrivals, s.exited, s.leaving = s.arrivals[:0], s.leaving, s.exited[:0]
}
