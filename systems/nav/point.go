package nav

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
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
