package ecs

import (
	"fmt"
	"reflect"
	"unsafe"
)

// maxComponentTypes is how many component types one world can hold, the engine's own included.
const maxComponentTypes = maxStoredTypes

// Inactive hides an entity from queries that do not ask for it with IncludeInactive or With[Inactive].
// To switch a whole subtree, use transform.Tree.SetActive.
type Inactive struct{}

// component is what one world knows about one Go type.
type component struct {
	subject
	columns []*column // They go by table id, and are nil where the table lacks the type.
	layout
	id             uint8
	lifted         *liftedValues // It is nil unless the type is local.
	admitted       bool          // World.admit has accepted the type.
	noKeptPointers bool          // See rows.World.PromiseNoKeptPointers.

	onAdd, onRemove []*Observer
	spareCells      []unsafe.Pointer
	relation        *Relation // It is nil unless the type is one.
}

// columnIn returns the type's column in a table, or nil.
func (c *component) columnIn(table uint32) *column {
	if uint(table) < uint(len(c.columns)) {
		return c.columns[table]
	}
	return nil
}

// newCell returns zeroed room for one value outside the tables.
func (c *component) newCell() unsafe.Pointer {
	if last := len(c.spareCells) - 1; last >= 0 {
		cell := c.spareCells[last]
		c.spareCells = c.spareCells[:last]
		return cell
	}
	return reflect.New(c.typ).UnsafePointer()
}

// maxSpareCells keeps one huge batch, such as a level being loaded, from holding on to its memory.
const maxSpareCells = 1 << 14

func (c *component) freeCell(cell unsafe.Pointer) {
	c.clear(cell)
	if len(c.spareCells) < maxSpareCells {
		c.spareCells = append(c.spareCells, cell)
	}
}

// componentOf returns T's record, registering T on first use.
func componentOf[T any](w *World) *component {
	return w.register(reflect.TypeFor[T]())
}

func (w *World) register(t reflect.Type) *component {
	if c := w.byType.find(t); c != nil {
		return c
	}
	w.mustBeAlone("the first use of the component type "+t.String(), setUpFirst)
	w.checkTypeLimit(t, 1)
	c := &component{subject: subject{w, "component", t}, layout: layoutOf(t), id: uint8(len(w.components))}
	if w.isLocal(t) {
		c.lifted = &liftedValues{}
	}
	w.storage.addType(t)
	w.components = append(w.components, c)
	w.byType.insert(c)
	return c
}

// checkTypeLimit refuses t if it is the nth new type of a call and there is no room for it.
func (w *World) checkTypeLimit(t reflect.Type, nth int) {
	if len(w.components)+nth > maxComponentTypes {
		panic(fmt.Sprintf("ecs: cannot register %v: a world holds at most %d component types; "+
			"merge small components, or replace tag types with one component that holds a flag", t, maxComponentTypes))
	}
}

// mask is a set of component ids.
type mask [4]uint64

func (m *mask) has(id uint8) bool { return m[id>>6]&(1<<(id&63)) != 0 }
func (m *mask) add(id uint8)      { m[id>>6] |= 1 << (id & 63) }
func (m *mask) toggle(id uint8)   { m[id>>6] ^= 1 << (id & 63) }

func (m *mask) meets(other *mask) bool {
	return m[0]&other[0]|m[1]&other[1]|m[2]&other[2]|m[3]&other[3] != 0
}

func (m *mask) intersect(other *mask) mask {
	return mask{m[0] & other[0], m[1] & other[1], m[2] & other[2], m[3] & other[3]}
}
