package render

import (
	"cmp"
	"slices"
)

// translucentItem is a visible item that must be drawn in order of depth.
type translucentItem struct {
	order       int
	depth       float32
	entity      uint32 // It is the index.
	cache, item int32
}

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
	v.sortTranslucent()
	block := &v.translucent
	block.Instances = roomy(block.Instances, len(v.translucentItems))
	changed := posesChanged
	for place, item := range v.translucentItems {
		cache := v.parts[item.cache].cache
		look := &cache.looks.entries[cache.lookOf[item.item]].Look
		if len(v.drafts) == 0 || v.drafts[len(v.drafts)-1].Look != *look {
			v.drafts = append(v.drafts, Batch{Look: *look, First: place})
		}
		v.drafts[len(v.drafts)-1].Count++

		if cache.copyInstance(&block.Instances[place], item.item) {
			changed = true
		}
	}
	if v.takeDrafts(block) || changed {
		block.Version++
	}
}

func (v *visibleSet) sortTranslucent() {
	items := roomy(v.translucentItems, v.parts[objectCache].translucentCount+v.parts[particleCache].translucentCount)[:0]
	for i := range v.parts {
		part := &v.parts[i]
		if part.translucentCount == 0 {
			continue
		}
		cache := part.cache
		for item := range part.seen.translucentItems(&cache.regions) {
			items = append(items, translucentItem{
				order:  cache.looks.entries[cache.lookOf[item]].material.order,
				depth:  v.params.frustum.Depth(&cache.boxes[item].Center),
				entity: uint32(cache.entities[item].Index()),
				cache:  int32(i),
				item:   item,
			})
		}
	}
	slices.SortFunc(items, inDrawingOrder)
	v.translucentItems = items
}

// inDrawingOrder goes by the materials' Order, and then from far to near.
// It settles ties by entity, so that items at one depth do not flicker as their rows move.
func inDrawingOrder(a, b translucentItem) int {
	switch {
	case a.order != b.order:
		return cmp.Compare(a.order, b.order)
	case a.depth != b.depth:
		return cmp.Compare(b.depth, a.depth)
	}
	return cmp.Or(cmp.Compare(a.entity, b.entity), int(a.cache-b.cache), int(a.item-b.item))
}
