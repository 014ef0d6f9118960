package render

import (
	"slices"

	"github.com/facet/facet/internal/math/culling"
	"github.com/facet/facet/internal/values/grow"
)

// patch takes in the items that the cache's last patch has changed. An instance that joins or leaves the block shifts
// each later look by one. If that comes to more work than culling the whole cache, patch gives up half way.
func (v *visiblePart) patch(cache *instanceCache, cacheIndex int32, params *cullParams) (done, translucentChanged bool) {
	v.findPlaces(cache)
	for len(v.lookEnds) < len(cache.looks) {
		v.lookEnds = append(v.lookEnds, len(v.itemAt))
	}
	v.changed = slices.Grow(v.changed[:0], len(cache.changedItems))

	shifts := 0
	for _, i := range cache.changedItems {
		item := &cache.items[i]
		seen := params.admits(item) && params.frustum.Meets((*culling.Box)(&item.box))
		translucent := seen && item.translucent && !params.shadowPass
		opaque := seen && !translucent

		switch place := int(v.placeOf[i]); {
		case place > 0 && opaque && v.lookAt(place-1) == int(item.look):
			v.put(place-1, i, &cache.instances[i])
			continue
		case place > 0:
			v.removeOpaque(place - 1)
			shifts++
		case place < 0:
			v.removeTranslucent(-place - 1)
			translucentChanged = true
		}
		v.placeOf[i] = 0

		if opaque {
			v.put(v.makeRoom(int(item.look)), i, &cache.instances[i])
			shifts++
		} else if translucent {
			v.translucent = append(v.translucent, params.translucentItem(item, cacheIndex, int(i)))
			v.placeOf[i] = -int32(len(v.translucent))
			translucentChanged = true
		}
		if shifts*len(v.lookEnds) > len(cache.items) {
			return false, true
		}
	}

	if len(v.changed)+shifts > 0 {
		v.publishPatch(cache)
	}
	return true, translucentChanged
}

func (v *visiblePart) findPlaces(cache *instanceCache) {
	known := len(v.placeOf) > 0
	v.placeOf = grow.ToLen(v.placeOf, len(cache.items))
	if known {
		return
	}
	for index, item := range v.itemAt {
		v.placeOf[item] = int32(index + 1)
	}
	for index, item := range v.translucent {
		v.placeOf[item.item] = -int32(index + 1)
	}
}

// lookAt returns the look whose batch has an instance.
func (v *visiblePart) lookAt(index int) int {
	look, _ := slices.BinarySearch(v.lookEnds, index+1)
	return look
}

func (v *visiblePart) put(index int, item int32, instance *Instance) {
	v.opaque.Instances[index] = *instance
	v.itemAt[index] = item
	v.placeOf[item] = int32(index + 1)
	v.changed = append(v.changed, index)
}

func (v *visiblePart) move(to, from int) {
	if to != from {
		v.put(to, v.itemAt[from], &v.opaque.Instances[from])
	}
}

// removeOpaque passes the gap on to the block's end, by moving the last instance of each later look to its front.
func (v *visiblePart) removeOpaque(gap int) {
	for look := v.lookAt(gap); look < len(v.lookEnds); look++ {
		v.lookEnds[look]--
		v.move(gap, v.lookEnds[look])
		gap = v.lookEnds[look]
	}
	v.opaque.Instances = v.opaque.Instances[:gap]
	v.itemAt = v.itemAt[:gap]
}

// makeRoom is the reverse of removeOpaque. It returns the index of a new last instance of a look.
func (v *visiblePart) makeRoom(look int) (gap int) {
	gap = len(v.itemAt)
	v.opaque.Instances = growByOne(v.opaque.Instances)
	v.itemAt = growByOne(v.itemAt)
	for later := len(v.lookEnds) - 1; later > look; later-- {
		v.lookEnds[later]++
		v.move(gap, v.lookEnds[later-1])
		gap = v.lookEnds[later-1]
	}
	v.lookEnds[look]++
	return gap
}

func (v *visiblePart) removeTranslucent(index int) {
	last := len(v.translucent) - 1
	v.translucent[index] = v.translucent[last]
	v.placeOf[v.translucent[index].item] = -int32(index + 1)
	v.translucent = v.translucent[:last]
}

// publishPatch gives the block its next version.
func (v *visiblePart) publishPatch(cache *instanceCache) {
	slices.Sort(v.changed)
	v.changed = slices.Compact(v.changed)
	remaining, _ := slices.BinarySearch(v.changed, len(v.itemAt))
	v.opaque.Changed = v.changed[:remaining]
	v.opaque.Version++
	v.listBatches(cache)
}
