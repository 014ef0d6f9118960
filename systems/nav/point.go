package nav

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// point is a place or an offset seen from above, in metres. As a struct it stays in registers.
type point struct{ x, z float32 }

func flat(v mgl32.Vec3) point { return point{v[0], v[2]} }

func (p point) plus(q point) point               { return point{p.x + q.x, p.z + q.z} }
func (p point) minus(q point) point              { return point{p.x - q.x, p.z - q.z} }
func (p point) times(k float32) point            { return point{p.x * k, p.z * k} }
func (p point) dot(q point) float32              { return p.x*q.x + p.z*q.z }
func (p point) right() point                     { return point{-p.z, p.x} }
func (p point) length() float32                  { return sqrt(p.dot(p)) }
func (p point) towards(q point, k float32) point { return p.plus(q.minus(p).times(k)) }

func (p point) within(distance float32, q point) bool {
	d := p.minus(q)
	return d.dot(d) <= distance*distance
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
func abs(x float32) float32  { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
