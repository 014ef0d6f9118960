package particles

import (
	"fmt"
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
)

// maxParticles is the most that one emitter has at a time. Further ones are not born.
const maxParticles = 1 << 16

// Settings says what an emitter gives off. Times are in seconds. A change shows on the particles that are alive too.
type Settings struct {
	// Burst is how many come at once when it starts, and Rate how many a second after that, for a Duration or, if that is 0, for ever.
	Burst          int
	Rate, Duration float32
	// Each lives for Lifetime and sets off at Speed, both less a random share of up to Variation.
	Lifetime, Speed, Variation float32
	// They start within Radius of the entity, level with it, and head up to Spread radians from its +Y: pi is all around.
	Radius, Spread float32
	// Gravity is in the world. Drag slows them: at 1, a second leaves 1/e of the speed.
	Gravity mgl32.Vec3
	Drag    float32
	// Size and Color go evenly to EndSize and EndColor. Colours are sRGB with an opacity.
	Size, EndSize   float32
	Color, EndColor mgl32.Vec4
	// Material is a soft dot that adds its light, if nil.
	Material *asset.Material
}

// Check returns an error that names the first setting that is out of range.
func (s *Settings) Check() error {
	if s.Burst < 0 || s.Burst > maxParticles {
		return fmt.Errorf("the particles' Burst is %d; give 0 to %d", s.Burst, maxParticles)
	}
	ranges := [...]struct {
		name            string
		value, from, to float32
	}{
		{"Lifetime", s.Lifetime, 1e-3, 1e6},
		{"Rate", s.Rate, 0, 1e6},
		{"Duration", s.Duration, 0, 1e9},
		{"Speed", s.Speed, -1e6, 1e6},
		{"Variation", s.Variation, 0, 1},
		{"Radius", s.Radius, 0, 1e9},
		{"Spread", s.Spread, 0, math.Pi},
		{"Gravity", s.Gravity.Len(), 0, 1e6},
		{"Drag", s.Drag, 0, 1e6},
		{"Size", s.Size, 0, 1e9},
		{"EndSize", s.EndSize, 0, 1e9},
		{"Color", s.Color.Len(), 0, 1e3},
		{"EndColor", s.EndColor.Len(), 0, 1e3},
	}
	for _, f := range &ranges {
		if !(f.value >= f.from && f.value <= f.to) {
			return fmt.Errorf("the particles' %s is %v; give %v to %v", f.name, f.value, f.from, f.to)
		}
	}
	return nil
}

// Emitter gives off particles at its entity's pose. They stay in the world where they are, and go when the entity
// is despawned or inactive.
type Emitter struct {
	Settings
	// Stopped keeps more from being born.
	Stopped bool
	// Played is for how long it has been giving them off. The Burst comes while it is 0.
	Played float64

	clock        float64    // the seconds that its steps have counted, by which births are dated
	remainder    float32    // the fraction of a particle that the Rate has built up and not yet spawned
	requested    int        // how many Emit has asked the next step for
	spawned      uint64     // how many it has ever spawned, which seeds each one's random numbers
	owner        uint64     // its entity, as a number that a prefab does not remap
	lastPosition mgl32.Vec3 // where it was in the last step that spawned any
	trailing     bool       // the last step was emitting, so the next spreads its particles from lastPosition on
	particles    []particle // oldest first
}

// particle is the state in which one was born. All else follows from its age.
type particle struct {
	born     float64 // by the emitter's clock
	origin   mgl32.Vec3
	velocity mgl32.Vec3
	life     float32 // as a share of the Lifetime
}

// Play starts the emitter again, with its Burst, and with no trail from where it was.
func (e *Emitter) Play() {
	e.Stopped = false
	e.Played = 0
	e.remainder = 0
	e.trailing = false
}

// Emit has the next step give off some more, whether it is stopped or not.
func (e *Emitter) Emit(count int) {
	count = min(max(count, 0), maxParticles)
	e.requested = min(e.requested+count, maxParticles)
}

// Emitting reports whether it has more to give off by itself.
func (e *Emitter) Emitting() bool {
	if e.Stopped {
		return false
	}
	burstDue := e.Played == 0
	withinDuration := e.Duration == 0 || e.Played < float64(e.Duration)
	return burstDue || e.Rate > 0 && withinDuration
}

// Particle is one that is alive.
type Particle struct {
	Position mgl32.Vec3
	Size     float32
	Color    mgl32.Vec4
}

// All visits the particles that are alive.
func (e *Emitter) All() iter.Seq[Particle] {
	return func(yield func(Particle) bool) {
		for i := range e.particles {
			p := &e.particles[i]
			age := float32(e.clock - p.born)
			lifeShare := age / (p.life * e.Lifetime)
			if lifeShare < 1 && !yield(e.evaluate(p, age, lifeShare)) {
				return
			}
		}
	}
}

// evaluate returns a particle at an age, when the share lifeShare of its life has passed.
func (e *Emitter) evaluate(p *particle, age, lifeShare float32) (out Particle) {
	// These are the closed forms of motion without drag and with it. With very little drag, the second loses precision.
	velocityFactor := age
	gravityFactor := age * age / 2
	if e.Drag*age > 1e-2 {
		velocityFactor = -float32(math.Expm1(float64(-e.Drag*age))) / e.Drag
		gravityFactor = (age - velocityFactor) / e.Drag
	}
	for axis := range out.Position {
		out.Position[axis] = p.origin[axis] + velocityFactor*p.velocity[axis] + gravityFactor*e.Gravity[axis]
	}
	for i := range out.Color {
		out.Color[i] = e.Color[i] + lifeShare*(e.EndColor[i]-e.Color[i])
	}
	out.Size = e.Size + lifeShare*(e.EndSize-e.Size)
	return out
}
