// Package flock is boids as systems: each steers by its neighbours, which a grid finds.
package flock

import (
	"math"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/transform"
)

const (
	sight               = 2.0 // metres, and the side of a cell of the grid
	boidsPerSquareMetre = 1
	minSpeed            = 3
	maxSpeed            = 7

	// How strongly a boid keeps its distance, matches its neighbours' velocity, and heads for their middle.
	separation = 1.2
	alignment  = 4
	cohesion   = 3
	// How strongly it turns back at the edge of the field.
	homing = 2
)

// Add spawns n boids over a square field around the origin, and adds their systems. Each boid also
// gets the extra components. It returns half the side of the field.
func Add(engine *systems.Engine, n int, extra ...any) (reach float32) {
	w := engine.World()
	random := engine.Random()
	reach = float32(math.Sqrt(float64(n)/boidsPerSquareMetre)) / 2
	positions := ecs.Read[transform.Position](w)
	velocities := ecs.Write[transform.Velocity](w)
	for _, e := range w.SpawnN(n, append(extra, transform.Position{}, transform.Velocity{})...) {
		sin, cos := math.Sincos(2 * math.Pi * random.Float64())
		ecs.Set(w, e, transform.Position{reach * (2*random.Float32() - 1), 0, reach * (2*random.Float32() - 1)})
		ecs.Set(w, e, transform.Velocity{float32(minSpeed * cos), 0, float32(minSpeed * sin)})
	}
	boids := w.Query(positions, velocities)

	// The grid holds a copy of every boid, so that steering can write one's velocity while others read it.
	ecs.SetResource(w, newGrid(reach))
	buildGrid := ecs.WriteResource[grid](w)
	readGrid := ecs.ReadResource[grid](w)
	readVelocities := ecs.Read[transform.Velocity](w)
	engine.Add(systems.Update, ecs.System{
		Name:   "sort into cells",
		Access: []ecs.Term{positions, readVelocities, buildGrid},
		Run: func(*ecs.Context) {
			g := buildGrid.Get()
			g.clear()
			for table := range boids.Tables() {
				g.count(positions.In(table))
			}
			g.prefixSum()
			for table := range boids.Tables() {
				g.fill(positions.In(table), readVelocities.In(table))
			}
		},
	})

	steerChunk := func(ctx *ecs.Context, chunk ecs.Table) {
		g := readGrid.Get()
		p := positions.In(chunk)
		v := velocities.In(chunk)
		for i := range p {
			self := boid{x: p[i][0], z: p[i][2], vx: v[i][0], vz: v[i][2]}
			v[i][0], v[i][2] = steer(g, self, ctx.DeltaTime())
		}
	}
	engine.Add(systems.Update, ecs.System{
		Name:   "steer",
		Access: []ecs.Term{positions, velocities, readGrid},
		Run:    func(ctx *ecs.Context) { boids.Parallel(ctx, steerChunk) },
	})
	return reach // the engine's own system then moves each boid by its velocity
}

// steer returns a boid's new velocity.
func steer(g *grid, self boid, dt float32) (vx, vz float32) {
	var neighbours, ax, az, pullX, pullZ float32
	for _, row := range g.around(self.x, self.z) {
		for i := range row {
			other := &row[i]
			dx := other.x - self.x
			dz := other.z - self.z
			distanceSquared := dx*dx + dz*dz
			if distanceSquared < sight*sight && distanceSquared > 0 {
				push := separation / (distanceSquared + 0.01)
				ax -= dx * push
				az -= dz * push
				pullX += cohesion*dx + alignment*(other.vx-self.vx)
				pullZ += cohesion*dz + alignment*(other.vz-self.vz)
				neighbours++
			}
		}
	}
	ax += pullX/max(neighbours, 1) + homing*(min(max(self.x, -g.reach), g.reach)-self.x)
	az += pullZ/max(neighbours, 1) + homing*(min(max(self.z, -g.reach), g.reach)-self.z)

	vx = self.vx + ax*dt
	vz = self.vz + az*dt
	speed := max(float32(math.Sqrt(float64(vx*vx+vz*vz))), 1e-6)
	limit := min(max(speed, minSpeed), maxSpeed) / speed
	return vx * limit, vz * limit
}
