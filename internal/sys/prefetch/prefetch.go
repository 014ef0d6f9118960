// Package prefetch asks the processor for memory before a loop gets to it.
package prefetch

import "unsafe"

// Block is how many elements a loop should handle between calls of Chains.
const Block = 16

// Chains is for a loop that goes from each of heads to the value it points to, and from that value's first
// word to a second value. Those first words must be pointers, and may be nil; the heads must not be. Call it before each block, with the block's first index
// and the offset of the part of the second value that the loop uses.
//
// Each link is fetched a block before it is followed, so nothing here waits for memory.
// On a processor without an implementation it does nothing.
func Chains[T any](heads []*T, from int, offset uintptr) {
	if from+3*Block <= len(heads) {
		chains((*[2 * Block]unsafe.Pointer)(unsafe.Pointer(&heads[from+Block])), offset)
	}
}

// Value fetches all of a value.
func Value[T any](value *T) { span(unsafe.Pointer(value), unsafe.Sizeof(*value)) }

// ForLookups fetches a whole slice in order, ahead of some lookups in it at random. It does nothing if the slice is too small
// for that to matter or too large for the cache, or if the lookups are too few to pay for it.
func ForLookups[T any](values []T, lookups int) {
	const nearCache = 512 << 10
	var value T
	bytes := uintptr(len(values)) * unsafe.Sizeof(value)
	if bytes > nearCache/8 && bytes <= nearCache && lookups > len(values)/2 {
		span(unsafe.Pointer(&values[0]), bytes)
	}
}
