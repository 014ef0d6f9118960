package ecs

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"unsafe"

	"github.com/facet/facet/internal/values/plan"
	"github.com/facet/facet/internal/values/rows"
	"github.com/facet/facet/internal/values/wire"
)

// This file has what WriteState and ReadState share. The names of the fields of its types are the format.

// sentState is the root of a state.
type sentState struct {
	// Free has the next entity of each free slot, in the order in which they will be given out. Retired has the indices that never will.
	Free      []Entity
	Retired   []uint32
	Tables    []sentTable
	Resources []sentValues
	Events    []sentEvents
	Readers   []sentReader
	Scene     []rows.Run
	Assets    []byte
}

type sentTable struct {
	Entities []Entity
	Columns  []sentValues
}

type sentValues struct {
	Type   string
	Values wire.Block // It is 0 for a local component.
}

type sentEvents struct {
	sentValues
	Receivers []sentReceiver // They are in the order made.
}

type sentReceiver struct {
	Backlog int
	Owner   cursorOwner
}

// sentSceneReceiver is a sceneReceiver, by its index in the Receivers of some events.
type sentSceneReceiver struct {
	Events string
	Index  int
}

// The kinds of place.
const (
	assetPlace     = "asset"
	singletonPlace = "singleton"
	resourcePlace  = "resource"
	handlePlace    = "handle"
	receiverPlace  = "receiver"
	relationPlace  = "relation"
)

// These bound the time that new tables and receivers take, which grows with the square of their number.
const (
	maxSentReceivers = 1 << 14
	maxSentTables    = 1 << 12
	maxSentColumns   = 1 << 15
)

func (state *sentState) checkCounts() error {
	columns := 0
	for _, t := range state.Tables {
		columns = min(columns+len(t.Columns), maxSentColumns+1)
	}
	if len(state.Tables) > maxSentTables || columns > maxSentColumns {
		return fmt.Errorf("a state has at most %d tables, with %d columns in all; use fewer combinations of components", maxSentTables, maxSentColumns)
	}
	for _, events := range state.Events {
		if len(events.Receivers) > maxSentReceivers {
			return fmt.Errorf("a state has at most %d receivers of one type; let scripts use Subscribe", maxSentReceivers)
		}
	}
	return nil
}

// columnOverhead returns about what a column takes beside its rows.
func columnOverhead(c *component) int64 { return 1024 + blockRows*int64(c.size) }

// checkTransferable is what both WriteState and ReadState need. It adds the world's types to the rules.
func (w *World) checkTransferable(rules *rows.Rules) error {
	if err := w.checkAtRest(); err != nil {
		return err
	}
	for _, tracker := range w.trackers {
		if tracker.Save != nil {
			return errors.New("a Tracker with a Save keeps state that cannot be sent; keep that in a resource")
		}
	}

	rules.Singletons = append(rules.Singletons, w)
	rules.Types.AddHeld(reflect.TypeFor[Entity]())
	rules.Types.Add(reflect.TypeFor[Inactive]())
	rules.Types.AddHeld(reflect.TypeFor[sceneReceiver]())
	for _, c := range w.components {
		rules.Types.Add(c.typ)
	}
	for _, r := range w.resources {
		// Facet's own are checked only as resources, and so must not turn up as anything else.
		if !plan.IsFacets(r.of) {
			rules.Types.Add(r.of)
		}
	}
	for _, c := range w.channels {
		rules.Types.Add(c.typ)
	}
	if w.extension != nil {
		w.extension.AddTypes(rules.Types)
	}
	return nil
}

// checkValues returns what is wrong with the values of a world, which is w itself or one that holds what w has read.
// The function words an entity.
func (w *World) checkValues(of *World, rules *rows.Rules, describe func(Entity) string) (err error) {
	of.eachState(func(run stateRun) {
		check := rules.Checker(run.plan.Type)
		if check == nil || err != nil || w.isLocal(run.plan.Type) {
			return
		}
		pointer := reflect.PointerTo(run.plan.Type)
		for row := 0; row < run.n && err == nil; row++ {
			if err = check(plan.Box(pointer, unsafe.Add(run.values, uintptr(row)*run.plan.Size))); err != nil {
				err = run.about(row, describe, err)
			}
		}
	})
	for _, part := range w.parts {
		if err == nil && part.Check != nil {
			err = part.Check(of)
		}
	}
	return err
}

// about says whose value an error is about.
func (run stateRun) about(row int, describe func(Entity) string, err error) error {
	if run.column == nil {
		return fmt.Errorf("in the %v: %w", run.subject, err)
	}
	return fmt.Errorf("in the %v of %s: %w", run.subject, describe(run.column.table.entities[row]), err)
}

// aboutBlock is about for an error from package wire, which may be nil.
func (run stateRun) aboutBlock(describe func(Entity) string, err error) error {
	if inBlock, is := errors.AsType[*wire.Error](err); is && inBlock.Row < run.n {
		return run.about(inBlock.Row, describe, err)
	}
	return err
}

// openState reads a state, and returns its root.
func openState(r io.Reader, newDecoder func(*wire.Document) *wire.Decoder) (*sentState, error) {
	body, err := wire.Unseal(r)
	if err != nil {
		return nil, err
	}
	document, err := wire.Parse(body)
	if err != nil {
		return nil, err
	}
	state := &sentState{}
	if err := newDecoder(document).Values(document.Root, plan.Of(reflect.TypeFor[sentState]()), unsafe.Pointer(state), 1); err != nil {
		return nil, err
	}
	return state, state.checkCounts()
}

func damaged(format string, arguments ...any) error {
	return fmt.Errorf("%w: %s", wire.ErrDamaged, fmt.Sprintf(format, arguments...))
}
