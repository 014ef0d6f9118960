package systems_test

import (
	"bytes"
	"testing"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/forge"
	"github.com/facet/facet/systems"
)

// There are more of these than a world has room for component types, so a state could leave the game none for its own.
func TestWhatOnlyAnInterfaceMayHoldIsNoComponentResourceOrEvent(t *testing.T) {
	for name, add := range map[string]func(*ecs.World){
		"component []systems_test.dropped": func(w *ecs.World) { w.Spawn([]dropped{{1}}) },
		"resource []interface {}":          func(w *ecs.World) { ecs.SetResource(w, []any{1}) },
		"event *systems_test.dropped": func(w *ecs.World) {
			ecs.NewReceiver[*dropped](w)
			ecs.NewSender[*dropped](w).Send(&dropped{})
		},
	} {
		from := systems.NewEngine()
		add(from.World())
		state := stateOf(t, from)
		expect.Error(t, read(systems.NewEngine(systems.WithType[dropped]()), state), name, "WithType")
		expect.NoError(t, read(systems.NewEngine(systems.WithType[[]dropped](), systems.WithType[[]any](), systems.WithType[*dropped]()), state))
	}
}

func TestAStateThatNoSnapshotCouldHoldIsRefused(t *testing.T) {
	type wired struct{ Pipe chan int }
	from := systems.NewEngine(systems.WithType[marked]("Thing"))
	from.World().Spawn(marked{})
	expect.Error(t, read(systems.NewEngine(systems.WithType[wired]("Thing")), stateOf(t, from)), "Pipe", "cannot be copied")
}

func TestAHandleInPlaceOfAnotherPointerIsRefused(t *testing.T) {
	type outbox struct {
		*ecs.Sender[dropped]
		Clock *systems.Clock
	}
	from := systems.NewEngine()
	ecs.SetResource(from.World(), outbox{Clock: from.Clock()})
	body := forge.Body(t, stateOf(t, from))
	body = bytes.Replace(body, []byte("resource"), []byte("receiver"), 1)
	expect.Error(t, read(systems.NewEngine(systems.WithType[outbox]()), forge.Seal(body)), "Clock", "receiver")
}

func TestDiffIgnoresHowManyQueriesHaveBeenMade(t *testing.T) {
	stateAfter := func(dropped int) *bytes.Reader {
		e := systems.NewEngine()
		w := e.World()
		for range dropped {
			w.Query(ecs.With[marked](w)).Close()
		}
		ecs.SetResource(w, ledger{marked: w.Query(ecs.With[marked](w))})
		return bytes.NewReader(stateOf(t, e))
	}
	difference, err := systems.Diff(stateAfter(0), stateAfter(3))
	expect.NoError(t, err)
	expect.Same(t, difference, nil)
}
