package ecs

import (
	"iter"
	"reflect"
	"time"

	"github.com/facet/facet/internal/values/deep"
	"github.com/facet/facet/internal/values/rows"
)

// internals is a World as Facet's own packages see it through rows.Open.
type internals World

func init() {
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

func (x *internals) SortRows(entities iter.Seq[uint64]) { (*World)(x).sortRows(entities) }

func (x *internals) KeepInSnapshots(newCopy func() rows.Copy) {
	x.newCopies = append(x.newCopies, newCopy)
}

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
