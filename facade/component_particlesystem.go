package facade

import (
	"github.com/facet/facet/systems/particles"
)

// ParticleSettings says what a ParticleSystem gives off.
type ParticleSettings = particles.Settings

// ParticleSystem gives off particles at its object, from the end of its first frame on. They stay where they are in the world, and go when the object does.
type ParticleSystem struct {
	proxy
	held particles.Emitter
}

func init() { registerBuiltin((*ParticleSystem).heldValue) }

func (p *ParticleSystem) heldValue() *particles.Emitter { return &p.held }

// NewParticleSystem returns a system that is playing. It panics, and names the setting, if one is out of range.
func NewParticleSystem(settings ParticleSettings) *ParticleSystem {
	p := &ParticleSystem{}
	p.SetSettings(settings)
	return p
}

// GetParticleSystem returns the object's ParticleSystem, or nil.
func (o *GameObject) GetParticleSystem() *ParticleSystem {
	return getBuiltin[*ParticleSystem](o, TypeParticleSystem)
}

// GetType returns TypeParticleSystem.
func (*ParticleSystem) GetType() ComponentType { return TypeParticleSystem }

func (*ParticleSystem) isRenderer() {}

// GetSettings returns what the system gives off.
func (p *ParticleSystem) GetSettings() ParticleSettings {
	return read(p, "ParticleSystem.GetSettings").Settings
}

// SetSettings sets what the system gives off. It shows on the particles that are alive too.
func (p *ParticleSystem) SetSettings(settings ParticleSettings) {
	change(p, "ParticleSystem.SetSettings", func(row *particles.Emitter) { row.Settings = settings })
}

// Play starts the system again, with its burst.
func (p *ParticleSystem) Play() { write(p, "ParticleSystem.Play").Play() }

// Stop keeps more particles from being born. Those that are alive go on.
func (p *ParticleSystem) Stop() { write(p, "ParticleSystem.Stop").Stopped = true }

// Emit gives off some more at the end of the frame, whether the system is stopped or not.
func (p *ParticleSystem) Emit(count int) { write(p, "ParticleSystem.Emit").Emit(count) }

// IsEmitting reports whether the system has more to give off by itself.
func (p *ParticleSystem) IsEmitting() bool {
	return read(p, "ParticleSystem.IsEmitting").Emitting()
}

// GetParticleCount returns how many are alive.
func (p *ParticleSystem) GetParticleCount() (count int) {
	for range read(p, "ParticleSystem.GetParticleCount").All() {
		count++
	}
	return count
}
