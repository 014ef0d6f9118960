package physics

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/systems/transform"
)

// readTables takes in what the game has changed since the last step.
func (s *simulation) readTables() {
	s.changes.reparented = append(s.changes.reparented, s.carried...)
	s.carried = s.carried[:0]
	found := s.changes.find(s.appendKnown)

	// Dead entities are removed first, because a new entity may have the index of one.
	for _, e := range found {
		if r := s.recordOf(e); r.entity != 0 && !s.source.world.Alive(e) {
			s.removeFixture(r.fixture)
			s.removeBody(r.body)
			s.records[e.Index()] = entityRecord{}
		}
	}

	for _, e := range found {
		s.readBody(e)
	}
	for _, e := range found {
		s.readCollider(e)
	}
	s.updateDirtyBodies()
	if s.parentedIsUntidy {
		s.tidyParented()
	}

	if problem := s.problem; problem != nil {
		s.problem = nil
		panic(problem)
	}
}

func (s *simulation) appendKnown(entities []ecs.Entity) []ecs.Entity {
	for _, r := range s.records {
		if r.entity != 0 {
			entities = append(entities, r.entity)
		}
	}
	return entities
}

// report keeps the step's first error for readTables to panic with, unless the entity was already known to be bad.
func (s *simulation) report(e ecs.Entity, err error, known bool) {
	if err != nil && !known && s.problem == nil {
		s.problem = fmt.Errorf("physics: %v is left out: %w", e, err)
	}
}

// readBody brings an entity's body up to date with its row.
func (s *simulation) readBody(e ecs.Entity) {
	bodyID := s.recordOf(e).body
	settings := active(s.source, s.source.bodies, e)
	var pose transform.Pose
	var moved bool
	var err error
	if settings != nil {
		pose = s.source.tree.WorldPose(e)
		err = settings.Check()
		moved = bodyID == 0 || pose != s.knownPose(s.body(bodyID))
	}
	if moved && !poseInRange(&pose) {
		err = errPose
	}
	if r := s.recordOf(e); err != nil || r.badBody {
		s.report(e, err, r.badBody)
		s.editRecord(e, func(r *entityRecord) { r.badBody = err != nil })
	}

	if settings == nil && bodyID != 0 {
		s.dropRequests(e)
	}
	if settings == nil || err != nil {
		s.removeBody(bodyID)
		return
	}
	if bodyID == 0 {
		bodyID = s.bodies.take()
		s.body(bodyID).entity = e
		s.body(bodyID).id = bodyID
		s.editRecord(e, func(r *entityRecord) { r.body = bodyID })
	}

	b := s.body(bodyID)
	detail := s.bodyDetail(b)
	position := *s.source.positions.Of(e)
	rotation := *s.source.rotations.Of(e)
	if position != b.rowPosition || rotation != b.rowRotation {
		b.rowPosition = position
		b.rowRotation = rotation
	}
	reordered := s.setDepth(bodyID)
	if moved || reordered {
		detail.world = pose
	}
	if moved {
		detail.scale = pose.Scale
		s.setOrigin(b, geom.VecOf(&pose.Position), geom.QuatOf(&pose.Rotation))
		s.markDirty(bodyID)
	}
	if *settings != b.settings {
		s.changeBody(bodyID, settings)
	}
}

func poseInRange(pose *transform.Pose) bool {
	return inRange(geom.VecOf(&pose.Position)) && spatial.FiniteRotation(pose.Rotation) && spatial.FiniteVector(pose.Scale)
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
			s.refilter(fixtureID)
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

// pose returns the given pose, with whichever parts the target has put in their place.
func (t *moveTarget) pose(origin geom.Vec, rotation geom.Quat) (geom.Vec, geom.Quat) {
	if t.hasPosition {
		origin = geom.VecOf(&t.position)
	}
	if t.hasRotation {
		rotation = geom.QuatOf(&t.rotation)
	}
	return origin, rotation
}

// setDepth counts a body's ancestors, and keeps the list of parented bodies in step.
func (s *simulation) setDepth(bodyID id) (changed bool) {
	b := s.body(bodyID)
	var depth int32
	for e := s.source.tree.Parent(b.entity); e != 0; e = s.source.tree.Parent(e) {
		depth++
	}
	if !b.parented && depth > 0 {
		s.parented = append(s.parented, bodyID)
	}
	detail := s.bodyDetail(b)
	changed = depth != detail.depth
	s.parentedIsUntidy = s.parentedIsUntidy || changed
	detail.depth = depth
	b.parented = depth > 0
	return changed
}

// tidyParented drops the bodies that have gone or lost their parents, and puts the rest in order of depth.
// A body that has left the list and come back in one step is in it twice until then.
func (s *simulation) tidyParented() {
	s.parented = slices.DeleteFunc(s.parented, func(bodyID id) bool { return !s.body(bodyID).parented })
	slices.SortFunc(s.parented, func(a, b id) int {
		return cmp.Or(cmp.Compare(s.bodies.details[a].depth, s.bodies.details[b].depth), cmp.Compare(a, b))
	})
	s.parented = slices.Compact(s.parented)
	s.parentedIsUntidy = false
}

// removeBody leaves the body's fixtures to the immovable body, until readCollider finds their new owner.
func (s *simulation) removeBody(bodyID id) {
	if bodyID == 0 {
		return
	}
	b := s.body(bodyID)
	s.wake(bodyID)
	for b.firstFixture != 0 {
		s.wakeTouching(b.firstFixture)
		s.refilter(b.firstFixture)
		s.setOwner(b.firstFixture, 0)
	}
	s.removeFromAwake(bodyID)
	s.parentedIsUntidy = s.parentedIsUntidy || b.parented
	s.editRecord(b.entity, func(r *entityRecord) { r.body = 0 })
	s.bodies.release(bodyID)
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
		for fixtureID := b.firstFixture; fixtureID != 0; fixtureID = s.fixture(fixtureID).next {
			s.placeFixture(fixtureID, b)
			s.wakeTouching(fixtureID)
		}
	}
	s.dirtyBodies = s.dirtyBodies[:0]
}
