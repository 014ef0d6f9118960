package ecs

import (
	"cmp"
	"fmt"
	"io"
	"reflect"
	"slices"
	"unsafe"

	"github.com/facet/facet/internal/values/plan"
	"github.com/facet/facet/internal/values/rows"
	"github.com/facet/facet/internal/values/wire"
)

// stateWriter is one attempt to write a state.
type stateWriter struct {
	world   *World
	rules   *rows.Rules
	encoder *wire.Encoder
	scene   rows.Writer // It is nil without a scene.
	state   sentState
	assets  []any
	// receivers has each open cursor's index in its sentEvents.
	receivers map[*cursor]int

	// refusedAsset could not be written in the last attempt, for this reason.
	refusedAsset any
	assetProblem error
}

func (w *World) writeState(out io.Writer, rules *rows.Rules) error {
	if err := w.checkTransferable(rules); err != nil {
		return err
	}
	if _, err := w.checkTypes(); err != nil {
		return err
	}
	if err := w.checkValues(w, rules, w.describe); err != nil {
		return fmt.Errorf("ReadState would refuse it: %w", err)
	}
	writer := w.newStateWriter(rules)
	if err := writer.writeValues(); err != nil {
		return err
	}

	// These two problems show only once all is written. A second attempt refuses the culprit where it is met, and so can name the field.
	inner := writer.encoder.InnerPointer()
	assets, culprit, err := rules.WriteAssets(writer.assets)
	if inner != nil || err != nil {
		second := w.newStateWriter(rules)
		second.encoder.Refused = inner
		if err != nil && culprit >= 0 {
			second.refusedAsset = writer.assets[culprit]
			second.assetProblem = err
		}
		return cmp.Or(second.writeValues(), err)
	}
	writer.state.Assets = assets
	root, err := wire.Slice(writer.encoder, []sentState{writer.state})
	if err != nil {
		return err
	}
	return writer.encoder.Finish(out, root)
}

// describe words an entity for an error.
func (w *World) describe(e Entity) string {
	if w.extension != nil && w.extension.NameOf(uint64(e)) != "" {
		return fmt.Sprintf("%q", w.extension.NameOf(uint64(e)))
	}
	return e.String()
}

func (w *World) newStateWriter(rules *rows.Rules) *stateWriter {
	writer := &stateWriter{world: w, rules: rules, receivers: map[*cursor]int{}}
	forms := wire.Forms{}
	addQueryForms(forms, writer.storeQuery, nil)
	wire.Add(forms, writer.storeSceneReceiver, nil)
	if w.extension != nil {
		writer.scene = w.extension.NewWriter(rules, forms)
	}
	writer.encoder = wire.NewEncoder(rules.Types, forms, writer.locate)
	writer.encoder.Hasher = w.newHasher()
	return writer
}

func (sw *stateWriter) writeValues() (err error) {
	sw.listSlots()
	channels := sw.listReceivers()
	if err := sw.writeTables(); err != nil {
		return err
	}
	if err := sw.writeResources(); err != nil {
		return err
	}
	for i, c := range channels {
		events, n := c.unreadState()
		sw.state.Events[i].sentValues, err = sw.writeRun(stateRun{&c.subject, c.plan, events, n, nil})
		if err != nil {
			return err
		}
	}
	sw.listReaders()
	if sw.scene != nil {
		sw.state.Scene, err = sw.scene.Write(sw.encoder)
	}
	return cmp.Or(err, sw.state.checkCounts())
}

func (sw *stateWriter) listSlots() {
	w := sw.world
	for i := w.firstFree; i != endOfFreeList; i = w.slots[i].row {
		sw.state.Free = append(sw.state.Free, Entity(w.slots[i].generation)<<32|Entity(i))
	}
	if w.occupied+len(sw.state.Free) == len(w.slots) {
		return
	}
	isFree := make([]bool, len(w.slots))
	for _, e := range sw.state.Free {
		isFree[e.Index()] = true
	}
	for i, s := range w.slots {
		if s.table == freeTable && !isFree[i] {
			sw.state.Retired = append(sw.state.Retired, uint32(i))
		}
	}
}

// listReceivers returns the channel of each sentEvents.
func (sw *stateWriter) listReceivers() (channels []*channel) {
	for _, c := range sw.world.channels {
		if len(c.cursors) == 0 {
			continue
		}
		var sent sentEvents
		for i, cursor := range c.cursorsByAge() {
			sw.receivers[cursor] = i
			receiver := sentReceiver{Owner: cursor.owner}
			if !c.local {
				receiver.Backlog = c.backlog(cursor)
			}
			sent.Receivers = append(sent.Receivers, receiver)
		}
		sw.state.Events = append(sw.state.Events, sent)
		channels = append(channels, c)
	}
	return channels
}

func (c *channel) cursorsByAge() []*cursor {
	return slices.SortedFunc(slices.Values(c.cursors), func(a, b *cursor) int { return cmp.Compare(a.serial, b.serial) })
}

func (sw *stateWriter) writeTables() error {
	for _, t := range sw.world.order {
		table := sentTable{Entities: t.entities}
		for _, column := range t.columns {
			c := column.component
			sw.encoder.Spend(columnOverhead(c))
			sent, err := sw.writeRun(stateRun{&c.subject, c.plan, column.Base, len(t.entities), column})
			if err != nil {
				return err
			}
			table.Columns = append(table.Columns, sent)
		}
		sw.state.Tables = append(sw.state.Tables, table)
	}
	return nil
}

func (sw *stateWriter) writeResources() error {
	for _, r := range sw.world.resources {
		if !r.saved() {
			continue
		}
		sent, err := sw.writeRun(stateRun{&r.subject, r.plan, r.value, 1, nil})
		if err != nil {
			return err
		}
		sw.state.Resources = append(sw.state.Resources, sent)
	}
	return nil
}

func (sw *stateWriter) writeRun(run stateRun) (sent sentValues, err error) {
	name, known := sw.rules.Types.NameOf(run.plan.Type)
	if !known && !plan.IsFacets(run.plan.Type) {
		return sent, fmt.Errorf("two types have the name %s; give the %v another with systems.WithType", name, run.subject)
	}
	sent.Type = name
	if sw.world.isLocal(run.plan.Type) {
		sw.encoder.Spend(int64(run.n) * int64(max(run.plan.Size, 1)))
		return sent, nil
	}
	sent.Values, err = sw.encoder.Values(run.plan, run.values, run.n)
	return sent, run.aboutBlock(sw.world.describe, err)
}

// locate is the encoder's wire.Locator.
func (sw *stateWriter) locate(t reflect.Type, p unsafe.Pointer) (wire.Place, bool, error) {
	if sw.scene != nil {
		if place, found, err := sw.scene.Locate(t, p); found || err != nil {
			return place, found, err
		}
	}
	pointer := plan.Box(t, p)
	if place, found := sw.locateHandle(pointer); found {
		return place, true, nil
	}
	for _, r := range sw.world.resources {
		if offset := uintptr(p) - uintptr(r.value); offset < r.plan.Size || p == r.value && t.Elem() == r.of {
			return sw.locateIn(r, offset, t.Elem())
		}
	}
	switch {
	case pointer == sw.refusedAsset:
		return wire.Place{}, false, fmt.Errorf("%w, or %s", sw.assetProblem, wire.MakeLocal)
	case plan.IsKept(t) || sw.rules.IsNamed(pointer):
		sw.assets = append(sw.assets, pointer)
		return wire.Place{Kind: assetPlace, Index: len(sw.assets) - 1}, true, nil
	}
	return wire.Place{}, false, nil
}

func (sw *stateWriter) locateHandle(pointer any) (wire.Place, bool) {
	switch handle := pointer.(type) {
	case *component, *resource, *channel:
		return wire.Place{Kind: handlePlace}, true
	case *cursor:
		return sw.locateCursor(handle), true
	case *Relation:
		return wire.Place{Kind: relationPlace, Name: sw.nameOf(handle.component.typ)}, true
	}
	return wire.Place{Kind: singletonPlace}, slices.Contains(sw.rules.Singletons, pointer)
}

func (sw *stateWriter) storeSceneReceiver(r sceneReceiver) (sentSceneReceiver, error) {
	return sentSceneReceiver{sw.nameOf(r.channel.typ), sw.receivers[r.cursor]}, nil
}

// locateCursor gives no name to one that is closed.
func (sw *stateWriter) locateCursor(of *cursor) wire.Place {
	place := wire.Place{Kind: receiverPlace}
	for _, c := range sw.world.channels {
		if i, open := sw.receivers[of]; open && slices.Contains(c.cursors, of) {
			place.Name = sw.nameOf(c.typ)
			place.Index = i
		}
	}
	return place
}

func (sw *stateWriter) locateIn(r *resource, offset uintptr, target reflect.Type) (wire.Place, bool, error) {
	path, found := r.plan.PathTo(offset, target)
	if part, _ := r.plan.Follow(path, mayPointTo(r.of)); !found || part == nil {
		return wire.Place{}, false, fmt.Errorf("it points to an unexported part of the %v; point to the whole, or %s", &r.subject, wire.MakeLocal)
	}
	return wire.Place{Kind: resourcePlace, Name: sw.nameOf(r.of), Path: path}, true, nil
}

// mayPointTo keeps a forged pointer away from the insides of the engine, which the game's code would then write to.
func mayPointTo(resource reflect.Type) func(*plan.Field) bool {
	return func(field *plan.Field) bool { return field.IsExported() || !plan.IsFacets(resource) }
}

func (sw *stateWriter) nameOf(t reflect.Type) string {
	name, _ := sw.rules.Types.NameOf(t)
	return name
}
