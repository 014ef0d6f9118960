package geom

import (
	"math"
	"math/bits"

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

// nodeWidth is the most children that a node has, which is as many as a vector kernel tests at once.
const nodeWidth = 8

// meshNode has the boxes of its children. One that it lacks has a box that is inside out.
type meshNode struct {
	// sides has the low and high sides along X, then along Y and along Z.
	sides    [6][nodeWidth]float32
	children [nodeWidth]meshChild
}

// meshChild is the index of a node or, if it has a count, of a leaf's first triangle.
type meshChild uint32

const leafCountBits = 3

func (c meshChild) index() int { return int(c >> leafCountBits) }
func (c meshChild) count() int { return int(c & (1<<leafCountBits - 1)) }

func (t *meshTree) leaf(c meshChild) []meshTriangle { return t.triangles[c.index():][:c.count()] }

// slabs is a box that moves at a speed of 1, prepared for slab tests. Each array goes by axis.
type slabs struct {
	front, back, inverseSpeed [3]float32
	// nearSide is the index in a node's sides of the one that the box comes to first.
	nearSide [3]int32
	furthest float32
}

// greatestInverse stands for the inverse of no speed. Infinity would give NaN at a distance of 0.
const greatestInverse = 1e30

func (s *slabs) set(axis int, origin, extent, speed float64) {
	inverse := Clamp(1/speed, -greatestInverse, greatestInverse)
	ahead := math.Copysign(extent, inverse)
	s.front[axis] = float32(origin + ahead)
	s.back[axis] = float32(origin - ahead)
	s.inverseSpeed[axis] = float32(inverse)
	s.nearSide[axis] = int32(2*axis) + int32(math.Float64bits(inverse)>>63)
}

// reachScalar returns a bit for each child that the box reaches, and fills in how far it has gone when it does.
func (s *slabs) reachScalar(n *meshNode, distances *[nodeWidth]float32) (reached uint32) {
	for child := range nodeWidth {
		var enter float32
		leave := s.furthest
		for axis, side := range s.nearSide {
			enter = max(enter, (n.sides[side][child]-s.front[axis])*s.inverseSpeed[axis])
			leave = min(leave, (n.sides[side^1][child]-s.back[axis])*s.inverseSpeed[axis])
		}
		distances[child] = enter
		if enter <= leave {
			reached |= 1 << child
		}
	}
	return reached
}

// usualStack is the number of waiting children up to which a search allocates nothing.
const usualStack = 64

// overlapping visits the triangles of each leaf that overlaps a box, until visit returns false.
func (t *meshTree) overlapping(centre, extent Vec, visit func(*meshTriangle) bool) {
	var box slabs
	box.set(0, centre.X, extent.X, 0)
	box.set(1, centre.Y, extent.Y, 0)
	box.set(2, centre.Z, extent.Z, 0)
	var distances [nodeWidth]float32
	var buffer [usualStack]meshChild
	for stack := buffer[:1]; len(stack) > 0; {
		n := &t.nodes[stack[len(stack)-1].index()]
		stack = stack[:len(stack)-1]
		for reached := box.reach(n, &distances); reached != 0; reached &= reached - 1 {
			child := n.children[bits.TrailingZeros32(reached)%nodeWidth]
			if child.count() == 0 {
				stack = append(stack, child)
				continue
			}
			leaf := t.leaf(child)
			for i := range leaf {
				if !visit(&leaf[i]) {
					return
				}
			}
		}
	}
}

// meshPath is a box that moves through a tree's space.
type meshPath struct{ origin, extent, velocity Vec }

// along visits the triangles of each leaf that a moving box reaches by a limit, the nearer ones first.
// Half is that of the tree's bounds. Visit returns the limit from then on.
func (t *meshTree) along(path *meshPath, half Vec, limit float64, visit func(*meshTriangle) float64) {
	extent := path.extent.Add(Splat(boxPadding * (path.extent.X + path.extent.Y + path.extent.Z)))
	bounds := half.Add(extent).Add(Splat(boxPadding * (half.X + half.Y + half.Z)))
	origin := path.origin
	var start float64
	if origin.LenSqr() > 4*bounds.LenSqr() {
		// The search starts at the bounds, since float32 would be too coarse for a start that is far away.
		var end float64
		start, end = slabInterval(origin, path.velocity, bounds)
		if !(start <= min(end, limit)) {
			return
		}
		origin = origin.MulAdd(path.velocity, start)
	}

	direction, speed := path.velocity.Unit()
	var box slabs
	box.set(0, origin.X, extent.X, direction.X)
	box.set(1, origin.Y, extent.Y, direction.Y)
	box.set(2, origin.Z, extent.Z, direction.Z)
	speed *= 1 + boxPadding
	furthest := func() float32 { return float32(Clamp((limit-start)*speed, 0, greatestInverse)) }
	box.furthest = furthest()

	// A candidate has its distance's bits above its child, and the stack has the nearest of a node's on top.
	var distances [nodeWidth]float32
	var buffer [usualStack]uint64
	for stack := buffer[:1]; len(stack) > 0; {
		next := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		switch child := meshChild(next); {
		case math.Float32frombits(uint32(next>>32)) > box.furthest:
		case child.count() > 0:
			leaf := t.leaf(child)
			for i := range leaf {
				limit = visit(&leaf[i])
			}
			box.furthest = furthest()
		default:
			n := &t.nodes[child.index()]
			first := len(stack)
			for reached := box.reach(n, &distances); reached != 0; reached &= reached - 1 {
				i := bits.TrailingZeros32(reached) % nodeWidth
				candidate := uint64(math.Float32bits(distances[i]))<<32 | uint64(n.children[i])
				stack = append(stack, candidate)
				for place := len(stack) - 1; place > first; place-- {
					stack[place] = min(stack[place-1], candidate)
					candidate = max(stack[place-1], candidate)
					stack[place-1] = candidate
				}
			}
		}
	}
}
