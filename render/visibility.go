package render

import (
	"cmp"
	"slices"

	"github.com/facet/facet/internal/math/culling"
	"github.com/facet/facet/internal/values/grow"
)

// visibleSet is the part of the instance caches that one camera or one shadow map sees, in batches.
// It culls a cache again only if that cache or its own parameters have changed.
type visibleSet struct {
	params           cullParams
	versions         [cacheCount]uint64 // of the caches, when they were last culled
	opaque           [cacheCount]Block
	translucentItems [cacheCount][]translucentItem

	translucent Block    // from both caches, from far to near
	blocks      []*Block // those that are not empty
}

// cullParams decides which items a view sees.
type cullParams struct {
	frustum       culling.Frustum
	ignoredLayers uint32
	shadowPass    bool // it takes only shadow casters, and treats them all as opaque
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
	lookCounts  []int   // how many of those have each look
	sorted      []translucentItem
}

// update brings the set up to date, and returns its blocks in drawing order.
func (v *visibleSet) update(scratch *cullScratch, caches *[cacheCount]instanceCache, params cullParams) []*Block {
	paramsChanged := v.params != params
	v.params = params

	mustSort := false
	for i := range caches {
		cache := &caches[i]
		if !paramsChanged && v.versions[i] == cache.version {
			continue
		}
		hadTranslucent := len(v.translucentItems[i]) > 0
		v.cull(scratch, cache, i)
		scratch.batchOpaque(&v.opaque[i], cache)
		v.versions[i] = cache.version
		if hadTranslucent || len(v.translucentItems[i]) > 0 {
			mustSort = true
		}
	}
	if mustSort {
		v.batchTranslucent(scratch, caches)
	}

	v.blocks = v.blocks[:0]
	for _, block := range [...]*Block{&v.opaque[static], &v.opaque[dynamic], &v.translucent} {
		if len(block.Instances) > 0 {
			v.blocks = append(v.blocks, block)
		}
	}
	return v.blocks
}

// cull finds a cache's visible items. It leaves the opaque ones in the scratch memory, and keeps the translucent ones.
func (v *visibleSet) cull(scratch *cullScratch, cache *instanceCache, cacheIndex int) {
	// There is room for every item, so that turning the camera never allocates.
	opaque := slices.Grow(scratch.opaqueItems[:0], len(cache.items))
	translucent := v.translucentItems[cacheIndex][:0]
	scratch.lookCounts = grow.ToLen(scratch.lookCounts[:0], len(cache.looks))
	params := &v.params

	for group := range cache.groupBounds {
		bounds := (*culling.Box)(&cache.groupBounds[group])
		if !params.frustum.Meets(bounds) {
			continue
		}
		allInside := params.frustum.Contains(bounds)

		end := min((group+1)*groupSize, len(cache.items))
		for i := group * groupSize; i < end; i++ {
			item := &cache.items[i]
			if item.look == noLook || params.ignoredLayers>>item.layer&1 != 0 {
				continue
			}
			if params.shadowPass && !item.castsShadow {
				continue
			}
			if !allInside && !params.frustum.Meets((*culling.Box)(&item.box)) {
				continue
			}

			if item.translucent && !params.shadowPass {
				translucent = append(translucent, translucentItem{
					depth:  params.frustum.Depth(&item.box.Center),
					entity: item.entity,
					cache:  int32(cacheIndex),
					item:   int32(i),
				})
			} else {
				opaque = append(opaque, int32(i))
				scratch.lookCounts[item.look]++
			}
		}
	}

	scratch.opaqueItems = opaque
	v.translucentItems[cacheIndex] = translucent
}

// batchOpaque fills a block with the opaque items that cull has found, in one batch for each look. It is a counting sort.
func (s *cullScratch) batchOpaque(block *Block, cache *instanceCache) {
	block.reset()
	block.Batches = slices.Grow(block.Batches, len(cache.looks))

	// Each look's count gives way to the index at which its next instance goes.
	nextIndex := s.lookCounts
	total := 0
	for look, count := range s.lookCounts {
		nextIndex[look] = total
		if count > 0 {
			block.Batches = append(block.Batches, Batch{Look: cache.looks[look].Look, First: total, Count: count})
			total += count
		}
	}

	// The block grows with room to spare, but never holds more memory than its cache could fill.
	if total > cap(block.Instances) || cap(block.Instances) > cap(cache.items) {
		block.Instances = make([]Instance, min(2*total+1024, cap(cache.items)))
	}
	block.Instances = block.Instances[:total]
	for _, i := range s.opaqueItems {
		next := &nextIndex[cache.items[i].look]
		block.Instances[*next] = cache.instances[i]
		*next++
	}
}

// batchTranslucent sorts both caches' translucent items from far to near. Neighbours with the same look share a batch.
func (v *visibleSet) batchTranslucent(scratch *cullScratch, caches *[cacheCount]instanceCache) {
	scratch.sorted = append(scratch.sorted[:0], v.translucentItems[static]...)
	scratch.sorted = append(scratch.sorted, v.translucentItems[dynamic]...)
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
