package rows

import (
	"io"
	"reflect"
	"unsafe"

	"github.com/facet/facet/internal/values/deep"
	"github.com/facet/facet/internal/values/wire"
)

// Part is what one of Facet's packages does for WriteState and ReadState. Any of its functions may be nil.
// Their argument is an *ecs.World. Parts are called in the order added, and one that fails ends the round.
type Part struct {
	// Check returns what is wrong with the package's components and resources in a world, which it does not change.
	// That is the world itself before it is written, or a bare one that holds what has been read and is never stepped.
	// Each component has passed its own method Check. A local component has its default in the bare world, and a local resource is missing.
	Check func(world any) error
	// Complete fills in what the bare world was not sent, once every Check has passed.
	Complete func(world any)
	// Moves is the type of a resource that ReadState may take over by assignment, which spares its CopyFrom a large copy.
	// None of its slices, maps and plain pointers may be shared.
	Moves reflect.Type
	// Arrived is called once the world itself holds what was read.
	Arrived func()
}

// Rules is what WriteState and ReadState need to know from above package ecs.
type Rules struct {
	// Types has those that the program has named. The world adds its own.
	Types *wire.Types
	// Singletons are pointers that each program has one of, such as its engine.
	Singletons []any
	// Default returns a pointer to a new component of a type, or nil if that is zero.
	Default func(reflect.Type) any
	// Checker returns what checks a pointer to a component, a resource or an event of a type, or nil.
	Checker func(reflect.Type) func(pointer any) error

	IsNamed     func(pointer any) bool
	WriteAssets func(pointers []any) (text []byte, culprit int, err error)
	OpenAssets  func(text []byte) (Assets, error)
}

// Assets is the list of those that a state names.
type Assets interface {
	At(i int, pointer reflect.Type) (any, error)
	// Commit makes the changes to shared assets that the state has.
	Commit()
}

// Extension is a scene, as its world's snapshots, hashes and states see it. Its Copy is apart, in KeepInSnapshots.
type Extension interface {
	// Record adds the scripts to an empty log, just before a snapshot is filled.
	Record(*deep.Log) error
	// Identifier returns a deep.Hasher's Identify, or nil.
	Identifier() func(pointer any) uint64
	Hash(*deep.Hasher)
	// Settle stops what cannot outlast a Restore or a ReadState, which is about to begin and cannot fail.
	Settle()

	// AddTypes adds those that the scene knows.
	AddTypes(*wire.Types)
	// NameOf returns the name of an entity's object, if it has one.
	NameOf(entity uint64) string
	// NewWriter and NewReader may add forms.
	NewWriter(*Rules, wire.Forms) Writer
	NewReader(*Rules, wire.Forms) Reader
}

// Run is a block that an Extension has written.
type Run struct {
	Name string
	// Entities has that of each value, unless they belong to none.
	Entities []uint64
	// Names has that of each of Entities, in the first run, which is that of the objects.
	Names  []string
	Values wire.Block
}

// Writer writes an Extension.
type Writer interface {
	// Locate is a wire.Locator.
	Locate(t reflect.Type, p unsafe.Pointer) (wire.Place, bool, error)
	Write(*wire.Encoder) ([]Run, error)
}

// Reader reads an Extension, and changes nothing that shows until Commit.
type Reader interface {
	// Begin is called before any value is read, with the test of whether the state has an entity.
	Begin(d *wire.Decoder, runs []Run, alive func(entity uint64) bool) error
	// Find is a wire.Finder for the places that the Writer has given.
	Find(place wire.Place, t reflect.Type) (unsafe.Pointer, error)
	// Finish is given the bare *ecs.World, which has passed its checks.
	Finish(world any) error
	// Commit is called in place of the Restore of the scene's Copy.
	Commit()
}

// Receiver is an ecs.Receiver of a type that is known only at run time. It may be part of what is sent.
type Receiver interface {
	Type() reflect.Type
	// Next copies the next event to an address. There must be one.
	Next(into unsafe.Pointer)
	Len() int
	Close()
}

// Difference is where two states first differ.
type Difference struct {
	Entity uint64
	Object string
	Type   string
	wire.Difference
}

// Diff compares two states. It is given the way to word their assets. Package ecs sets it.
var Diff func(a, b io.Reader, labels func(assets []byte) ([]string, error)) (*Difference, error)
