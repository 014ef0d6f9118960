package render

import (
	"cmp"
	"slices"
)

// hasPosedTranslucent reports whether the joints or morphs of a translucent item in view may have changed.
func (u *partUpdate) hasPosedTranslucent() bool {
	if u.cache.poses.Version <= u.since || len(u.cache.poses.Joints)+len(u.cache.poses.Morphs) == 0 {
		return false
	}
	for item := range u.seen.translucentItems(&u.cache.regions) {
		if u.cache.posedSince(item, u.since) {
			return true
		}
	}
	return false
}

// publishTranslucent sorts both caches' translucent items into one block. Neighbours with the same look share a batch.
func (v *visibleSet) publishTranslucent(posesChanged bool) {
	v.listTranslucent()
	items := v.sorter.sort()
	block := &v.translucent
	block.Instances = roomy(block.Instances, len(items))
	changed := posesChanged
	for place, item := range items {
		cache := v.parts[item.cache].cache
		look := &cache.looks.entries[cache.lookOf[item.item]].Look
		followsPart := place > 0 && items[place-1].isPart
		if place == 0 || item.isPart || followsPart || v.drafts[len(v.drafts)-1].Look != *look {
			sameObject := item.isPart && followsPart && items[place-1].entity == item.entity
			v.drafts = append(v.drafts, Batch{Look: *look, First: place, SameObject: sameObject})
		}
		v.drafts[len(v.drafts)-1].Count++

		if changed {
			cache.copyInstance(&block.Instances[place], item.item)
		} else {
			changed = cache.updateInstance(&block.Instances[place], item.item)
		}
	}
	if v.takeDrafts(block) || changed {
		block.Version++
	}
}

func (v *visibleSet) listTranslucent() {
	items := roomy(v.sorter.items, v.parts[objectCache].translucentCount+v.parts[particleCache].translucentCount)[:0]
	v.sorter.parts = v.sorter.parts[:0]
	for i := range v.parts {
		part := &v.parts[i]
		if part.translucentCount == 0 {
			continue
		}
		cache := part.cache
		for item := range part.seen.translucentItems(&cache.regions) {
			listed := translucentItem{
				order:    cache.looks.entries[cache.lookOf[item]].material.order,
				nearness: nearnessOf(v.params.frustum.Depth(&cache.boxes[item].Center)),
				entity:   uint32(cache.entities[item].Index()),
				cache:    int32(i),
				item:     item,
			}
			if i == objectCache && cache.isFadingPart(item) {
				v.sorter.parts = append(v.sorter.parts, listed)
			} else {
				items = append(items, listed)
			}
		}
	}
	v.joinParts(v.sorter.parts)
	v.sorter.items = append(items, v.sorter.parts...)
}

// isFadingPart reports whether an item is faded, and is one of several that its entity has.
func (c *instanceCache) isFadingPart(item int32) bool {
	e := c.entities[item]
	hasSibling := item > 0 && c.entities[item-1] == e || int(item)+1 < len(c.entities) && c.entities[item+1] == e
	return hasSibling && c.instances[item].Tint[3] < 1
}

// joinParts gives the parts of each fading object their mean depth. They are then drawn together, and the near ones can hide the far ones.
func (v *visibleSet) joinParts(parts []translucentItem) {
	slices.SortFunc(parts, func(a, b translucentItem) int { return cmp.Compare(a.item, b.item) })
	for len(parts) > 0 {
		count := 0
		var sum float32
		for count < len(parts) && parts[count].entity == parts[0].entity {
			sum += v.params.frustum.Depth(&v.parts[objectCache].cache.boxes[parts[count].item].Center)
			count++
		}
		for i := range parts[:count] {
			parts[i].isPart = count > 1
			parts[i].partNearness = parts[i].nearness
			parts[i].nearness = nearnessOf(sum / float32(count))
		}
		parts = parts[count:]
	}
}
