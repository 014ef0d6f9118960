package ecs

import (
	"io"
	"iter"
	"reflect"
	"time"
	"unsafe"

	"github.com/facet/facet/internal/values/deep"
	"github.com/facet/facet/internal/values/rows"
)

// internals is a World as Facet's own packages see it through rows.Open.
type internals World

func init() {
	rows.Diff = diffStates
	rows.Open = func(world any) rows.World { return (*internals)(world.(*World)) }
}

func (x *internals) Locate(entity uint64) (table, row uint32, ok bool) {
	s := (*World)(x).slotOf(Entity(entity))
	if s == nil || s.table == pendingTable {
		return 0, 0, false
	}
	return s.table, s.row, true
}

func (x *internals) Column(table uint32, component reflect.Type) *rows.Column {
	c := x.byType.find(component)
	if c == nil || c.columnIn(table) == nil {
		return nil
	}
	column := c.columnIn(table)
	column.track()
	return &column.Column
}

func (x *internals) ComponentsOf(table uint32) (types []reflect.Type) {
	for _, column := range x.tables[table].columns {
		types = append(types, column.component.typ)
	}
	return types
}

func (x *internals) Resource(n int) (reflect.Type, unsafe.Pointer) {
	if n >= len(x.resources) {
		return nil, nil
	}
	return x.resources[n].of, x.resources[n].value
}

func (x *internals) OnlyWritten(changed any, component reflect.Type) bool {
	cause := changed.(RowSet).from.takenCause
	return cause != nil && cause.component.typ == component
}

func (x *internals) SortRows(entities iter.Seq[uint64]) { (*World)(x).sortRows(entities) }

func (x *internals) KeepInSnapshots(newCopy func() rows.Copy) {
	x.newCopies = append(x.newCopies, newCopy)
}

func (x *internals) Set(entity uint64, component any) {
	w := (*World)(x)
	e := Entity(entity)
	from := w.tableOf(e)
	if from == nil {
		return
	}
	c := w.register(reflect.TypeOf(component))
	if from.mask.has(c.id) {
		c.store(c.findFor(e, true, false), component)
		return
	}
	cell := w.add(e, from, c)
	c.store(cell, component)
	w.announce(c.onAdd, e, c, cell)
	w.notify()
}

func (x *internals) Remove(entity uint64, component reflect.Type) {
	w := (*World)(x)
	c := w.byType.find(component)
	if from := w.tableOf(Entity(entity)); c != nil && from != nil && from.mask.has(c.id) {
		w.remove(Entity(entity), from, c)
		w.notify()
	}
}

func (x *internals) SetAdmission(admit func(reflect.Type) error) { x.admit = admit }

func (x *internals) OnRestore(restored func()) { x.onRestore = append(x.onRestore, restored) }

func (x *internals) AddPart(part rows.Part) { x.parts = append(x.parts, part) }

func (x *internals) Extend(extension rows.Extension) { x.extension = extension }

func (x *internals) WriteState(w io.Writer, rules *rows.Rules) error {
	return (*World)(x).writeState(w, rules)
}

func (x *internals) ReadState(r io.Reader, rules *rows.Rules) error {
	return (*World)(x).readState(r, rules)
}

func (x *internals) Subscribe(event reflect.Type) rows.Receiver {
	w := (*World)(x)
	w.mustBeAlone("Subscribe", setUpFirst)
	c := w.channelFor(event)
	return sceneReceiver{c, c.open(&cursor{owner: byScene})}
}

func (x *internals) MakeLocal(t reflect.Type) { x.localTypes = append(x.localTypes, t) }

func (x *internals) IsLocal(t reflect.Type) bool { return (*World)(x).isLocal(t) }

func (x *internals) PromiseNoKeptPointers(component reflect.Type) {
	(*World)(x).register(component).noKeptPointers = true
}

func (x *internals) LoneLoop() uint64 { return x.loneLoop }

func (x *internals) Share(shareable time.Duration) (workers int) {
	workers = (*World)(x).workersFor(shareable)
	x.shared = true
	x.sharedByScripts = true
	x.concurrent = workers > 1
	return workers
}

func (x *internals) EndShare() {
	x.shared = false
	x.sharedByScripts = false
	x.concurrent = false
	if x.guard != nil {
		x.guard.confinement = nil
	}
}

func (x *internals) ChecksAccess() bool { return x.guard != nil }

func (x *internals) Confine(entity uint64, isBusy func(entity uint64) bool) {
	x.guard.confinement = &confinement{entity: Entity(entity), isBusy: isBusy}
}

func (x *internals) HashResources() uint64 {
	h := deep.Hasher{Anchors: &x.anchors}
	h.Reset()
	(*World)(x).hashResources(&h)
	return h.Sum()
}
