package audio_test

import (
	"bytes"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
)

func TestReadStateDropsTheHistory(t *testing.T) {
	g := newTimeline(t, false)
	var state bytes.Buffer
	expect.NoError(t, g.WriteState(&state))
	g.script = map[int]func(){2: g.shot(leftPulse)}
	g.runTo(4, true)
	expect.NoError(t, g.Restore(g.saved[0]))
	expect.NoError(t, g.ReadState(&state))
	expect.Near(t, g.heard(), []float32{2, 0}, 1e-4)
}

func TestASourceThatIsSentPlaysOnFromItsTime(t *testing.T) {
	sound := ramp(40)
	sender := newFixture(systems.WithAsset("ramp", sound))
	receiver := newFixture(systems.WithAsset("ramp", sound))
	sender.start(sound, false)
	sender.record(20)
	var state bytes.Buffer
	expect.NoError(t, sender.WriteState(&state))
	expect.NoError(t, receiver.ReadState(&state))
	expect.Near(t, receiver.settled(), sender.settled(), 1e-4)
	expect.Equal(t, receiver.Hash(), sender.Hash())
}
