package audio_test

import (
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/spoil"
	"github.com/facet/facet/systems/audio"
)

func TestASourceThatPassesItsCheckIsSafeToStepAndMix(t *testing.T) {
	sounds := []any{steady(1, 0.5), tone(440, 3000, 8000), steady(700, 0.5, 0.25)}
	random := spoil.New(1, sounds...)
	g := newTimeline(t, true)
	e := g.start(leftPulse, false)
	out := make([][2]float32, 16)
	for range 5000 {
		source := audio.NewSource(rightPulse)
		source.Loop = random.IntN(2) == 0
		source.PlayFrom(0.001)
		*g.source(e) = source
		g.frame()
		for range 1 + random.IntN(3) {
			random.Field(g.source(e))
		}
		if g.source(e).Check() != nil {
			continue
		}
		for range 5 {
			g.mixer.Follow(g.World(), 0)
			g.mixer.Mix(out)
			expect.Between(t, out[15][0], -1, 1)
			g.Engine.Step(frameTime)
			expect.NoError(t, g.source(e).Check())
		}
	}
}
