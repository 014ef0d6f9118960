package nav

import (
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/physics"
)

// maxLayers is how many colliders deep a floor is looked for.
const maxLayers = 16

// regionInfo describes a region: a connected set of walkable cells.
type regionInfo struct {
	cells    int
	raised   int        // how many of the cells have another surface beneath
	collider ecs.Entity // that of its first cell
	largest  bool
	// floor is false for the top of something that stands on the floor, and that no ramp or step leads up.
	floor bool
}

// findFloors marks the cells that can be stood on. It looks beneath walls, trees and arches until it comes to a floor.
func (b *baker) findFloors() {
	allSurfaces := slices.Clone(b.surfaces)
	for layer := 1; ; layer++ {
		b.markLevelCells()
		infos := b.labelRegions()
		b.noteFloorColliders(infos)
		if layer == maxLayers {
			break
		}
		peeled := b.peelSurfaces(infos)
		if !peeled {
			break
		}
	}

	// A collider that was peeled off here may have turned out to be a floor elsewhere.
	// Then no overlap query would find it, so the cells beneath it are ruled out now.
	isFloor := func(hit physics.Hit) bool { return b.floors[hit.Entity] }
	for i, hits := range allSurfaces {
		peeled := hits[:len(hits)-len(b.surfaces[i])]
		if slices.ContainsFunc(peeled, isFloor) {
			b.walkable[i] = false
		}
	}
}

// markLevelCells takes each cell's height from its top surface, and makes it walkable unless that is too steep.
func (b *baker) markLevelCells() {
	minNormalY := b.minNormalY()
	for i, hits := range b.surfaces {
		b.walkable[i] = len(hits) > 0 && hits[0].Normal[1] >= minNormalY
		if len(hits) > 0 {
			b.heights[i] = hits[0].Point[1]
		}
	}
}

func (b *baker) noteFloorColliders(infos []regionInfo) {
	var last ecs.Entity // Neighbouring cells mostly have the same collider, and this saves the map's work for them.
	for i, hits := range b.surfaces {
		if infos[b.regions[i]].floor && hits[0].Entity != last {
			last = hits[0].Entity
			b.floors[last] = true
		}
	}
}

// peelSurfaces drops each cell's top surface if that is no floor and has another beneath. It reports whether it dropped any.
func (b *baker) peelSurfaces(infos []regionInfo) (peeled bool) {
	for i, hits := range b.surfaces {
		if len(hits) > 1 && !infos[b.regions[i]].floor && !b.floors[hits[0].Entity] {
			b.surfaces[i] = hits[1:]
			peeled = true
		}
	}
	return peeled
}

// labelRegions numbers the regions of the walkable cells by flood fill, and describes each. The entry for 0 is empty.
func (b *baker) labelRegions() []regionInfo {
	clear(b.regions)
	infos := []regionInfo{{}}
	var largest int32
	var stack []int
	for seed, walkable := range b.walkable {
		if !walkable || b.regions[seed] != 0 {
			continue
		}
		info := regionInfo{collider: b.surfaces[seed][0].Entity}
		region := int32(len(infos))
		b.regions[seed] = region
		stack = append(stack, seed)
		for len(stack) > 0 {
			i := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			info.cells++
			if len(b.surfaces[i]) > 1 {
				info.raised++
			}
			for _, j := range [...]int{i - b.columns, i + b.columns, i - 1, i + 1} {
				if b.walkable[j] && b.regions[j] == 0 && b.connected(i, j) {
					b.regions[j] = region
					stack = append(stack, j)
				}
			}
		}
		infos = append(infos, info)
		if info.cells > infos[largest].cells {
			largest = region
		}
	}

	for i := 1; i < len(infos); i++ {
		info := &infos[i]
		info.largest = int32(i) == largest
		mostlyLowest := 2*info.raised < info.cells
		info.floor = mostlyLowest || info.collider == infos[largest].collider
	}
	return infos
}
