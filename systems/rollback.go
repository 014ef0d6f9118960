package systems

import (
	"fmt"
	"reflect"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/plan"
	"github.com/facet/facet/internal/values/rows"
)

// Snapshot is a copy of one engine's state, in memory. The zero value is ready to use, and it can be used again.
type Snapshot = ecs.Snapshot

// The clock, the input and the random source are resources, so the world's state is all of the engine's.

// Hash sums up the engine's state. Equal states give equal hashes in every run of one build. See ecs.World.Hash.
func (e *Engine) Hash() uint64 { return e.world.Hash() }

// Snapshot copies the engine's state. Call it between steps. See ecs.World.Snapshot for what can be copied.
func (e *Engine) Snapshot(into *Snapshot) error { return e.world.Snapshot(into) }

// Restore puts the engine back as it was at one of its snapshots. Call it between steps. On an error nothing is changed.
func (e *Engine) Restore(from *Snapshot) error { return e.world.Restore(from) }

// Rerunning reports whether the running frame, or else the last one, had been run before and was undone by a Restore of at most 3 seconds.
// It is for local effects, which should happen once. What is part of the game's state must not depend on it.
func (e *Engine) Rerunning() bool { return e.rerunning }

// forgetFrames follows a ReadState or a BeginRun, whose frames are another run's.
func (e *Engine) forgetFrames() {
	e.newest = *e.clock
	e.rerunning = false
}

// maxRollback is how far a Restore may go back and count as a rollback. One that goes further is a return to a checkpoint.
const maxRollback = 3 * time.Second

func (e *Engine) forgetOldFrames() {
	if e.newest.unscaled-e.clock.unscaled > maxRollback {
		e.forgetFrames()
	}
}

// WithLocal keeps a component, a resource or an event of the type T out of the game's state: it is not hashed, rewound or sent.
// Which entities have such a component is still part of the state, as it decides the order of rows.
// For a script's field use the tag state:"local".
func WithLocal[T any]() Option { return makeLocal(reflect.TypeFor[T]()) }

// makeLocal is kept out of WithLocal, which is compiled in the caller's package.
//
//go:noinline
func makeLocal(t reflect.Type) Option {
	if plan.IsScript(t) || t.Kind() == reflect.Pointer && plan.IsScript(t.Elem()) {
		panic(fmt.Sprintf(`systems: WithLocal: %v is a script; give its fields the tag state:"local"`, t))
	}
	if t.Kind() == reflect.Pointer || t == reflect.TypeFor[Clock]() {
		panic(fmt.Sprintf("systems: WithLocal: a %v cannot be local; give the type of a component, an event or a resource other than the clock, without a *", t))
	}
	return WithWorldOptions(func(w *ecs.World) { rows.Open(w).MakeLocal(t) })
}

// OutsideSnapshots lets a component or resource point to the engine.
func (*Engine) OutsideSnapshots() {}
