package render

import "github.com/facet/facet/internal/math/culling"

// The regions of static items come first. A sort takes the dynamic items out of those, and makes new regions of them at the end.
// So a few things that move among a million that do not are sorted by themselves, and leave the other regions tight.
//
// A sort is due once loose regions have cost about as much as it would. That is counted and not timed, so it is the same in every run.

const (
	// A region is loose when its box has grown by this factor since it was sorted.
	looseGrowth = 2
	// Sorting a region's items takes about as long as testing them this many times.
	testsPerSort = 32
	// Any sort takes as long as this many tests of a region.
	testsPerEmptySort = 256
	// The static items are sorted too once the slots that they have left empty are more than one for so many items.
	mostHolesShare = 4

	// A refill is not sorted if another came less than calmFrames before it, as the next may well undo the work.
	// But it is for manyViews, which would each have to test every item.
	calmFrames = 8
	manyViews  = 16

	// unmeasured is the sortedSize of a region that has been sorted and not yet refitted.
	unmeasured = -1
)

// sortState is the part of a regionIndex that decides when to sort, and what.
type sortState struct {
	staticRegions  int
	nextSlot       int
	dynamicItems   int
	staticUnsorted bool

	wastedTests int
	views       int // This many have read the regions in the last frame.
	restless    int // It counts down the calmFrames after a refill.

	sorter  culling.Sorter
	sorting []int32
}

// countFrame is called in each frame that has no refill, and reports whether a sort is due.
func (x *regionIndex) countFrame() bool {
	x.restless = max(x.restless-1, 0)
	for g := range x.groupBounds {
		x.wastedTests += x.groups[g].loose.Len() * max(x.views, 1)
	}
	return x.sortIsDue()
}

func (x *regionIndex) sortIsDue() bool {
	items := x.dynamicItems
	if x.mustSortStatic() {
		items = len(x.slots)
	}
	return x.wastedTests > testsPerEmptySort+items/regionSize*testsPerSort
}

func (x *regionIndex) mustSortStatic() bool {
	holes := x.staticRegions*regionSize - (len(x.slots) - x.dynamicItems)
	return x.staticUnsorted || holes > len(x.slots)/mostHolesShare+regionSize
}

// isLoose is called when a region has been refitted.
func (x *regionIndex) isLoose(index int) bool {
	r := &x.regions[index]
	half := &x.bounds[index].HalfSize
	size := max(half[0]+half[1]+half[2], 0)
	if r.sortedSize == unmeasured {
		r.sortedSize = size
	}
	mixed := index < x.staticRegions && r.dynamic != 0
	return len(x.regions) > 1 && (mixed || size > looseGrowth*r.sortedSize)
}

// sortAfresh makes all items static.
func (x *regionIndex) sortAfresh(boxes []culling.Box) {
	x.truncate(0)
	x.dynamicItems = 0
	x.wastedTests = 0
	x.staticUnsorted = x.restless > 0 && x.views < manyViews
	x.restless = calmFrames

	items := x.itemsBetween(0, len(x.slots))
	x.inItemOrder = x.staticUnsorted || len(items) <= regionSize
	if x.staticUnsorted {
		x.appendItems(items, staticLanes)
	} else {
		x.appendSorted(boxes, items, staticLanes)
	}
	x.staticRegions = len(x.regions)
}

func (x *regionIndex) sort(boxes []culling.Box) {
	x.sorting = x.sorting[:0]
	x.listItems(dynamicLanes)
	dynamic := x.sorting
	if x.mustSortStatic() {
		x.listItems(staticLanes)
		x.truncate(0)
		x.appendSorted(boxes, x.sorting[len(dynamic):], staticLanes)
		x.endStatic()
	} else {
		x.truncate(x.staticRegions)
		x.evictDynamic()
	}
	x.appendSorted(boxes, dynamic, dynamicLanes)
	x.inItemOrder = false
	x.staticUnsorted = false
	x.wastedTests = 0
}

// listItems appends the dynamic items or the static ones to sorting.
func (x *regionIndex) listItems(dynamic culling.Lanes) {
	for i := range x.regions {
		r := &x.regions[i]
		for lane := range (r.filled &^ (r.dynamic ^ dynamic)).All() {
			x.sorting = append(x.sorting, x.members[i][lane])
		}
	}
}

// itemsBetween lists the items from one up to, but not including, another.
func (x *regionIndex) itemsBetween(from, to int) []int32 {
	x.sorting = x.sorting[:to-from]
	for i := range x.sorting {
		x.sorting[i] = int32(from + i)
	}
	return x.sorting
}

func (x *regionIndex) evictDynamic() {
	for i := range x.regions {
		if x.regions[i].dynamic != 0 {
			r := x.change(i)
			r.replaced |= r.dynamic
			r.filled &^= r.dynamic
			r.dynamic = 0
		}
	}
}

func (x *regionIndex) appendSorted(boxes []culling.Box, items []int32, dynamic culling.Lanes) {
	first := len(x.regions)
	x.sorter.Sort(boxes, items)
	x.appendItems(items, dynamic)
	for i := first; i < len(x.regions); i++ {
		x.regions[i].sortedSize = unmeasured
	}
}

// endStatic has the next item begin a region.
func (x *regionIndex) endStatic() {
	x.staticRegions = len(x.regions)
	x.nextSlot = x.staticRegions * regionSize
}
