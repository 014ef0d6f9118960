package scenefile

import (
	"cmp"
	"slices"
)

// A file lists scripts object by object, and children and widgets in the order of their objects' age. Where the true order
// is another, only the items that are out of place get an index, so that a change to a scene changes few lines.

// noIndex stands for an item whose place follows from the file's order.
const noIndex = -1

// indicesToWrite takes a number for each item, in the file's order, that grows with the item's true place.
// It returns the true place of each item that needs one written, and noIndex for the rest.
func indicesToWrite(serials []uint64) []int {
	indices := slices.Repeat([]int{noIndex}, len(serials))
	if slices.IsSorted(serials) {
		return indices
	}
	sorted := slices.Sorted(slices.Values(serials))
	// An item that comes before all that follow it in the file is in place.
	least := len(serials)
	for i, serial := range slices.Backward(serials) {
		place, _ := slices.BinarySearch(sorted, serial)
		if place < least {
			least = place
		} else {
			indices[i] = place
		}
	}
	return indices
}

// inTrueOrder undoes indicesToWrite. It takes any indices, as a person may have edited them.
func inTrueOrder[T any](items []T, index func(T) int) []T {
	indexed := slices.DeleteFunc(slices.Clone(items), func(item T) bool { return index(item) < 0 })
	if len(indexed) == 0 {
		return items
	}
	slices.SortStableFunc(indexed, func(a, b T) int { return cmp.Compare(index(a), index(b)) })

	ordered := make([]T, 0, len(items))
	for _, item := range items {
		if index(item) >= 0 {
			continue
		}
		for len(indexed) > 0 && index(indexed[0]) <= len(ordered) {
			ordered = append(ordered, indexed[0])
			indexed = indexed[1:]
		}
		ordered = append(ordered, item)
	}
	return append(ordered, indexed...)
}
