package geom

import (
	"math"
	"testing"
)

// shapeDice makes shapes of every convex kind. Its first hull is a cube.
type shapeDice struct {
	dice
	hulls []*Hull
}

func newShapeDice(t testing.TB) shapeDice {
	d := shapeDice{dice: newDice()}
	cone := []Vec{{Y: 2}}
	for i, p := range prism(40) {
		if i%2 == 0 {
			cone = append(cone, p)
		}
	}
	for _, points := range [][]Vec{gridCube(1), prism(6), prism(32), cone, d.onSphere(5), d.onSphere(16), d.onSphere(64)} {
		d.hulls = append(d.hulls, mustHull(t, points))
	}
	return d
}

func (d shapeDice) shapeOfKind(kind Kind) Shape {
	s := d.shape()
	for s.Kind != kind && (kind <= Sphere || s.Kind != Box) {
		s = d.shape()
	}
	s.Kind = kind
	switch kind {
	case Cylinder:
		s.Half.Z = s.Half.X
	case Convex:
		s.Hull = d.hulls[d.IntN(len(d.hulls))]
		s.Axes[0] = s.Axes[0].Scale(float64(2*d.IntN(2) - 1))
		if d.IntN(4) == 0 {
			s.Half = s.Hull.Half().Scale(s.Half.X)
		}
	case Triangle:
		u := s.Axes[0].Scale(2 * s.Half.X)
		v := s.Axes[2].Scale(2 * s.Half.Z)
		s = Shape{Kind: Triangle, Centre: s.Centre, Axes: Mat{u, v, u.Add(v).Neg()}}
	}
	return s
}

// pair returns shapes that collideConvex or collideSphereCylinder takes, in either order.
func (d shapeDice) pair() (a, b Shape) {
	for {
		first := Kind(d.IntN(int(Triangle) + 1))
		second := Kind(d.IntN(int(Triangle) + 1))
		if pairFunctions[min(first, second)][max(first, second)] >= pairSphereCylinder {
			return d.shapeOfKind(first), d.shapeOfKind(second)
		}
	}
}

// slowReach is Reach without the support functions.
func slowReach(s *Shape, n Vec) float64 {
	own := s.Axes.ApplyTransposed(n)
	switch s.Kind {
	case Cylinder:
		return math.Abs(own.Y)*s.Half.Y + math.Hypot(own.X, own.Z)*s.Half.X
	case Triangle:
		return max(own.X, own.Y, own.Z)
	case Convex:
		reach := 0.0
		for _, vertex := range s.Hull.vertices {
			reach = max(reach, vertex.Mul(s.Half).Dot(own))
		}
		return reach
	}
	return own.Abs().Dot(s.Half) + s.Radius
}

func slowGap(a, b *Shape, n Vec) float64 {
	return b.Centre.Sub(a.Centre).Dot(n) - slowReach(a, n) - slowReach(b, n.Neg())
}

// checkSeparation tries directions all around, and ever nearer to the normal.
func (d shapeDice) checkSeparation(t *testing.T, a, b *Shape, m *Manifold) {
	t.Helper()
	if gap := slowGap(a, b, m.Normal); !(math.Abs(gap-m.Separation) < 1e-9 && math.Abs(m.Normal.Len()-1) < 1e-9) {
		t.Fatalf("%+v and %+v: the gap along %v is %v, not %v", *a, *b, m.Normal, gap, m.Separation)
	}
	tolerance := 1e-6
	if a.Kind == Cylinder || b.Kind == Cylinder {
		tolerance -= min(m.Separation, 0) * 1e-3 // EPA can run out of room deep inside a curved surface.
	}
	for i := range 60 {
		n, _ := m.Normal.MulAdd(d.direction(), []float64{100, 100, 1, 0.1, 1e-2, 1e-4}[i%6]).Unit()
		if gap := slowGap(a, b, n); gap > m.Separation+tolerance {
			t.Fatalf("%+v and %+v: %v parts them by %v, better than %+v", *a, *b, n, gap, *m)
		}
	}
}

// checkPoints checks that each point, moved to either side by half its separation, is on a surface.
func checkPoints(t *testing.T, a, b *Shape, margin float64, m *Manifold) {
	t.Helper()
	if m.Count > 0 != (m.Separation <= margin) || m.Overlap != math.MaxFloat64 {
		t.Fatalf("%+v and %+v: got %+v", *a, *b, *m)
	}
	if m.Count > 0 && math.Abs(m.Deepest().Separation-m.Separation) > 2e-3 {
		t.Fatalf("%+v and %+v: the deepest point is missing from %+v", *a, *b, *m)
	}
	for _, p := range m.Points[:m.Count] {
		for side, s := range map[float64]*Shape{-0.5: a, 0.5: b} {
			probe := Shape{Kind: Sphere, Centre: p.At.MulAdd(m.Normal, side*p.Separation)}
			if off := Separation(s, &probe); !(math.Abs(off) < 0.02 && p.Separation <= margin) {
				t.Fatalf("%+v and %+v: %v of %+v is %v off", *a, *b, p, *m, off)
			}
		}
	}
}

func TestConvexSeparationIsTheBestOfAnyDirection(t *testing.T) {
	d := newShapeDice(t)
	for range 6000 {
		a, b := d.pair()
		var m Manifold
		Collide(&a, &b, NoPoints, &m)
		d.checkSeparation(t, &a, &b, &m)
		exact := m.Separation
		Collide(&a, &b, 0.1, &m)
		if m.Count > 0 != (m.Separation <= 0.1) || m.Separation > exact+1e-7-min(exact, 0)*1e-3 || exact < 0.099 && m.Separation < exact-1e-7 {
			t.Fatalf("%+v and %+v are %v apart, but got %+v", a, b, exact, m)
		}
	}
}

func TestShallowConvexContactsHavePointsOnBothShapes(t *testing.T) {
	d := newShapeDice(t)
	for i := range 10_000 {
		a, b := d.pair()
		var m Manifold
		Collide(&a, &b, NoPoints, &m)
		b.Centre = b.Centre.MulAdd(m.Normal, []float64{-1e-4, 0, 1e-8, -1e-7, 0.01, -0.003}[i%6]-m.Separation)
		Collide(&a, &b, 0.02, &m)
		if m.Separation <= 0.02 {
			d.checkSeparation(t, &a, &b, &m)
		}
		checkPoints(t, &a, &b, 0.02, &m)
	}
}

func TestHullOfABoxCollidesLikeTheBox(t *testing.T) {
	d := newShapeDice(t)
	for i := range 6000 {
		box := d.shapeOfKind(Box)
		hull := box
		hull.Kind = Convex
		hull.Hull = d.hulls[0]
		other := d.shapeOfKind([]Kind{Box, Capsule, Sphere, Triangle}[i%4])
		want := Separation(&box, &other)
		got := Separation(&hull, &other)
		// The separating axis test gives only a lower bound for shapes that are apart.
		exact := want < 0 || other.Radius > 0
		if got < want-1e-7 || exact && got > want+1e-7 {
			t.Fatalf("%+v and %+v: got %v, want %v", box, other, got, want)
		}
	}
}

// slowRay clips a ray to each face of a hull, or to a cylinder's caps and side.
func slowRay(s *Shape, from, direction Vec) (enter, leave float64, normal Vec) {
	p := s.Axes.ApplyTransposed(from.Sub(s.Centre))
	v := s.Axes.ApplyTransposed(direction)
	leave = math.MaxFloat64
	planes := []Vec{{Y: 1}, {Y: -1}}
	if s.Kind == Convex {
		planes = nil
		for _, f := range s.Hull.faces {
			planes = append(planes, f.plane)
		}
	} else {
		square := v.X*v.X + v.Z*v.Z
		middle := -(p.X*v.X + p.Z*v.Z) / square
		half := math.Sqrt(max(middle*middle-(p.X*p.X+p.Z*p.Z-s.Half.X*s.Half.X)/square, 0))
		enter = middle - half
		leave = middle + half
		normal = p.MulAdd(v, enter).ProjectOnPlane(Up)
	}
	for _, plane := range planes {
		plane = plane.div(s.Half)
		time := (1 - p.Dot(plane)) / v.Dot(plane)
		if v.Dot(plane) > 0 {
			leave = min(leave, time)
		} else if time > enter {
			enter = time
			normal = plane
		}
	}
	normal, _ = s.Axes.Apply(normal).Unit()
	return enter, leave, normal
}

func TestRaysHitHullsAndCylindersExactly(t *testing.T) {
	d := newShapeDice(t)
	hits := 0
	for i := range 6000 {
		s := d.shapeOfKind(Cylinder + Kind(i%2))
		s.Centre = s.Centre.Add(d.vec(7000))
		direction := d.direction()
		ray := Shape{Kind: Sphere, Centre: s.Centre.Add(d.vec(0.5)).MulAdd(direction, -20)}
		enter, leave, normal := slowRay(&s, ray.Centre, direction)
		time, hit := Cast(&ray, &s, direction, 100, 0)
		if hit != (enter < leave) {
			t.Fatalf("case %d: hit is %v for a ray that is inside from %v to %v", i, hit, enter, leave)
		}
		if !hit {
			continue
		}
		hits++
		var m Manifold
		ray.Centre = ray.Centre.MulAdd(direction, time)
		Collide(&ray, &s, 0.005, &m)
		if math.Abs(time-enter) > 1e-6 || m.Normal.Add(normal).Len() > 1e-4 || m.Count != 1 {
			t.Fatalf("case %d: got %v and %+v, want %v and %v", i, time, m, enter, normal)
		}
	}
	if hits < 1500 {
		t.Fatalf("only %d rays hit", hits)
	}
}

func TestConvexCastsStopAtTheSurface(t *testing.T) {
	d := newShapeDice(t)
	for range 1500 {
		moving, still := d.pair()
		moving.Centre.X -= 8
		velocity := Vec{X: 16}.Add(d.vec(2))
		end, hit := Cast(&moving, &still, velocity, 1, 0)
		if !hit {
			end = 1
		}
		probe := moving
		for step := 0.0; step <= 20; step++ {
			probe.Centre = moving.Centre.MulAdd(velocity, end*step/20)
			if gap := Separation(&probe, &still); gap < -1e-6 || hit && step == 20 && gap > 1e-6 {
				t.Fatalf("%+v and %+v are %v apart at step %v of %v, %v", moving, still, gap, step, end, hit)
			}
		}
	}
}

func TestFlattenedShapesGiveFiniteContacts(t *testing.T) {
	d := newShapeDice(t)
	for range 5000 {
		a, b := d.pair()
		for _, s := range []*Shape{&a, &b} {
			s.Half = s.Half.Mul([]Vec{{1, 1, 1}, {1, 0, 1}, {0, 1, 0}, {}}[d.IntN(4)])
			if s.Kind == Triangle {
				s.Axes[1] = s.Axes[d.IntN(3)]
			}
		}
		var m Manifold
		Collide(&a, &b, 1, &m)
		if m.Count > 0 != (m.Separation <= 1) || !(math.Abs(slowGap(&a, &b, m.Normal)-m.Separation) < 1e-9) {
			t.Fatalf("%+v and %+v: got %+v", a, b, m)
		}
		for _, p := range m.Points[:m.Count] {
			if !p.At.Scale(p.Separation).Finite() {
				t.Fatalf("%+v and %+v: got %+v", a, b, m)
			}
		}
	}
}

func TestConvexPairsDoNotAllocate(t *testing.T) {
	d := newShapeDice(t)
	allocations := testing.AllocsPerRun(1, func() {
		for range 500 {
			a, b := d.pair()
			triangle := d.shapeOfKind(Triangle)
			var m Manifold
			Collide(&a, &b, 1, &m)
			Cast(&a, &b, Up, 1, 0)
			CollideFace(&a, &triangle, triangle.FaceNormal(), 1, &m)
		}
	})
	if allocations > 0 {
		t.Errorf("got %v allocations", allocations)
	}
}
