// Package order has the rule by which a scene file's indices order its children, scripts and widgets.
package order

import (
	"cmp"
	"slices"
)

// Sort puts each item whose index is 0 or more at that place, and leaves the rest in their order.
// It takes any indices, as a person may have edited them, and may return the slice that it is given.
func Sort[T any](items []T, index func(T) int) []T {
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
