package physics

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/paged"
	"github.com/facet/facet/systems/physics/internal/broadphase"
	"github.com/facet/facet/systems/physics/internal/pool"
	"github.com/facet/facet/systems/physics/internal/solver"
	"github.com/facet/facet/systems/transform"
)

// id is an index into a pool. Zero is none.
type id = pool.ID

// state is all that one step leaves for the next. It is a resource, and so in hashes and snapshots.
//
// A snapshot copies only the pages that have been touched. What is awake or active may be written freely, as it is touched
// when it is copied and when it comes to rest. Any other record must be written through Edit.
type state struct {
	rules
	records    pool.Array[entityRecord] // by entity index
	broadPhase broadphase.State

	bodyIDs     pool.IDs
	bodies      pool.Array[body] // The first is the immovable body, to which colliders with no Body belong.
	bodyDetails pool.Array[bodyDetail]

	fixtureIDs     pool.IDs
	fixtures       pool.Array[fixture]
	fixtureDetails pool.Array[fixtureDetail]

	// These two go by the broad phase's ids.
	pairs      pool.Array[pair]
	warmStarts pool.Array[solver.WarmStart]

	surfaceWarmStartIDs pool.IDs
	surfaceWarmStarts   pool.Array[surfaceWarmStarts]

	jointIDs pool.IDs
	joints   pool.Array[joint]
	// watchedJoints are the entities with a joint that has an end on something without a body of its own.
	watchedJoints []ecs.Entity

	awake         []id         // bodies
	nested        []id         // bodies beneath other bodies, each after its ancestors
	carried       []ecs.Entity // kinematic bodies that the last step moved by moving an ancestor
	paths         []characterPath
	previousPaths []id // fixtures that had a path in the last step

	touching                   paged.Slice[Contact]
	touchingPairs              paged.Slice[id] // the pair of each of touching
	entered, exited, regrouped []Contact
	pendingExits               []Contact // These become exited when the step ends.
	broken                     []JointRef
}

// rules is the part of the state that holds no slices, and so can be copied by assignment.
type rules struct {
	gravity       mgl32.Vec3
	ignoredLayers [transform.LayerCount]uint32 // for each layer, a bit for each that it does not interact with
	sleepEnabled  bool
	restart       restart
}

func newState() state {
	s := state{rules: rules{gravity: mgl32.Vec3{0, -9.81, 0}, sleepEnabled: true}, broadPhase: broadphase.New()}
	s.bodies.Reach(0).settings.Kinematic = true
	s.bodyDetails.Reach(0)
	s.fixtures.Reach(0)
	s.fixtureDetails.Reach(0)
	s.joints.Reach(0)
	return s
}

// CopyFrom lets a snapshot reuse its memory, and copy only what differs.
func (s *state) CopyFrom(from *state) {
	s.touchMovers()
	from.touchMovers()
	s.rules = from.rules
	s.records.CopyFrom(&from.records)
	s.broadPhase.CopyFrom(&from.broadPhase)
	s.bodyIDs.CopyFrom(&from.bodyIDs)
	s.bodies.CopyFrom(&from.bodies)
	s.bodyDetails.CopyFrom(&from.bodyDetails)
	s.fixtureIDs.CopyFrom(&from.fixtureIDs)
	s.fixtures.CopyFrom(&from.fixtures)
	s.fixtureDetails.CopyFrom(&from.fixtureDetails)
	s.pairs.CopyFrom(&from.pairs)
	s.warmStarts.CopyFrom(&from.warmStarts)
	s.surfaceWarmStartIDs.CopyFrom(&from.surfaceWarmStartIDs)
	s.surfaceWarmStarts.CopyFrom(&from.surfaceWarmStarts)
	s.jointIDs.CopyFrom(&from.jointIDs)
	s.joints.CopyFrom(&from.joints)
	s.touching.CopyFrom(&from.touching)
	s.touchingPairs.CopyFrom(&from.touchingPairs)
	pool.Refill(&s.watchedJoints, from.watchedJoints)
	pool.Refill(&s.awake, from.awake)
	pool.Refill(&s.nested, from.nested)
	pool.Refill(&s.carried, from.carried)
	pool.Refill(&s.paths, from.paths)
	pool.Refill(&s.previousPaths, from.previousPaths)
	pool.Refill(&s.entered, from.entered)
	pool.Refill(&s.exited, from.exited)
	pool.Refill(&s.regrouped, from.regrouped)
	pool.Refill(&s.pendingExits, from.pendingExits)
	pool.Refill(&s.broken, from.broken)
}

func (s *state) touchMovers() {
	for _, bodyID := range s.awake {
		s.touchBody(bodyID)
	}
	for _, active := range s.broadPhase.Active() {
		s.touchPair(active.Pair)
	}
}

// touchBody touches all that a step writes for an awake body.
func (s *state) touchBody(bodyID id) {
	b := s.bodies.Edit(bodyID)
	s.bodyDetails.Touch(bodyID)
	for fixtureID := b.firstFixture; fixtureID != 0; fixtureID = s.fixtures.Edit(fixtureID).next {
		s.broadPhase.Touch(fixtureID)
	}
	for jointID := range s.jointsOf(b) {
		s.joints.Touch(jointID)
	}
}

// touchPair touches all that a step writes for an active pair.
func (s *state) touchPair(pairID id) {
	p := s.pairs.Edit(pairID)
	s.warmStarts.Touch(pairID)
	if p.surfaceWarmStarts != 0 {
		s.surfaceWarmStarts.Touch(p.surfaceWarmStarts)
	}
	if p.touchingSlot != 0 {
		s.touching.Touch(int(p.touchingSlot - 1))
	}
}

func (s *state) body(i id) *body                   { return s.bodies.At(i) }
func (s *state) fixture(i id) *fixture             { return s.fixtures.At(i) }
func (s *state) pair(i id) *pair                   { return s.pairs.At(i) }
func (s *state) bodyDetail(b *body) *bodyDetail    { return s.bodyDetails.At(b.id) }
func (s *state) fixtureDetail(i id) *fixtureDetail { return s.fixtureDetails.At(i) }

// contactOf returns a touching pair's contact.
func (s *state) contactOf(p *pair) *Contact { return s.touching.At(int(p.touchingSlot - 1)) }

// entityRecord links an entity to its body, its fixture and its joints.
type entityRecord struct {
	entity                    ecs.Entity
	body, fixture, firstJoint id
	// These say that the component was out of range when last read, so that it is reported only once.
	badBody, badCollider, badJoints bool
}

func (s *state) recordOf(e ecs.Entity) entityRecord {
	if records := s.records.All(); e.Index() < len(records) && records[e.Index()].entity == e {
		return records[e.Index()]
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
		*s.records.Reach(id(e.Index())) = r
	}
}
