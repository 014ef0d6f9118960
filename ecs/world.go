package ecs

import (
	"fmt"
	"runtime"

	arche "github.com/mlange-42/arche/ecs"
	"github.com/facet/facet/internal/values/deep"
)

// World holds entities, their components, resources and events. Only a Schedule may use it from
// several goroutines at once. It shares nothing with other worlds.
type World struct {
	storage arche.World
	workers int

	slots     []slot
	firstFree uint32
	occupied  int

	components []*component
	byType     typeIndex
	resources  []*resource // in the order of compareTypes
	channels   []*channel  // likewise
	watches    []*Watch

	tables     []*table // by id; nil below firstTable
	byMask     map[mask]*table
	lastTable  *table // spawns come in runs of one kind
	columnSize uint64 // the most bytes that a column may hold

	order        []*table // those that have had a row, in the order of their first
	orderVersion uint64   // grows with each change to order
	orderRewound uint64   // the orderVersion of the last change that was not an append

	// structure names the present set and order of rows, so that a snapshot can skip what it has. It is 0 until named.
	structure, structures uint64
	copier                deep.Copier
	anchors               deep.Anchors // the resources

	scheduled   bool // a Schedule is running
	shared      bool // only systems with Access, or chunks, are running
	concurrent  bool // they really are on several goroutines
	checkAccess bool
	guard       *guard // set while a system runs with checkAccess

	turn uint64 // grows when systems start or end
	loan uint64 // grows with turn, and when an outermost loop ends: then slices of columns are given up

	loops     int // open Tables loops and Defer calls
	pending   []pendingEntity
	staged    []stagedValue
	afterLoop []func()
	doomed    []Entity // despawned inside the open loop
	dying     []Entity // a stack of batches whose despawn observers are running

	despawnObservers []func(Entity)
	watchedRemovals  mask // the types that have an OnRemove observer
	trackers         []Tracker
	notices          []notice
	notifying        bool

	dependents []Entity
	stagedMark uint64 // takes the change marks of values that have no column yet
}

// Option configures a new World.
type Option func(*World)

// WithColumnLimit lowers the most bytes that one column of one table may hold, from 4 GiB.
// A change that would pass the limit panics and leaves the world as it was.
func WithColumnLimit(bytes uint64) Option {
	if bytes == 0 || bytes > maxColumnBytes {
		panic(fmt.Sprintf("ecs: WithColumnLimit(%d): give a limit from 1 to %d bytes", bytes, maxColumnBytes))
	}
	return func(w *World) { w.columnSize = bytes }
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
		storage:    arche.NewWorld(1),
		workers:    runtime.GOMAXPROCS(0),
		firstFree:  endOfFreeList,
		turn:       1,
		loan:       1,
		tables:     make([]*table, firstTable),
		byMask:     map[mask]*table{},
		columnSize: maxColumnBytes,
	}
	for _, option := range options {
		option(w)
	}
	w.copier.Anchors = &w.anchors
	w.lastTable = w.newTable(mask{})
	return w
}
