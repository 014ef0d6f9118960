package physics

import (
	"iter"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/internal/math/kernel"
	"github.com/facet/facet/systems/transform"
)

// DrawnPose returns e's world pose as it is drawn when a share of the next fixed step has passed, which
// systems.Clock.StepFraction gives. That is the same share of the way through the last step, for a moving
// body with Interpolate and all that it carries. A position or a rotation that the game has set since is drawn as set.
func (s *Space) DrawnPose(e ecs.Entity, fraction float32) transform.Pose {
	inner := internalsOf(s)
	pose := inner.source.tree.WorldPose(e)
	for member := e; member != 0; member = inner.source.tree.Parent(member) {
		if b := inner.simulation.independentBody(member); b != nil {
			from, to, turn := inner.interpolate(b, fraction)
			var rotation geom.Mat
			rotation.SetRotation(geom.Quat{W: 1}.Turned(turn))
			arm := geom.VecOf(&pose.Position).Sub(from)
			to.Add(rotation.Apply(arm)).Store(&pose.Position)
			geom.QuatOf(&pose.Rotation).Turned(turn).Store(&pose.Rotation)
			break
		}
	}
	return pose
}

// DrawnMatrices visits the entities that DrawnPose may place elsewhere than they are, each with the matrix to draw it by.
// The loop must not change the world.
func (s *Space) DrawnMatrices(fraction float32) iter.Seq2[ecs.Entity, transform.WorldMatrix] {
	return func(yield func(ecs.Entity, transform.WorldMatrix) bool) { internalsOf(s).visitDrawn(fraction, yield) }
}

func (s *spaceInternals) visitDrawn(fraction float32, yield func(ecs.Entity, transform.WorldMatrix) bool) {
	tree := s.source.tree
	more := true
	for _, bodyID := range s.simulation.awake {
		b := s.simulation.body(bodyID)
		if !b.settings.Interpolate {
			continue
		}
		from, to, turn := s.interpolate(b, fraction)
		var rotation geom.Mat
		rotation.SetRotation(geom.Quat{W: 1}.Turned(turn))
		var shift mgl32.Mat3x4
		for i := range rotation {
			rotation[i].Store((*mgl32.Vec3)(shift[3*i:]))
		}

		tree.Walk(b.entity, func(e ecs.Entity) bool {
			if !more || e != b.entity && s.simulation.independentBody(e) != nil {
				return false
			}
			matrix := mgl32.Mat3x4(tree.WorldMatrix(e))
			position := (*mgl32.Vec3)(matrix[9:])
			drawn := to.Add(rotation.Apply(geom.VecOf(position).Sub(from)))
			kernel.Multiply(&matrix, &shift, &matrix)
			drawn.Store(position)
			more = yield(e, transform.WorldMatrix(matrix))
			return more
		})
	}
}

// independentBody returns e's body if it is dynamic or moving. It returns nil if e only goes along with what is above it.
func (s *simulation) independentBody(e ecs.Entity) *body {
	if bodyID := s.recordOf(e).body; bodyID != 0 && (s.body(bodyID).dynamic() || s.body(bodyID).awakeSlot != 0) {
		return s.body(bodyID)
	}
	return nil
}

// interpolate returns where a body's origin is, where it is drawn, and the turn from its real rotation to the drawn one.
func (s *spaceInternals) interpolate(b *body, fraction float32) (from, to, turn geom.Vec) {
	pose := s.source.tree.WorldPose(b.entity)
	behind := 1 - float64(fraction)
	from = geom.VecOf(&pose.Position)
	to = from
	if !b.settings.Interpolate {
		return from, to, turn
	}

	// A position or a rotation that the game has set since the step is drawn as set.
	known := s.simulation.knownPose(b)
	if pose.Rotation == known.Rotation {
		turn = b.turn.Scale(-behind)
	}
	if pose.Position == known.Position {
		// The centre of mass is what moves in a straight line, and the origin turns about it.
		centre := b.centre.MulAdd(b.motion, -behind)
		to = centre.Sub(s.simulation.bodyDetail(b).mass.worldOffset(b.rotation.Turned(turn)))
	}
	return from, to, turn
}
