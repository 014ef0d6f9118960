package physics

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/systems/transform"
)

// tableLink keeps the simulation and the world's tables in step. Nothing else in a step sees the world.
type tableLink struct {
	*source
	sim     *simulation
	changes changeTracker
	writer  tableWriter

	problem        error // the first bad row that readTables has found
	nestedIsUntidy bool
	droppedAsset   bool         // A fixture has let go of a mesh, a hull or a height map.
	jointOwners    []ecs.Entity // Their joints must be read again.
	written        []writtenRow // by index in state.awake
	writeRows      task
}

func (l *tableLink) init(source *source, sim *simulation) {
	l.source = source
	l.sim = sim
	l.changes.init(source, true)
	l.writer.init(source)
}

// reset gives back the link's memory, and has it read everything again.
func (l *tableLink) reset() {
	l.jointOwners = nil
	l.written = nil
	l.changes.reset()
}

// isEmpty reports whether the simulation has had nothing to do since it started, and still has not.
func (l *tableLink) isEmpty() bool {
	if len(l.sim.records.All()) > 0 || len(l.sim.exited) > 0 || l.sim.restart != noRestart {
		return false
	}
	for _, query := range l.changes.everything {
		if query.Count() > 0 {
			return false
		}
	}
	return true
}

// readTables takes in what the game has changed since the last step.
func (l *tableLink) readTables() {
	s := l.sim
	l.writer.addMissingPoses()
	l.changes.reparented = append(l.changes.reparented, drain(&s.carried)...)
	found := l.changes.find(l.appendKnown)

	// Dead entities are removed first, because a new entity may have the index of one.
	for _, e := range found {
		if r := s.recordOf(e); r.entity != 0 && !l.world.Alive(e) {
			l.removeFixture(r.fixture)
			l.removeBody(r.body)
			s.removeJointsOf(e)
			s.records.Clear(id(e.Index()))
		}
	}

	for _, e := range found {
		l.readBody(e)
	}
	for _, e := range found {
		l.readCollider(e)
	}
	l.readJoints(found)
	s.updateDirtyBodies()
	if l.nestedIsUntidy {
		l.tidyNested()
	}

	if problem := l.problem; problem != nil {
		l.problem = nil
		panic(problem)
	}
}

func (l *tableLink) appendKnown(entities []ecs.Entity) []ecs.Entity {
	for _, r := range l.sim.records.All() {
		if r.entity != 0 {
			entities = append(entities, r.entity)
		}
	}
	return entities
}

// report keeps the step's first error for readTables to panic with, unless the entity was already known to be bad.
func (l *tableLink) report(e ecs.Entity, err error, known bool) {
	if err != nil && !known && l.problem == nil {
		l.problem = fmt.Errorf("physics: %v is left out: %w", e, err)
	}
}

// readBody brings an entity's body up to date with its row.
func (l *tableLink) readBody(e ecs.Entity) {
	bodyID := l.sim.recordOf(e).body
	settings := active(l.source, l.bodies, e)
	var pose transform.Pose
	var moved bool
	var err error
	if settings != nil {
		pose = l.tree.WorldPose(e)
		err = settings.Check()
		moved = bodyID == 0 || pose != l.sim.knownPose(l.sim.body(bodyID))
	}
	if moved && !poseInRange(&pose) {
		err = errPose
	}
	if r := l.sim.recordOf(e); err != nil || r.badBody {
		l.report(e, err, r.badBody)
		l.sim.editRecord(e, func(r *entityRecord) { r.badBody = err != nil })
	}

	if settings == nil && bodyID != 0 {
		l.dropRequests(e)
	}
	if settings == nil || err != nil {
		l.removeBody(bodyID)
		return
	}
	if bodyID == 0 {
		bodyID = l.sim.addBody(e)
	}

	b := l.sim.body(bodyID)
	detail := l.sim.bodyDetail(b)
	position := *l.positions.Of(e)
	rotation := *l.rotations.Of(e)
	if position != b.rowPosition || rotation != b.rowRotation {
		l.sim.bodies.Touch(bodyID)
		b.rowPosition = position
		b.rowRotation = rotation
	}
	reordered := l.setDepth(bodyID)
	if moved || reordered {
		l.sim.touchBody(bodyID)
		detail.world = pose
	}
	if moved {
		if detail.scale != pose.Scale {
			l.queueJointsOf(b)
		}
		detail.scale = pose.Scale
		l.sim.setOrigin(b, geom.VecOf(&pose.Position), geom.QuatOf(&pose.Rotation))
		l.sim.markDirty(bodyID)
	}
	if *settings != b.settings {
		if settings.Kinematic != b.settings.Kinematic {
			l.queueJointsOf(b)
		}
		l.sim.changeBody(bodyID, settings)
	}
}

func poseInRange(pose *transform.Pose) bool {
	return inRange(geom.VecOf(&pose.Position)) && spatial.FiniteRotation(pose.Rotation) && spatial.FiniteVector(pose.Scale)
}

// setDepth counts a body's ancestors, and keeps the list of nested bodies in step.
func (l *tableLink) setDepth(bodyID id) (changed bool) {
	b := l.sim.body(bodyID)
	var depth int32
	nested := false
	for e := l.tree.Parent(b.entity); e != 0; e = l.tree.Parent(e) {
		depth++
		nested = nested || ecs.Has[Body](l.world, e)
	}
	detail := l.sim.bodyDetail(b)
	if depth == detail.depth && nested == b.nested {
		return false
	}
	if nested && !b.nested {
		l.sim.nested = append(l.sim.nested, bodyID)
	}
	l.nestedIsUntidy = l.nestedIsUntidy || nested || b.nested
	detail.depth = depth
	b.parented = depth > 0
	b.nested = nested
	return true
}

// tidyNested drops the bodies that have gone or are no longer nested, and puts the rest in order of depth.
// A body that has left the list and come back in one step is in it twice until then.
func (l *tableLink) tidyNested() {
	s := l.sim
	s.nested = slices.DeleteFunc(s.nested, func(bodyID id) bool { return !s.body(bodyID).nested })
	slices.SortFunc(s.nested, func(a, b id) int {
		return cmp.Or(cmp.Compare(s.bodyDetails.At(a).depth, s.bodyDetails.At(b).depth), cmp.Compare(a, b))
	})
	s.nested = slices.Compact(s.nested)
	l.nestedIsUntidy = false
}

func (l *tableLink) removeBody(bodyID id) {
	if bodyID != 0 {
		b := l.sim.body(bodyID)
		l.nestedIsUntidy = l.nestedIsUntidy || b.nested
		l.queueJointsOf(b)
		l.sim.removeBody(bodyID)
	}
}

// readCollider brings an entity's fixture up to date with its Collider or Terrain.
func (l *tableLink) readCollider(e ecs.Entity) {
	s := l.sim
	settings := active(l.source, l.colliders, e)
	var owner id
	var shape geom.Shape
	var err error
	if terrain := l.terrain(e); terrain != nil {
		settings = new(terrain.collider())
		shape, err = l.placeTerrain(e, terrain)
		if err == nil && l.nearestBody(e) != 0 {
			err = errTerrainBody
		}
	} else if settings != nil {
		owner = l.nearestBody(e)
		shape, err = l.place(e, settings, s.body(owner).entity, s.bodyDetails.At(owner).scale)
		if err == nil && settings.Shape == ShapeMesh && s.body(owner).dynamic() {
			err = errDynamicMesh
		}
	}
	r := s.recordOf(e)
	if err != nil || r.badCollider {
		l.report(e, err, r.badCollider)
		s.editRecord(e, func(r *entityRecord) { r.badCollider = err != nil })
	}
	if settings == nil || err != nil {
		l.removeFixture(r.fixture)
		return
	}

	if before := &s.fixture(r.fixture).shape; before.Hull != shape.Hull || before.Surface != shape.Surface {
		l.droppedAsset = l.droppedAsset || r.fixture != 0
	}
	s.setFixture(e, owner, settings, l.layer(e), &shape)
}

func (l *tableLink) removeFixture(fixtureID id) {
	if fixtureID != 0 {
		shape := &l.sim.fixture(fixtureID).shape
		l.droppedAsset = l.droppedAsset || shape.Hull != nil || shape.Surface != nil
		l.sim.removeFixture(fixtureID)
	}
}

// nearestBody returns the body at or above an entity, or 0 if there is none.
func (l *tableLink) nearestBody(e ecs.Entity) id {
	for e != 0 && l.sim.recordOf(e).body == 0 {
		e = l.tree.Parent(e)
	}
	return l.sim.recordOf(e).body
}
