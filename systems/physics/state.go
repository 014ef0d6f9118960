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

	bodies    pool[body, bodyDetail] // the first is the immovable one, to which colliders with no Body belong
	parts     pool[part, partDetail]
	pairs     pool[pair, load]
	envelopes []envelope  // by part
	records   []record    // by entity index
	boxes     bounds.Grid // padded, by part

	grounds      []partGround
	footingLoads pool[footingLoads, struct{}]

	awake     []id         // bodies
	parented  []id         // bodies, each after its ancestors
	carried   []ecs.Entity // kinematic bodies that the last step moved by moving an ancestor
	searchers []id         // parts whose pairs are out of date
	active    []activePair
	trails    []trail
	trailed   []id // parts that had a trail in the last step

	touching, entered, exited []Contact
	touchingPairs             []id
	leaving                   []Contact // will be exited when the step is whole
}

type rules struct {
	gravity  mgl32.Vec3
	ignored  [transform.LayerCount]uint32 // for each layer, those that it does not interact with
	sleeping bool
	step     uint32 // the number of the one in hand or next
}

func newState() state {
	s := state{rules: rules{gravity: mgl32.Vec3{0, -9.81, 0}, sleeping: true, step: 2}}
	s.body(s.bodies.take()).settings.Kinematic = true
	s.parts.take()
	s.pairs.take()
	s.footingLoads.take()
	return s
}

// CopyFrom lets a snapshot reuse its memory.
func (s *state) CopyFrom(from *state) {
	s.rules = from.rules
	s.bodies.copyFrom(&from.bodies)
	s.parts.copyFrom(&from.parts)
	s.pairs.copyFrom(&from.pairs)
	s.footingLoads.copyFrom(&from.footingLoads)
	refill(&s.grounds, from.grounds)
	s.boxes.CopyFrom(&from.boxes)
	refill(&s.envelopes, from.envelopes)
	refill(&s.records, from.records)
	refill(&s.awake, from.awake)
	refill(&s.parented, from.parented)
	refill(&s.carried, from.carried)
	refill(&s.searchers, from.searchers)
	refill(&s.active, from.active)
	refill(&s.trails, from.trails)
	refill(&s.trailed, from.trailed)
	refill(&s.touching, from.touching)
	refill(&s.entered, from.entered)
	refill(&s.exited, from.exited)
	refill(&s.touchingPairs, from.touchingPairs)
	refill(&s.leaving, from.leaving)
}

func refill[T any](s *[]T, from []T) { *s = append((*s)[:0], from...) }

// id is an index into a pool. Zero is none.
type id int32

// pool keeps what every step reads apart from the details, since memory is what bounds a large scene.
type pool[Item, Detail any] struct {
	items   []Item
	details []Detail
	free    []id
}

// take returns a zero item. It may move the others.
func (p *pool[Item, Detail]) take() id {
	if last := len(p.free) - 1; last >= 0 {
		at := p.free[last]
		p.free = p.free[:last]
		return at
	}
	at := len(p.items)
	p.items, p.details = grownTo(p.items, at), grownTo(p.details, at)
	return id(at)
}

func (p *pool[Item, Detail]) release(at id) {
	clear(p.items[at : at+1])
	clear(p.details[at : at+1])
	p.free = append(p.free, at)
}

func (p *pool[Item, Detail]) copyFrom(from *pool[Item, Detail]) {
	refill(&p.items, from.items)
	refill(&p.details, from.details)
	refill(&p.free, from.free)
}

func (s *state) body(at id) *body               { return &s.bodies.items[at] }
func (s *state) part(at id) *part               { return &s.parts.items[at] }
func (s *state) pair(at id) *pair               { return &s.pairs.items[at] }
func (s *state) bodyDetail(b *body) *bodyDetail { return &s.bodies.details[b.id] }
func (s *state) partDetail(at id) *partDetail   { return &s.parts.details[at] }

// record is what the simulation has of one entity.
type record struct {
	entity     ecs.Entity
	body, part id
	// That it was out of range, which is reported once.
	badBody, badCollider bool
}

func (s *state) recordOf(e ecs.Entity) record {
	if i := e.Index(); i < len(s.records) && s.records[i].entity == e {
		return s.records[i]
	}
	return record{}
}

// editRecord keeps none that says nothing, so that it makes no difference which entities were looked at.
func (s *state) editRecord(e ecs.Entity, edit func(*record)) {
	before := s.recordOf(e)
	r := before
	edit(&r)
	r.entity = 0
	if r != (record{}) {
		r.entity = e
	}
	if r != before {
		s.records = grownTo(s.records, e.Index())
		s.records[e.Index()] = r
	}
}
