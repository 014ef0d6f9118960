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
	// The dead go first, as a new entity may have the index of one.
	for _, e := range found {
		if r := s.recordOf(e); r.entity != 0 && !s.source.world.Alive(e) {
			s.removePart(r.part)
			s.removeBody(r.body)
			s.records[e.Index()] = record{}
		}
	}
	reordered := false
	for _, e := range found {
		reordered = s.readBody(e) || reordered
	}
	for _, e := range found {
		s.readCollider(e)
	}
	s.settleAltered()
	if reordered {
		slices.SortFunc(s.parented, func(a, b id) int {
			return cmp.Or(cmp.Compare(s.bodies.details[a].depth, s.bodies.details[b].depth), cmp.Compare(a, b))
		})
	}
	if problem := s.problem; problem != nil {
		s.problem = nil
		panic(problem)
	}
}

func (s *simulation) owns(t ecs.Table) bool {
	return t.Len() > 0 && active(s.source, s.source.bodies, t.Entities()[0]) != nil
}

func (s *simulation) appendStrayed(found []ecs.Entity, t ecs.Table) []ecs.Entity {
	bodies := s.source.bodies.In(t)
	positions := s.source.positions.In(t)
	rotations := s.source.rotations.In(t)
	for row, e := range t.Entities() {
		if b := s.body(s.recordOf(e).body); b.id == 0 || positions[row] != b.rowPosition || rotations[row] != b.rowRotation || bodies[row] != b.settings {
			found = append(found, e)
		}
	}
	return found
}

func (s *simulation) appendKnown(entities []ecs.Entity) []ecs.Entity {
	for _, r := range s.records {
		if r.entity != 0 {
			entities = append(entities, r.entity)
		}
	}
	return entities
}

// report keeps the first problem that is news.
func (s *simulation) report(e ecs.Entity, err error, known bool) {
	if err != nil && !known && s.problem == nil {
		s.problem = fmt.Errorf("physics: %v is left out: %w", e, err)
	}
}

// readBody reports whether the body's depth in the hierarchy is new.
func (s *simulation) readBody(e ecs.Entity) (reordered bool) {
	at := s.recordOf(e).body
	settings := active(s.source, s.source.bodies, e)
	var pose transform.Pose
	var moved bool
	var err error
	if settings != nil {
		pose = s.source.tree.WorldPose(e)
		err = settings.Check()
		moved = at == 0 || pose != s.knownPose(s.body(at))
	}
	if moved && !(inRange(geom.VecOf(&pose.Position)) && spatial.FiniteRotation(pose.Rotation) && spatial.FiniteVector(pose.Scale)) {
		err = errPose
	}
	if r := s.recordOf(e); err != nil || r.badBody {
		s.report(e, err, r.badBody)
		s.editRecord(e, func(r *record) { r.badBody = err != nil })
	}
	if settings == nil && at != 0 {
		s.dropRequests(e)
	}
	if settings == nil || err != nil {
		s.removeBody(at)
		return false
	}
	if at == 0 {
		at = s.bodies.take()
		s.body(at).entity, s.body(at).id = e, at
		s.editRecord(e, func(r *record) { r.body = at })
	}
	b := s.body(at)
	detail := s.bodyDetail(b)
	if position, rotation := *s.source.positions.Of(e), *s.source.rotations.Of(e); position != b.rowPosition || rotation != b.rowRotation {
		b.rowPosition = position
		b.rowRotation = rotation
	}
	reordered = s.setDepth(at)
	if moved || reordered {
		detail.world = pose
	}
	if moved {
		detail.scale = pose.Scale
		s.setOrigin(b, geom.VecOf(&pose.Position), geom.QuatOf(&pose.Rotation))
		s.alter(at)
	}
	if *settings != b.settings {
		s.changeBody(at, settings)
	}
	return reordered
}

// knownPose returns what the body's world pose would be if the game had left it alone.
func (s *simulation) knownPose(b *body) transform.Pose {
	pose := s.bodyDetail(b).world
	if !b.parented {
		pose.Position, pose.Rotation = mgl32.Vec3(b.rowPosition), cmp.Or(mgl32.Quat(b.rowRotation), mgl32.QuatIdent())
	}
	return pose
}

func (s *simulation) changeBody(at id, settings *Body) {
	b := s.body(at)
	if settings.Kinematic != b.settings.Kinematic {
		s.alter(at)
		for part := b.firstPart; part != 0; part = s.part(part).next {
			s.reconsider(part)
		}
	}
	b.settings = *settings
	b.coasting = false
	s.wake(at)
	if goal := &settings.goal; b.dynamic() && goal.turns {
		s.setOrigin(b, s.origin(b), geom.QuatOf(&goal.rotation))
		s.alter(at)
	}
}

func (g *goal) pose(origin geom.Vec, rotation geom.Quat) (geom.Vec, geom.Quat) {
	if g.moves {
		origin = geom.VecOf(&g.position)
	}
	if g.turns {
		rotation = geom.QuatOf(&g.rotation)
	}
	return origin, rotation
}

func (s *simulation) setDepth(at id) (changed bool) {
	b := s.body(at)
	depth := int32(0)
	for e := s.source.tree.Parent(b.entity); e != 0; e = s.source.tree.Parent(e) {
		depth++
	}
	if !b.parented && depth > 0 {
		s.parented = append(s.parented, at)
	} else if b.parented && depth == 0 {
		s.unparent(at)
	}
	detail := s.bodyDetail(b)
	changed = depth != detail.depth
	detail.depth = depth
	b.parented = depth > 0
	return changed
}

func (s *simulation) unparent(at id) {
	i := slices.Index(s.parented, at)
	s.parented = slices.Delete(s.parented, i, i+1)
}

// removeBody leaves its colliders to the immovable body, until readCollider finds them their owner.
func (s *simulation) removeBody(at id) {
	if at == 0 {
		return
	}
	b := s.body(at)
	s.wake(at)
	for b.firstPart != 0 {
		s.disturb(b.firstPart)
		s.reconsider(b.firstPart)
		s.setOwner(b.firstPart, 0)
	}
	s.leaveAwake(at)
	if b.parented {
		s.unparent(at)
	}
	s.editRecord(b.entity, func(r *record) { r.body = 0 })
	s.bodies.release(at)
}

func (s *simulation) alter(at id) {
	if at != 0 {
		s.altered = append(s.altered, at)
	}
}

func (s *simulation) settleAltered() {
	slices.Sort(s.altered)
	for _, at := range slices.Compact(s.altered) {
		b := s.body(at)
		if b.entity == 0 {
			continue
		}
		s.wake(at)
		s.weigh(b)
		for part := b.firstPart; part != 0; part = s.part(part).next {
			s.placePart(part, b)
			s.disturb(part)
		}
	}
	s.altered = s.altered[:0]
}
