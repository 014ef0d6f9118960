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

// Trimmed returns a copy of s without the zeros at its end, and with no room to spare.
func Trimmed[T comparable](s []T) []T {
	var zero T
	for len(s) > 0 && s[len(s)-1] == zero {
		s = s[:len(s)-1]
	}
	return Tight(s)
}

// Tight returns a copy of s with no room to spare. Unlike slices.Clone it lets go of an empty slice's memory too.
func Tight[T any](s []T) []T { return append([]T(nil), s...) }
