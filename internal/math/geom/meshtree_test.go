package geom

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/testutil/expect"
)

// strewn returns small triangles in a cube that is 20 metres wide.
func strewn(count int, random *rand.Rand) (triangles [][3]mgl32.Vec3) {
	anywhere := func(reach float32) mgl32.Vec3 {
		return mgl32.Vec3{random.Float32()*2 - 1, random.Float32()*2 - 1, random.Float32()*2 - 1}.Mul(reach)
	}
	for range count {
		middle := anywhere(10)
		triangles = append(triangles, [3]mgl32.Vec3{middle.Add(anywhere(1)), middle.Add(anywhere(1)), middle.Add(anywhere(1))})
	}
	return triangles
}

func TestTheNodeKernelGivesTheScalarBits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	surface, err := NewMesh(500, slices.Values(strewn(500, random)))
	expect.NoError(t, err)
	reachedAny := 0
	for i := range 2000 {
		box := slabs{furthest: 20 * random.Float32()}
		for axis := range 3 {
			box.set(axis, 10*random.NormFloat64(), float64(i%2*5), float64(random.IntN(3)-1)*random.Float64())
		}
		n := &surface.tree.nodes[random.IntN(9)]
		var got, want [nodeWidth]float32
		reached := box.reach(n, &got)
		expect.Equal(t, reached, box.reachScalar(n, &want))
		expect.Equal(t, got, want)
		reachedAny += min(int(reached), 1)
	}
	expect.Between(t, reachedAny, 100, 1900)
}

func TestARayFindsALoneTriangleFromFarAway(t *testing.T) {
	surface, err := NewMesh(1, slices.Values([][3]mgl32.Vec3{{{7000, 0, 0}, {7000, 0, 0.01}, {7000.01, 0, 0}}}))
	expect.NoError(t, err)
	shape := surface.Placed(&Identity, Vec{})
	target := Vec{7000.002, 0, 0.002}
	way := Vec{1e6, -2e6, 3e6}
	hit, found := shape.CastRay(target.Sub(way), way.Scale(1/way.Len()), 1e7)
	expect.Equal(t, found, true)
	expect.Within(t, hit.Time, way.Len(), 1e-6)
}
