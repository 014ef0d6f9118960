// Package inspect lets the F3 overlay ask the facade about an entity, although neither imports the other.
package inspect

// Objects is a resource by which the facade tells what the tables do not hold.
type Objects struct {
	// Describe takes an ecs.Entity, and returns its name and a pointer to each of its scripts.
	Describe func(entity uint64) (name string, scripts []any)
}

// OutsideSnapshots keeps the resource out of hashes and snapshots.
func (*Objects) OutsideSnapshots() {}
