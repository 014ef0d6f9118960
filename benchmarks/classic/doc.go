// Package classic is the array-and-vector layout that Facet's GameObject API came from, in plain Go.
// It is the baseline of the benchmarks, so keep it as fast as that layout allows.
//
// An object is a heap value with a fixed array of component pointers and a vector of scripts. Each component
// is its own heap value, with a link back to its owner and virtual hooks that are empty by default.
// Each update phase walks the objects, and each object calls its filled slots and then its scripts.
package classic
