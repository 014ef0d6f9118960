package render

import (
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/grow"
)

// An entity's items lie together in its cache. To patch them, the entity is extracted again to the cache's end.
// The new items then take the place of the old ones if they fit, and otherwise leave holes there.

// patchState is what an instanceCache needs to be patched.
type patchState struct {
	// patched says that the cache differs from its previous version only in changedItems.
	patched      bool
	changedItems []int32

	// firstItems goes by entity index. An entry counts only if it leads to its own entity, so it is never cleared.
	firstItems []int32
	indexed    bool       // Filling leaves firstItems to the first patch, which a frame where all moves never has.
	poseSpans  []poseSpan // They go by entity index.

	holes       []int32
	freeLooks   []int32
	wastedPoses int // This many joints and morphs belong to no item.
}

// extent is the lengths of a cache's lists, or of one entity's part in them.
type extent struct{ items, joints, morphs int }

// poseSpan is where an entity's joints and morphs lie.
type poseSpan struct{ firstJoint, joints, firstMorph, morphs int32 }

func (p *patchState) reset() {
	p.patched = false
	p.indexed = false
	p.poseSpans = p.poseSpans[:0]
	p.holes = p.holes[:0]
	p.freeLooks = p.freeLooks[:0]
	p.wastedPoses = 0
}

func (c *instanceCache) end() extent {
	return extent{len(c.items), len(c.poses.Joints), len(c.poses.Morphs)}
}

// isWasteful reports whether so much of the cache is unused that it should be filled again.
func (c *instanceCache) isWasteful() bool {
	const slack = 256
	poses := len(c.poses.Joints) + len(c.poses.Morphs)
	// All poses are uploaded whenever one changes, so far fewer of them may be waste.
	return len(c.holes) > len(c.items)/2+slack || c.wastedPoses > poses/2+len(c.items)/16+slack
}

// notePoses records, during a refill, the joints and morphs that an entity has added since a start.
func (c *instanceCache) notePoses(start extent) {
	if span := c.posesSince(start); !c.patched && span.joints+span.morphs > 0 {
		c.setPoseSpan(c.items[start.items].entity, span)
	}
}

func (c *instanceCache) setPoseSpan(entity uint32, span poseSpan) {
	c.poseSpans = grow.ToLen(c.poseSpans, int(entity)+1)
	c.poseSpans[entity] = span
}

func (c *instanceCache) beginPatch() {
	c.version++
	c.patched = true
	c.changedItems = c.changedItems[:0]
	if c.indexed {
		return
	}
	c.indexed = true
	for i := len(c.items) - 1; i >= 0; i-- {
		c.setFirstItem(c.items[i].entity, i)
	}
}

func (c *instanceCache) setFirstItem(entity uint32, item int) {
	c.firstItems = grow.ToLen(c.firstItems, int(entity)+1)
	c.firstItems[entity] = int32(item)
}

// itemsOf returns where an entity's items are, among so many at the cache's start.
func (c *instanceCache) itemsOf(entity uint32, among int) (first, count int) {
	if int(entity) >= len(c.firstItems) {
		return 0, 0
	}
	first = int(c.firstItems[entity])
	for first+count < among && c.items[first+count].entity == entity {
		count++
	}
	return first, count
}

// replace makes all that has been added since a start the entity's items, in place of any that it had.
func (c *instanceCache) replace(e ecs.Entity, start extent) {
	entity := uint32(e.Index())
	first, count := c.itemsOf(entity, start.items)
	c.replacePoses(entity, start)
	for i := first; i < first+count; i++ {
		c.releaseLook(c.items[i].look)
	}

	added := len(c.items) - start.items
	if added != count {
		for i := first; i < first+count; i++ {
			c.items[i].look = noLook
			c.items[i].entity = noEntity
			c.holes = append(c.holes, int32(i))
			c.changedItems = append(c.changedItems, int32(i))
		}
		first = start.items
		if last := len(c.holes) - 1; added == 1 && last >= 0 {
			first = int(c.holes[last])
			c.holes = c.holes[:last]
		}
	}
	if added == 0 {
		return
	}

	if first != start.items {
		copy(c.items[first:], c.items[start.items:])
		copy(c.instances[first:], c.instances[start.items:])
		c.items = c.items[:start.items]
		c.instances = c.instances[:start.items]
	}
	c.setFirstItem(entity, first)
	for i := first; i < first+added; i++ {
		c.changedItems = append(c.changedItems, int32(i))
	}
}

// replacePoses is the part of replace for joints and morphs.
func (c *instanceCache) replacePoses(entity uint32, start extent) {
	var old poseSpan
	if int(entity) < len(c.poseSpans) {
		old = c.poseSpans[entity]
	}
	fresh := c.posesSince(start)
	if fresh.joints+fresh.morphs+old.joints+old.morphs == 0 {
		return
	}
	c.poses.Version = c.version
	if fresh.joints != old.joints || fresh.morphs != old.morphs {
		c.wastedPoses += int(old.joints + old.morphs)
		c.setPoseSpan(entity, fresh)
		return
	}

	copy(c.poses.Joints[old.firstJoint:], c.poses.Joints[start.joints:])
	copy(c.poses.Morphs[old.firstMorph:], c.poses.Morphs[start.morphs:])
	c.poses.Joints = c.poses.Joints[:start.joints]
	c.poses.Morphs = c.poses.Morphs[:start.morphs]
	for i := start.items; i < len(c.items); i++ {
		instance := &c.instances[i]
		// An instance that has no joints or no morphs never reads that index.
		instance.FirstJoint = max(instance.FirstJoint+old.firstJoint-fresh.firstJoint, 0)
		instance.FirstMorph = max(instance.FirstMorph+old.firstMorph-fresh.firstMorph, 0)
	}
}

func (c *instanceCache) posesSince(start extent) poseSpan {
	end := c.end()
	return poseSpan{int32(start.joints), int32(end.joints - start.joints), int32(start.morphs), int32(end.morphs - start.morphs)}
}

// releaseLook frees a look that has lost its last item, so that its assets can be freed too.
func (c *instanceCache) releaseLook(index int32) {
	if index == noLook {
		return
	}
	look := &c.looks[index]
	look.users--
	if look.users == 0 {
		delete(c.lookIndices, look.Look)
		*look = cachedLook{}
		c.freeLooks = append(c.freeLooks, index)
	}
}

func (c *instanceCache) takeLookIndex() int32 {
	if last := len(c.freeLooks) - 1; last >= 0 {
		index := c.freeLooks[last]
		c.freeLooks = c.freeLooks[:last]
		return index
	}
	c.looks = append(c.looks, cachedLook{})
	return int32(len(c.looks) - 1)
}

func (c *instanceCache) finishPatch() {
	slices.Sort(c.changedItems)
	c.changedItems = slices.Compact(c.changedItems)
	c.groupBounds = grow.ToLen(c.groupBounds, (len(c.items)+groupSize-1)/groupSize)
	bounded := -1
	for _, item := range c.changedItems {
		if group := int(item) / groupSize; group != bounded {
			c.boundGroup(group)
			bounded = group
		}
	}
}
