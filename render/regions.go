package render

import (
	"math"
	"slices"
	"time"

	"github.com/facet/facet/internal/math/culling"
	"github.com/facet/facet/internal/sys/workers"
	"github.com/facet/facet/internal/values/grow"
)

// A region is up to 64 items that lie near each other, and a group is 64 regions. Both have a bounding box, so that one test
// accepts or rejects them whole. The items stay in the order of the tables, which is the quickest to update, and a region lists them.
//
// An item keeps its slot in its region as it moves, and the region's box grows to fit. regionsort.go sorts them anew when that costs too much.

const (
	regionSize = culling.LaneCount
	groupSize  = culling.LaneCount

	// roomShare is by how much of its size the box of a region with moving items is larger than it need be.
	roomShare = 1.0 / 16

	refitTime = 100 * time.Nanosecond // for a region
)

// regionIndex is the spatial index of a cache.
type regionIndex struct {
	regions []region
	members []culling.Indices // They go by region, and have the item in each lane.
	bounds  []culling.Box     // They go by region.
	slots   []int32           // They go by item. A slot is a region's index times regionSize, plus a lane.

	groups      []regionGroup
	groupBounds []culling.Box

	// allMoved says that the last update moved so many items that the regions do not say which.
	allMoved bool
	// inItemOrder says that each item's slot is its own index.
	inItemOrder bool

	sortState

	// These are for refitGroup.
	list     *itemList
	vector   bool
	refitted []int32
	refit    func(job, worker int)
}

// region has a bit for each of its lanes in each set.
type region struct {
	filled  culling.Lanes
	dynamic culling.Lanes // These items have changed or been added since the cache was filled.

	// These repeat what the items say, so that a view can take a whole region without reading them.
	drawn, casters, translucent, levels culling.Lanes
	layers                              uint32 // It may have layers that no item is in any more.

	outgrown   bool    // An item has left its box, which must be refitted.
	sortedSize float32 // It is the size of its box when it was sorted, and 0 if it never was.

	// The last update has given these lanes a new matrix, and those anything else: another item, or none.
	moved, replaced culling.Lanes
}

// regionGroup has a bit for each of its regions in each set.
type regionGroup struct {
	changed culling.Lanes // The last update has changed these, or dropped them.
	loose   culling.Lanes // Sorting would do these good.
}

// change returns a region for the update in hand to change.
func (x *regionIndex) change(index int) *region {
	x.groups[index/groupSize].changed |= 1 << (index % groupSize)
	return &x.regions[index]
}

// changeItem returns an item's region and lane, and has it count as dynamic.
func (x *regionIndex) changeItem(item int32) (*region, culling.Lanes) {
	slot := uint32(x.slots[item])
	r := x.change(int(slot / regionSize))
	lane := culling.Lanes(1) << (slot % regionSize)
	if r.dynamic&lane == 0 {
		r.dynamic |= lane
		x.dynamicItems++
	}
	return r, lane
}

func (x *regionIndex) noteMoved(item int32) {
	r, lane := x.changeItem(item)
	r.moved |= lane
}

// noteEscaped is for a moved item that is no longer within its region's box.
func (x *regionIndex) noteEscaped(item int32) { x.regions[x.slots[item]/regionSize].outgrown = true }

// noteReplaced is for an item that the cache had before the update in hand.
func (x *regionIndex) noteReplaced(item int32) {
	r, lane := x.changeItem(item)
	r.replaced |= lane
}

// areMost reports whether noteAllMoved is quicker than noteMoved for each of so many items.
func (x *regionIndex) areMost(items int) bool { return items > len(x.slots)/refillShare+regionSize }

func (x *regionIndex) noteAllMoved() {
	x.allMoved = true
	x.staticUnsorted = true
	for i := range x.regions {
		x.change(i).moved = x.regions[i].filled
	}
}

// beginPatch forgets what the last update has changed.
func (x *regionIndex) beginPatch() {
	x.allMoved = false
	x.groups = x.groups[:len(x.groupBounds)]
	for g := range x.groups {
		for lane := range (x.groups[g].changed & x.regionsIn(g)).All() {
			r := &x.regions[g*groupSize+lane]
			r.moved = 0
			r.replaced = 0
		}
		x.groups[g].changed = 0
	}
}

// regionsIn returns the regions that a group has.
func (x *regionIndex) regionsIn(group int) culling.Lanes {
	return culling.FirstLanes(max(len(x.regions)-group*groupSize, 0))
}

// finishPatch takes in the items that have been added, and fits the boxes to all that has changed.
func (x *regionIndex) finishPatch(list *itemList, team *lazyTeam, vector bool) {
	known := len(x.slots)
	x.reserve(list)
	x.dynamicItems += len(x.slots) - known
	x.appendItems(x.itemsBetween(known, len(x.slots)), dynamicLanes)
	if x.sortIsDue() {
		x.sort(list.boxes)
	}
	x.refitChanged(list, team, vector)
}

// rebuild starts afresh, for a cache that has been filled again.
func (x *regionIndex) rebuild(list *itemList, team *lazyTeam, vector bool) {
	x.beginPatch()
	x.reserve(list)
	x.sortAfresh(list.boxes)
	x.refitChanged(list, team, vector)
}

// reserve gives each item a slot, and makes so much room that no later sort allocates.
func (x *regionIndex) reserve(list *itemList) {
	x.slots = resized(x.slots, len(list.items))
	if room := cap(list.items); room > cap(x.sorting) {
		x.sorting = make([]int32, 0, room)
		x.sorter.Reserve(room)
		regions := (room+room/mostHolesShare)/regionSize + 4
		x.regions = slices.Grow(x.regions, regions-len(x.regions))
		x.members = slices.Grow(x.members, regions-len(x.members))
		x.bounds = slices.Grow(x.bounds, regions-len(x.bounds))
	}
}

// These are for appendItems.
const (
	staticLanes  culling.Lanes = 0
	dynamicLanes               = ^staticLanes
)

// appendItems puts items in the next free slots, in their order.
func (x *regionIndex) appendItems(items []int32, dynamic culling.Lanes) {
	for len(items) > 0 {
		index := x.nextSlot / regionSize
		if index == len(x.regions) {
			x.regions = append(x.regions, region{})
			x.members = growByOne(x.members)
			x.bounds = growByOne(x.bounds)
			x.groups = grow.ToLen(x.groups, index/groupSize+1)
		}
		firstLane := x.nextSlot % regionSize
		count := copy(x.members[index][firstLane:], items)
		for i, item := range items[:count] {
			x.slots[item] = int32(x.nextSlot + i)
		}

		r := x.change(index)
		lanes := culling.FirstLanes(count) << firstLane
		r.filled |= lanes
		r.replaced |= lanes
		r.dynamic |= lanes & dynamic
		x.nextSlot += count
		items = items[count:]
	}
}

// truncate drops the regions from one on.
func (x *regionIndex) truncate(count int) {
	for i := count; i < len(x.regions); i++ {
		x.change(i)
	}
	x.regions = x.regions[:count]
	x.members = x.members[:count]
	x.bounds = x.bounds[:count]
	x.nextSlot = count * regionSize
}

func (x *regionIndex) refitChanged(list *itemList, team *lazyTeam, vector bool) {
	if x.refit == nil {
		x.refit = x.refitGroup
	}
	x.list = list
	x.vector = vector
	x.groupBounds = resized(x.groupBounds, workers.Jobs(len(x.regions), groupSize))
	x.refitted = slices.Grow(x.refitted[:0], len(x.groupBounds))
	regions := 0
	for g := range x.groupBounds {
		if changed := x.groups[g].changed; changed != 0 {
			x.refitted = append(x.refitted, int32(g))
			regions += changed.Len()
		}
	}
	team.run(len(x.refitted), time.Duration(regions)*refitTime, x.refit)
}

func (x *regionIndex) refitGroup(job, _ int) {
	g := int(x.refitted[job])
	group := &x.groups[g]
	present := x.regionsIn(g)
	group.loose &= present &^ group.changed
	for lane := range (group.changed & present).All() {
		index := g*groupSize + lane
		r := &x.regions[index]
		if r.replaced != 0 {
			r.readItems(x.list, &x.members[index])
		}
		if r.replaced != 0 || r.outgrown {
			x.refitRegion(index)
		}
		if x.isLoose(index) {
			group.loose |= 1 << lane
		}
	}
	x.groupBounds[g] = culling.Enclose(x.vector, x.bounds[g*groupSize:], &culling.InOrder, present)
}

// refitRegion leaves room for the items to move, once one has moved out.
func (x *regionIndex) refitRegion(index int) {
	r := &x.regions[index]
	box := culling.Enclose(x.vector, x.list.boxes, &x.members[index], r.drawn)
	if r.outgrown && r.drawn != 0 {
		room := roomShare * max(box.HalfSize[0], box.HalfSize[1], box.HalfSize[2])
		for axis, half := range box.HalfSize {
			box.HalfSize[axis] = min(half+room, math.MaxFloat32)
		}
	}
	r.outgrown = false
	x.bounds[index] = box
}

// readItems brings the region's sets up to date with its replaced lanes.
func (r *region) readItems(list *itemList, members *culling.Indices) {
	drawn := r.drawn &^ r.replaced
	casters := r.casters &^ r.replaced
	translucent := r.translucent &^ r.replaced
	levels := r.levels &^ r.replaced
	for lane := range (r.replaced & r.filled).All() {
		if list.lookOf[members[lane]] == noLook {
			continue
		}
		item := &list.items[members[lane]]
		bit := culling.Lanes(1) << lane
		drawn |= bit
		if item.traits&castsShadow != 0 {
			casters |= bit
		}
		if item.traits&isTranslucent != 0 {
			translucent |= bit
		}
		if item.traits&isLevel != 0 {
			levels |= bit
		}
		r.layers |= 1 << item.layer
	}
	r.drawn = drawn
	r.casters = casters
	r.translucent = translucent
	r.levels = levels
}
