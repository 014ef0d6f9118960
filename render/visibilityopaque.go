package render

import (
	"cmp"
	"slices"

	"github.com/facet/facet/internal/math/culling"
)

// blockLayout keeps a block of opaque instances, with one batch for each look. An instance stays in its place for as long as that
// is within its batch. So when one comes or goes, only one of each later batch moves, from one end of that to the other.
type blockLayout struct {
	block   Block
	itemAt  []int32 // It has the item of each of the block's instances.
	batches []seenBatch

	// These are empty between frames.
	leaving []int32  // The items in these places are no longer in the lanes that they were seen in.
	moved   placeSet // These instances may have another matrix than their items.
	stale   placeSet // These may differ from their items in any way.
	changed placeSet // These differ from the block's last version.

	changedList []int // It is the memory of the block's Changed.
}

type seenBatch struct {
	look int32
	placeRange
	// These two are for rearrange.
	wanted   int32 // It is the number of instances that the batch is to have.
	nextFree int32
}

// holds reports whether a batch, which may be nil, has a place.
func (b *seenBatch) holds(place int32) bool { return b != nil && place >= b.from && place < b.to }

// placeRange is the places from one up to, but not including, another.
type placeRange struct{ from, to int32 }

// without returns what is left of the range before another, and after it. Either may be empty or backwards.
func (r placeRange) without(other placeRange) [2]placeRange {
	return [2]placeRange{{r.from, min(r.to, other.from)}, {max(r.from, other.to), r.to}}
}

// rearrange takes the leaving items out of the block, and puts the unplaced ones in. Until it ends, changed has the free places.
func (u *partUpdate) rearrange(scratch *cullScratch) {
	u.rearranged = true
	u.indexBatches(scratch)
	u.takeOutLeaving(scratch)
	lookOf := u.cache.lookOf
	for item := range scratch.unplaced.All() {
		u.findOrAddBatch(lookOf[item], scratch).wanted++
	}
	total := u.orderBatches(scratch)
	u.itemAt = roomy(u.itemAt, max(total, len(u.itemAt)))
	u.changed = u.changed.withRoom(total)
	u.moveBatches(scratch)

	for item := range scratch.unplaced.All() {
		batch := &u.batches[scratch.batchOfLook[lookOf[item]]]
		place := u.changed.next(batch.nextFree)
		batch.nextFree = place + 1
		u.itemAt[place] = int32(item)
		u.link(int32(item), place)
		u.copies++
	}
	scratch.unplaced.Clear()
	u.resize(total)
}

// layOutAfresh is for when all items have left. It puts each batch's new ones in rising order, which is the quickest to copy.
// The block still keeps its version if it comes out the same.
func (u *partUpdate) layOutAfresh(scratch *cullScratch) {
	before := len(u.itemAt)
	u.batches = u.batches[:0]
	if u.cache.regions.inItemOrder {
		u.placeInOrder(scratch)
	} else {
		for i := range u.visits {
			u.addUnplaced(u.visits[i].region, u.visits[i].seen.opaque, scratch)
		}
		u.rearrange(scratch)
		clear(u.changed)
	}

	total := len(u.itemAt)
	u.stale.addRange(0, min(before, total))
	u.changed.addRange(before, total)
	u.copies = total
	u.rearranged = true
	u.posesChanged = slices.ContainsFunc(u.batches, func(batch seenBatch) bool { return u.cache.looks.entries[batch.look].Poses != nil })
}

func (u *partUpdate) addUnplaced(region int32, lanes culling.Lanes, scratch *cullScratch) {
	for lane := range lanes.All() {
		scratch.unplaced.Add(uint32(u.cache.regions.members[region][lane]))
	}
}

// placeInOrder is a quicker rearrange for an empty block and regions that are inItemOrder. It is a counting sort.
func (u *partUpdate) placeInOrder(scratch *cullScratch) {
	for i := range u.visits {
		u.countVisit(&u.visits[i], scratch)
	}
	u.resize(u.orderBatches(scratch))
	var first int32
	for i := range u.batches {
		batch := &u.batches[i]
		batch.placeRange = placeRange{first, first}
		first += batch.wanted
	}
	for i := range u.visits {
		u.placeVisit(&u.visits[i], scratch)
	}
}

// countVisit and placeVisit look a batch up only where the look changes, as neighbouring items mostly share one.
func (u *partUpdate) countVisit(visit *regionVisit, scratch *cullScratch) {
	lookOf := u.cache.lookOf
	first := int(visit.region) * regionSize
	var batch *seenBatch
	for lane := range visit.seen.opaque.All() {
		if look := lookOf[first+lane]; batch == nil || batch.look != look {
			batch = u.findOrAddBatch(look, scratch)
		}
		batch.wanted++
	}
}

func (u *partUpdate) placeVisit(visit *regionVisit, scratch *cullScratch) {
	lookOf := u.cache.lookOf
	itemAt := u.itemAt
	first := int(visit.region) * regionSize
	record := u.seen.find(visit.region)
	var batch *seenBatch
	for lane := range visit.seen.opaque.All() {
		if look := lookOf[first+lane]; batch == nil || batch.look != look {
			batch = &u.batches[scratch.batchOfLook[look]]
		}
		place := batch.to
		batch.to++
		itemAt[place] = int32(first + lane)
		record.places[lane] = place
	}
}

// takeOutLeaving frees the places of the leaving items, but for those that have come back with the same look.
func (u *partUpdate) takeOutLeaving(scratch *cullScratch) {
	lookOf := u.cache.lookOf
	for _, place := range u.leaving {
		item := u.itemAt[place]
		if scratch.unplaced.Has(uint32(item)) && u.batchOf(lookOf[item], scratch).holds(place) {
			scratch.unplaced.Remove(uint32(item))
			u.link(item, place)
			u.stale.add(place)
			u.copies++
			u.posesChanged = u.posesChanged || u.cache.posedSince(item, u.since)
			continue
		}
		u.changed.add(place)
		u.batchAt(place).wanted--
	}
}

// batchOf returns a look's batch, or nil.
func (u *partUpdate) batchOf(look int32, scratch *cullScratch) *seenBatch {
	if i := int(scratch.batchOfLook[look]); i < len(u.batches) && u.batches[i].look == look {
		return &u.batches[i]
	}
	return nil
}

func (u *partUpdate) indexBatches(scratch *cullScratch) {
	for i := range u.batches {
		scratch.batchOfLook[u.batches[i].look] = int32(i)
	}
}

func (u *partUpdate) batchAt(place int32) *seenBatch {
	i, _ := slices.BinarySearchFunc(u.batches, place, func(batch seenBatch, place int32) int { return cmp.Compare(batch.to-1, place) })
	return &u.batches[i]
}

// link notes an item's place in the record of its region.
func (u *partUpdate) link(item, place int32) {
	slot := uint32(u.cache.regions.slots[item])
	u.seen.find(int32(slot / regionSize)).places[slot%regionSize] = place
}

func (u *partUpdate) findOrAddBatch(look int32, scratch *cullScratch) *seenBatch {
	batch := u.batchOf(look, scratch)
	if batch == nil {
		scratch.batchOfLook[look] = int32(len(u.batches))
		u.batches = append(u.batches, seenBatch{look: look})
		batch = &u.batches[len(u.batches)-1]
	}
	return batch
}

// orderBatches puts the batches that want any instances in drawing order, and returns how many those are in all.
func (u *partUpdate) orderBatches(scratch *cullScratch) (total int) {
	u.batches = slices.DeleteFunc(u.batches, func(batch seenBatch) bool { return batch.wanted == 0 })
	looks := u.cache.looks.entries
	slices.SortFunc(u.batches, func(a, b seenBatch) int {
		return cmp.Or(cmp.Compare(looks[a.look].material.order, looks[b.look].material.order), cmp.Compare(a.look, b.look))
	})
	u.indexBatches(scratch)
	for i := range u.batches {
		total += int(u.batches[i].wanted)
	}
	return total
}

// moveBatches gives each batch its new range. The items that are left outside theirs become unplaced, and the places that one gains are free.
func (u *partUpdate) moveBatches(scratch *cullScratch) {
	var first int32
	for i := range u.batches {
		batch := &u.batches[i]
		batch.nextFree = first
		first += batch.wanted
		for _, lost := range batch.without(placeRange{batch.nextFree, first}) {
			for place := lost.from; place < lost.to; place++ {
				if !u.changed.has(place) {
					scratch.unplaced.Add(uint32(u.itemAt[place]))
				}
			}
		}
	}
	for i := range u.batches {
		batch := &u.batches[i]
		now := placeRange{batch.nextFree, batch.nextFree + batch.wanted}
		for _, gained := range now.without(batch.placeRange) {
			u.changed.addRange(int(gained.from), int(gained.to))
		}
		batch.placeRange = now
	}
}

// resize sets the number of instances. The block gets room to spare, but never holds more memory than the cache could fill.
func (u *partUpdate) resize(total int) {
	u.itemAt = roomy(u.itemAt, total)
	u.leaving = resized(u.leaving[:0], cap(u.itemAt))[:0] // A sort of the regions may need all of it.
	u.moved = u.moved.withRoom(total).cut(total)
	u.stale = u.stale.withRoom(total).cut(total)
	u.changed = u.changed.withRoom(total).cut(total)

	const spare = 64
	if before := u.block.Instances; total > cap(before) {
		u.block.Instances = make([]Instance, min(2*total+spare, cap(u.cache.items)))
		copy(u.block.Instances, before)
	}
	u.block.Instances = u.block.Instances[:total]
}

// mustCopy reports whether copyInstances has anything to do in some words.
func (u *partUpdate) mustCopy(fromWord, toWord int) bool {
	for word := fromWord; word < toWord; word++ {
		if u.moved[word]|u.stale[word]|u.changed[word] != 0 {
			return true
		}
	}
	return false
}

// copyInstances brings the places in some words up to date, and adds to changed those that did differ.
func (u *partUpdate) copyInstances(fromWord, toWord int, vector bool) {
	for word := fromWord; word < toWord; word++ {
		instances := u.block.Instances[word*placesPerWord:]
		items := u.itemAt[word*placesPerWord:]
		changed := u.changed[word]
		stale := u.stale[word] &^ changed
		moved := u.moved[word] &^ changed &^ stale
		// Where all may have changed, the first one that has stands for the rest.
		if stale == allLanes && u.cache.updateInstance(&instances[0], items[0]) {
			changed = allLanes
			stale = 0
		}
		for lane := range changed.All() {
			u.cache.copyInstance(&instances[lane], items[lane])
		}
		for lane := range stale.All() {
			if u.cache.updateInstance(&instances[lane], items[lane]) {
				changed |= 1 << lane
			}
		}
		u.changed[word] = changed | culling.GatherMatrices(vector, instances, u.cache.movedTo, items, moved)
		u.moved[word] = 0
		u.stale[word] = 0
	}
}

// publishOpaque gives a part's block its next version, if anything in it has changed.
func (v *visibleSet) publishOpaque(u *partUpdate) {
	if u.copies == 0 && !u.rearranged {
		return
	}
	block := &u.block
	batchesChanged := false
	if u.rearranged {
		for _, batch := range u.batches {
			v.drafts = append(v.drafts, Batch{Look: u.cache.looks.entries[batch.look].Look, First: int(batch.from), Count: int(batch.to - batch.from)})
		}
		batchesChanged = v.takeDrafts(block)
	}
	count := u.changed.len()
	if count == 0 && !batchesChanged && !u.posesChanged {
		return
	}

	block.Version++
	block.Changed = nil
	if count <= len(block.Instances)/2 {
		// It has room for one more, as a nil Changed would stand for all.
		block.Changed = roomy(u.changedList, count+1)[:0]
		for word, lanes := range u.changed {
			for lane := range lanes.All() {
				block.Changed = append(block.Changed, word*placesPerWord+lane)
			}
		}
		u.changedList = block.Changed
	}
	clear(u.changed)
}
