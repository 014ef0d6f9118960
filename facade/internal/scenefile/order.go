package scenefile

import (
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
