package transform

import (
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/private"
)

func init() {
	private.VelocitySystem = velocitySystem
	private.MatrixSystem = matrixSystem
}

func velocitySystem(w *ecs.World) ecs.System {
	t := TreeOf(w)
	return ecs.System{
		Name:   "transform.Velocities",
		Access: append(t.matrixAccess(), ecs.Write[Position](w), ecs.Read[Velocity](w)),
		Idle:   func() bool { return t.mover.moving.Count() == 0 },
		Run:    func(ctx *ecs.Context) { t.ApplyVelocities(ctx.DeltaTime()) },
	}
}

func matrixSystem(w *ecs.World) ecs.System {
	t := TreeOf(w)
	return ecs.System{
		Name:   "transform.Matrices",
		Access: t.matrixAccess(),
		Run:    func(*ecs.Context) { t.UpdateMatrices() },
	}
}

// matrixAccess is what keeping matrices current touches. The velocity system needs it too, as it does that in the same pass.
func (t *Tree) matrixAccess() []ecs.Term {
	w := t.world
	return []ecs.Term{
		ecs.Read[Position](w),
		ecs.Read[Rotation](w),
		ecs.Read[Scale](w),
		ecs.Read[branch](w),
		ecs.Write[WorldMatrix](w),
		ecs.Write[localMatrix](w),
	}
}
