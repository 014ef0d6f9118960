package transform

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/kernel"
)

// ApplyVelocities moves each active entity that has a Position and a Velocity, for dt seconds.
// An Engine calls it once a frame, after the Update phase.
func (t *Tree) ApplyVelocities(dt float32) {
	if dt == 0 {
		return
	}
	m := &t.mover
	m.dt = dt
	for table := range m.moving.Tables() {
		m.matrices = t.matrices.currentRootMatrices(table)
		m.positions = kernel.Vectors(m.position.In(table))
		m.velocities = kernel.Vectors(m.velocity.In(table))
		m.splitter.run(t.world.Workers(), table.Len())
		if m.matrices != nil {
			// The matrices are up to date, so UpdateMatrices can skip the table unless something else changes it.
			t.matrices.skipChanges(table)
		}
	}

	// The slices would keep the table's memory from being freed.
	m.matrices = nil
	m.positions = nil
	m.velocities = nil
}

// mover is the state of ApplyVelocities.
type mover struct {
	position ecs.Column[Position]
	velocity ecs.Column[Velocity]
	moving   *ecs.Query
	splitter splitter

	// These describe the table that is being moved.
	positions, velocities []mgl32.Vec3
	matrices              []mgl32.Mat3x4 // to be kept current in the same pass, or nil
	dt                    float32
}

func (m *mover) init(t *Tree) {
	m.position = ecs.Write[Position](t.world)
	m.velocity = ecs.Read[Velocity](t.world)
	m.moving = t.world.Query(m.position, m.velocity)
	m.splitter.init(func(from, to int) {
		if m.matrices != nil {
			kernel.AdvanceAndPlace(t.vector, m.matrices[from:to], m.positions[from:to], m.velocities[from:to], m.dt)
		} else {
			kernel.Advance(t.vector, m.positions[from:to], m.velocities[from:to], m.dt)
		}
	})
}
