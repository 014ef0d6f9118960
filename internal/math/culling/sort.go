package culling

import (
	"math"

	"github.com/facet/facet/internal/values/grow"
)

// Sorter puts boxes in the Morton order of their centres, in which neighbours mostly lie together. The zero value is ready to use.
type Sorter struct {
	codes []uint32 // They go by a box's index.
	spare []int32
}

const (
	axisBits = 10
	cells    = 1 << axisBits // along each axis
)

// Reserve makes room for sorting so many boxes.
func (s *Sorter) Reserve(boxes int) {
	s.codes = grow.ToLen(s.codes, boxes)
	s.spare = grow.ToLen(s.spare, boxes)
}

// Sort reorders some indices of boxes, whose centres must be finite. It leaves alone as few as fit in a kernel's lanes.
func (s *Sorter) Sort(boxes []Box, indices []int32) {
	if len(indices) <= LaneCount {
		return
	}
	s.Reserve(len(boxes))
	if !s.encode(boxes, indices) {
		return
	}
	spare := s.spare[:len(indices)]
	s.sortByDigit(spare, indices, 0)
	s.sortByDigit(indices, spare, axisBits)
	s.sortByDigit(spare, indices, 2*axisBits)
	copy(indices, spare)

	// One box far from the others makes the cells large, so each crowded cell is sorted on a grid of its own.
	for from := 0; from+LaneCount < len(indices); {
		code := s.codes[indices[from]]
		to := from + 1
		for to < len(indices) && s.codes[indices[to]] == code {
			to++
		}
		s.Sort(boxes, indices[from:to])
		from = to
	}
}

// encode gives each box the code of its cell, on a grid of cubes over all their centres. It fails if those are all the same.
func (s *Sorter) encode(boxes []Box, indices []int32) bool {
	var bounds Bounds
	bounds.Reset()
	for _, i := range indices {
		center := &boxes[i].Center
		bounds.Add(0, center[0], 0)
		bounds.Add(1, center[1], 0)
		bounds.Add(2, center[2], 0)
	}
	// In float64 no difference overflows.
	var low [3]float64
	var side float64
	for axis := range low {
		low[axis] = float64(bounds.low[axis])
		side = math.Max(side, float64(bounds.high[axis])-low[axis])
	}
	if side == 0 {
		return false
	}

	scale := (cells - 0.5) / side
	for _, i := range indices {
		center := &boxes[i].Center
		x := uint32((float64(center[0]) - low[0]) * scale)
		y := uint32((float64(center[1]) - low[1]) * scale)
		z := uint32((float64(center[2]) - low[2]) * scale)
		s.codes[i] = spreadBits[x%cells] | spreadBits[y%cells]<<1 | spreadBits[z%cells]<<2
	}
	return true
}

// spreadBits has each number with two zeros put after each of its bits.
var spreadBits = func() (spread [cells]uint32) {
	for n := 1; n < cells; n++ {
		spread[n] = spread[n/2]<<3 | uint32(n%2)
	}
	return spread
}()

// sortByDigit is one pass of a radix sort.
func (s *Sorter) sortByDigit(to, from []int32, shift uint) {
	codes := s.codes
	var next [cells]int32
	for _, i := range from {
		next[codes[i]>>shift%cells]++
	}
	var total int32
	for digit, count := range &next {
		next[digit] = total
		total += count
	}
	for _, i := range from {
		place := &next[codes[i]>>shift%cells]
		to[*place] = i
		*place++
	}
}
