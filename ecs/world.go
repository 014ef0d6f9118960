package ecs

import (
	"fmt"
	"reflect"
	"runtime"
	"sync"

	"github.com/facet/facet/internal/values/deep"
	"github.com/facet/facet/internal/values/paged"
	"github.com/facet/facet/internal/values/rows"
)

// World holds entities, their components, resources and events. Only a Schedule may use it from
// several goroutines at once. It shares nothing with other worlds.
type World struct {
	storage storage
	workers int
	admit   func(reflect.Type) error

	slots      []slot // They go by entity index.
	slotStamps paged.Stamps
	firstFree  uint32
	occupied   int

	components []*component
	byType     typeIndex
	resources  []*resource // They are in the order of compareTypes.
	channels   []*channel  // They are in the order of compareTypes.
	watches    watchList
	queries    queryList
	readers    []*reader
	recordLock sync.Mutex

	tables      []*table // They go by id, and are nil below firstTable.
	byMask      map[mask]*table
	lastTable   *table // It is looked at first, as spawns come in runs of one kind.
	columnLimit uint64 // A column may hold at most this many bytes.

	order        []*table // These tables have had a row, and are in the order of their first.
	orderVersion uint64   // It grows with each change to order.
	orderRewound uint64   // It is the orderVersion of the last change that was not an append.

	structureEpoch uint32 // It grows with each structural change, which voids all pointers to components. A Restore is not one.
	rowChanges     uint64 // It grows whenever a row comes, goes or moves.
	copier         deep.Copier
	spareLog       *deep.Log    // Snapshot fills it, and swaps it for its own once nothing can fail.
	anchors        deep.Anchors // These are the resources, whose addresses never change.

	scheduled       bool // A Schedule is running.
	shared          bool // Only systems with Access, or chunks of a parallel loop, are running.
	sharedByScripts bool // What is running is parallel scripts instead.
	concurrent      bool // They really are on several goroutines.
	// loneLoop numbers the parallel loop that is running with no other system beside it, or is 0.
	loneLoop, loopsBegun uint64
	checkAccess          bool
	guard                *guard // It is set while a system runs with checkAccess.

	systemEpoch uint64 // It grows when systems start or end.
	borrowEpoch uint64 // It also grows when an outermost loop ends. Slices of columns last for one such epoch.

	openLoops        int // It counts Tables loops and Defer calls.
	openEaches       int // A panic leaves it too high until the next system starts, which only makes borrows last longer.
	pending          []pendingEntity
	staged           []stagedValue
	pendingLog       []Entity // It has the pending entities in the order in which they were changed, some several times.
	pendingLogRead   int      // Some reader has seen this much of it.
	pendingRound     uint64   // It grows when the pending rows have moved.
	afterLoop        []func()
	deferredDespawns []Entity // They were despawned inside the open loop.
	dying            []Entity // It is a stack of batches whose despawn observers are running.

	despawnObservers []*Observer
	watchedRemovals  mask // These types have an OnRemove observer.
	trackers         []Tracker
	newCopies        []func() rows.Copy // See rows.World.KeepInSnapshots.
	extension        rows.Extension     // It is nil without a scene.
	onRestore        []func()
	parts            []rows.Part
	localTypes       []reflect.Type
	looseRelations   []*Relation // These have RemoveRelation.
	notifications    []notification
	notifying        bool

	dependents []Entity // It is the stack of the search for what goes with a despawned entity.
}

// Option configures a new World.
type Option func(*World)

// WithColumnLimit lowers the most bytes that one column of one table may hold, from 4 GiB.
// A change that would pass the limit panics and leaves the world as it was.
func WithColumnLimit(bytes uint64) Option {
	if bytes == 0 || bytes > maxColumnBytes {
		panic(fmt.Sprintf("ecs: WithColumnLimit(%d): give a limit from 1 to %d bytes", bytes, maxColumnBytes))
	}
	return func(w *World) { w.columnLimit = bytes }
}

// WithWorkers sets over how many goroutines systems, and the chunks of each parallel loop, are spread. The default is GOMAXPROCS.
// Results never depend on it.
func WithWorkers(n int) Option {
	if n < 1 {
		panic(fmt.Sprintf("ecs: WithWorkers(%d): give at least 1", n))
	}
	return func(w *World) { w.workers = n }
}

// Workers returns the number that WithWorkers set.
func (w *World) Workers() int { return w.workers }

// NewWorld returns an empty world. Most programs take theirs from a systems.Engine or a facade.Scene.
func NewWorld(options ...Option) *World {
	w := &World{
		storage:     newStorage(),
		workers:     runtime.GOMAXPROCS(0),
		firstFree:   endOfFreeList,
		systemEpoch: 1,
		borrowEpoch: 1,
		tables:      make([]*table, firstTable),
		byMask:      map[mask]*table{},
		columnLimit: maxColumnBytes,
	}
	for _, option := range options {
		option(w)
	}
	w.copier.Anchors = &w.anchors
	w.lastTable = w.newTable(mask{})
	return w
}
