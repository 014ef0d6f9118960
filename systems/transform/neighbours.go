package transform

import (
	"fmt"
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/internal/values/grow"
)

// Neighbours finds the entities near a point, by their world positions as of its last Update. They need no collider.
//
// It holds a copy of the positions, so any number of workers may search it while they move the entities. Searches allocate nothing.
// In a system's Access, Update counts as reading Position, Rotation and Scale.
type Neighbours struct {
	tree     *Tree
	query    *ecs.Query
	perMetre float64 // It is the number of cells.
	updated  bool

	// The points are sorted into a hashed grid. Cells that follow each other along X have buckets that do,
	// so that a search reads whole runs. Bucket i holds points[starts[i]:starts[i+1]].
	points   []point
	starts   []int32
	unsorted []point
}

// Neighbour is an entity that a search has found.
type Neighbour struct {
	Entity   ecs.Entity
	Position mgl32.Vec3
	// DistanceSquared is from the search's centre.
	DistanceSquared float32
}

type point struct {
	entity   ecs.Entity
	position mgl32.Vec3
	line     uint32 // It tells apart the lines of cells that share buckets.
}

// NewNeighbours returns an index of the active entities that have a Position and meet the terms.
// Searches are quickest with a radius of about cellSize, in metres, but may have any.
func NewNeighbours(w *ecs.World, cellSize float32, terms ...ecs.Term) *Neighbours {
	if !(cellSize > 0 && cellSize <= math.MaxFloat32) {
		panic(fmt.Sprintf("transform: NewNeighbours: the cell size is %v; give about the radius that you will search with", cellSize))
	}
	all := append([]ecs.Term{ecs.With[Position](w)}, terms...)
	return &Neighbours{tree: TreeOf(w), query: w.Query(all...), perMetre: 1 / float64(cellSize)}
}

// OutsideSnapshots lets a component or resource point to the index. Update it again after a Restore.
func (*Neighbours) OutsideSnapshots() {}

// Update reads the positions again, which takes time by their number. Call it once a frame, before the searches.
// An entity whose position is not finite is left out.
func (n *Neighbours) Update() {
	n.updated = true
	n.collect()

	// This is a counting sort. Bucket i is counted in starts[i+2], so the running sum leaves its start in starts[i+1].
	// Filling moves that on to its end, which is where bucket i+1 starts.
	buckets := 1 << bits.Len(uint(len(n.unsorted)))
	n.starts = grow.ToLen(n.starts[:0], buckets+2)
	for i := range n.unsorted {
		n.starts[n.bucketOf(&n.unsorted[i])+2]++
	}
	for i := 1; i < len(n.starts); i++ {
		n.starts[i] += n.starts[i-1]
	}
	n.points = slices.Grow(n.points[:0], len(n.unsorted))[:len(n.unsorted)]
	for i := range n.unsorted {
		next := &n.starts[n.bucketOf(&n.unsorted[i])+1]
		n.points[*next] = n.unsorted[i]
		*next++
	}
}

func (n *Neighbours) collect() {
	tree := n.tree
	n.unsorted = n.unsorted[:0]
	ecs.Each(n.query, tree.positions, func(e ecs.Entity, local *Position) {
		p := point{entity: e, position: mgl32.Vec3(*local)}
		if tree.links.find(p.entity) != nil {
			p.position = tree.WorldPosition(p.entity)
		}
		if spatial.FiniteVector(p.position) {
			p.line = lineOf(n.cell(float64(p.position[1])), n.cell(float64(p.position[2])))
			n.unsorted = append(n.unsorted, p)
		}
	})
}

// maxCell keeps the difference of two cells within 32 bits. All that lies further out shares the last cell.
const maxCell = 1 << 29

func (n *Neighbours) cell(coordinate float64) int32 {
	return int32(math.Floor(min(max(coordinate*n.perMetre, -maxCell), maxCell)))
}

// lineOf numbers a line of cells along X. Lines within maxSpan of each other get different numbers.
func lineOf(y, z int32) uint32 { return uint32(y)*maxSpan + uint32(z) }

const maxSpan = 1 << 16

func (n *Neighbours) bucket(line uint32, x int32) int {
	const goldenRatio = 0x9E3779B97F4A7C15
	scattered := uint32(uint64(line) * goldenRatio >> 32)
	return int((scattered + uint32(x)) & uint32(n.buckets()-1))
}

func (n *Neighbours) buckets() int { return len(n.starts) - 2 }

func (n *Neighbours) bucketOf(p *point) int { return n.bucket(p.line, n.cell(float64(p.position[0]))) }

// Within visits the entities that are at most radius from a centre, which includes one that stands there itself.
// Their order depends only on the world's state at Update. A centre that is not finite, or a negative radius, finds none.
func (n *Neighbours) Within(centre mgl32.Vec3, radius float32) iter.Seq[Neighbour] {
	return func(yield func(Neighbour) bool) { n.search(centre, radius, yield) }
}

// Nearest returns the nearest entity that is at most radius from a centre, leaving one out, which may be zero.
// Of several that are as near, it returns the lowest.
func (n *Neighbours) Nearest(centre mgl32.Vec3, radius float32, except ecs.Entity) (nearest Neighbour, found bool) {
	for other := range n.Within(centre, radius) {
		tied := other.DistanceSquared == nearest.DistanceSquared && other.Entity < nearest.Entity
		if other.Entity != except && (!found || other.DistanceSquared < nearest.DistanceSquared || tied) {
			nearest = other
			found = true
		}
	}
	return nearest, found
}

// sphere is what a search looks in.
type sphere struct{ x, y, z, radiusSquared float32 }

func (n *Neighbours) search(centre mgl32.Vec3, radius float32, yield func(Neighbour) bool) {
	if !n.updated {
		panic("transform: Neighbours was searched before its first Update; call that once a frame")
	}
	if !(radius >= 0) || !spatial.FiniteVector(centre) {
		return
	}
	within := sphere{centre[0], centre[1], centre[2], radius * radius}

	// The margin covers the rounding of the distance.
	reach := float64(radius) * (1 + 1e-6)
	var low, span [3]int32
	for axis, at := range centre {
		low[axis] = n.cell(float64(at) - reach)
		span[axis] = n.cell(float64(at)+reach) - low[axis] + 1
	}
	if max(span[1], span[2]) > maxSpan || int64(span[1])*int64(span[2]) > int64(len(n.points)) || int(span[0]) > n.buckets() {
		within.visit(n.points, nil, yield)
		return
	}

	for y := range span[1] {
		for z := range span[2] {
			line := lineOf(low[1]+y, low[2]+z)
			first := n.bucket(line, low[0])
			end := first + int(span[0])
			wrapped := max(end-n.buckets(), 0)
			if !within.visit(n.points[n.starts[first]:n.starts[end-wrapped]], &line, yield) ||
				wrapped > 0 && !within.visit(n.points[:n.starts[wrapped]], &line, yield) {
				return
			}
		}
	}
}

// visit yields those of some points that are in the sphere and, unless that is nil, on a line. It reports whether to go on.
func (s *sphere) visit(points []point, line *uint32, yield func(Neighbour) bool) bool {
	for i := range points {
		p := &points[i]
		dx := p.position[0] - s.x
		dy := p.position[1] - s.y
		dz := p.position[2] - s.z
		squared := float32(dx*dx) + float32(dy*dy) + float32(dz*dz)
		if squared <= s.radiusSquared && (line == nil || p.line == *line) && !yield(Neighbour{p.entity, p.position, squared}) {
			return false
		}
	}
	return true
}
