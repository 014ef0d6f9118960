package systems

import (
	"testing"
	"time"

	"github.com/facet/facet/internal/testutil/expect"
)

func TestBeginRunTakesBackQuitAndRerunsNothing(t *testing.T) {
	engine := NewEngine()
	var start Snapshot
	expect.NoError(t, engine.Snapshot(&start))
	engine.Advance(time.Second)
	Quit(engine.World())
	expect.NoError(t, engine.Restore(&start))
	expect.Equal(t, Quitting(engine.World()), true)

	engine.BeginRun()
	engine.Step(time.Millisecond)
	expect.Equal(t, Quitting(engine.World()), false)
	expect.Equal(t, engine.Rerunning(), false)
}
