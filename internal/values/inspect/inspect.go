// Package inspect lets the overlay ask the facade about an entity, and show errors, although it imports nothing that has them.
package inspect

// Objects is a resource by which the facade tells what the tables do not hold.
type Objects struct {
	// Describe takes an ecs.Entity, and returns its name and a pointer to each of its scripts.
	Describe func(entity uint64) (name string, scripts []any)
}

// OutsideSnapshots keeps the resource out of hashes and snapshots.
func (*Objects) OutsideSnapshots() {}

// Notices is a resource with the errors that are to be shown over the game.
type Notices struct {
	// Lists has one for each that reports any.
	Lists [][]string
}

// OutsideSnapshots keeps the resource out of hashes and snapshots.
func (*Notices) OutsideSnapshots() {}
