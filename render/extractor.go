package render

import (
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/particles"
	"github.com/facet/facet/systems/physics"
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

// extractor copies what can be drawn from the world's tables into the instance caches.
// In each frame it reads only the entities that the world has recorded as changed.
type extractor struct {
	world        *ecs.World
	tree         *transform.Tree
	interpolator *poseInterpolator
	caches       [cacheCount]instanceCache

	meshes     ecs.Column[MeshRenderer]
	models     ecs.Column[ModelRenderer]
	animators  ecs.Column[animation.Animator]
	matrices   ecs.Column[transform.WorldMatrix]
	alphas     ecs.Column[Alpha]
	layers     ecs.Column[transform.Layer]
	billboards ecs.Column[Billboard]
	emitters   ecs.Column[particles.Emitter]
	terrains   ecs.Column[physics.Terrain]

	objects  []drawableQuery // Each entity that draws more than particles matches exactly one.
	emitting drawableQuery

	changed      []ecs.Entity
	interpolated []ecs.Entity // These were drawn between two poses in the last frame.
	modelPoser   modelPoser
	modelQueue   modelQueue
	composed     transform.WorldMatrix // for the entity in hand, if it has no WorldMatrix of its own
}

// drawableQuery is two queries for the same entities: one to visit them all, and one to ask for their changes.
type drawableQuery struct{ all, watched *ecs.Query }

func newDrawableQuery(w *ecs.World, terms, watched []ecs.Term) drawableQuery {
	// A Restore does not rewind the caches, even if a system builds the draw list.
	watched = slices.Concat(terms, watched, []ecs.Term{ecs.NoRewind()})
	return drawableQuery{all: w.Query(terms...), watched: w.Query(watched...)}
}

func (x *extractor) init(w *ecs.World, interpolator *poseInterpolator) {
	x.world = w
	x.tree = transform.TreeOf(w)
	x.interpolator = interpolator
	x.modelQueue.skeletons = animation.SkeletonsOf(w)

	x.meshes = ecs.Read[MeshRenderer](w).Optional()
	x.models = ecs.Read[ModelRenderer](w).Optional()
	x.animators = ecs.Read[animation.Animator](w).Optional()
	x.matrices = ecs.Read[transform.WorldMatrix](w).Optional()
	x.alphas = ecs.Read[Alpha](w).Optional()
	x.layers = ecs.Read[transform.Layer](w).Optional()
	x.billboards = ecs.Read[Billboard](w).Optional()
	x.emitters = ecs.Read[particles.Emitter](w).Optional()
	x.terrains = ecs.Read[physics.Terrain](w).Optional()

	watched := []ecs.Term{x.alphas.Changed(), x.layers.Changed()}
	emitter := drawableKindOf[particles.Emitter](w)
	x.emitting = newDrawableQuery(w, []ecs.Term{emitter.with}, append(watched, emitter.changed))

	kinds := []drawableKind{
		drawableKindOf[MeshRenderer](w),
		drawableKindOf[ModelRenderer](w),
		drawableKindOf[animation.Animator](w),
		drawableKindOf[Billboard](w),
		drawableKindOf[physics.Terrain](w),
	}
	for _, kind := range kinds {
		watched = append(watched, kind.changed)
	}
	// The poses are for entities that have no WorldMatrix.
	watched = append(watched, x.matrices.Changed(), changed[transform.Position](w), changed[transform.Rotation](w), changed[transform.Scale](w))

	// Each kind's query leaves out the kinds before it, so that an entity with several is visited once.
	var earlierKinds []ecs.Term
	for _, kind := range kinds {
		x.objects = append(x.objects, newDrawableQuery(w, append(earlierKinds, kind.with), watched))
		earlierKinds = append(earlierKinds, kind.without)
	}
}

// drawableKind holds the query terms for a component that draws something.
type drawableKind struct{ with, without, changed ecs.Term }

func drawableKindOf[T any](w *ecs.World) drawableKind {
	return drawableKind{with: ecs.Read[T](w), without: ecs.Without[T](w), changed: changed[T](w)}
}

func changed[T any](w *ecs.World) ecs.Term { return ecs.Read[T](w).Optional().Changed() }

// update brings the caches up to date.
func (x *extractor) update() {
	x.updateObjects(&x.caches[objectCache])

	cache := &x.caches[particleCache]
	changes := x.emitting.watched.Changes()
	if countOf(changes) > 0 || cache.materialsChanged() {
		cache.reset()
		x.extractAllParticles(cache)
		cache.finishFill()
	}
}

func countOf(changes ecs.Changes) int {
	return len(changes.Added) + len(changes.Changed) + len(changes.Removed)
}

func (x *extractor) updateObjects(cache *instanceCache) {
	worthPatching := x.findChanged(len(cache.items) / refillShare)
	if !worthPatching || cache.materialsChanged() || cache.isWasteful() {
		cache.reset()
		x.extractAllObjects(cache)
		cache.finishFill()
		return
	}
	if len(x.changed) == 0 {
		return
	}

	x.poseChangedAhead()
	defer x.modelQueue.reset()
	cache.beginPatch()
	// The dead go first, as a new entity may have the index of one.
	for _, e := range x.changed {
		if !x.world.Alive(e) {
			cache.replace(e, cache.end())
		}
	}
	for _, e := range x.changed {
		if x.world.Alive(e) {
			end := cache.end()
			x.extractEntity(cache, e)
			cache.replace(e, end)
		}
	}
	cache.finishPatch()
}

// findChanged lists the entities to extract again, unless there are more than some number.
func (x *extractor) findChanged(limit int) (listed bool) {
	x.changed = x.changed[:0]
	count := 0
	for _, query := range x.objects {
		changes := query.watched.Changes()
		count += countOf(changes)
		if count <= limit {
			x.changed = append(x.changed, changes.Removed...)
			x.changed = append(x.changed, changes.Added...)
			x.changed = append(x.changed, changes.Changed...)
		}
	}

	// What is drawn between two poses moves in every frame, and once more when that ends.
	x.changed = append(x.changed, x.interpolated...)
	x.interpolated = x.interpolator.appendEntities(x.interpolated[:0])
	x.changed = append(x.changed, x.interpolated...)
	if max(count, len(x.interpolated)) > limit {
		return false
	}
	slices.Sort(x.changed)
	x.changed = slices.Compact(x.changed)
	return true
}
