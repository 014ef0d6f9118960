package particles_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/forge"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/particles"
	"github.com/facet/facet/systems/transform"
)

// fountain returns an engine with an emitter that has been running, and the engine's state.
func fountain(t *testing.T) (*systems.Engine, ecs.Entity, []byte) {
	engine := systems.NewEngine()
	settings := particles.Settings{Burst: 2, Rate: 35, Lifetime: 0.2, Speed: 3, Variation: 0.5, Spread: 1}
	e := engine.World().Spawn(particles.Emitter{Settings: settings}, transform.Position{1, 2, 3})
	engine.Advance(100 * time.Millisecond)
	ecs.Get[particles.Emitter](engine.World(), e).Emit(3)
	var state bytes.Buffer
	expect.NoError(t, engine.WriteState(&state))
	return engine, e, state.Bytes()
}

func shown(engine *systems.Engine, e ecs.Entity) []particles.Particle {
	return slices.Collect(ecs.Get[particles.Emitter](engine.World(), e).All())
}

func TestParticlesThatAreSentGoOnAlike(t *testing.T) {
	sender, e, state := fountain(t)
	receiver := systems.NewEngine()
	expect.NoError(t, receiver.ReadState(bytes.NewReader(state)))
	for range 20 {
		expect.Equal(t, shown(receiver, e), shown(sender, e))
		expect.Equal(t, receiver.Hash(), sender.Hash())
		sender.Step(systems.DefaultFixedStep)
		receiver.Step(systems.DefaultFixedStep)
	}
}

func TestAForgedEmitterStaysWithinItsLimit(t *testing.T) {
	engine, e, state := fountain(t)
	forger := forge.New(t, state, "particles.")
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		if engine.ReadState(bytes.NewReader(forger.Next(random))) == nil {
			engine.Advance(3 * systems.DefaultFixedStep)
			expect.AtMost(t, len(shown(engine, e)), 1<<16)
		}
	}
}
