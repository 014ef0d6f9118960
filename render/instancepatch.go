package render

import (
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/grow"
)

// The items that one kind has for one entity lie together in the cache. New ones take the place of the old ones if they are
// as many, and otherwise leave holes there. A Drawing is taken in two steps: allot finds the places, in order, so that they are
// the same at any number of workers. Then store copies the items, for several Drawings at once.

// itemSpan is where an entity's items lie.
type itemSpan struct{ first, count int32 }

// poseSpan is where an entity's joints and morphs lie.
type poseSpan struct{ firstJoint, joints, firstMorph, morphs int32 }

func (k *drawableKind) itemsOf(e ecs.Entity) itemSpan {
	if e.Index() < len(k.itemSpans) {
		return k.itemSpans[e.Index()]
	}
	return itemSpan{}
}

// remove drops all that a kind has for an entity.
func (c *instanceCache) remove(kind *drawableKind, e ecs.Entity) {
	if kind.itemsOf(e).count > 0 {
		c.allotItems(kind, e, 0, 0)
		c.allotPoses(kind, e, extent{})
	}
}

// allot gives each of a Drawing's entities its place in the cache, and each of its looks an index.
func (c *instanceCache) allot(kind *drawableKind, d *Drawing) {
	for i := range d.lookOf {
		look := &d.lookOf[i]
		if *look <= firstNewLook {
			*look = c.looks.findOrAdd(&d.newLooks[firstNewLook-*look], &d.recentLooks)
		}
		c.looks.entries[*look].users++
	}

	end := int32(len(c.items))
	var start extent
	for i := range d.records {
		r := &d.records[i]
		count := r.end.items - start.items
		r.place.items = c.allotItems(kind, r.entity, count, end)
		end = max(end, r.place.items+count)
		if len(d.poses.Joints)+len(d.poses.Morphs)+len(kind.poseSpans) > 0 {
			span := c.allotPoses(kind, r.entity, extent{joints: r.end.joints - start.joints, morphs: r.end.morphs - start.morphs})
			r.place.joints = span.firstJoint
			r.place.morphs = span.firstMorph
		}
		if len(d.levels) > 0 {
			c.allotLevels(r.place.items, count)
		}
		start = r.end
	}
	c.resize(int(end))
	c.entities = resized(c.entities, int(end))
}

// allotItems returns where some number of new items of an entity go, in place of any that it had. The cache has no items from end on.
func (c *instanceCache) allotItems(kind *drawableKind, e ecs.Entity, count, end int32) (first int32) {
	kind.itemSpans = grow.ToLen(kind.itemSpans, e.Index()+1)
	span := &kind.itemSpans[e.Index()]
	for i := span.first; i < span.first+span.count; i++ {
		c.release(i, span.count != count)
	}
	switch last := len(c.holes) - 1; {
	case count == span.count:
	case count == 0:
		*span = itemSpan{}
	case count == 1 && last >= 0:
		*span = itemSpan{first: c.holes[last], count: 1}
		c.holes = c.holes[:last]
		c.regions.noteReplaced(span.first)
	default:
		*span = itemSpan{first: end, count: count}
	}
	return span.first
}

// release lets go of an item, which is about to be replaced or else to become a hole.
func (c *instanceCache) release(index int32, leaveHole bool) {
	c.looks.entries[c.lookOf[index]].users--
	c.regions.noteReplaced(index)
	if leaveHole {
		c.lookOf[index] = noLook
		c.entities[index] = 0
		c.holes = append(c.holes, index)
	}
}

// allotPoses is allotItems for joints and morphs.
func (c *instanceCache) allotPoses(kind *drawableKind, e ecs.Entity, count extent) poseSpan {
	if count == (extent{}) && e.Index() >= len(kind.poseSpans) {
		return poseSpan{}
	}
	kind.poseSpans = grow.ToLen(kind.poseSpans, e.Index()+1)
	span := &kind.poseSpans[e.Index()]
	if count != (extent{}) {
		c.poses.Version = c.version
	}
	if count.joints == span.joints && count.morphs == span.morphs {
		return *span
	}

	c.wastedPoses += int(span.joints + span.morphs)
	*span = poseSpan{}
	if count != (extent{}) {
		*span = poseSpan{firstJoint: int32(len(c.poses.Joints)), joints: count.joints, firstMorph: int32(len(c.poses.Morphs)), morphs: count.morphs}
		c.poses.Joints = resized(c.poses.Joints, int(span.firstJoint+span.joints))
		c.poses.Morphs = resized(c.poses.Morphs, int(span.firstMorph+span.morphs))
	}
	return *span
}

func (c *instanceCache) allotLevels(first, count int32) {
	for item := first; item < first+count; item++ {
		page := int(item / levelsPerPage)
		c.levelPages = grow.ToLen(c.levelPages, page+1)
		if c.levelPages[page] == nil {
			c.levelPages[page] = new([levelsPerPage]levelRange)
		}
	}
}

// store copies a Drawing to the places that allot has given it.
func (c *instanceCache) store(d *Drawing) {
	for i := range d.items {
		d.items[i].extractedAt = uint16(c.version)
	}

	var start extent
	var from, to int32 // These begin the run of items that lie together in both, which is copied as one.
	for i := range d.records {
		r := &d.records[i]
		if r.end.joints != start.joints || r.end.morphs != start.morphs {
			c.storePoses(d, start, r)
		}
		if r.end.items > start.items && r.place.items-to != start.items-from {
			c.storeItems(d, to, from, start.items)
			from = start.items
			to = r.place.items
		}
		for item := range r.end.items - start.items {
			c.entities[r.place.items+item] = r.entity
		}
		start = r.end
	}
	c.storeItems(d, to, from, start.items)
}

func (c *instanceCache) storeItems(d *Drawing, to, from, end int32) {
	copy(c.items[to:], d.items[from:end])
	copy(c.lookOf[to:], d.lookOf[from:end])
	copy(c.boxes[to:], d.boxes[from:end])
	copy(c.instances[to:], d.instances[from:end])
	if len(d.levels) > 0 {
		for i := range end - from {
			*c.level(to + i) = d.levels[from+i]
		}
	}
}

// storePoses copies an entity's joints and morphs, and has its instances in the Drawing refer to their new place.
func (c *instanceCache) storePoses(d *Drawing, start extent, r *entityRecord) {
	copy(c.poses.Joints[r.place.joints:], d.poses.Joints[start.joints:r.end.joints])
	copy(c.poses.Morphs[r.place.morphs:], d.poses.Morphs[start.morphs:r.end.morphs])
	for i := start.items; i < r.end.items; i++ {
		look := &c.looks.entries[d.lookOf[i]]
		if look.Skinned {
			d.instances[i].FirstJoint += r.place.joints - start.joints
		}
		if look.Morphed {
			d.instances[i].FirstMorph += r.place.morphs - start.morphs
		}
	}
}
