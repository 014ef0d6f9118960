package ui

import "github.com/go-gl/mathgl/mgl32"

// Insets are distances inwards from the four edges of a rectangle.
type Insets struct{ Left, Top, Right, Bottom float32 }

// InsetsOf returns the same distance from each edge.
func InsetsOf(distance float32) Insets { return Insets{distance, distance, distance, distance} }

// size returns the width and the height that the insets take up.
func (i Insets) size() mgl32.Vec2 { return mgl32.Vec2{i.Left + i.Right, i.Top + i.Bottom} }

func (i Insets) inRange() bool { return within(0, maxPoints, i.Left, i.Top, i.Right, i.Bottom) }

// The axes, as indices into a vector.
const (
	across = 0
	down   = 1
)

// rect is a rectangle, in points.
type rect struct{ corner, size mgl32.Vec2 }

func (r rect) end() mgl32.Vec2 { return r.corner.Add(r.size) }

func (r rect) center() mgl32.Vec2 { return r.corner.Add(r.size.Mul(0.5)) }

func (r rect) contains(point mgl32.Vec2) bool {
	x := point[0] - r.corner[0]
	y := point[1] - r.corner[1]
	return x >= 0 && y >= 0 && x < r.size[0] && y < r.size[1]
}

// shrunk moves the edges inwards, or for negative insets outwards.
func (r rect) shrunk(by Insets) rect {
	size := r.size.Sub(by.size())
	return rect{r.corner.Add(mgl32.Vec2{by.Left, by.Top}), mgl32.Vec2{max(size[0], 0), max(size[1], 0)}}
}

// anchored returns a rectangle of a size that shares an anchor with this one.
func (r rect) anchored(anchor Anchor, size mgl32.Vec2) rect {
	return rect{r.corner.Add(anchor.pointIn(r.size.Sub(size))), size}
}

// gapTo returns the distance to another rectangle along an axis, which is 0 if they overlap on it.
func (r rect) gapTo(other rect, axis int) float32 {
	return max(other.corner[axis]-r.end()[axis], r.corner[axis]-other.end()[axis], 0)
}

func (r rect) bounds() bounds { return bounds{r.corner, r.end()} }

// bounds is a rectangle by its top left and bottom right corners, which suits clipping.
type bounds struct{ least, most mgl32.Vec2 }

func (b bounds) intersect(other bounds) bounds {
	for axis := range 2 {
		b.least[axis] = max(b.least[axis], other.least[axis])
		b.most[axis] = min(b.most[axis], other.most[axis])
	}
	return b
}

func (b bounds) empty() bool { return !(b.least[0] < b.most[0] && b.least[1] < b.most[1]) }

func (b bounds) contains(point mgl32.Vec2) bool {
	return point[0] >= b.least[0] && point[1] >= b.least[1] && point[0] < b.most[0] && point[1] < b.most[1]
}

// clamp limits a number to a range, and turns NaN into the least. The least also wins if the range is empty.
func clamp(n, least, most float32) float32 {
	if !(n > least) {
		return least
	}
	return max(min(n, most), least)
}
