package render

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
		if len(v.drafts) == 0 || v.drafts[len(v.drafts)-1].Look != *look {
			v.drafts = append(v.drafts, Batch{Look: *look, First: place})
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
	for i := range v.parts {
		part := &v.parts[i]
		if part.translucentCount == 0 {
			continue
		}
		cache := part.cache
		for item := range part.seen.translucentItems(&cache.regions) {
			items = append(items, translucentItem{
				order:    cache.looks.entries[cache.lookOf[item]].material.order,
				nearness: nearnessOf(v.params.frustum.Depth(&cache.boxes[item].Center)),
				entity:   uint32(cache.entities[item].Index()),
				cache:    int32(i),
				item:     item,
			})
		}
	}
	v.sorter.items = items
}
