package geom

import (
	"errors"
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// ErrNoTriangles is for a mesh none of whose triangles has an area.
var ErrNoTriangles = errors.New("it has no triangles")

const (
	// boxPadding is the share of a mesh's size that is added around each box of its tree.
	boxPadding = 1e-6
	// A leaf has up to maxLeafTriangles.
	maxLeafTriangles = 2
	// splitBins is the number of places along an axis at which a split is tried.
	splitBins = 16
	// From evenSplitDepth on, triangles are split in the middle of their list. That bounds the time for any mesh.
	evenSplitDepth = 24
)

// NewMesh returns the surface of up to a count of triangles, which are numbered as they come. It leaves out those with no area.
func NewMesh(count int, triangles iter.Seq[[3]mgl32.Vec3]) (*Surface, error) {
	b := meshBuilder{triangles: make([]meshTriangle, 0, count)}
	all := emptyBox
	var index int32
	for corners := range triangles {
		f := Facet{Corners: Mat{VecOf(&corners[0]), VecOf(&corners[1]), VecOf(&corners[2])}}
		longest := max(f.Corners[1].Sub(f.Corners[0]).LenSqr(), f.Corners[2].Sub(f.Corners[0]).LenSqr())
		if f.normal().LenSqr() > 1e-14*longest*longest {
			b.triangles = append(b.triangles, meshTriangle{corners: corners, index: index})
			all.addTriangle(&corners)
		}
		index++
	}
	if len(b.triangles) == 0 {
		return nil, ErrNoTriangles
	}

	low := VecOf(&all.low)
	high := VecOf(&all.high)
	s := &Surface{centre: low.Add(high).Scale(0.5), half: high.Sub(low).Scale(0.5)}
	b.centre = s.centre
	b.padding = boxPadding * (s.half.X + s.half.Y + s.half.Z)
	b.nodes = make([]meshNode, 0, len(b.triangles)/6+1)
	b.addNode(0, len(b.triangles), 0)
	s.tree = meshTree{nodes: b.nodes, triangles: b.triangles}
	return s, nil
}

// meshBuilder makes a meshTree from the top down, by the surface area heuristic.
type meshBuilder struct {
	triangles []meshTriangle
	nodes     []meshNode
	centre    Vec
	padding   float64
}

type meshBox struct{ low, high mgl32.Vec3 }

var emptyBox = meshBox{
	low:  mgl32.Vec3{math.MaxFloat32, math.MaxFloat32, math.MaxFloat32},
	high: mgl32.Vec3{-math.MaxFloat32, -math.MaxFloat32, -math.MaxFloat32},
}

func (b *meshBox) add(low, high *mgl32.Vec3) {
	for axis := range 3 {
		b.low[axis] = min(b.low[axis], low[axis])
		b.high[axis] = max(b.high[axis], high[axis])
	}
}

func (b *meshBox) addTriangle(corners *[3]mgl32.Vec3) {
	for i := range corners {
		b.add(&corners[i], &corners[i])
	}
}

func (b *meshBox) area() float64 {
	side := VecOf(&b.high).Sub(VecOf(&b.low))
	return side.X*side.Y + side.Y*side.Z + side.Z*side.X
}

// key is three times the triangle's middle along an axis.
func (t *meshTriangle) key(axis int) float64 {
	return float64(t.corners[0][axis]) + float64(t.corners[1][axis]) + float64(t.corners[2][axis])
}

// addNode adds the node of a range of triangles, and returns its box. It splits the range again and again,
// each time the part that has the most triangles, until it has a part for each child.
func (b *meshBuilder) addNode(from, to, depth int) (meshChild, meshBox) {
	var buffer [nodeWidth + 1]int
	ends := append(buffer[:0], from, to)
	for len(ends) <= nodeWidth {
		largest := 1
		for i := 2; i < len(ends); i++ {
			if ends[i]-ends[i-1] > ends[largest]-ends[largest-1] {
				largest = i
			}
		}
		part := b.triangles[ends[largest-1]:ends[largest]]
		if len(part) == 1 {
			break
		}
		first := len(part) / 2
		if depth < evenSplitDepth && len(part) > 2 {
			first = partition(part)
		}
		ends = slices.Insert(ends, largest, ends[largest-1]+first)
	}

	index := len(b.nodes)
	b.nodes = append(b.nodes, meshNode{})
	box := emptyBox
	for i := range nodeWidth {
		var child meshChild
		childBox := emptyBox
		if i+1 < len(ends) {
			child, childBox = b.addChild(ends[i], ends[i+1], depth+1)
		}
		box.add(&childBox.low, &childBox.high)
		n := &b.nodes[index]
		n.children[i] = child
		for axis, centre := range b.centre.array() {
			n.sides[2*axis][i] = float32(float64(childBox.low[axis]) - centre - b.padding)
			n.sides[2*axis+1][i] = float32(float64(childBox.high[axis]) - centre + b.padding)
		}
	}
	return meshChild(index << leafCountBits), box
}

func (b *meshBuilder) addChild(from, to, depth int) (meshChild, meshBox) {
	if to-from > maxLeafTriangles {
		return b.addNode(from, to, depth)
	}
	box := emptyBox
	for i := from; i < to; i++ {
		box.addTriangle(&b.triangles[i].corners)
	}
	return meshChild(from<<leafCountBits | (to - from)), box
}

// split is a plane between two bins of one axis.
type split struct {
	axis, bin    int
	start, scale float64
	cost         float64
}

func (s *split) binOf(t *meshTriangle) int {
	return int(Clamp((t.key(s.axis)-s.start)*s.scale, 0, splitBins-1))
}

// sampledTriangles is the most triangles that a split is judged by. So a large mesh costs little more for each than a small one.
const sampledTriangles = 256

// partition reorders some triangles into two groups that are cheap to search, and returns the size of the first.
func partition(triangles []meshTriangle) int {
	best := split{cost: math.MaxFloat64}
	for axis := range 3 {
		if s := bestSplit(triangles, axis); s.cost < best.cost {
			best = s
		}
	}
	if best.cost == math.MaxFloat64 {
		return len(triangles) / 2 // All are in one place.
	}

	first := 0
	last := len(triangles) - 1
	for first <= last {
		if best.binOf(&triangles[first]) < best.bin {
			first++
		} else {
			triangles[first], triangles[last] = triangles[last], triangles[first]
			last--
		}
	}
	return first
}

func bestSplit(triangles []meshTriangle, axis int) split {
	stride := 1 + len(triangles)/sampledTriangles
	least := math.MaxFloat64
	most := -math.MaxFloat64
	for i := 0; i < len(triangles); i += stride {
		key := triangles[i].key(axis)
		least = min(least, key)
		most = max(most, key)
	}
	best := split{axis: axis, start: least, scale: splitBins / (most - least), cost: math.MaxFloat64}
	if least == most {
		return best
	}

	var boxes [splitBins]meshBox
	var counts [splitBins]int
	for i := 0; i < len(triangles); i += stride {
		bin := best.binOf(&triangles[i])
		if counts[bin] == 0 {
			boxes[bin] = emptyBox
		}
		boxes[bin].addTriangle(&triangles[i].corners)
		counts[bin]++
	}

	// The first and the last bin are never empty, so each split has triangles on both sides.
	var costAbove [splitBins]float64
	box := emptyBox
	count := 0
	for bin := splitBins - 1; bin > 0; bin-- {
		if counts[bin] > 0 {
			box.add(&boxes[bin].low, &boxes[bin].high)
			count += counts[bin]
			costAbove[bin] = box.area() * float64(count)
		}
	}
	box = boxes[0]
	count = counts[0]
	for bin := 1; bin < splitBins; bin++ {
		if counts[bin] == 0 {
			continue
		}
		if cost := box.area()*float64(count) + costAbove[bin]; cost < best.cost {
			best.cost = cost
			best.bin = bin
		}
		box.add(&boxes[bin].low, &boxes[bin].high)
		count += counts[bin]
	}
	return best
}
