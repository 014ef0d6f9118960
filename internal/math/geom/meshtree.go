package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// meshTree is a bounding volume hierarchy over a mesh's triangles. Its boxes are about the surface's centre,
// so that float32 is as good for a level that lies far from its origin. They are padded by more than that can be off.
type meshTree struct {
	nodes     []meshNode // The first is the root.
	triangles []meshTriangle
}

type meshTriangle struct {
	corners [3]mgl32.Vec3
	index   int32
}

// meshNode has the boxes of its two children, so that a search reads one cache line for each choice.
type meshNode struct {
	// sides has the low and high sides along X, then along Y and along Z. Each is given for both children.
	sides    [6][2]float32
	children [2]meshChild
	_        [8]byte
}

// meshChild is the index of a node or, if it has a count, of a leaf's first triangle.
type meshChild uint32

const (
	leafCountBits = 3
	// maxTreeDepth bounds the stack of a search.
	maxTreeDepth = 64
)

func (c meshChild) index() int { return int(c >> leafCountBits) }
func (c meshChild) count() int { return int(c & (1<<leafCountBits - 1)) }

func (t *meshTree) leaf(c meshChild) []meshTriangle { return t.triangles[c.index():][:c.count()] }

// overlapping visits the triangles of each leaf that overlaps a box, until visit returns false.
func (t *meshTree) overlapping(centre, extent Vec, visit func(*meshTriangle) bool) {
	low := centre.Sub(extent).Vec3()
	high := centre.Add(extent).Vec3()
	var stack [maxTreeDepth + 1]meshChild
	for depth := 1; depth > 0; {
		depth--
		child := stack[depth]
		if child.count() > 0 {
			leaf := t.leaf(child)
			for i := range leaf {
				if !visit(&leaf[i]) {
					return
				}
			}
			continue
		}
		n := &t.nodes[child.index()]
		for i := range 2 {
			if n.sides[0][i] <= high[0] && n.sides[1][i] >= low[0] &&
				n.sides[2][i] <= high[1] && n.sides[3][i] >= low[1] &&
				n.sides[4][i] <= high[2] && n.sides[5][i] >= low[2] {
				stack[depth] = n.children[i]
				depth++
			}
		}
	}
}

// meshPath is a box that moves through a tree's space.
type meshPath struct{ origin, extent, velocity Vec }

// slab is one axis of a meshPath, prepared for a node's sides.
type slab struct {
	front, back, inverseSpeed float32
	nearSide                  int
}

func newSlab(axis int, origin, extent, speed float64) slab {
	// The limit keeps a product with 0 from being NaN.
	inverse := float32(Clamp(1/speed, -1e30, 1e30))
	if inverse < 0 {
		return slab{front: float32(origin - extent), back: float32(origin + extent), inverseSpeed: inverse, nearSide: 2*axis + 1}
	}
	return slab{front: float32(origin + extent), back: float32(origin - extent), inverseSpeed: inverse, nearSide: 2 * axis}
}

// times returns when the box enters and leaves a child's slab. They are given as their bits,
// which are in the same order where they are not negative, and can be compared without a branch.
func (s *slab) times(n *meshNode, child int) (enter, leave int32) {
	near := (n.sides[s.nearSide][child] - s.front) * s.inverseSpeed
	far := (n.sides[s.nearSide^1][child] - s.back) * s.inverseSpeed
	return int32(math.Float32bits(near)), int32(math.Float32bits(far))
}

// along visits the triangles of each leaf that a moving box reaches by a limit, the nearer ones first.
// Half is that of the tree's bounds. Visit returns the limit from then on.
func (t *meshTree) along(path *meshPath, half Vec, limit float64, visit func(*meshTriangle) float64) {
	// The search starts at the bounds, since float32 would be too coarse for a start that is far away.
	size := half.X + half.Y + half.Z
	reach := path.extent.X + path.extent.Y + path.extent.Z
	extent := path.extent.Add(Splat(boxPadding * reach))
	start, end := slabInterval(path.origin, path.velocity, half.Add(extent).Add(Splat(boxPadding*size)))
	if !(start <= min(end, limit)) {
		return
	}
	origin := path.origin.MulAdd(path.velocity, start)
	direction, speed := path.velocity.Unit()
	x := newSlab(0, origin.X, extent.X, direction.X)
	y := newSlab(1, origin.Y, extent.Y, direction.Y)
	z := newSlab(2, origin.Z, extent.Z, direction.Z)
	distanceBits := func(limit float64) int32 {
		return int32(math.Float32bits(float32((min(limit, end) - start) * speed * (1 + boxPadding))))
	}
	furthest := distanceBits(limit)

	type candidate struct {
		child meshChild
		enter int32
	}
	var stack [maxTreeDepth + 1]candidate
	for depth := 1; depth > 0; {
		depth--
		next := stack[depth]
		for next.enter <= furthest && next.child.count() == 0 {
			n := &t.nodes[next.child.index()]
			var both [2]candidate
			for i := range 2 {
				enterX, leaveX := x.times(n, i)
				enterY, leaveY := y.times(n, i)
				enterZ, leaveZ := z.times(n, i)
				enter := max(enterX, enterY, enterZ, 0)
				if enter > min(leaveX, leaveY, leaveZ) {
					enter = math.MaxInt32
				}
				both[i] = candidate{n.children[i], enter}
			}
			nearer := 0
			if both[1].enter < both[0].enter {
				nearer = 1
			}
			next = both[nearer]
			stack[depth] = both[1-nearer]
			if both[1-nearer].enter <= furthest {
				depth++
			}
		}
		if next.enter <= furthest {
			leaf := t.leaf(next.child)
			for i := range leaf {
				limit = visit(&leaf[i])
			}
			furthest = distanceBits(limit)
		}
	}
}
