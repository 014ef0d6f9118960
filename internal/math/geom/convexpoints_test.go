package geom

import (
	"math"
	"testing"
)

// floors returns level shapes whose tops are at a point, from small to huge.
func (d shapeDice) floors(top Vec) []Shape {
	below := top.Sub(Up)
	wide := Vec{200, 1, 200}
	return []Shape{
		{Kind: Box, Centre: below.Add(Vec{X: 130, Z: -70}), Half: wide, Axes: Identity},
		{Kind: Convex, Hull: d.hulls[0], Centre: below.Add(Vec{X: 130, Z: -70}), Half: wide, Axes: Identity},
		{Kind: Convex, Hull: d.hulls[1], Centre: below, Half: Vec{3, 1, 3}, Axes: Identity},
		{Kind: Cylinder, Centre: below.Add(Vec{X: 18, Z: 5}), Half: Vec{20, 1, 20}, Axes: Identity},
		{Kind: Triangle, Centre: top, Axes: Mat{{X: -20, Z: -30}, {X: 80, Z: -30}, {X: -20, Z: 70}}},
	}
}

// lay turns a hull so that one of its faces points along a unit direction.
func lay(s *Shape, face int, down Vec) {
	normal, _ := s.Hull.faces[face%len(s.Hull.faces)].plane.div(s.Half).Unit()
	from := Mat{normal, normal.Perpendicular(), normal.Cross(normal.Perpendicular())}
	to := Mat{down, down.Perpendicular(), down.Cross(down.Perpendicular())}
	for i := range s.Axes {
		s.Axes[i] = to.Apply(from.ApplyTransposed(Identity[i]))
	}
}

// rest moves a shape until it is 0.1 mm into a level floor at a point.
func rest(s *Shape, top Vec) { s.Centre = top.MulAdd(Up, s.Reach(Up.Neg())-1e-4) }

func (d shapeDice) trembled(s Shape) Shape {
	turn := d.rotation(1e-5)
	for i := range s.Axes {
		s.Axes[i] = turn.Apply(s.Axes[i])
	}
	s.Centre = s.Centre.Add(d.vec(1e-5))
	return s
}

// checkSteady checks that a resting shape keeps its points, in order, while it trembles.
func (d shapeDice) checkSteady(t *testing.T, s, floor *Shape, count int, normalTolerance float64) {
	t.Helper()
	var first, m Manifold
	Collide(s, floor, 0.001, &first)
	for range 10 {
		moved := d.trembled(*s)
		Collide(&moved, floor, 0.001, &m)
		if m.Count != first.Count || m.Count < count || m.Normal.Add(Up).Len() > normalTolerance || math.Abs(m.Separation+1e-4) > 5e-5 {
			t.Fatalf("%+v on %+v: got %+v after %+v", *s, *floor, m, first)
		}
		for i, p := range m.Points[:m.Count] {
			if p.At.Sub(first.Points[i].At).Len() > 1e-3 || math.Abs(p.At.Y-floor.Support(Up).Y) > 1e-3 {
				t.Fatalf("%+v on %+v: the points go from %+v to %+v", *s, *floor, first, m)
			}
		}
	}
}

func TestRestingShapesKeepTheirPointsAndTheFloorsNormal(t *testing.T) {
	d := newShapeDice(t)
	top := Vec{7000, 30, -7000}
	for i := range 40 {
		for _, floor := range d.floors(top) {
			hull := shapeOf(d.hulls[i%6])
			hull.Half = hull.Half.Scale(0.2)
			lay(&hull, d.IntN(3), Up.Neg())
			rest(&hull, top)
			d.checkSteady(t, &hull, &floor, 3, 1e-12)

			var spin Mat
			spin.SetRotation(Quat{W: 1}.Turned(Vec{Y: 6 * d.Float64()}))
			cylinder := Shape{Kind: Cylinder, Half: Vec{0.3, 0.5, 0.3}, Axes: spin}
			rest(&cylinder, top)
			d.checkSteady(t, &cylinder, &floor, 4, 1e-12)

			sin, cos := math.Sincos(6 * d.Float64())
			cylinder.Axes = Mat{spin.Apply(Vec{Y: cos, Z: sin}), spin[0], spin.Apply(Vec{Y: sin, Z: -cos})}
			rest(&cylinder, top)
			d.checkSteady(t, &cylinder, &floor, 2, 1e-12)
		}
	}
}

func TestStacksOfOneShapeAreHeldAtSeveralPoints(t *testing.T) {
	d := newShapeDice(t)
	lying := Mat{{Y: -1}, {X: 1}, {Z: 1}}
	for _, c := range []struct {
		shape Shape
		count int
	}{
		{shapeOf(d.hulls[0]), 4},
		{shapeOf(d.hulls[1]), 4},
		{shapeOf(d.hulls[2]), 4},
		{Shape{Kind: Cylinder, Half: Splat(0.5), Axes: Identity}, 4},
		{Shape{Kind: Cylinder, Half: Splat(0.5), Axes: lying}, 2},
	} {
		above := c.shape
		rest(&above, Up.Scale(c.shape.Reach(Up)))
		d.checkSteady(t, &above, &c.shape, c.count, 1e-3)
	}
}

func TestCollideFaceKeepsWhatLiesOverTheTriangle(t *testing.T) {
	d := newShapeDice(t)
	touching := 0
	for i := range 6000 {
		s := d.shapeOfKind(Kind(i % 6))
		triangle := d.shapeOfKind(Triangle)
		wide := i%5 == 0
		if wide {
			triangle.Axes.AddScaled(&triangle.Axes, 1000)
		}
		side := triangle.FaceNormal().Scale(float64(2*d.IntN(2) - 1))
		s.Centre = s.Centre.MulAdd(side, triangle.Centre.Sub(s.Support(side.Neg())).Dot(side)-0.01)
		var m Manifold
		CollideFace(&s, &triangle, side, 0.05, &m)
		if m.Normal != side.Neg() || m.Count > 0 != (m.Separation < 0.051) || wide && math.Abs(m.Separation+0.01) > 3e-3 {
			t.Fatalf("%+v on %+v: got %+v", s, triangle, m)
		}
		for _, p := range m.Points[:m.Count] {
			touching++
			onShape := Shape{Kind: Sphere, Centre: p.At.MulAdd(side, p.Separation/2)}
			onTriangle := Shape{Kind: Sphere, Centre: p.At.MulAdd(side, -p.Separation/2)}
			if Separation(&s, &onShape) > 1e-5 || Separation(&triangle, &onTriangle) > 1e-5 || p.Separation < m.Separation {
				t.Fatalf("%+v on %+v: %v is off", s, triangle, p)
			}
		}
	}
	if touching < 2000 {
		t.Fatalf("there were only %d points", touching)
	}
}
