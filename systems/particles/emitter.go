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
	for _, f := range []struct {
		name            string
		value, from, to float32
	}{
		{"Lifetime", s.Lifetime, 1e-3, 1e6}, {"Rate", s.Rate, 0, 1e6}, {"Duration", s.Duration, 0, 1e9}, {"Speed", s.Speed, -1e6, 1e6},
		{"Variation", s.Variation, 0, 1}, {"Radius", s.Radius, 0, 1e9}, {"Spread", s.Spread, 0, math.Pi}, {"Gravity", s.Gravity.Len(), 0, 1e6},
		{"Drag", s.Drag, 0, 1e6}, {"Size", s.Size, 0, 1e9}, {"EndSize", s.EndSize, 0, 1e9}, {"Color", s.Color.Len(), 0, 1e3}, {"EndColor", s.EndColor.Len(), 0, 1e3},
	} {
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

	clock     float64
	owed      float32 // a share of a particle
	asked     int     // by Emit
	born      uint64
	owner     uint64     // its entity, as a number that a prefab does not remap
	last      mgl32.Vec3 // where the last step had it, if it gave any off
	trailing  bool
	particles []particle // oldest first
}

type particle struct {
	born             float64
	origin, velocity mgl32.Vec3
	life             float32 // as a share of the Lifetime
}

// Play starts the emitter again, with its Burst, and with no trail from where it was.
func (e *Emitter) Play() {
	e.Stopped = false
	e.Played = 0
	e.owed = 0
	e.trailing = false
}

// Emit has the next step give off some more, whether it is stopped or not.
func (e *Emitter) Emit(count int) {
	e.asked = min(e.asked+min(max(count, 0), maxParticles), maxParticles)
}

// Emitting reports whether it has more to give off by itself.
func (e *Emitter) Emitting() bool {
	return !e.Stopped && (e.Played == 0 || e.Rate > 0 && (e.Duration == 0 || e.Played < float64(e.Duration)))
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
			if share := age / (p.life * e.Lifetime); share < 1 && !yield(e.at(p, age, share)) {
				return
			}
		}
	}
}

func (e *Emitter) at(p *particle, age, share float32) (out Particle) {
	flown := age
	fallen := age * age / 2
	if e.Drag*age > 1e-2 {
		flown = -float32(math.Expm1(float64(-e.Drag*age))) / e.Drag
		fallen = (age - flown) / e.Drag
	}
	for axis := range out.Position {
		out.Position[axis] = p.origin[axis] + flown*p.velocity[axis] + fallen*e.Gravity[axis]
	}
	for i := range out.Color {
		out.Color[i] = e.Color[i] + share*(e.EndColor[i]-e.Color[i])
	}
	out.Size = e.Size + share*(e.EndSize-e.Size)
	return out
}
