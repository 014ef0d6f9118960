package render

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/culling"
	"github.com/facet/facet/internal/values/grow"
)

// visibleSet is the part of the instance caches that one camera or one shadow map sees, in batches.
// While its parameters stay the same, it tests only the items that have changed.
type visibleSet struct {
	params cullParams
	parts  [cacheCount]visiblePart

	translucent Block    // from both caches, from far to near
	blocks      []*Block // those that are not empty
}

// visiblePart is what a view sees of one cache.
type visiblePart struct {
	version     uint64 // of the cache, when it was last culled
	opaque      Block
	itemAt      []int32 // It has the item of each of the block's instances.
	lookEnds    []int   // The instances are sorted by look, and each look's end before this index.
	translucent []translucentItem

	// placeOf has, for each item, its index in the block plus one, or minus that in translucent, or 0 if it is not seen.
	// It is empty until a patch needs it.
	placeOf []int32
	changed []int // It is the memory of the block's Changed.
}

// cullParams decides which items a view sees.
type cullParams struct {
	frustum       culling.Frustum
	ignoredLayers uint32
	shadowPass    bool // it takes only shadow casters, and treats them all as opaque
	viewer        viewer
}

// viewer says how large things are on a camera's screen, for levels of detail. The zero viewer takes the finest level of all.
type viewer struct {
	eye mgl32.Vec3
	// heightsPerMetre is the share of the view's height that a metre takes, at a metre's distance if there is perspective.
	heightsPerMetre float32
	orthographic    bool
}

// translucentItem is a visible item that must be drawn in order of depth.
type translucentItem struct {
	depth       float32
	entity      uint32
	cache, item int32
}

// cullScratch is working memory, which all visible sets share.
type cullScratch struct {
	opaqueItems []int32 // the indices of the visible ones
	sorted      []translucentItem
}

// update brings the set up to date, and returns its blocks in drawing order.
func (v *visibleSet) update(scratch *cullScratch, caches *[cacheCount]instanceCache, params cullParams) []*Block {
	paramsChanged := v.params != params
	v.params = params

	mustSort := false
	for i := range caches {
		if v.parts[i].update(scratch, &caches[i], int32(i), &v.params, paramsChanged) {
			mustSort = true
		}
	}
	if mustSort {
		v.batchTranslucent(scratch, caches)
	}

	v.blocks = v.blocks[:0]
	for _, block := range [...]*Block{&v.parts[objectCache].opaque, &v.parts[particleCache].opaque, &v.translucent} {
		if len(block.Instances) > 0 {
			v.blocks = append(v.blocks, block)
		}
	}
	return v.blocks
}

// update brings the part up to date, and reports whether its translucent items may have changed.
func (v *visiblePart) update(scratch *cullScratch, cache *instanceCache, cacheIndex int32, params *cullParams, paramsChanged bool) bool {
	if !paramsChanged && v.version == cache.version {
		return false
	}
	canPatch := !paramsChanged && cache.patched && v.version == cache.version-1
	v.version = cache.version
	hadTranslucent := len(v.translucent) > 0
	if canPatch {
		if done, translucentChanged := v.patch(cache, cacheIndex, params); done {
			return translucentChanged
		}
	}
	v.cull(scratch, cache, cacheIndex, params)
	v.batchOpaque(scratch.opaqueItems, cache)
	return hadTranslucent || len(v.translucent) > 0
}

// admits applies the tests that need no geometry.
func (p *cullParams) admits(item *cullItem) bool {
	return item.look != noLook && p.ignoredLayers>>item.layer&1 == 0 && (item.castsShadow || !p.shadowPass)
}

func (p *cullParams) translucentItem(item *cullItem, cache int32, index int) translucentItem {
	return translucentItem{depth: p.frustum.Depth(&item.box.Center), entity: item.entity, cache: cache, item: int32(index)}
}

// cull finds a cache's visible items. It leaves the opaque ones in the scratch memory, with their counts in lookEnds, and keeps the translucent ones.
func (v *visiblePart) cull(scratch *cullScratch, cache *instanceCache, cacheIndex int32, params *cullParams) {
	// There is room for every item, so that turning the camera never allocates.
	opaque := slices.Grow(scratch.opaqueItems[:0], len(cache.items))
	translucent := v.translucent[:0]
	lookCounts := grow.ToLen(v.lookEnds[:0], len(cache.looks))

	for group := range cache.groupBounds {
		bounds := (*culling.Box)(&cache.groupBounds[group])
		if !params.frustum.Meets(bounds) {
			continue
		}
		allInside := params.frustum.Contains(bounds)

		end := min((group+1)*groupSize, len(cache.items))
		for i := group * groupSize; i < end; i++ {
			item := &cache.items[i]
			if !params.admits(item) || !allInside && !params.frustum.Meets((*culling.Box)(&item.box)) {
				continue
			}

			if item.translucent && !params.shadowPass {
				translucent = append(translucent, params.translucentItem(item, cacheIndex, i))
			} else {
				opaque = append(opaque, int32(i))
				lookCounts[item.look]++
			}
		}
	}

	scratch.opaqueItems = opaque
	v.translucent = translucent
	v.lookEnds = lookCounts
	v.placeOf = v.placeOf[:0]
}

// batchOpaque fills the block with the opaque items that cull has found, in one batch for each look. It is a counting sort.
func (v *visiblePart) batchOpaque(items []int32, cache *instanceCache) {
	block := &v.opaque
	block.reset()

	// Each look's count gives way to the index at which its next instance goes, which in the end is the look's end.
	nextIndex := v.lookEnds
	total := 0
	for look, count := range nextIndex {
		nextIndex[look] = total
		total += count
	}

	// The block grows with room to spare, but never holds more memory than its cache could fill.
	if total > cap(block.Instances) || cap(block.Instances) > cap(cache.items) {
		block.Instances = make([]Instance, min(2*total+1024, cap(cache.items)))
		v.itemAt = make([]int32, len(block.Instances))
	}
	block.Instances = block.Instances[:total]
	v.itemAt = grow.ToLen(v.itemAt, total)[:total]
	for _, i := range items {
		next := &nextIndex[cache.items[i].look]
		block.Instances[*next] = cache.instances[i]
		v.itemAt[*next] = i
		*next++
	}
	v.listBatches(cache)
}

// listBatches makes a batch for each look that has instances.
func (v *visiblePart) listBatches(cache *instanceCache) {
	block := &v.opaque
	clear(block.Batches) // so that their assets can be freed
	block.Batches = slices.Grow(block.Batches[:0], len(cache.looks))
	first := 0
	for look, end := range v.lookEnds {
		if end > first {
			block.Batches = append(block.Batches, Batch{Look: cache.looks[look].Look, First: first, Count: end - first})
		}
		first = end
	}
}

// batchTranslucent sorts both caches' translucent items from far to near. Neighbours with the same look share a batch.
func (v *visibleSet) batchTranslucent(scratch *cullScratch, caches *[cacheCount]instanceCache) {
	scratch.sorted = append(scratch.sorted[:0], v.parts[objectCache].translucent...)
	scratch.sorted = append(scratch.sorted, v.parts[particleCache].translucent...)
	slices.SortFunc(scratch.sorted, farthestFirst)

	block := &v.translucent
	block.reset()
	for _, item := range scratch.sorted {
		cache := &caches[item.cache]
		look := &cache.looks[cache.items[item.item].look].Look
		if len(block.Batches) == 0 || block.Batches[len(block.Batches)-1].Look != *look {
			block.Batches = append(block.Batches, Batch{Look: *look, First: len(block.Instances)})
		}
		block.Batches[len(block.Batches)-1].Count++
		block.Instances = append(block.Instances, cache.instances[item.item])
	}
}

// farthestFirst settles ties by entity, so that items at one depth do not flicker as their rows move.
func farthestFirst(a, b translucentItem) int {
	if a.depth != b.depth {
		return cmp.Compare(b.depth, a.depth)
	}
	return cmp.Or(cmp.Compare(a.entity, b.entity), int(a.cache-b.cache), int(a.item-b.item))
}

// reset empties the block and gives it a new version.
func (b *Block) reset() {
	clear(b.Batches) // so that their assets can be freed
	*b = Block{Version: b.Version + 1, Batches: b.Batches[:0], Instances: b.Instances[:0]}
}
