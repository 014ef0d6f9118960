package physics

import (
	"bytes"
	"unsafe"

	"github.com/facet/facet/ecs"
)

// rowDiff narrows the world's change marks, which are for whole columns, down to rows. It keeps a copy of each
// column and compares the bytes, which is many times as fast as looking at each entity.
type rowDiff struct {
	columns  []watchedColumn
	anything *ecs.Watch
	owner    columnOwner // may be nil

	tables []tableCopy // by table index
	filled []int       // the tables whose copies have rows
}

// columnOwner rewrites some columns of its tables at every step, so copying those columns would be wasted work.
// Instead, the owner checks the rows itself, and only when something else has written to them too.
type columnOwner interface {
	owns(ecs.Table) bool
	appendEdited(found []ecs.Entity, t ecs.Table) []ecs.Entity
}

type watchedColumn struct {
	owned bool // The owner rewrites it, in the tables that it owns.
	term  ecs.Term
	watch *ecs.Watch
	bytes func(ecs.Table) []byte
}

type tableCopy struct {
	entities []ecs.Entity
	columns  [][]byte
	visited  bool // since the last appendVanished
}

// watch returns the watchedColumn of a component. Pointers are compared by address, so the user must keep alive any that it has read.
func watch[T any](w *ecs.World, owned bool) watchedColumn {
	column := ecs.Read[T](w).Optional()
	return watchedColumn{
		owned: owned,
		term:  column,
		watch: w.Watch(column),
		bytes: func(t ecs.Table) []byte { return bytesOf(column.In(t)) },
	}
}

func bytesOf[T any](values []T) []byte {
	var value T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(value)))
}

func (d *rowDiff) init(w *ecs.World, columns []watchedColumn, owner columnOwner) {
	var terms []ecs.Term
	for _, column := range columns {
		terms = append(terms, column.term)
	}
	d.columns = columns
	d.anything = w.Watch(terms...)
	d.owner = owner
}

// changed reads and clears a watch's mark for a table. An owner scans between systems, when the marks are exact.
// Any other user may scan while a system still holds a column to write to.
func (d *rowDiff) changed(watch *ecs.Watch, t ecs.Table) bool {
	if d.owner != nil {
		return watch.Changed(t)
	}
	return watch.MayHaveChanged(t)
}

// forget makes every row count as new.
func (d *rowDiff) forget() {
	for _, index := range d.filled {
		d.tables[index].entities = d.tables[index].entities[:0]
	}
	d.filled = d.filled[:0]
}

// appendChanged appends the entities whose rows differ from the copy, and those that used to have them.
func (d *rowDiff) appendChanged(found []ecs.Entity, t ecs.Table) []ecs.Entity {
	d.tables = grownTo(d.tables, t.Index())
	known := &d.tables[t.Index()]
	entities := t.Entities()
	if known.visited {
		return found
	}
	known.visited = true
	resized := len(known.entities) != len(entities)
	if !d.changed(d.anything, t) && !resized {
		return found
	}

	if len(known.entities) == 0 {
		d.filled = append(d.filled, t.Index())
		known.columns = grownTo(known.columns, len(d.columns)-1)
	}
	common := min(len(known.entities), len(entities))
	found = append(found, known.entities[common:]...)
	found = append(found, entities[common:]...)
	eachDifference(bytesOf(known.entities), bytesOf(entities), common, int(unsafe.Sizeof(entities[0])), func(row int) {
		found = append(found, known.entities[row], entities[row])
		known.entities[row] = entities[row]
	})
	known.entities = append(known.entities[:common], entities[common:]...)

	owned := d.owner != nil && d.owner.owns(t)
	ownedChanged := false
	for i, column := range d.columns {
		changed := d.changed(column.watch, t)
		if owned && column.owned {
			ownedChanged = ownedChanged || changed
			continue
		}
		if !changed && !resized {
			continue
		}
		now := column.bytes(t)
		then := known.columns[i]
		size := len(now) / len(entities)
		eachDifference(then, now, common, size, func(row int) {
			found = append(found, entities[row])
			copy(then[row*size:], now[row*size:][:size])
		})
		known.columns[i] = append(then[:common*size], now[common*size:]...)
	}
	if ownedChanged {
		found = d.owner.appendEdited(found, t)
	}
	return found
}

// eachDifference visits the rows that differ between two columns. It compares long runs first, since most are equal.
func eachDifference(a, b []byte, rows, size int, differs func(row int)) {
	const run = 64
	if size == 0 {
		return
	}
	for from := 0; from < rows; from += run {
		to := min(from+run, rows)
		if bytes.Equal(a[from*size:to*size], b[from*size:to*size]) {
			continue
		}
		for row := from; row < to; row++ {
			if !bytes.Equal(a[row*size:][:size], b[row*size:][:size]) {
				differs(row)
			}
		}
	}
}

// appendVanished ends a round of appendChanged calls. It appends the entities of the tables that the round did not visit.
func (d *rowDiff) appendVanished(found []ecs.Entity) []ecs.Entity {
	kept := d.filled[:0]
	for _, index := range d.filled {
		if known := &d.tables[index]; known.visited {
			known.visited = false
			kept = append(kept, index)
		} else {
			found = append(found, known.entities...)
			known.entities = known.entities[:0]
		}
	}
	d.filled = kept
	return found
}

// accept clears the marks that the owner has left on a table since the last round.
func (d *rowDiff) accept(t ecs.Table) {
	if d.changed(d.anything, t) {
		for _, column := range d.columns {
			d.changed(column.watch, t)
		}
	}
}
