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
	// Taking an emitter for writing marks it as changed. That is done only for one that has work, so that a spent one costs nothing to draw.
	reading := ecs.Read[Emitter](w)
	writing := ecs.Write[Emitter](w)
	active := w.Query(reading)
	inactive := w.Query(reading, ecs.With[ecs.Inactive](w))

	return ecs.System{Name: "particles.Step", Run: func(ctx *ecs.Context) {
		for table := range inactive.Tables() {
			emitters := reading.In(table)
			for i := range emitters {
				if len(emitters[i].particles) > 0 || emitters[i].trailing {
					writing.Of(table.Entities()[i]).dropParticles()
				}
			}
		}
		if ctx.DeltaTime() == 0 {
			return
		}
		for table := range active.Tables() {
			emitters := reading.In(table)
			for i := range emitters {
				e := &emitters[i]
				if len(e.particles) > 0 || e.requested > 0 || e.Emitting() {
					stepEmitter(writing.Of(table.Entities()[i]), tree, table.Entities()[i], ctx.DeltaTime())
				}
			}
		}
	}}
}

func (e *Emitter) dropParticles() {
	e.particles = e.particles[:0]
	e.trailing = false
}

// stepEmitter drops the particles that have died, and spawns those that are due.
// It is not a method, so that the Tree's generic types stay out of every package that mentions an Emitter.
func stepEmitter(e *Emitter, tree *transform.Tree, entity ecs.Entity, dt float32) {
	// A copied emitter still shares the original's slice of particles, and must start one of its own.
	if e.owner != uint64(entity) {
		e.owner = uint64(entity)
		e.particles = nil
		e.trailing = false
	}
	start := e.clock
	e.clock += float64(dt)
	e.removeDead()

	emitting := e.Emitting()
	burst := e.requested
	if !emitting && burst == 0 {
		e.trailing = false
		return
	}

	pose := tree.WorldPose(entity)
	e.requested = 0
	if emitting && e.Played == 0 {
		burst += e.Burst
	}
	for range min(burst, maxParticles) {
		e.spawn(entity, start, pose.Position, pose.Rotation)
	}
	if emitting {
		e.spawnAtRate(entity, start, dt, &pose)
	}
	e.lastPosition = pose.Position
	e.trailing = emitting
}

// removeDead removes the dead particles at the front of the list. That moves all the others,
// so it waits until they are a quarter of the list, or the list is full.
func (e *Emitter) removeDead() {
	dead := 0
	for dead < len(e.particles) && e.isDead(&e.particles[dead]) {
		dead++
	}
	if 4*dead >= len(e.particles) || len(e.particles) == maxParticles {
		e.particles = slices.Delete(e.particles, 0, dead)
	}
}

func (e *Emitter) isDead(p *particle) bool { return float32(e.clock-p.born) >= p.life*e.Lifetime }

// spawnAtRate spreads births over the step and along the way that the entity has come, so that a trail has no gaps.
func (e *Emitter) spawnAtRate(entity ecs.Entity, start float64, dt float32, pose *transform.Pose) {
	seconds := dt
	if e.Duration > 0 {
		seconds = min(dt, e.Duration-float32(e.Played))
	}
	if !e.trailing {
		e.lastPosition = pose.Position
	}

	due := e.remainder + e.Rate*seconds
	count := float32(math.Floor(float64(due)))
	for n := float32(1); n <= min(count, maxParticles); n++ {
		delay := (n - e.remainder) / e.Rate
		travelled := pose.Position.Sub(e.lastPosition).Mul(delay / dt)
		e.spawn(entity, start+float64(delay), e.lastPosition.Add(travelled), pose.Rotation)
	}
	e.remainder = due - count
	e.Played += float64(dt)
}

// spawn adds one particle. It has a random source of its own, so that effects do not change a game's other random numbers.
func (e *Emitter) spawn(entity ecs.Entity, time float64, position mgl32.Vec3, rotation mgl32.Quat) {
	if len(e.particles) >= maxParticles {
		return
	}
	e.spawned++
	var source rand.PCG
	source.Seed(uint64(entity), e.spawned)
	random := func() float64 { return float64(source.Uint64()>>11) / (1 << 53) }

	// The direction is uniform within the cone, and the starting point within the disc. Both have one azimuth.
	up := 1 - random()*(1-math.Cos(float64(e.Spread)))
	outward := math.Sqrt(1 - up*up)
	radius := float64(e.Radius) * math.Sqrt(random())
	sin, cos := math.Sincos(2 * math.Pi * random())
	toWorld := func(radial, y float64) mgl32.Vec3 {
		return spatial.Rotate(rotation, mgl32.Vec3{float32(radial * cos), float32(y), float32(radial * sin)})
	}

	speed := e.Speed * (1 - e.Variation*float32(random()))
	life := 1 - e.Variation*float32(random())
	e.particles = append(e.particles, particle{
		born:     time,
		origin:   position.Add(toWorld(radius, 0)),
		velocity: toWorld(outward, up).Mul(speed),
		life:     life,
	})
}
