package physics

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/bounds"
	"github.com/facet/facet/systems/transform"
)

// state is all that one step leaves for the next. It is a resource, and so in hashes and snapshots.
type state struct {
	rules

	bodies      pool[body, bodyDetail] // The first is the immovable body, to which colliders with no Body belong.
	fixtures    pool[fixture, fixtureDetail]
	pairs       pool[pair, warmStartImpulses]
	sweptBounds []sweptBounds  // by fixture
	records     []entityRecord // by entity index
	broadPhase  bounds.Grid    // the proxies, by fixture

	terrains          []terrainFixture
	terrainWarmStarts pool[terrainWarmStarts, struct{}]

	awake         []id         // bodies
	parented      []id         // bodies, each after its ancestors
	carried       []ecs.Entity // kinematic bodies that the last step moved by moving an ancestor
	moveBuffer    []id         // fixtures whose pairs are out of date
	active        []activePair
	paths         []characterPath
	previousPaths []id // fixtures that had a path in the last step

	touching, entered, exited []Contact
	regrouped                 []Contact
	touchingPairs             []id      // the pair of each of touching
	pendingExits              []Contact // These become exited when the step ends.
}

// rules is the part of the state that holds no slices, and so can be copied by assignment.
type rules struct {
	gravity       mgl32.Vec3
	ignoredLayers [transform.LayerCount]uint32 // for each layer, a bit for each that it does not interact with
	sleepEnabled  bool
	restart       restart
	step          uint32 // the number of the current step or, between steps, of the next
}

func newState() state {
	// Steps are counted from 2, so that a new fixture's movedInStep of 0 does not look like the last step.
	s := state{rules: rules{gravity: mgl32.Vec3{0, -9.81, 0}, sleepEnabled: true, step: 2}}
	// Index 0 of each pool is reserved. Among the bodies it is the immovable one.
	immovable := s.bodies.take()
	s.body(immovable).settings.Kinematic = true
	s.fixtures.take()
	s.pairs.take()
	s.terrainWarmStarts.take()
	return s
}

// CopyFrom lets a snapshot reuse its memory.
func (s *state) CopyFrom(from *state) {
	s.rules = from.rules
	s.bodies.copyFrom(&from.bodies)
	s.fixtures.copyFrom(&from.fixtures)
	s.pairs.copyFrom(&from.pairs)
	s.terrainWarmStarts.copyFrom(&from.terrainWarmStarts)
	refill(&s.terrains, from.terrains)
	s.broadPhase.CopyFrom(&from.broadPhase)
	refill(&s.sweptBounds, from.sweptBounds)
	refill(&s.records, from.records)
	refill(&s.awake, from.awake)
	refill(&s.parented, from.parented)
	refill(&s.carried, from.carried)
	refill(&s.moveBuffer, from.moveBuffer)
	refill(&s.active, from.active)
	refill(&s.paths, from.paths)
	refill(&s.previousPaths, from.previousPaths)
	refill(&s.touching, from.touching)
	refill(&s.entered, from.entered)
	refill(&s.exited, from.exited)
	refill(&s.regrouped, from.regrouped)
	refill(&s.touchingPairs, from.touchingPairs)
	refill(&s.pendingExits, from.pendingExits)
}

func refill[T any](s *[]T, from []T) { *s = append((*s)[:0], from...) }

// id is an index into a pool. Zero is none.
type id int32

// pool stores items by id. What every step reads is kept apart from the details, since memory traffic is what limits a large scene.
type pool[Item, Detail any] struct {
	items   []Item
	details []Detail
	free    []id
}

// take returns the id of a zero item. It may move the other items, which invalidates pointers to them.
func (p *pool[Item, Detail]) take() id {
	if last := len(p.free) - 1; last >= 0 {
		i := p.free[last]
		p.free = p.free[:last]
		return i
	}
	i := len(p.items)
	p.items = grownTo(p.items, i)
	p.details = grownTo(p.details, i)
	return id(i)
}

func (p *pool[Item, Detail]) release(i id) {
	clear(p.items[i : i+1])
	clear(p.details[i : i+1])
	p.free = append(p.free, i)
}

func (p *pool[Item, Detail]) copyFrom(from *pool[Item, Detail]) {
	refill(&p.items, from.items)
	refill(&p.details, from.details)
	refill(&p.free, from.free)
}

func (s *state) body(i id) *body                   { return &s.bodies.items[i] }
func (s *state) fixture(i id) *fixture             { return &s.fixtures.items[i] }
func (s *state) pair(i id) *pair                   { return &s.pairs.items[i] }
func (s *state) bodyDetail(b *body) *bodyDetail    { return &s.bodies.details[b.id] }
func (s *state) fixtureDetail(i id) *fixtureDetail { return &s.fixtures.details[i] }

// entityRecord links an entity to its body and its fixture.
type entityRecord struct {
	entity        ecs.Entity
	body, fixture id
	// These say that the component was out of range when last read, so that it is reported only once.
	badBody, badCollider bool
}

func (s *state) recordOf(e ecs.Entity) entityRecord {
	if i := e.Index(); i < len(s.records) && s.records[i].entity == e {
		return s.records[i]
	}
	return entityRecord{}
}

// editRecord changes an entity's record. An empty record is not stored, so that
// the state and its hash do not depend on which entities the change tracker happened to report.
func (s *state) editRecord(e ecs.Entity, edit func(*entityRecord)) {
	before := s.recordOf(e)
	r := before
	edit(&r)
	r.entity = 0
	if r != (entityRecord{}) {
		r.entity = e
	}
	if r != before {
		s.records = grownTo(s.records, e.Index())
		s.records[e.Index()] = r
	}
}
