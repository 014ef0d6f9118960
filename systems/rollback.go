package systems

import "github.com/facet/facet/ecs"

// Snapshot is a copy of one engine's state, in memory. The zero value is ready to use, and it can be used again.
type Snapshot = ecs.Snapshot

// The clock, the input and the random source are resources, so the world's state is all of the engine's.

// Hash sums up the engine's state. Equal states give equal hashes in every run of one build. See ecs.World.Hash.
func (e *Engine) Hash() uint64 { return e.world.Hash() }

// Snapshot copies the engine's state. Call it between steps. See ecs.World.Snapshot for what can be copied.
func (e *Engine) Snapshot(into *Snapshot) error { return e.world.Snapshot(into) }

// Restore puts the engine back as it was at one of its snapshots. Call it between steps. On an error nothing is changed.
func (e *Engine) Restore(from *Snapshot) error { return e.world.Restore(from) }

// OutsideSnapshots lets a component or resource point to the engine.
func (*Engine) OutsideSnapshots() {}
