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
	cube     = sync.OnceValue(newCube)
	plane    = sync.OnceValue(newPlane)
	sphere   = sync.OnceValue(newSphere)
	capsule  = sync.OnceValue(newCapsule)
	cylinder = sync.OnceValue(newCylinder)
	cone     = sync.OnceValue(newCone)
)

func newCube() *Mesh {
	var b meshBuilder
	up := mgl32.Vec3{0, 1, 0}
	for _, normal := range []mgl32.Vec3{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}} {
		b.addSquare(normal.Mul(0.5), normal, up.Cross(normal))
	}
	b.addSquare(up.Mul(0.5), up, mgl32.Vec3{1, 0, 0})
	b.addSquare(up.Mul(-0.5), up.Mul(-1), mgl32.Vec3{1, 0, 0})
	return b.mesh()
}

func newPlane() *Mesh {
	var b meshBuilder
	b.addSquare(mgl32.Vec3{}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{1, 0, 0})
	return b.mesh()
}

func newSphere() *Mesh {
	lower := hemisphere(-1, 0)
	upper := hemisphere(0, 0)[1:] // the lower half has the equator
	return lathe(append(lower, upper...))
}

func newCapsule() *Mesh {
	lower := hemisphere(-1, -0.5)
	upper := hemisphere(0, 0.5)
	return lathe(append(lower, upper...))
}

var bottomCap = []profilePoint{{radius: 0, y: -0.5, up: -1}, {radius: 0.5, y: -0.5, up: -1}}

func newCylinder() *Mesh {
	side := []profilePoint{{radius: 0.5, y: -0.5, out: 1}, {radius: 0.5, y: 0.5, out: 1}}
	topCap := []profilePoint{{radius: 0.5, y: 0.5, up: 1}, {radius: 0, y: 0.5, up: 1}}
	return lathe(bottomCap, side, topCap)
}

func newCone() *Mesh {
	out := 2 / math.Sqrt(5)
	up := 1 / math.Sqrt(5)
	side := []profilePoint{{radius: 0.5, y: -0.5, out: out, up: up}, {radius: 0, y: 0.5, out: out, up: up}}
	return lathe(bottomCap, side)
}

type meshBuilder struct{ MeshData }

func (b *meshBuilder) mesh() *Mesh { return checkedMesh(b.MeshData) }

func (b *meshBuilder) addVertex(position, normal mgl32.Vec3, uv mgl32.Vec2) {
	b.Positions = append(b.Positions, position)
	b.Normals = append(b.Normals, normal)
	b.UVs[0] = append(b.UVs[0], uv)
}

// addSquare adds a square of side 1, whose U runs along across.
func (b *meshBuilder) addSquare(centre, normal, across mgl32.Vec3) {
	first := uint32(len(b.Positions))
	up := normal.Cross(across)
	for _, corner := range [][2]float32{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}} {
		position := centre.Add(across.Mul(corner[0])).Add(up.Mul(corner[1]))
		b.addVertex(position, normal, mgl32.Vec2{0.5 + corner[0], 0.5 - corner[1]})
	}
	b.Indices = append(b.Indices, first, first+1, first+2, first, first+2, first+3)
}

// profilePoint is a point of the profile of a surface of revolution, with the outward and upward parts of its normal.
type profilePoint struct{ radius, y, out, up float64 }

// hemisphere returns a quarter circle about a height. It rises from the south pole if fromQuarter is -1, and from the equator if 0.
func hemisphere(fromQuarter, y float64) []profilePoint {
	profile := make([]profilePoint, hemisphereRings+1)
	for i := range profile {
		up, out := math.Sincos((fromQuarter + float64(i)/hemisphereRings) * math.Pi / 2)
		if math.Abs(out) < 1e-9 {
			out = 0 // lathe knows a pole by a radius of exactly 0
		}
		profile[i] = profilePoint{radius: out / 2, y: y + up/2, out: out, up: up}
	}
	return profile
}

// lathe turns profiles, each running from bottom to top, about the Y axis. A texture wraps once around each, from the back.
func lathe(profiles ...[]profilePoint) *Mesh {
	var b meshBuilder
	for _, profile := range profiles {
		// V goes by the distance along the profile.
		distances := make([]float64, len(profile))
		for i := 1; i < len(profile); i++ {
			distances[i] = distances[i-1] + math.Hypot(profile[i].radius-profile[i-1].radius, profile[i].y-profile[i-1].y)
		}
		length := distances[len(distances)-1]

		for i, point := range profile {
			b.addRing(point, float32(1-distances[i]/length))
			if i > 0 {
				b.joinLastRings(profile[i-1], point)
			}
		}
	}
	return b.mesh()
}

// ringVertices has the first vertex twice, for the two edges of a texture.
const ringVertices = segments + 1

func (b *meshBuilder) addRing(p profilePoint, v float32) {
	for s := range ringVertices {
		sin, cos := math.Sincos(2 * math.Pi * (float64(s%segments)/segments - 0.5))
		position := mgl32.Vec3{float32(p.radius * sin), float32(p.y), float32(p.radius * cos)}
		normal := mgl32.Vec3{float32(p.out * sin), float32(p.up), float32(p.out * cos)}
		b.addVertex(position, normal, mgl32.Vec2{float32(s) / segments, v})
	}
}

// joinLastRings adds the triangles between the last two rings. It leaves out those that a pole would give no area.
func (b *meshBuilder) joinLastRings(lowerPoint, upperPoint profilePoint) {
	upper := uint32(len(b.Positions) - ringVertices)
	lower := upper - ringVertices
	for s := range uint32(segments) {
		if lowerPoint.radius > 0 {
			b.Indices = append(b.Indices, lower+s, lower+s+1, upper+s)
		}
		if upperPoint.radius > 0 {
			b.Indices = append(b.Indices, upper+s, lower+s+1, upper+s+1)
		}
	}
}
