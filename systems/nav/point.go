package nav

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/geom"
)

// point is a place or an offset seen from above, in metres. As a struct it stays in registers.
type point struct{ x, z float32 }

// flat drops a vector's height.
func flat(v mgl32.Vec3) point { return point{v[0], v[2]} }

func (p point) add(q point) point             { return point{p.x + q.x, p.z + q.z} }
func (p point) sub(q point) point             { return point{p.x - q.x, p.z - q.z} }
func (p point) scale(k float32) point         { return point{p.x * k, p.z * k} }
func (p point) dot(q point) float32           { return p.x*q.x + p.z*q.z }
func (p point) length() float32               { return sqrt(p.dot(p)) }
func (p point) lerp(q point, t float32) point { return p.add(q.sub(p).scale(t)) }

// right returns the direction that is a quarter turn to the right of p.
func (p point) right() point { return point{-p.z, p.x} }

// clamped limits the coordinates, so that the square of a distance cannot overflow.
func (p point) clamped() point { return point{min(max(p.x, -1e9), 1e9), min(max(p.z, -1e9), 1e9)} }

// within reports whether q is no further than a distance from p.
func (p point) within(distance float32, q point) bool {
	d := p.sub(q)
	return d.dot(d) <= distance*distance
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
func abs(x float32) float32  { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
func absInt(x int) int       { return max(x, -x) }

// side is positive if p is to the left of the line from a to b, and negative if it is to the right.
// The inside of a polygon is to the left of its edges. For a mesh's vertices, which lie on a lattice, its sign is exact.
func side(a, b, p point) float64 { return rayOf(a, b).side(rayOf(a, p)) }

// ray is the offset from one point to another, widened so that products of two are exact.
type ray struct{ x, z float64 }

func rayOf(from, to point) ray { return ray{float64(to.x - from.x), float64(to.z - from.z)} }

// side is positive if another ray from the same point is to the left.
func (r ray) side(other ray) float64 { return r.x*other.z - r.z*other.x }

func (p point) distance(q point) float32 { return p.sub(q).length() }

func (p point) squaredDistance(q point) float32 {
	d := p.sub(q)
	return d.dot(d)
}

// directionFrom returns the unit direction from q to p, or zero if they are the same.
func (p point) directionFrom(q point) point {
	return p.sub(q).scale(1 / max(p.distance(q), 1e-6))
}

// onSegment returns the point between a and b that is nearest to p.
func (p point) onSegment(a, b point) point {
	along := b.sub(a)
	reach := p.sub(a).dot(along)
	if reach <= 0 {
		return a
	}
	if squared := along.dot(along); reach < squared {
		return a.add(along.scale(reach / squared))
	}
	return b
}

// onConvex returns the point of a convex polygon, wound either way, that is nearest to p.
func (p point) onConvex(corners []point) point {
	var left, right bool
	a := corners[len(corners)-1]
	nearest := a
	for _, b := range corners {
		s := side(a, b, p)
		left = left || s > 0
		right = right || s < 0
		if q := p.onSegment(a, b); p.squaredDistance(q) < p.squaredDistance(nearest) {
			nearest = q
		}
		a = b
	}
	if left != right {
		return p
	}
	return nearest
}

// crossing returns the point between a and b that is nearest to where the line through from and to crosses theirs.
func crossing(from, to, a, b point) point {
	sideA := side(from, to, a)
	sideB := side(from, to, b)
	if sideA == sideB {
		return a
	}
	return a.lerp(b, float32(geom.Clamp(sideA/(sideA-sideB), 0, 1)))
}

// rectangle is square to the axes.
type rectangle struct{ low, high point }

func (r rectangle) clamp(p point) point {
	return point{mgl32.Clamp(p.x, r.low.x, r.high.x), mgl32.Clamp(p.z, r.low.z, r.high.z)}
}

func (r rectangle) including(p point) rectangle {
	return rectangle{point{min(r.low.x, p.x), min(r.low.z, p.z)}, point{max(r.high.x, p.x), max(r.high.z, p.z)}}
}

func (r rectangle) grown(by float32) rectangle {
	return rectangle{r.low.sub(point{by, by}), r.high.add(point{by, by})}
}
