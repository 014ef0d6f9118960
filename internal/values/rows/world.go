package rows

import (
	"io"
	"iter"
	"reflect"
	"time"
	"unsafe"
)

// Column is the values of one type in one table. It keeps its address for the life of the world, though Base may change.
type Column struct {
	Base unsafe.Pointer
	// Marks has the rows that were written one by one since ecs last passed them on to those who read changes.
	Marks Set
}

// DenseShare lets Facet's own code write every row of a slice from InRows, once more than one row in so many is given.
// Snapshots then copy them all.
const DenseShare = 3

// Copy is what one snapshot holds of a structure outside the world. Unlike the result of an ecs.Tracker's Save, it is reused.
type Copy interface {
	Save()
	// Restore is called once the rows and the resources are back.
	Restore()
}

// World is what Facet's own packages may do to an ecs.World beyond its API.
type World interface {
	// Locate says where an entity's row is. It fails for a dead one, and for one whose row waits for a loop to end.
	Locate(entity uint64) (table, row uint32, ok bool)
	// Column returns a table's column of a type, or nil. Whoever writes to a row must add it to Marks.
	Column(table uint32, component reflect.Type) *Column
	// ComponentsOf returns the types of a table's columns.
	ComponentsOf(table uint32) []reflect.Type
	// Resource returns the type and the address of the nth resource, whether or not it has been set. Past the last they are nil.
	Resource(n int) (reflect.Type, unsafe.Pointer)
	// OnlyWritten reports that the rows of an ecs.RowSet are in it for writes to one column alone, and that none of them is new.
	// It may fail to see that, as after a Restore, so it is for choosing a quicker way to the same result.
	OnlyWritten(changed any, component reflect.Type) bool
	// SortRows puts each table's rows in the order in which a sequence gives their entities, with those that it leaves out last.
	// It is a structural change, which no loop may be open for.
	SortRows(entities iter.Seq[uint64])

	// KeepInSnapshots has each snapshot from now on hold a Copy, which it makes once.
	KeepInSnapshots(newCopy func() Copy)
	// Set and Remove are those of package ecs, for a type that is known only at run time.
	Set(entity uint64, component any)
	Remove(entity uint64, component reflect.Type)

	// SetAdmission has the world ask admit before the first entity gains a component of a type. If that returns an error,
	// the change panics with it and leaves the world as it was. Nil admits every type.
	SetAdmission(admit func(component reflect.Type) error)

	// OnRestore has a function called at the end of each Restore and ReadState.
	OnRestore(restored func())
	// AddPart gives a package its part in WriteState and ReadState.
	AddPart(Part)
	// Extend gives the world its scene.
	Extend(Extension)
	// WriteState and ReadState are those of systems.Engine.
	WriteState(io.Writer, *Rules) error
	ReadState(io.Reader, *Rules) error
	// Subscribe returns a receiver of events of a type, which every Restore takes back, whoever has made or closed it.
	Subscribe(event reflect.Type) Receiver
	// MakeLocal is systems.WithLocal, for a type that the world has yet to use.
	MakeLocal(reflect.Type)
	IsLocal(reflect.Type) bool
	// PromiseNoKeptPointers says that nobody writes to a type's components through a pointer from before the last Snapshot or Restore.
	PromiseNoKeptPointers(component reflect.Type)

	// LoneLoop returns a number that only the running parallel loop has, or 0 if there is none or other systems run beside it.
	LoneLoop() uint64
	// Share begins a span in which parallel scripts run, and so structure must not change. It is for a system with no Access.
	// It returns the number of workers to use for work of which others could take the given time. EndShare ends the span.
	Share(shareable time.Duration) (workers int)
	EndShare()
	// ChecksAccess reports whether the world has ecs.WithAccessChecks, without which the last two must not be called.
	ChecksAccess() bool
	// Confine has the running code panic if it writes to anything but one entity, or reads an entity that isBusy, until EndShare.
	Confine(entity uint64, isBusy func(entity uint64) bool)
	// HashResources sums up the resources that are part of the game's state.
	HashResources() uint64
}

// Open returns the World of an *ecs.World. Package ecs sets it.
var Open func(world any) World
