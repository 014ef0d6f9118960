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
	c.A, c.B = c.B, c.A
	c.BodyA, c.BodyB = c.BodyB, c.BodyA
	c.Normal = c.Normal.Mul(-1)
	return c
}

// Entered returns the contacts that began in the last step, earliest first. Like Touching and Exited
// it is valid until the next step, and must not be written to.
//
//go:noinline
func (s *Space) Entered() []Contact { return internalsOf(s).simulation.entered }

// Touching returns every contact as of the last step, those that are new or asleep included.
// A body or a character that has passed right through a trigger counts as touching it for that step.
//
//go:noinline
func (s *Space) Touching() []Contact { return internalsOf(s).simulation.touching.Items() }

// Exited returns the contacts that ended in the last step, as they last were. Each that has entered exits once,
// also when a side has died, turned inactive or lost its collider. Deal with these before those that entered.
//
//go:noinline
func (s *Space) Exited() []Contact { return internalsOf(s).simulation.exited }

// Regrouped returns the contacts that went on in the last step, but with another BodyA or BodyB.
//
//go:noinline
func (s *Space) Regrouped() []Contact { return internalsOf(s).simulation.regrouped }

// beginEvent is a pair that has begun to touch, and the fraction of the step after which it did.
type beginEvent struct {
	time float64
	pair id
}

// touch is a pair that touches in this step, from a fraction of the step on.
type touch struct {
	pair          id
	point, normal geom.Vec
	impulse, time float64
}

// reportTouch brings a contact that goes on as it was up to date. It leaves any other to beginTouch.
func (s *simulation) reportTouch(t *touch, out *outbox) {
	if p := s.pair(t.pair); p.touchingSlot != 0 && !p.regrouped {
		t.store(s.contactOf(p))
	} else {
		out.touches = append(out.touches, *t)
	}
}

func (t *touch) store(c *Contact) {
	c.Impulse = float32(t.impulse)
	t.point.Store(&c.Point)
	t.normal.Store(&c.Normal)
}

// beginTouch records a contact that is new, or whose bodies may be.
func (s *simulation) beginTouch(t *touch) {
	p := s.pair(t.pair)
	p.regrouped = false
	begins := p.touchingSlot == 0
	if begins {
		s.touching.Append(Contact{})
		s.touchingPairs.Append(t.pair)
		p.touchingSlot = int32(s.touching.Len())
		s.beginEvents = append(s.beginEvents, beginEvent{time: t.time, pair: t.pair})
	}

	a := s.fixture(p.fixtures[0])
	b := s.fixture(p.fixtures[1])
	c := s.contactOf(p)
	before := *c
	c.A = a.entity
	c.B = b.entity
	c.BodyA = s.body(a.body).entity
	c.BodyB = s.body(b.body).entity
	c.Trigger = p.trigger
	t.store(c)
	if !begins && (c.BodyA != before.BodyA || c.BodyB != before.BodyB) {
		s.regrouped = append(s.regrouped, *c)
	}
}

// endTouch records that a pair does not touch. If it did before, its contact is queued as an exit.
func (s *simulation) endTouch(pairID id) {
	p := s.pair(pairID)
	if p.touchingSlot == 0 {
		return
	}
	i := int(p.touchingSlot - 1)
	last := s.touching.Len() - 1
	lastPair := *s.touchingPairs.At(last)
	s.pendingExits = append(s.pendingExits, *s.touching.At(i))
	*s.touching.Edit(i) = *s.touching.At(last)
	*s.touchingPairs.Edit(i) = lastPair
	s.touching.Resize(last)
	s.touchingPairs.Resize(last)
	s.pairs.Edit(lastPair).touchingSlot = p.touchingSlot
	s.pairs.Edit(pairID).touchingSlot = 0
}

// publishContacts fills the lists that Entered and Exited return.
func (s *simulation) publishContacts() {
	contactOf := func(a beginEvent) *Contact { return s.contactOf(s.pair(a.pair)) }
	slices.SortFunc(s.beginEvents, func(a, b beginEvent) int {
		return cmp.Or(
			cmp.Compare(a.time, b.time),
			cmp.Compare(contactOf(a).A, contactOf(b).A),
			cmp.Compare(contactOf(a).B, contactOf(b).B),
		)
	})
	s.entered = s.entered[:0]
	for _, a := range s.beginEvents {
		s.entered = append(s.entered, *contactOf(a))
	}
	s.beginEvents = s.beginEvents[:0]

	s.exited, s.pendingExits = s.pendingExits, s.exited
	s.pendingExits = s.pendingExits[:0]
	if cap(s.pendingExits) > 4*cap(s.touching.Items())+minRestartItems {
		s.pendingExits = nil // It has held the contacts of a level that is gone.
	}
}
