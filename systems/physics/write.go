package physics

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/systems/transform"
)

// tableWriter reaches the columns that a step writes.
type tableWriter struct {
	bodies              ecs.Column[Body]
	positions           ecs.Column[transform.Position]
	rotations           ecs.Column[transform.Rotation]
	unplaced, unrotated *ecs.Query
}

func (t *tableWriter) init(source *source) {
	w := source.world
	t.bodies = ecs.Write[Body](w)
	t.positions = ecs.Write[transform.Position](w)
	t.rotations = ecs.Write[transform.Rotation](w)
	t.unplaced = w.Query(t.bodies, ecs.Without[transform.Position](w))
	t.unrotated = w.Query(t.bodies, ecs.Without[transform.Rotation](w))
}

// addMissingPoses gives each body a Position and a Rotation. That runs observers,
// which may change anything, so it comes before the step reads the tables, and repeats until none is missing.
func (t *tableWriter) addMissingPoses() {
	for t.unplaced.Count()+t.unrotated.Count() > 0 {
		ecs.SetAll(t.unplaced, transform.Position{})
		ecs.SetAll(t.unrotated, transform.Rotation{W: 1})
	}
}

// writeBody writes the outcome of the step to a body's row. The pose of a body with a parent is left to writeChildren.
func (s *simulation) writeBody(b *body, velocitiesChanged bool) {
	settings := &b.settings
	turned := b.turn != geom.Vec{} || settings.target.hasRotation
	if !b.coasting {
		if settings.target.hasPosition && b.dynamic() {
			s.stopSteering(b)
		}
		settings.clearRequests()
		*s.tables.bodies.Of(b.entity) = *settings
		b.coasting = b.dynamic() && settings.Drag == 0 && settings.AngularDrag == 0 && settings.Locks == 0
	} else if velocitiesChanged {
		row := s.tables.bodies.Of(b.entity)
		row.Velocity = settings.Velocity
		row.AngularVelocity = settings.AngularVelocity
	}
	if b.parented {
		return
	}

	origin := s.origin(b)
	origin.Store((*mgl32.Vec3)(&b.rowPosition))
	origin.Store((*mgl32.Vec3)(s.tables.positions.Of(b.entity)))
	// Writing marks the column as changed, and a table whose rotations are unchanged has its world matrices updated faster.
	if turned {
		b.rotation.Store((*mgl32.Quat)(&b.rowRotation))
		b.rotation.Store((*mgl32.Quat)(s.tables.rotations.Of(b.entity)))
	}
}

// dropRequests clears the forces and the target of a body that has been deactivated, so that they do not act when it comes back.
func (s *simulation) dropRequests(e ecs.Entity) {
	if row := s.tables.bodies.Of(e); row != nil {
		row.clearRequests()
	}
}

func (b *Body) clearRequests() {
	b.Force = mgl32.Vec3{}
	b.Torque = mgl32.Vec3{}
	b.target = moveTarget{}
}

// writeChildren writes the local poses of the bodies that have parents, from the top of the hierarchy down.
func (s *simulation) writeChildren() {
	if len(s.awake) == 0 {
		return
	}
	for _, bodyID := range s.parented {
		s.writeChild(s.body(bodyID))
	}
}

// writeChild keeps a dynamic body where it is when physics moves a body above it. A kinematic one that stands still goes along.
func (s *simulation) writeChild(b *body) {
	if b.awakeSlot == 0 {
		if !s.hasAwakeAncestor(b.entity) {
			return
		}
		if !b.dynamic() {
			s.carried = append(s.carried, b.entity)
			return
		}
	}

	var rotation mgl32.Quat
	b.rotation.Store(&rotation)
	tree := s.source.tree
	b.rowPosition = transform.Position(tree.LocalPoint(b.entity, s.origin(b).Vec3()))
	b.rowRotation = transform.Rotation(tree.LocalRotation(b.entity, rotation))
	*s.tables.positions.Of(b.entity) = b.rowPosition
	*s.tables.rotations.Of(b.entity) = b.rowRotation
	s.bodyDetail(b).world = tree.WorldPose(b.entity)
}

func (s *simulation) hasAwakeAncestor(e ecs.Entity) bool {
	for e = s.source.tree.Parent(e); e != 0; e = s.source.tree.Parent(e) {
		if s.body(s.recordOf(e).body).awakeSlot != 0 {
			return true
		}
	}
	return false
}
