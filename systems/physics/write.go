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
	t.bodies, t.positions, t.rotations = ecs.Write[Body](w), ecs.Write[transform.Position](w), ecs.Write[transform.Rotation](w)
	t.unplaced, t.unrotated = w.Query(t.bodies, ecs.Without[transform.Position](w)), w.Query(t.bodies, ecs.Without[transform.Rotation](w))
}

// addMissingPoses comes before the step, as observers may change anything.
func (t *tableWriter) addMissingPoses() {
	for t.unplaced.Count()+t.unrotated.Count() > 0 {
		ecs.SetAll(t.unplaced, transform.Position{})
		ecs.SetAll(t.unrotated, transform.Rotation{W: 1})
	}
}

// write gives a body's row the outcome of the step. A child's pose waits for its parent's.
func (s *simulation) write(b *body, velocities bool) {
	settings := &b.settings
	turned := b.turn != geom.Vec{} || settings.goal.turns
	if !b.coasting {
		if settings.goal.moves && b.dynamic() {
			s.stopSteering(b)
		}
		settings.clearRequests()
		*s.tables.bodies.Of(b.entity) = *settings
		b.coasting = b.dynamic() && settings.Drag == 0 && settings.AngularDrag == 0 && settings.Locks == 0
	} else if velocities {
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
	if turned { // a table whose rotations are not marked has its matrices done faster
		b.rotation.Store((*mgl32.Quat)(&b.rowRotation))
		b.rotation.Store((*mgl32.Quat)(s.tables.rotations.Of(b.entity)))
	}
}

// dropRequests is for a body that has been deactivated. What was asked of this step must not wait for it to come back.
func (s *simulation) dropRequests(e ecs.Entity) {
	if row := s.tables.bodies.Of(e); row != nil {
		row.clearRequests()
	}
}

func (b *Body) clearRequests() {
	b.Force = mgl32.Vec3{}
	b.Torque = mgl32.Vec3{}
	b.goal = goal{}
}

func (s *simulation) writeChildren() {
	for i := 0; i < len(s.parented) && len(s.awake) > 0; i++ {
		s.writeChild(s.body(s.parented[i]))
	}
}

// writeChild keeps a dynamic body where it is when physics moves a body above it. A kinematic one that stands still goes along.
func (s *simulation) writeChild(b *body) {
	if b.awakeAt == 0 {
		if !s.movedAbove(b.entity) {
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
	b.rowPosition, b.rowRotation = transform.Position(tree.LocalPoint(b.entity, s.origin(b).Vec3())), transform.Rotation(tree.LocalRotation(b.entity, rotation))
	*s.tables.positions.Of(b.entity), *s.tables.rotations.Of(b.entity) = b.rowPosition, b.rowRotation
	s.bodyDetail(b).world = tree.WorldPose(b.entity)
}

func (s *simulation) movedAbove(e ecs.Entity) bool {
	for e = s.source.tree.Parent(e); e != 0; e = s.source.tree.Parent(e) {
		if s.body(s.recordOf(e).body).awakeAt != 0 {
			return true
		}
	}
	return false
}
