package render

import (
	"cmp"
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
)

// Picker finds what a world draws, with or without colliders, but for particles. It is for tools: a ray is tested against
// the box of each object, and then against every triangle of those that it enters. It needs no camera and no window.
type Picker struct {
	interpolator poseInterpolator
	extractor    extractor
	entered      []enteredItem
	vertices     []mgl32.Vec3 // They are those of the posed mesh in hand.
}

// Hit is where a ray meets what an entity draws.
type Hit struct {
	Entity ecs.Entity
	// Normal is the triangle's. It has length 1, and faces the ray.
	Point, Normal mgl32.Vec3
	Distance      float32
}

type enteredItem struct {
	item     int32
	distance float32
}

// NewPicker returns a picker for w. Make one and keep it, as the world keeps track of changes for each.
func NewPicker(w *ecs.World) *Picker {
	p := &Picker{}
	p.extractor.init(w, &p.interpolator)
	return p
}

// Raycast returns the nearest place where a ray meets a triangle of an entity that accept, unless it is nil, accepts.
// It passes through the backs that are not drawn, but not through a texture's clear parts. It does not know what a vertex shader moves.
func (p *Picker) Raycast(origin, direction mgl32.Vec3, accept func(ecs.Entity) bool) (nearest Hit, found bool) {
	direction, ok := spatial.Direction(direction)
	if !ok || !spatial.FiniteVector(origin) {
		return Hit{}, false
	}
	cache := p.update()
	p.entered = p.entered[:0]
	for i := range cache.boxes {
		if distance, hit := rayEntersBox(origin, direction, &cache.boxes[i]); hit && cache.isPickable(i) {
			p.entered = append(p.entered, enteredItem{item: int32(i), distance: distance})
		}
	}
	slices.SortFunc(p.entered, func(a, b enteredItem) int {
		return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.item, b.item))
	})

	for _, entered := range p.entered {
		if found && entered.distance > nearest.Distance {
			break
		}
		e := cache.entities[entered.item]
		if accept != nil && !accept(e) {
			continue
		}
		if hit, ok := p.castAtItem(cache, entered.item, origin, direction); ok && (!found || hit.Distance < nearest.Distance) {
			nearest = hit
			nearest.Entity = e
			found = true
		}
	}
	return nearest, found
}

// Boxes yields a box in world space around each mesh that is drawn, with its entity. A model has one for each part.
// Do not change the world or use the picker inside the loop.
func (p *Picker) Boxes() iter.Seq2[ecs.Entity, asset.Box] {
	return func(yield func(ecs.Entity, asset.Box) bool) {
		cache := p.update()
		for i := range cache.boxes {
			if cache.isPickable(i) && !yield(cache.entities[i], asset.Box(cache.boxes[i])) {
				return
			}
		}
	}
}

func (p *Picker) update() *instanceCache {
	p.extractor.extract()
	return &p.extractor.caches[objectCache]
}

// isPickable reports whether an item is drawn, and of a LODGroup whether it is of the finest level.
func (c *instanceCache) isPickable(item int) bool {
	if c.lookOf[item] == noLook {
		return false
	}
	return c.items[item].traits&isLevel == 0 || c.level(int32(item)).isShownTo(&viewer{})
}
