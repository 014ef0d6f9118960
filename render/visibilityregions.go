package render

import "github.com/facet/facet/internal/math/culling"

// These are the first three stages of culling: which regions a view must look at again, what it sees of each, and what that changes.

// regionVisit is a region of which a view may see something else than before.
type regionVisit struct {
	region  int32
	overlap overlap
	seen    seenLanes // testVisits fills it in.
}

// overlap is how much of a region's box is in a frustum.
type overlap uint8

const (
	outside overlap = iota
	partlyInside
	whollyInside
)

const allLanes = ^culling.Lanes(0)

// missedUpdates reports whether the cache has changed in more ways than its regions tell.
func (u *partUpdate) missedUpdates() bool {
	return u.since < u.cache.toldSince
}

// changesIn returns the lanes of a region that have changed since the part was last culled. The region may be gone.
func (u *partUpdate) changesIn(region int32) (moved, replaced culling.Lanes) {
	regions := u.cache.regions.regions
	switch {
	case u.since == u.version:
		return 0, 0
	case u.missedUpdates() || int(region) >= len(regions):
		return 0, allLanes
	}
	return regions[region].moved, regions[region].replaced
}

// findVisits lists the regions that are in view or were. While the parameters stay the same, it takes only those that have changed.
func (u *partUpdate) findVisits(vector bool) {
	index := &u.cache.regions
	frustum := &u.params.frustum
	u.seen.reserve(len(index.groupBounds))
	u.visits = u.visits[:0]

	var groupsMet culling.Lanes
	for g := range u.seen.groups {
		if g%culling.LaneCount == 0 {
			bounds := index.groupBounds[min(g, len(index.groupBounds)):]
			groupsMet = frustum.Meeting(vector, bounds, &culling.InOrder, culling.FirstLanes(len(bounds)))
		}
		candidates := allLanes
		if !u.paramsChanged && !u.missedUpdates() && g < len(index.groups) {
			candidates = index.groups[g].changed
		}

		var met, inside culling.Lanes
		if groupsMet>>(g%culling.LaneCount)&1 != 0 {
			bounds := index.bounds[g*groupSize:]
			met = frustum.Meeting(vector, bounds, &culling.InOrder, candidates&index.regionsIn(g))
			inside = frustum.Containing(vector, bounds, &culling.InOrder, met)
		}
		for lane := range (met | u.seen.groups[g].regions&candidates).All() {
			u.visits = roomy(u.visits, len(u.visits)+1)
			visit := &u.visits[len(u.visits)-1]
			visit.region = int32(g*groupSize + lane)
			visit.overlap = overlap(met>>lane&1 + inside>>lane&1)
		}
	}
}

// testVisits finds what the view sees in some of the visits.
func (u *partUpdate) testVisits(from, to int, vector bool) {
	for i := from; i < to; i++ {
		visit := &u.visits[i]
		visit.seen = seenLanes{}
		if visit.overlap == outside {
			continue
		}

		tested := allLanes
		var seen culling.Lanes
		if !u.paramsChanged {
			moved, replaced := u.changesIn(visit.region)
			tested = moved | replaced
			if before := u.seen.find(visit.region); before != nil {
				seen = (before.opaque | before.translucent) &^ tested
			}
		}
		region := &u.cache.regions.regions[visit.region]
		seen |= u.testLanes(visit, tested, vector)
		seen &= region.drawn // A sort may have left the region with fewer lanes.
		if !u.params.shadowPass {
			visit.seen.translucent = seen & region.translucent
		}
		visit.seen.opaque = seen &^ visit.seen.translucent
	}
}

// testLanes returns those of some lanes of a region that the view sees.
func (u *partUpdate) testLanes(visit *regionVisit, lanes culling.Lanes, vector bool) culling.Lanes {
	cache := u.cache
	params := u.params
	region := &cache.regions.regions[visit.region]
	members := &cache.regions.members[visit.region]

	lanes &= region.drawn
	if params.shadowPass {
		lanes &= region.casters
	}
	if visit.overlap == partlyInside {
		lanes = params.frustum.Meeting(vector, cache.boxes, members, lanes)
	}
	if region.layers&params.ignoredLayers != 0 {
		for lane := range lanes.All() {
			if params.ignoredLayers>>cache.items[members[lane]].layer&1 != 0 {
				lanes &^= 1 << lane
			}
		}
	}
	for lane := range (lanes & region.levels).All() {
		if !cache.level(members[lane]).isShownTo(&params.viewer) {
			lanes &^= 1 << lane
		}
	}
	return lanes
}

// takeVisits records what the view now sees, and gives each opaque item of that a place in the block.
func (u *partUpdate) takeVisits(scratch *cullScratch) {
	afresh := u.missedUpdates()
	allMoved := u.cache.regions.allMoved && u.since != u.version && !afresh
	u.leaving = u.leaving[:0]
	for i := range u.visits {
		visit := &u.visits[i]
		record := u.seen.find(visit.region)
		var before seenLanes
		if record != nil {
			before = record.seenLanes
		}
		moved, replaced := u.changesIn(visit.region)
		u.noteTranslucent(before.translucent, visit.seen.translucent, moved|replaced)
		if allMoved {
			moved = 0 // All places are marked at once.
		}
		if !afresh {
			// An item in a replaced lane both leaves and comes. If it is the same one, rearrange lets it keep its place.
			kept := before.opaque & visit.seen.opaque &^ replaced
			u.noteHeld(record, before.opaque&^kept, kept&moved)
			u.addUnplaced(visit.region, visit.seen.opaque&^kept, scratch)
		}
		u.record(visit, record)
	}

	if afresh {
		u.layOutAfresh(scratch)
	} else if len(u.leaving) > 0 || scratch.unplaced.Used() {
		u.rearrange(scratch)
	}
	if allMoved {
		u.moved.addRange(0, len(u.itemAt))
		u.copies = len(u.itemAt)
	}
}

// noteHeld marks the places of some lanes that the block has.
func (u *partUpdate) noteHeld(record *seenRegion, leaving, moved culling.Lanes) {
	for lane := range leaving.All() {
		u.leaving = roomy(u.leaving, len(u.leaving)+1)
		u.leaving[len(u.leaving)-1] = record.places[lane]
	}
	for lane := range moved.All() {
		u.moved.add(record.places[lane])
		u.copies++
	}
}

func (u *partUpdate) noteTranslucent(before, now, changed culling.Lanes) {
	if before|now == 0 {
		return
	}
	u.translucentCount += now.Len() - before.Len()
	if u.paramsChanged || before != now || now&changed != 0 {
		u.translucentChanged = true
	}
}

// record keeps what a visit has seen. The region's record may be nil.
func (u *partUpdate) record(visit *regionVisit, record *seenRegion) {
	switch seesAny := visit.seen != (seenLanes{}); {
	case seesAny && record == nil:
		u.seen.add(visit.region).seenLanes = visit.seen
	case seesAny:
		record.seenLanes = visit.seen
	case record != nil:
		u.seen.remove(visit.region)
	}
}
