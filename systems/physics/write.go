package physics

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/systems/transform"
)

type bodyColumns struct {
	bodies    ecs.Column[Body]
	positions ecs.Column[transform.Position]
	rotations ecs.Column[transform.Rotation]
}

// tableWriter reaches the columns that a step writes.
type tableWriter struct {
	bodyColumns
	joints              ecs.Column[Joints]
	unplaced, unrotated *ecs.Query
}

func (t *tableWriter) init(source *source) {
	w := source.world
	t.bodies = ecs.Write[Body](w)
	t.joints = ecs.Write[Joints](w)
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

// writeTables writes the outcome of the step.
func (l *tableLink) writeTables() {
	s := l.sim
	if s.crew.team.Alone() {
		for i, bodyID := range s.awake {
			s.prefetchRow(i, len(s.awake))
			b := s.body(bodyID)
			if l.writer.writeBody(s, b).child {
				l.writeChild(b)
			}
		}
	} else {
		l.writeInParallel()
	}
	l.writeNested()
	l.writeBrokenJoints()
	l.changes.accept()
}

// writeInParallel has the workers write without marking, since they would contend for the marks. It then marks what they wrote.
func (l *tableLink) writeInParallel() {
	s := l.sim
	if l.writeRows == nil {
		unmarked := bodyColumns{bodies: l.bodies, positions: l.positions, rotations: l.rotations}
		l.writeRows = func(s *simulation, j job) {
			for i := j.from; i < j.to; i++ {
				s.prefetchRow(i, j.to)
				l.written[i] = unmarked.writeBody(s, s.body(s.awake[i]))
			}
		}
	}
	l.written = grow.ToLen(l.written, len(s.awake))
	s.spread(len(s.awake), bodiesPerJob, l.writeRows)

	for i, row := range l.written[:len(s.awake)] {
		if row.body {
			l.writer.bodies.Of(row.entity)
		}
		if row.position {
			l.writer.positions.Of(row.entity)
		}
		if row.rotation {
			l.writer.rotations.Of(row.entity)
		}
		if row.child {
			l.writeChild(s.body(s.awake[i]))
		}
	}
}

// writtenRow says which of an entity's components have been written.
type writtenRow struct {
	entity                   ecs.Entity
	body, position, rotation bool
	child                    bool // Its pose is left to writeChild.
}

// writeBody writes the outcome of the step to a body's row. The pose of a nested body is left to writeNested.
func (c *bodyColumns) writeBody(s *simulation, b *body) writtenRow {
	written := writtenRow{entity: b.entity, body: !b.coasting || b.accelerated}
	settings := &b.settings
	turned := b.turn != geom.Vec{} || settings.target.hasRotation
	if !b.coasting {
		if settings.target.hasPosition && b.dynamic() {
			s.stopSteering(b)
		}
		settings.clearRequests()
		*c.bodies.Of(b.entity) = *settings
		b.coasting = b.dynamic() && settings.Drag == 0 && settings.AngularDrag == 0 && settings.Locks == 0
	} else if b.accelerated {
		row := c.bodies.Of(b.entity)
		row.Velocity = settings.Velocity
		row.AngularVelocity = settings.AngularVelocity
	}
	if b.parented {
		written.child = !b.nested
		return written
	}

	origin := s.origin(b)
	origin.Store((*mgl32.Vec3)(&b.rowPosition))
	origin.Store((*mgl32.Vec3)(c.positions.Of(b.entity)))
	written.position = true
	// Writing marks the column as changed, and a table whose rotations are unchanged has its world matrices updated faster.
	if turned {
		b.rotation.Store((*mgl32.Quat)(&b.rowRotation))
		b.rotation.Store((*mgl32.Quat)(c.rotations.Of(b.entity)))
		written.rotation = true
	}
	return written
}

// dropRequests clears the forces and the target of a body that has been deactivated, so that they do not act when it comes back.
func (l *tableLink) dropRequests(e ecs.Entity) {
	if row := l.writer.bodies.Of(e); row != nil {
		row.clearRequests()
	}
}

func (b *Body) clearRequests() {
	b.Force = mgl32.Vec3{}
	b.Torque = mgl32.Vec3{}
	b.target = moveTarget{}
}

// writeNested writes the local poses of the bodies that are beneath others, from the top of the hierarchy down.
func (l *tableLink) writeNested() {
	if len(l.sim.awake) == 0 {
		return
	}
	for _, bodyID := range l.sim.nested {
		l.writeChild(l.sim.body(bodyID))
	}
}

// writeChild keeps a dynamic body where it is when physics moves a body above it. A kinematic one that stands still goes along.
func (l *tableLink) writeChild(b *body) {
	if b.awakeSlot == 0 {
		if !l.hasAwakeAncestor(b.entity) {
			return
		}
		if !b.dynamic() {
			l.sim.carried = append(l.sim.carried, b.entity)
			return
		}
		l.sim.touchBody(b.id)
	}

	var rotation mgl32.Quat
	b.rotation.Store(&rotation)
	tree := l.tree
	b.rowPosition = transform.Position(tree.LocalPoint(b.entity, l.sim.origin(b).Vec3()))
	b.rowRotation = transform.Rotation(tree.LocalRotation(b.entity, rotation))
	*l.writer.positions.Of(b.entity) = b.rowPosition
	*l.writer.rotations.Of(b.entity) = b.rowRotation
	l.sim.bodyDetail(b).world = tree.WorldPose(b.entity)
}

func (l *tableLink) hasAwakeAncestor(e ecs.Entity) bool {
	for e = l.tree.Parent(e); e != 0; e = l.tree.Parent(e) {
		if l.sim.body(l.sim.recordOf(e).body).awakeSlot != 0 {
			return true
		}
	}
	return false
}
