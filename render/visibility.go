package render

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/culling"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/internal/values/rows"
)

// visibleSet is the part of the instance caches that one camera or one shadow map sees, in batches.
// Its blocks are changed only where what it sees has, whether the items have moved or the view.
type visibleSet struct {
	params cullParams
	parts  [cacheCount]visiblePart

	translucent Block // from both caches
	sorter      depthSorter
	drafts      []Batch

	blocks []*Block // those that are not empty
}

// visiblePart is what a view sees of one cache.
type visiblePart struct {
	cache   *instanceCache
	version uint64 // of the cache, when it was last culled

	seen             seenRegions
	visits           []regionVisit
	translucentCount int

	blockLayout
}

// partUpdate is one frame's work on a part.
type partUpdate struct {
	*visiblePart
	params        *cullParams
	paramsChanged bool
	// since is the version of the cache that the part was last culled for.
	since uint64

	copies             int // At most this many of the block's instances must be copied from the cache.
	rearranged         bool
	posesChanged       bool
	translucentChanged bool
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

// cullScratch is one worker's working memory, which all visible sets share.
type cullScratch struct {
	unplaced    rows.Set // These items need a place in the block.
	batchOfLook []int32  // An entry counts only if it leads to a batch of its own look, so it is never cleared.
}

func (s *cullScratch) reserve(caches *[cacheCount]instanceCache) {
	for i := range caches {
		s.unplaced.Reserve(cap(caches[i].items))
		s.batchOfLook = grow.ToLen(s.batchOfLook, len(caches[i].looks.entries))
	}
}

// appendUpdates gives the set its parameters for this frame, and appends the work on those of its parts that have any.
func (v *visibleSet) appendUpdates(into []partUpdate, caches *[cacheCount]instanceCache, params *cullParams) []partUpdate {
	paramsChanged := v.params != *params
	v.params = *params
	for i := range caches {
		cache := &caches[i]
		part := &v.parts[i]
		if i == particleCache && params.shadowPass && part.seen.isEmpty() {
			continue // Particles cast no shadows.
		}
		cache.regions.views++
		if !paramsChanged && part.version == cache.version {
			continue
		}

		update := partUpdate{visiblePart: part, params: &v.params, paramsChanged: paramsChanged, since: part.version}
		if cap(part.block.Instances) > cap(cache.items) {
			// The cache has given most of its memory back, and so does the part.
			update.translucentChanged = true
			*part = visiblePart{blockLayout: blockLayout{block: Block{Version: part.block.Version}}}
		}
		part.cache = cache
		part.version = cache.version
		into = append(into, update)
	}
	return into
}

// publish ends the updates of the set's parts.
func (v *visibleSet) publish(updates []partUpdate) {
	translucentChanged := false
	posesChanged := false
	for i := range updates {
		u := &updates[i]
		v.publishOpaque(u)
		translucentChanged = translucentChanged || u.translucentChanged
		posesChanged = posesChanged || u.translucentChanged && u.hasPosedTranslucent()
	}
	if translucentChanged {
		v.publishTranslucent(posesChanged)
	}

	v.blocks = v.blocks[:0]
	for _, block := range [...]*Block{&v.parts[objectCache].block, &v.parts[particleCache].block, &v.translucent} {
		if len(block.Instances) > 0 {
			v.blocks = append(v.blocks, block)
		}
	}
}

// takeDrafts makes the drafts a block's batches, and reports whether that has changed them.
func (v *visibleSet) takeDrafts(block *Block) (changed bool) {
	changed = !slices.Equal(block.Batches, v.drafts)
	if changed {
		clear(block.Batches) // so that their assets can be freed
		block.Batches = append(block.Batches[:0], v.drafts...)
	}
	clear(v.drafts)
	v.drafts = v.drafts[:0]
	return changed
}
