package asset

import (
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
)

// Each primitive is centred on the origin and made once, so all of its users can be drawn together.

// Cube returns a cube of side 1.
func Cube() *Mesh { return cube() }

// Plane returns a square of side 1 that faces +Y.
func Plane() *Mesh { return plane() }

// Sphere returns a sphere of diameter 1.
func Sphere() *Mesh { return sphere() }

// Cylinder returns an upright cylinder of diameter 1 and height 1.
func Cylinder() *Mesh { return cylinder() }

// Cone returns a cone of diameter 1 and height 1 that points along +Y.
func Cone() *Mesh { return cone() }

// Capsule returns an upright capsule of diameter 1 and height 2.
func Capsule() *Mesh { return capsule() }

const (
	segments        = 24 // around the Y axis
	hemisphereRings = 6
)

var (
	cube = sync.OnceValue(func() *Mesh {
		var b builder
		up := mgl32.Vec3{0, 1, 0}
		for _, normal := range []mgl32.Vec3{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}} {
			b.square(normal.Mul(0.5), normal, up.Cross(normal))
		}
		b.square(up.Mul(0.5), up, mgl32.Vec3{1, 0, 0})
		b.square(up.Mul(-0.5), up.Mul(-1), mgl32.Vec3{1, 0, 0})
		return b.mesh()
	})
	plane = sync.OnceValue(func() *Mesh {
		var b builder
		b.square(mgl32.Vec3{}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{1, 0, 0})
		return b.mesh()
	})
	sphere   = sync.OnceValue(func() *Mesh { return lathe(append(hemisphere(-1, 0), hemisphere(0, 0)[1:]...)) })
	capsule  = sync.OnceValue(func() *Mesh { return lathe(append(hemisphere(-1, -0.5), hemisphere(0, 0.5)...)) })
	cylinder = sync.OnceValue(func() *Mesh {
		return lathe(base, []ring{{0.5, -0.5, 1, 0}, {0.5, 0.5, 1, 0}}, []ring{{0.5, 0.5, 0, 1}, {0, 0.5, 0, 1}})
	})
	cone = sync.OnceValue(func() *Mesh {
		out, up := 2/math.Sqrt(5), 1/math.Sqrt(5)
		return lathe(base, []ring{{0.5, -0.5, out, up}, {0, 0.5, out, up}})
	})

	base = []ring{{0, -0.5, 0, -1}, {0.5, -0.5, 0, -1}}
)

type builder struct{ MeshData }

func (b *builder) mesh() *Mesh { return checkedMesh(b.MeshData) }

func (b *builder) vertex(position, normal mgl32.Vec3, uv mgl32.Vec2) {
	b.Positions = append(b.Positions, position)
	b.Normals = append(b.Normals, normal)
	b.UVs[0] = append(b.UVs[0], uv)
}

func (b *builder) square(centre, normal, across mgl32.Vec3) {
	first := uint32(len(b.Positions))
	up := normal.Cross(across)
	for _, corner := range [][2]float32{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}} {
		b.vertex(centre.Add(across.Mul(corner[0])).Add(up.Mul(corner[1])), normal, mgl32.Vec2{0.5 + corner[0], 0.5 - corner[1]})
	}
	b.Indices = append(b.Indices, first, first+1, first+2, first, first+2, first+3)
}

// ring is a point of an outline, with the outward and upward parts of its normal.
type ring struct{ radius, y, out, up float64 }

// hemisphere returns a quarter circle about a height, rising from the given number of quarter turns.
func hemisphere(fromQuarter, y float64) []ring {
	rings := make([]ring, hemisphereRings+1)
	for i := range rings {
		up, out := math.Sincos((fromQuarter + float64(i)/hemisphereRings) * math.Pi / 2)
		if math.Abs(out) < 1e-9 {
			out = 0
		}
		rings[i] = ring{out / 2, y + up/2, out, up}
	}
	return rings
}

// lathe turns outlines, each running from bottom to top, about the Y axis. A texture wraps once around each, from the back.
func lathe(outlines ...[]ring) *Mesh {
	var b builder
	for _, outline := range outlines {
		lengths := make([]float64, len(outline))
		for i := 1; i < len(outline); i++ {
			lengths[i] = lengths[i-1] + math.Hypot(outline[i].radius-outline[i-1].radius, outline[i].y-outline[i-1].y)
		}
		for i, r := range outline {
			b.addRing(r, float32(1-lengths[i]/lengths[len(lengths)-1]))
			upper := uint32(len(b.Positions) - (segments + 1))
			for s := uint32(0); s < segments && i > 0; s++ {
				lower := upper - (segments + 1)
				if outline[i-1].radius > 0 {
					b.Indices = append(b.Indices, lower+s, lower+s+1, upper+s)
				}
				if r.radius > 0 {
					b.Indices = append(b.Indices, upper+s, lower+s+1, upper+s+1)
				}
			}
		}
	}
	return b.mesh()
}

// addRing has its first vertex twice, for the two edges of a texture.
func (b *builder) addRing(r ring, v float32) {
	for s := range segments + 1 {
		sin, cos := math.Sincos(2 * math.Pi * (float64(s%segments)/segments - 0.5))
		b.vertex(mgl32.Vec3{float32(r.radius * sin), float32(r.y), float32(r.radius * cos)},
			mgl32.Vec3{float32(r.out * sin), float32(r.up), float32(r.out * cos)}, mgl32.Vec2{float32(s) / segments, v})
	}
}
