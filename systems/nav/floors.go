package nav

import (
	"math"
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/physics"
)

// maxLayers is how many colliders deep a floor is looked for.
const maxLayers = 16

// patch is a connected set of open cells.
type patch struct {
	cells, raised int // raised cells have another surface beneath
	collider      ecs.Entity
	largest       bool
	// floor is false for the top of something that stands on the floor, and that no ramp or step leads up.
	floor bool
}

// findFloors opens the cells that can be stood on. It looks beneath walls, trees and arches until it comes to a floor.
func (b *baker) findFloors() {
	level := float32(math.Cos(float64(b.MaxSlope))) - 1e-4
	whole := slices.Clone(b.surfaces)
	for layer, deeper := 1, true; deeper; layer++ {
		for i, hits := range b.surfaces {
			b.open[i] = len(hits) > 0 && hits[0].Normal[1] >= max(level, 1e-4)
			if len(hits) > 0 {
				b.heights[i] = hits[0].Point[1]
			}
		}
		patches := b.findPatches()
		last := ecs.Entity(0)
		for i, hits := range b.surfaces {
			if patches[b.regions[i]].floor && hits[0].Entity != last {
				last = hits[0].Entity
				b.floors[last] = true
			}
		}
		deeper = false
		for i, hits := range b.surfaces {
			if layer < maxLayers && len(hits) > 1 && !patches[b.regions[i]].floor && !b.floors[hits[0].Entity] {
				b.surfaces[i] = hits[1:]
				deeper = true
			}
		}
	}
	// What was looked beneath may have turned out to be a floor elsewhere, and then no overlap query would find it.
	for i, hits := range whole {
		if slices.ContainsFunc(hits[:len(hits)-len(b.surfaces[i])], func(hit physics.Hit) bool { return b.floors[hit.Entity] }) {
			b.open[i] = false
		}
	}
}

// findPatches numbers the open cells' regions, and returns a patch for each number. That for 0 is empty.
func (b *baker) findPatches() []patch {
	clear(b.regions)
	patches := []patch{{}}
	largest := int32(0)
	var stack []int
	for seed, open := range b.open {
		if !open || b.regions[seed] != 0 {
			continue
		}
		p := patch{collider: b.surfaces[seed][0].Entity}
		region := int32(len(patches))
		b.regions[seed] = region
		stack = append(stack, seed)
		for len(stack) > 0 {
			i := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			p.cells++
			if len(b.surfaces[i]) > 1 {
				p.raised++
			}
			for _, j := range [...]int{i - b.columns, i + b.columns, i - 1, i + 1} {
				if b.open[j] && b.regions[j] == 0 && b.linked(i, j) {
					b.regions[j] = region
					stack = append(stack, j)
				}
			}
		}
		patches = append(patches, p)
		if p.cells > patches[largest].cells {
			largest = region
		}
	}
	for i := 1; i < len(patches); i++ {
		p := &patches[i]
		p.largest = int32(i) == largest
		p.floor = 2*p.raised < p.cells || p.collider == patches[largest].collider
	}
	return patches
}
