package render

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/internal/values/grow"
)

// ClusterSide is how many columns, rows and slices a view is cut into.
const ClusterSide = 32

// Clusters says which point and spot lights can reach each cell of a view. Like a Block it keeps its address, and has a Version.
//
// A cell's lights are those that its column, its row and its slice all have. That takes a fixed amount of memory
// however the lights overlap, where a list for each cell could overflow.
type Clusters struct {
	Version uint64
	Lights  []PlacedLight
	// Masks has the columns from the left, the rows from the bottom, and the slices from the eye. Each is Words long, with a bit for each light.
	// Columns and rows share the viewport evenly. The outer ones, and the first and last slices, reach on without end.
	Masks []uint32
	// Words is a multiple of 4.
	Words int
	// A point that is d metres ahead is in slice floor(log2(d)*SliceScale + SliceOffset).
	SliceScale, SliceOffset float32
}

// Where each kind of mask starts.
const (
	firstColumn = iota * ClusterSide
	firstRow
	firstSlice
	maskCount
)

// clusterBuilder keeps one view's clusters.
type clusterBuilder struct {
	clusters Clusters
	grid     clusterGrid
	centers  []mgl32.Vec3 // The lights' positions in view space, with the depth as a positive Z.
}

// clusterGrid is all but the lights that the clusters depend on.
type clusterGrid struct {
	camera   Camera
	aspect   float32
	eye      mgl32.Vec3
	rotation mgl32.Quat
}

// update sorts the lights into a view's cells, unless neither has changed.
func (b *clusterBuilder) update(view *View, lights []PlacedLight) *Clusters {
	c := &b.clusters
	grid := clusterGrid{camera: view.Camera, aspect: view.aspect(), eye: view.Eye, rotation: view.Rotation}
	if grid == b.grid && slices.Equal(lights, c.Lights) {
		return c
	}
	b.grid = grid
	c.Version++
	c.Lights = append(slices.Grow(c.Lights[:0], cap(lights)), lights...)
	c.Words = maskWords(len(lights))
	c.Masks = grow.ToLen(slices.Grow(c.Masks[:0], maskCount*maskWords(cap(lights))), maskCount*c.Words)

	b.centers = slices.Grow(b.centers[:0], cap(lights))
	toView := view.Rotation.Conjugate()
	for i := range lights {
		center := spatial.Rotate(toView, lights[i].Position.Sub(view.Eye))
		b.centers = append(b.centers, mgl32.Vec3{center[0], center[1], -center[2]})
	}
	b.markStrips(firstColumn, 0, grid.aspect)
	b.markStrips(firstRow, 1, 1)
	b.markSlices()
	return c
}

func maskWords(lights int) int { return (lights + 127) / 128 * 4 }

func (c *Clusters) mark(mask, light int) { c.Masks[mask*c.Words+light/32] |= 1 << (light % 32) }

// markStrips gives each light to the columns or the rows that its sphere reaches.
func (b *clusterBuilder) markStrips(firstMask, axis int, stretch float32) {
	// The plane between two strips is at offset + slope*depth along the axis.
	camera := &b.grid.camera
	halfAtEye := camera.halfHeight(0)
	halfPerMetre := camera.halfHeight(1) - halfAtEye
	var planes [ClusterSide]struct{ offset, slope, secant float32 }
	for i := range planes {
		share := stretch * (2*float32(i)/ClusterSide - 1)
		planes[i].offset = share * halfAtEye
		planes[i].slope = share * halfPerMetre
		planes[i].secant = hypot(1, planes[i].slope)
	}

	for light := range b.centers {
		center := &b.centers[light]
		reach := b.clusters.Lights[light].Range
		reachesPastStart := true
		for strip := range ClusterSide - 1 {
			end := &planes[strip+1]
			pastEnd := center[axis] - end.offset - end.slope*center[2]
			if reachesPastStart && pastEnd < reach*end.secant {
				b.clusters.mark(firstMask+strip, light)
			}
			reachesPastStart = pastEnd > -reach*end.secant
		}
		if reachesPastStart {
			b.clusters.mark(firstMask+ClusterSide-1, light)
		}
	}
}

// markSlices spreads the slices over the depths that any light reaches, each deeper than the last by one ratio.
func (b *clusterBuilder) markSlices() {
	c := &b.clusters
	camera := &b.grid.camera
	nearest := camera.Far
	furthest := camera.Near
	for light := range b.centers {
		nearest = min(nearest, b.centers[light][2]-c.Lights[light].Range)
		furthest = max(furthest, b.centers[light][2]+c.Lights[light].Range)
	}
	furthest = max(min(furthest, camera.Far), 1e-3)
	nearest = mgl32.Clamp(nearest, furthest/100, furthest/1.01)
	c.SliceScale = ClusterSide / log2(furthest/nearest)
	c.SliceOffset = -log2(nearest) * c.SliceScale

	sliceAt := func(depth float32) int {
		return min(int(log2(mgl32.Clamp(depth, nearest, furthest))*c.SliceScale+c.SliceOffset), ClusterSide-1)
	}
	for light := range b.centers {
		last := sliceAt(b.centers[light][2] + c.Lights[light].Range)
		for slice := sliceAt(b.centers[light][2] - c.Lights[light].Range); slice <= last; slice++ {
			c.mark(firstSlice+slice, light)
		}
	}
}

func log2(x float32) float32 { return float32(math.Log2(float64(x))) }
