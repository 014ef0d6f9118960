package facade

import (
	"github.com/facet/facet/systems/particles"
)

// ParticleSettings says what a ParticleSystem gives off.
type ParticleSettings = particles.Settings

// ParticleSystem gives off particles at its object, from the end of its first frame on. They stay where they are in the world, and go when the object does.
type ParticleSystem struct{ proxy[particles.Emitter] }

// NewParticleSystem returns a system that is playing. It panics, and names the setting, if one is out of range.
func NewParticleSystem(settings ParticleSettings) *ParticleSystem {
	p := &ParticleSystem{}
	p.SetSettings(settings)
	return p
}

// GetParticleSystem returns the object's ParticleSystem, or nil.
func (o *GameObject) GetParticleSystem() *ParticleSystem {
	return proxyOf[particles.Emitter, ParticleSystem](o)
}

// GetType returns TypeParticleSystem.
func (*ParticleSystem) GetType() ComponentType { return TypeParticleSystem }

func (*ParticleSystem) isRenderer() {}

func (p *ParticleSystem) attach(o *GameObject) { p.attachAs(p, o) }

// GetSettings returns what the system gives off.
func (p *ParticleSystem) GetSettings() ParticleSettings {
	return p.read("ParticleSystem.GetSettings").Settings
}

// SetSettings sets what the system gives off. It shows on the particles that are alive too.
func (p *ParticleSystem) SetSettings(settings ParticleSettings) {
	change(&p.proxy, "ParticleSystem.SetSettings", func(row *particles.Emitter) { row.Settings = settings })
}

// Play starts the system again, with its burst.
func (p *ParticleSystem) Play() { p.write("ParticleSystem.Play").Play() }

// Stop keeps more particles from being born. Those that are alive go on.
func (p *ParticleSystem) Stop() { p.write("ParticleSystem.Stop").Stopped = true }

// Emit gives off some more at the end of the frame, whether the system is stopped or not.
func (p *ParticleSystem) Emit(count int) { p.write("ParticleSystem.Emit").Emit(count) }

// IsEmitting reports whether the system has more to give off by itself.
func (p *ParticleSystem) IsEmitting() bool {
	return new(p.read("ParticleSystem.IsEmitting")).Emitting()
}

// GetParticleCount returns how many are alive.
func (p *ParticleSystem) GetParticleCount() (count int) {
	for range new(p.read("ParticleSystem.GetParticleCount")).All() {
		count++
	}
	return count
}

// storedEmitter leaves out the particles that are alive.
type storedEmitter struct {
	particles.Settings
	Stopped bool
	Played  float64
}

var storedParticleSystem = storedAs("ParticleSystem", storedEmitter{},
	func(_ storage, e *particles.Emitter) (storedEmitter, error) {
		return storedEmitter{e.Settings, e.Stopped, e.Played}, e.Check()
	},
	func(_ storage, s *storedEmitter) (particles.Emitter, error) {
		return particles.Emitter{Settings: s.Settings, Stopped: s.Stopped, Played: s.Played}, s.Check()
	})
