package particles

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/systems/transform"
)

// System returns the system that moves a world's emitters on. An Engine has it already.
func System(w *ecs.World) ecs.System {
	tree := transform.TreeOf(w)
	peek := ecs.Read[Emitter](w)
	emitters := ecs.Write[Emitter](w)
	query := w.Query(peek)
	hidden := w.Query(peek, ecs.With[ecs.Inactive](w))
	return ecs.System{Name: "particles.Step", Run: func(ctx *ecs.Context) {
		for table := range hidden.Tables() {
			for i, rows := 0, peek.In(table); i < len(rows); i++ {
				if len(rows[i].particles) > 0 || rows[i].trailing {
					emitters.In(table)[i].dropParticles()
				}
			}
		}
		if ctx.DeltaTime() == 0 {
			return
		}
		for table := range query.Tables() {
			for i, rows := 0, peek.In(table); i < len(rows); i++ {
				// Only a busy one marks its table, so that scenery with a spent emitter stays still.
				if e := &rows[i]; len(e.particles) > 0 || e.asked > 0 || e.Emitting() {
					emitters.In(table)[i].step(tree, table.Entities()[i], ctx.DeltaTime())
				}
			}
		}
	}}
}

func (e *Emitter) dropParticles() {
	e.particles = e.particles[:0]
	e.trailing = false
}

func (e *Emitter) step(tree *transform.Tree, entity ecs.Entity, dt float32) {
	if e.owner != uint64(entity) { // a copy, whose particles are the original's
		e.owner = uint64(entity)
		e.particles = nil
		e.trailing = false
	}
	start := e.clock
	e.clock += float64(dt)
	dead := 0
	for dead < len(e.particles) && float32(e.clock-e.particles[dead].born) >= e.particles[dead].life*e.Lifetime {
		dead++
	}
	// Not at each death, as the rest must be moved down.
	if 4*dead >= len(e.particles) || len(e.particles) == maxParticles {
		e.particles = slices.Delete(e.particles, 0, dead)
	}
	emitting := e.Emitting()
	burst := e.asked
	if !emitting && burst == 0 {
		e.trailing = false
		return
	}
	pose := tree.WorldPose(entity)
	e.asked = 0
	if emitting && e.Played == 0 {
		burst += e.Burst
	}
	for range min(burst, maxParticles) {
		e.bear(entity, start, pose.Position, pose.Rotation)
	}
	if emitting {
		e.stream(entity, start, dt, &pose)
	}
	e.last = pose.Position
	e.trailing = emitting
}

// stream spreads births over the step and along the way that the entity has come, so that a trail has no gaps.
func (e *Emitter) stream(entity ecs.Entity, start float64, dt float32, pose *transform.Pose) {
	span := dt
	if e.Duration > 0 {
		span = min(dt, e.Duration-float32(e.Played))
	}
	if !e.trailing {
		e.last = pose.Position
	}
	due := e.owed + e.Rate*span
	count := float32(math.Floor(float64(due)))
	for n := float32(1); n <= min(count, maxParticles); n++ {
		after := (n - e.owed) / e.Rate
		e.bear(entity, start+float64(after), e.last.Add(pose.Position.Sub(e.last).Mul(after/dt)), pose.Rotation)
	}
	e.owed = due - count
	e.Played = e.Played + float64(dt)
}

// bear has a random source of its own, so that effects do not change what else a game draws.
func (e *Emitter) bear(entity ecs.Entity, time float64, position mgl32.Vec3, rotation mgl32.Quat) {
	if len(e.particles) >= maxParticles {
		return
	}
	e.born++
	var source rand.PCG
	source.Seed(uint64(entity), e.born)
	random := func() float64 { return float64(source.Uint64()>>11) / (1 << 53) }
	up := 1 - random()*(1-math.Cos(float64(e.Spread)))
	out := math.Sqrt(1 - up*up)
	reach := float64(e.Radius) * math.Sqrt(random())
	sin, cos := math.Sincos(2 * math.Pi * random())
	turned := func(level, y float64) mgl32.Vec3 {
		return spatial.Rotate(rotation, mgl32.Vec3{float32(level * cos), float32(y), float32(level * sin)})
	}
	speed := e.Speed * (1 - e.Variation*float32(random()))
	life := 1 - e.Variation*float32(random())
	e.particles = append(e.particles, particle{time, position.Add(turned(reach, 0)), turned(out, up).Mul(speed), life})
}
