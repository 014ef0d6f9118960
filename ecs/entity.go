package ecs

import (
	"fmt"
	"math"
)

// Entity names one thing in a World. It converts to and from uint64, and the zero value is "none".
// A despawned entity's value never comes alive again.
type Entity uint64

// Index returns a small number that no other live entity has, for use as a slice index.
// It is reused after the entity is despawned.
func (e Entity) Index() int { return int(uint32(e)) }

// Generation tells apart the entities that have had the same Index.
func (e Entity) Generation() uint32 { return uint32(e >> 32) }

func (e Entity) String() string {
	if e == 0 {
		return "entity(none)"
	}
	return fmt.Sprintf("entity(%d.%d)", e.Index(), e.Generation())
}

// Two table ids hold no rows. They let a lookup reject free and pending entities without a test of its own.
const (
	freeTable    = iota // The slot's row is the next free slot.
	pendingTable        // The slot's row is an index into World.pending.
	firstTable
)

const endOfFreeList = math.MaxUint32

// slot says where an entity's row is.
type slot struct {
	generation uint32 // Its top bit is the flag despawning.
	table      uint32
	row        uint32
}

// despawning shares a word with the generation, as lookups at random cost by the size of a slot.
const (
	despawning     = 1 << 31
	lastGeneration = 1<<31 - 1
)

// slotOf returns e's slot, or nil if e never existed or its row is gone.
func (w *World) slotOf(e Entity) *slot {
	if i := uint(uint32(e)); i < uint(len(w.slots)) {
		if s := &w.slots[i]; s.generation&^despawning == e.Generation() && s.table != freeTable {
			return s
		}
	}
	return nil
}

// tableOf returns the table that e is in or is bound for, or nil if e is dead.
func (w *World) tableOf(e Entity) *table {
	s := w.slotOf(e)
	switch {
	case s == nil:
		return nil
	case s.table != pendingTable:
		return w.tables[s.table]
	case w.pending[s.row].despawned:
		return nil
	}
	return w.pending[s.row].to
}

// rowOf returns the row that e has now, which inside a loop may lag behind its components. The table is nil if it has none.
func (w *World) rowOf(e Entity) (*table, uint32) {
	s := w.slotOf(e)
	switch {
	case s == nil:
		return nil, 0
	case s.table == pendingTable:
		return w.pending[s.row].from, w.pending[s.row].row
	}
	return w.tables[s.table], s.row
}

// Alive reports whether e was spawned and has not been despawned. Any value is safe to ask about.
func (w *World) Alive(e Entity) bool { return w.tableOf(e) != nil }

// Len returns the number of live entities.
func (w *World) Len() int { return w.occupied - len(w.deferredDespawns) }

// AppendUpcoming appends the entities that the next n spawns will make, unless something is despawned first.
// Values that refer to each other can so be made before any of them is spawned. Within Defer no observer comes between.
func (w *World) AppendUpcoming(into []Entity, n int) []Entity {
	free := w.firstFree
	fresh := Entity(len(w.slots))
	for range n {
		if free == endOfFreeList {
			into = append(into, 1<<32|fresh)
			fresh++
		} else {
			into = append(into, Entity(w.slots[free].generation)<<32|Entity(free))
			free = w.slots[free].row
		}
	}
	return into
}

// newEntity takes a slot, which the caller must point at a table.
func (w *World) newEntity() Entity {
	index := w.firstFree
	if index == endOfFreeList {
		index = uint32(len(w.slots))
		w.slots = append(w.slots, slot{generation: 1})
	} else {
		w.firstFree = w.slots[index].row
	}
	w.occupied++
	return Entity(w.slots[index].generation)<<32 | Entity(index)
}

func (w *World) freeEntity(e Entity) {
	w.occupied--
	w.slotStamps.Touch(e.Index())
	s := &w.slots[e.Index()]
	s.generation &^= despawning
	if s.generation == lastGeneration {
		// Retire the slot: one more generation would wrap and revive old handles.
		*s = slot{generation: s.generation}
		return
	}
	*s = slot{generation: s.generation + 1, row: w.firstFree}
	w.firstFree = uint32(e)
}

// freeEntities is freeEntity for each of some entities that are not despawning, with the free list's head kept in a register.
func (w *World) freeEntities(entities []Entity) {
	w.touchSlots(entities)
	slots := w.slots
	free := w.firstFree
	for _, e := range entities {
		s := &slots[e.Index()]
		s.table = freeTable
		if e.Generation() == lastGeneration {
			s.row = 0
			continue
		}
		s.generation = e.Generation() + 1
		s.row = free
		free = uint32(e)
	}
	w.firstFree = free
	w.occupied -= len(entities)
}
