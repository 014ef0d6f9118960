package geom

import "testing"

// benchmarkPairs is enough pairs that the processor cannot learn their branches.
const benchmarkPairs = 1024

// restingPairs returns shapes that each lie 0.1 mm deep in the top of another.
func restingPairs(b *testing.B, above, below Kind) (pairs [benchmarkPairs][2]Shape) {
	d := newDice()
	var hulls []*Hull
	for count := 12; count <= 24; count++ {
		hulls = append(hulls, mustHull(b, d.onSphere(count)))
	}
	shape := func(kind Kind, down Vec) Shape {
		switch kind {
		case Convex:
			s := shapeOf(hulls[d.IntN(len(hulls))])
			lay(&s, d.IntN(100), down)
			return s
		case Triangle:
			return Shape{Kind: Triangle, Axes: Mat{{X: -1, Z: -1}, {X: 2, Z: -1}, {X: -1, Z: 2}}}
		case Box:
			return Shape{Kind: Box, Half: Vec{20, 1, 20}, Axes: Identity}
		}
		return Shape{Kind: kind, Half: Splat(0.5), Axes: d.rotation(3)}
	}
	for i := range pairs {
		top := shape(above, Up.Neg())
		bottom := shape(below, Up)
		top.Centre = bottom.Centre.Add(Vec{Y: 5}).Add(d.vec(0.2))
		time, _ := Cast(&top, &bottom, Up.Neg(), 10, -1e-4)
		top.Centre.Y -= time
		pairs[i] = [2]Shape{top, bottom}
	}
	return pairs
}

func BenchmarkCollide(b *testing.B) {
	for _, c := range []struct {
		name         string
		above, below Kind
		lift         float64
	}{
		{"HullOnHull", Convex, Convex, 0},
		{"HullNearHull", Convex, Convex, 0.2},
		{"HullDeepInHull", Convex, Convex, -0.3},
		{"HullOnBox", Convex, Box, 0},
		{"HullOnTriangle", Convex, Triangle, 0},
		{"CylinderOnBox", Cylinder, Box, 0},
		{"CylinderOnHull", Cylinder, Convex, 0},
		{"CylinderOnCylinder", Cylinder, Cylinder, 0},
	} {
		b.Run(c.name, func(b *testing.B) {
			pairs := restingPairs(b, c.above, c.below)
			for i := range pairs {
				pairs[i][0].Centre.Y += c.lift
			}
			var m Manifold
			for i := 0; b.Loop(); i++ {
				pair := &pairs[i%benchmarkPairs]
				Collide(&pair[0], &pair[1], 0.02, &m)
			}
		})
	}
}

func BenchmarkHull(b *testing.B) {
	pairs := restingPairs(b, Convex, Triangle)
	var m Manifold
	for _, c := range []struct {
		name string
		run  func(hull, triangle *Shape)
	}{
		{"CollideFace", func(hull, triangle *Shape) { CollideFace(hull, triangle, Up, 0.02, &m) }},
		{"Reach", func(hull, _ *Shape) { m.Separation = hull.Reach(Up) }},
		{"Extent", func(hull, _ *Shape) { m.Normal = hull.Extent() }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				pair := &pairs[i%benchmarkPairs]
				c.run(&pair[0], &pair[1])
			}
		})
	}
}

func BenchmarkNewHullOfAMillionPoints(b *testing.B) {
	points := newDice().onSphere(1_000_000)
	for b.Loop() {
		mustHull(b, points)
	}
}
