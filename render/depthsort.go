package render

import (
	"cmp"
	"math"
	"slices"
)

// translucentItem is a visible item that must be drawn in order of depth.
type translucentItem struct {
	order       int
	nearness    uint32
	entity      uint32 // It is the index.
	cache, item int32
	// A part of a fading object has that object's nearness, and its own in partNearness.
	partNearness uint32
	isPart       bool
}

// nearnessOf returns a number that rises as a depth falls.
func nearnessOf(depth float32) uint32 {
	const sign = 1 << 31
	bits := math.Float32bits(depth)
	if depth < 0 {
		return bits
	}
	return ^(bits | sign)
}

// inDrawingOrder goes by the materials' Order, and then from far to near.
// It settles ties by entity, so that items at one depth do not flicker as their rows move.
func inDrawingOrder(a, b translucentItem) int {
	switch {
	case a.order != b.order:
		return cmp.Compare(a.order, b.order)
	case a.nearness != b.nearness:
		return cmp.Compare(a.nearness, b.nearness)
	}
	return cmp.Or(cmp.Compare(a.entity, b.entity), cmp.Compare(a.partNearness, b.partNearness), int(a.cache-b.cache), int(a.item-b.item))
}

// depthSorter puts translucent items inDrawingOrder. For thousands of particles, its radix sort is several times quicker than comparing them.
type depthSorter struct{ items, spare, parts []translucentItem }

// fewestForRadix is the number of items from which a radix sort repays its tables.
const fewestForRadix = 64

// sort returns the items in their order.
func (s *depthSorter) sort() []translucentItem {
	s.spare = roomy(s.spare, len(s.items))
	if len(s.items) < fewestForRadix {
		slices.SortFunc(s.items, inDrawingOrder)
		return s.items
	}

	lowest := math.MaxInt
	highest := math.MinInt
	for i := range s.items {
		lowest = min(lowest, s.items[i].order)
		highest = max(highest, s.items[i].order)
	}
	for shift := 0; shift < 32; shift += 8 {
		s.sortByDigit(func(item *translucentItem) uint8 { return uint8(item.nearness >> shift) })
	}
	for shift := 0; uint(highest-lowest)>>shift != 0; shift += 8 {
		s.sortByDigit(func(item *translucentItem) uint8 { return uint8(uint(item.order-lowest) >> shift) })
	}

	// Only the ties are left.
	for rest := s.items; len(rest) > 0; {
		tied := 1
		for tied < len(rest) && rest[tied].nearness == rest[0].nearness {
			tied++
		}
		if tied > 1 {
			slices.SortFunc(rest[:tied], inDrawingOrder)
		}
		rest = rest[tied:]
	}
	return s.items
}

func (s *depthSorter) sortByDigit(digitOf func(*translucentItem) uint8) {
	var next [256]int32
	for i := range s.items {
		next[digitOf(&s.items[i])]++
	}
	var total int32
	for digit, count := range &next {
		next[digit] = total
		total += count
	}
	for i := range s.items {
		place := &next[digitOf(&s.items[i])]
		s.spare[*place] = s.items[i]
		*place++
	}
	s.items, s.spare = s.spare, s.items
}
