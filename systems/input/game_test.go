package input_test

import (
	"testing"
	"time"

	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
)

// newInput returns an engine's input, and a function that runs one frame.
func newInput() (*input.State, func()) {
	e := systems.NewEngine()
	return input.Of(e.World()), func() { e.Step(20 * time.Millisecond) }
}

func BenchmarkIdleSampling(b *testing.B) {
	in, _ := newInput()
	sampler := input.Sampler{State: in}
	for b.Loop() {
		sampler.BeginFrame(true)
		sampler.BeginFixedStep()
		sampler.EndFixedSteps()
	}
}
