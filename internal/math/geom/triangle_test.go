package geom

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestTriangleAgreesWithItsPointsOneByOne(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	anywhere := func() Vec { return Vec{random.Float64(), random.Float64(), random.Float64()}.Scale(2).Sub(Splat(1)) }
	const (
		steps = 60
		// No point of a triangle is further than spacing from one that is tried.
		spacing = 0.05
	)
	shapes := [...]Shape{
		{Kind: Box, Half: Vec{0.3, 0.5, 0.7}},
		{Kind: Capsule, Radius: 0.3, Half: Vec{Y: 0.6}},
		{Kind: Sphere, Radius: 0.5},
	}
	for i := range 600 {
		triangle := Shape{Kind: Triangle, Centre: anywhere(), Axes: Mat{anywhere(), anywhere(), anywhere()}}
		shape := shapes[i%3]
		shape.Axes.SetRotation(Quat{W: 1}.Turned(anywhere().Scale(3)))
		want := math.MaxFloat64
		for u := 0.0; u <= steps; u++ {
			for v := 0.0; u+v <= steps; v++ {
				weights := Vec{u, v, steps - u - v}.Scale(1.0 / steps)
				point := Shape{Kind: Sphere, Centre: triangle.Centre.Add(triangle.Axes.Apply(weights))}
				want = min(want, Separation(&shape, &point))
			}
		}
		var m Manifold
		Collide(&shape, &triangle, 0.1, &m)
		exact := shape.Kind != Box && want > 0
		tooFar := m.Separation > want+1e-3
		tooNear := want > spacing && m.Separation <= 0 || exact && m.Separation < want-spacing
		wrongPoints := (m.Count > 0) != (m.Separation <= 0.1)
		if tooFar || tooNear || wrongPoints {
			t.Fatalf("case %d: the manifold is %+v, where the nearest point is at %v", i, m, want)
		}
	}
}
