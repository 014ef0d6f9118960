package rows

import (
	"reflect"
	"unsafe"
)

// Column is the values of one type in one table. It keeps its address for the life of the world, though Base may change.
type Column struct {
	Base unsafe.Pointer
	// Marks has the rows that were written one by one since ecs last passed them on to those who read changes.
	Marks Set
}

// World is what Facet's own packages may do to an ecs.World beyond its API.
type World interface {
	// Locate says where an entity's row is. It fails for a dead one, and for one whose row waits for a loop to end.
	Locate(entity uint64) (table, row uint32, ok bool)
	// Column returns a table's column of a type, or nil. Whoever writes to a row must add it to Marks.
	Column(table uint32, component reflect.Type) *Column
}

// Open returns the World of an *ecs.World. Package ecs sets it.
var Open func(world any) World
