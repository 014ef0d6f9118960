package render

import (
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/sys/workers"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/transform"
)

// There are two instance caches. Particles have their own, since their number changes from frame to frame.
const (
	objectCache = iota
	particleCache
	cacheCount
)

// Once more than one item in refillShare has changed, filling the cache from the tables is quicker than patching it.
const refillShare = 3

// These are how many entities of each sort take about as long to extract as jobTime.
const (
	meshesPerJob    = 512
	compoundsPerJob = 128 // They have a few parts each.
	modelsPerJob    = 16
	emittersPerJob  = 4
)

// extractor copies what can be drawn from the world's tables into the instance caches.
// In each frame it reads only the entities that the world has recorded as changed.
type extractor struct {
	world        *ecs.World
	tree         *transform.Tree
	interpolator *poseInterpolator
	columns      entityColumns
	caches       [cacheCount]instanceCache
	outlined     outlinedSet
	addedKinds   int  // This many of the world's addedExtractors have a kind.
	updating     bool // It stays set if an extractor panics, which leaves the caches half done.

	team   lazyTeam
	mover  instanceMover
	queues [cacheCount]extractionQueue
}

func (x *extractor) init(w *ecs.World, interpolator *poseInterpolator) {
	x.world = w
	x.tree = transform.TreeOf(w)
	x.interpolator = interpolator
	x.columns = newEntityColumns(w)
	x.team.Team = workers.NewTeam(w.Workers())
	x.mover.init(&x.caches[objectCache])
	for i := range x.queues {
		x.queues[i].init(x, &x.caches[i])
		x.caches[i].looks = newLookTable()
		x.caches[i].matrices = drawnMatrices{interpolator: interpolator, column: x.columns.matrices}
	}

	models := newModelExtractor(w)
	x.caches[objectCache].kinds = []*drawableKind{
		newDrawableKind(w, extractMesh, kindOptions{rowsPerJob: meshesPerJob, traits: isRigid}),
		newDrawableKind(w, models.extractStill, kindOptions{rowsPerJob: compoundsPerJob, filter: []ecs.Term{ecs.Without[animation.Animator](w)}}),
		newDrawableKind(w, models.extractAnimated, kindOptions{rowsPerJob: modelsPerJob, watched: []ecs.Term{changed[ModelRenderer](w)}}),
		newDrawableKind(w, extractBillboard, kindOptions{rowsPerJob: meshesPerJob}),
		newDrawableKind(w, extractTerrain, kindOptions{rowsPerJob: modelsPerJob}),
		newDrawableKind(w, extractLODGroup, kindOptions{rowsPerJob: compoundsPerJob, traits: isLevel}),
	}
	x.caches[particleCache].kinds = []*drawableKind{
		newDrawableKind(w, extractParticles, kindOptions{rowsPerJob: emittersPerJob, unposed: true}),
	}
	x.takeAddedKinds()
}

func (x *extractor) takeAddedKinds() {
	added := ecs.Resource[addedExtractors](x.world)
	if added == nil {
		return
	}
	cache := &x.caches[objectCache]
	for _, newKind := range added.newKinds[x.addedKinds:] {
		cache.kinds = append(cache.kinds, newKind())
		x.addedKinds++
	}
}

// extract brings the instances up to date with the world.
func (x *extractor) extract() {
	x.tree.UpdateMatrices() // free, unless something moved after the last Step
	x.interpolator.update(x.world, x.tree)
	x.update()
}

// update brings the caches up to date.
func (x *extractor) update() {
	defer x.team.stop()
	x.takeAddedKinds()
	outdated := x.updating || x.outlined.changed
	x.outlined.changed = false
	x.updating = true
	x.mover.reset()
	for i := range x.caches {
		cache := &x.caches[i]
		cache.toldSince = cache.version
		limit := 0
		if i == objectCache {
			limit = len(cache.items) / refillShare
		}

		changes := x.findChanges(cache, limit)
		switch materialsChanged := cache.looks.readMaterials(); {
		case changes > limit || materialsChanged || outdated || cache.isWasteful() || cache.isScrambled:
			x.refill(cache, &x.queues[i])
		case cache.regions.countFrame() || changes > 0 || x.mover.hasJobsFor(cache):
			x.patch(cache, &x.queues[i])
		}
	}
	x.updating = false
}

// findChanges gives the mover the rigid items that have moved, and returns about how many entities must be extracted or removed.
// It lists those in their kinds, unless they are more than some limit.
func (x *extractor) findChanges(cache *instanceCache, limit int) (total int) {
	for _, kind := range cache.kinds {
		changes := kind.watched.Changes()
		kind.removed = changes.Removed
		kind.changed = kind.changed[:0]
		kind.interpolated = kind.interpolated[:0]
		count := len(changes.Removed) + len(changes.Added) + len(changes.Changed)
		if total+count <= limit {
			kind.changed = append(kind.changed, changes.Added...)
			kind.changed = append(kind.changed, changes.Changed...)
		}
		if kind.poses != nil {
			// Most often the same entities have both changed and moved.
			count = max(count, x.findMoved(kind, limit-total), x.findInterpolated(kind))
		}
		total += count
	}
	return total
}

func (x *extractor) findMoved(kind *drawableKind, limit int) (count int) {
	for table := range kind.all.Tables() {
		rows := kind.poses.ChangedRows(table)
		moved := rows.Len()
		if moved == 0 {
			continue
		}
		entities := table.Entities()
		if matrices := x.columns.matrices.In(table); kind.traits&isRigid != 0 && matrices != nil {
			x.mover.addRows(kind, entities, matrices, rows)
			continue
		}
		count += moved
		if count <= limit {
			for row := range rows.All() {
				kind.changed = append(kind.changed, entities[row])
			}
		}
	}
	return count
}

// findInterpolated is for what is drawn between two poses. That moves in every frame, and once more when it ends.
func (x *extractor) findInterpolated(kind *drawableKind) (count int) {
	if len(kind.itemSpans) == 0 {
		return 0
	}
	if kind.traits&isRigid != 0 {
		x.mover.addInterpolated(kind, x.interpolator)
	} else {
		kind.interpolated = x.appendDrawn(kind.interpolated, kind, x.interpolator.entities)
	}
	kind.interpolated = x.appendDrawn(kind.interpolated, kind, x.interpolator.ended)
	return len(kind.interpolated)
}

// appendDrawn appends those of some entities for which a kind has any items.
func (x *extractor) appendDrawn(into []ecs.Entity, kind *drawableKind, entities []ecs.Entity) []ecs.Entity {
	for _, e := range entities {
		if span := kind.itemsOf(e); span.count > 0 && x.caches[objectCache].entities[span.first] == e {
			into = append(into, e)
		}
	}
	return into
}

func (x *extractor) refill(cache *instanceCache, queue *extractionQueue) {
	expected := 0
	for _, kind := range cache.kinds {
		for table := range kind.all.Tables() {
			queue.addTable(kind, table)
			expected += table.Len()
		}
	}
	cache.beginRefill(expected)
	queue.run()
	if cache.shrink(expected) {
		queue.drawings = nil
		x.mover.shrink()
	}
	cache.looks.dropUnused()
	cache.regions.rebuild(&cache.itemList, &x.team, x.tree.UsesVectorKernels())
}

func (x *extractor) patch(cache *instanceCache, queue *extractionQueue) {
	cache.version++
	cache.regions.beginPatch()
	// Those that have gone come first, as a new entity may have the index of one.
	for _, kind := range cache.kinds {
		for _, e := range kind.removed {
			cache.remove(kind, e)
		}
	}
	if x.mover.hasJobsFor(cache) {
		x.mover.run(&x.team, x.tree.UsesVectorKernels())
	}
	for _, kind := range cache.kinds {
		kind.changed = x.appendDrawn(kind.changed, kind, kind.interpolated) // Some may just have been removed.
		slices.Sort(kind.changed)
		kind.changed = slices.Compact(kind.changed)
		queue.addEntities(kind, kind.changed)
	}
	queue.run()
	cache.looks.dropUnused()
	cache.regions.finishPatch(&cache.itemList, &x.team, x.tree.UsesVectorKernels())
}
