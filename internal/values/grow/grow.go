// Package grow lengthens slices that are indexed by an id.
package grow

import "slices"

// ToLen returns s, lengthened with zeros if it is shorter than n. Unlike appending the result of make,
// it allocates only when s has no room, under the race detector too.
func ToLen[T any](s []T, n int) []T {
	if n <= len(s) {
		return s
	}
	return lengthened(s, n)
}

// lengthened is apart so that ToLen is inlined.
func lengthened[T any](s []T, n int) []T {
	longer := slices.Grow(s, n-len(s))[:n]
	clear(longer[len(s):])
	return longer
}
