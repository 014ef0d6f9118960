package render

import (
	"iter"

	"github.com/facet/facet/internal/math/culling"
	"github.com/facet/facet/internal/values/grow"
)

// seenRegions has a record for each region of which a view sees anything. Only groups with such a region have a directory of them.
type seenRegions struct {
	groups      []seenGroup
	directories freeList[[groupSize]int32]
	records     freeList[seenRegion]
}

type seenGroup struct {
	regions   culling.Lanes
	directory int32
}

type seenRegion struct {
	seenLanes
	places [regionSize]int32 // They are the indices of the opaque lanes' instances in the block.
}

// seenLanes is what a view sees of one region.
type seenLanes struct{ opaque, translucent culling.Lanes }

func (s *seenRegions) isEmpty() bool { return len(s.records.values) == len(s.records.free) }

// find returns a region's record, or nil. It is valid until the next add.
func (s *seenRegions) find(region int32) *seenRegion {
	group := &s.groups[uint32(region)/groupSize]
	lane := uint32(region) % groupSize
	if group.regions>>lane&1 == 0 {
		return nil
	}
	return &s.records.values[s.directories.values[group.directory][lane]]
}

func (s *seenRegions) add(region int32) *seenRegion {
	group := &s.groups[region/groupSize]
	if group.regions == 0 {
		group.directory = s.directories.take()
	}
	group.regions |= 1 << (region % groupSize)
	index := s.records.take()
	s.directories.values[group.directory][region%groupSize] = index
	return &s.records.values[index]
}

func (s *seenRegions) remove(region int32) {
	group := &s.groups[region/groupSize]
	s.records.give(s.directories.values[group.directory][region%groupSize])
	group.regions &^= 1 << (region % groupSize)
	if group.regions == 0 {
		s.directories.give(group.directory)
	}
}

func (s *seenRegions) reserve(groups int) { s.groups = grow.ToLen(s.groups, groups) }

// translucentItems visits the translucent items that are seen.
func (s *seenRegions) translucentItems(index *regionIndex) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for g := range s.groups {
			for inGroup := range s.groups[g].regions.All() {
				region := int32(g*groupSize + inGroup)
				for lane := range s.find(region).translucent.All() {
					if !yield(index.members[region][lane]) {
						return
					}
				}
			}
		}
	}
}

// freeList hands out indices of values, and uses those that are given back again. It does not clear the values.
type freeList[T any] struct {
	values []T
	free   []int32
}

func (l *freeList[T]) take() int32 {
	if last := len(l.free) - 1; last >= 0 {
		index := l.free[last]
		l.free = l.free[:last]
		return index
	}
	l.values = roomy(l.values, len(l.values)+1)
	l.free = resized(l.free, cap(l.values))[:0] // so that give never allocates
	return int32(len(l.values) - 1)
}

func (l *freeList[T]) give(index int32) { l.free = append(l.free, index) }
