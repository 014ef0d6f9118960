package geom

import (
	"errors"
	"math"
	"slices"
	"testing"
)

func mustHull(t testing.TB, points []Vec) *Hull {
	t.Helper()
	h, err := NewHull(points)
	if err != nil {
		t.Fatal(err)
	}
	validateHull(t, h)
	return h
}

// validateHull checks that the faces close up into a sphere, and that each is flat and has the whole hull behind it.
func validateHull(t testing.TB, h *Hull) {
	t.Helper()
	edges := 0
	for _, leaving := range h.edges {
		edges += len(leaving)
		if len(leaving) < 3 {
			t.Fatalf("a vertex has %d edges", len(leaving))
		}
	}
	if len(h.vertices) > MaxHullVertices || len(h.vertices)-edges/2+len(h.faces) != 2 {
		t.Fatalf("there are %d vertices, %d edges and %d faces", len(h.vertices), edges/2, len(h.faces))
	}
	for _, f := range h.faces {
		for i, vertex := range h.vertices {
			height := vertex.Dot(f.plane) - 1
			if !(height < 1e-9) || height < -0.02 && slices.Contains(f.corners, uint8(i)) {
				t.Fatalf("vertex %d is %v above the face %v", i, height, f)
			}
		}
	}
}

func shapeOf(h *Hull) Shape {
	return Shape{Kind: Convex, Hull: h, Centre: h.Centre(), Half: h.Half(), Axes: Identity}
}

// gridCube returns a lattice that fills the cube from -1 to 1.
func gridCube(steps int) (points []Vec) {
	n := steps + 1
	for i := range n * n * n {
		points = append(points, Vec{float64(i % n), float64(i / n % n), float64(i / n / n)}.Scale(2/float64(steps)).Sub(Splat(1)))
	}
	return points
}

func prism(sides int) (points []Vec) {
	for i := range sides {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
		points = append(points, Vec{cos / 2, -0.5, sin / 2}, Vec{cos / 2, 0.5, sin / 2})
	}
	return points
}

func (d dice) direction() Vec {
	direction, _ := Vec{d.NormFloat64(), d.NormFloat64(), d.NormFloat64()}.Unit()
	return direction
}

func (d dice) onSphere(count int) (points []Vec) {
	for range count {
		points = append(points, d.direction().Scale(0.5))
	}
	return points
}

func (d dice) rotation(angle float64) (axes Mat) {
	axes.SetRotation(Quat{W: 1}.Turned(d.vec(angle)))
	return axes
}

func TestHullOfAnUntidyCubeIsACube(t *testing.T) {
	d := newDice()
	for i := range 200 {
		size := []float64{1, 1e-9, 1e9, 3}[i%4]
		centre := d.vec(size * []float64{0, 1, 500}[i%3])
		axes := d.rotation(float64(i % 5))
		points := append(gridCube(1+i%7), gridCube(2)...)
		d.Shuffle(len(points), func(a, b int) { points[a], points[b] = points[b], points[a] })
		for j, p := range points {
			rounded := centre.MulAdd(axes.Apply(p), size).Vec3()
			points[j] = VecOf(&rounded)
		}
		h := mustHull(t, points)
		s := shapeOf(h)
		wrongVolume := math.Abs(s.Volume()/(8*size*size*size)-1) > 1e-3
		if len(h.vertices) != 8 || len(h.faces) != 6 || wrongVolume || h.Centre().Sub(centre).Len() > 1e-3*size {
			t.Fatalf("case %d: %d vertices, %d faces, a volume of %v", i, len(h.vertices), len(h.faces), s.Volume())
		}
	}
}

func TestHullHoldsItsPoints(t *testing.T) {
	d := newDice()
	for i := range 300 {
		axes := d.rotation(3)
		scale := Vec{1, []float64{1, 0.1, 0.005}[i%3], []float64{1, 0.02}[i%2]}
		var points []Vec
		for range 8 + d.IntN(56) {
			p := d.vec(1)
			if i%5 == 0 {
				p = Vec{float64(d.IntN(4)), float64(d.IntN(4)), float64(d.IntN(4))}
			}
			points = append(points, axes.Apply(p.Mul(scale)))
		}
		s := shapeOf(mustHull(t, points))
		for range 100 {
			n := d.direction()
			want := points[furthest(points, n.Dot)].Dot(n)
			if got := s.Support(n).Dot(n); got > want+1e-12 || got < want-2e-4 {
				t.Fatalf("case %d: the hull reaches %v, and the points %v", i, got, want)
			}
		}
	}
}

func TestHullKeepsTheVerticesThatMatterMost(t *testing.T) {
	h := mustHull(t, append(newDice().onSphere(20_000), Vec{Y: 0.55}))
	s := shapeOf(h)
	if len(h.vertices) != MaxHullVertices || s.Volume() < 0.85*math.Pi/6 || s.Support(Up).Y < 0.549 {
		t.Errorf("%d vertices hold a volume of %v, up to %v", len(h.vertices), s.Volume(), s.Support(Up))
	}
	if h := mustHull(t, prism(32)); len(h.faces) != 34 {
		t.Errorf("a prism of 32 sides has %d faces", len(h.faces))
	}
}

func TestHullRefusesWhatHasNoVolume(t *testing.T) {
	d := newDice()
	for i := range 400 {
		axes := d.rotation(3)
		scale := []Vec{{}, {X: 1}, {X: 1, Z: 1}, {1, 1e-6, 1}}[i%4]
		var points []Vec
		for range i / 4 {
			points = append(points, axes.Apply(d.vec(1).Mul(scale)).Add(Splat(7)))
		}
		if _, err := NewHull(points); !errors.Is(err, ErrFlat) {
			t.Fatalf("case %d: got %v", i, err)
		}
	}
	for _, bad := range []float64{math.NaN(), math.Inf(1)} {
		if _, err := NewHull(append(gridCube(1), Vec{Y: bad})); !errors.Is(err, errNotFinite) {
			t.Errorf("%v: got %v", bad, err)
		}
	}
}

// contains reports whether a point is in a hull or a cylinder.
func contains(s *Shape, p Vec) bool {
	own := s.Axes.ApplyTransposed(p.Sub(s.Centre))
	if s.Kind == Cylinder {
		return math.Abs(own.Y) <= s.Half.Y && math.Hypot(own.X, own.Z) <= s.Half.X
	}
	for _, f := range s.Hull.faces {
		if own.div(s.Half).Dot(f.plane) > 1 {
			return false
		}
	}
	return true
}

func TestMeasuresOfHullsAndCylindersAgreeWithSampling(t *testing.T) {
	d := newShapeDice(t)
	for i := range 24 {
		s := d.shapeOfKind(Cylinder + Kind(i%2))
		extent := s.Extent()
		for axis, n := range Identity {
			if want := max(s.Reach(n), s.Reach(n.Neg())); math.Abs(extent.array()[axis]-want) > 1e-9 {
				t.Fatalf("%+v: the extent is %v, but it reaches %v along %v", s, extent, want, n)
			}
		}

		const samples = 100_000
		axis := d.direction()
		var inside, moment, outer float64
		var sum Vec
		inner := extent.Len()
		for range samples {
			offset := d.vec(1.1).Mul(extent)
			n := d.direction()
			outer = max(outer, s.Reach(n))
			if !contains(&s, s.Centre.MulAdd(n, inner)) {
				inner *= 0.99
			}
			if !contains(&s, s.Centre.Add(offset)) {
				continue
			}
			inside++
			sum = sum.Add(offset)
			moment += offset.ProjectOnPlane(axis).LenSqr()
		}
		inertia := s.Inertia()
		for name, ratio := range map[string]float64{
			"volume":       2.2 * 2.2 * 2.2 * extent.X * extent.Y * extent.Z * inside / samples / s.Volume(),
			"moment":       moment / inside / inertia.Apply(axis).Dot(axis),
			"centre":       1 + sum.Len()/inside/outer,
			"inner radius": inner / s.InnerRadius(),
			"outer radius": outer / s.OuterRadius(),
		} {
			if !(math.Abs(ratio-1) < 0.05) {
				t.Errorf("%+v: the sampled %s is %v times as much", s, name, ratio)
			}
		}
	}
}

func TestOutlineLiesOnTheSurface(t *testing.T) {
	d := newShapeDice(t)
	for kind, want := range map[Kind]int{Box: 12, Capsule: 100, Sphere: 72, Cylinder: 52, Convex: 12, Triangle: 3} {
		s := d.shapeOfKind(kind)
		s.Hull = d.hulls[0]
		lines := 0
		s.Outline(func(a, b Vec) {
			lines++
			for _, p := range [2]Vec{a, b} {
				if off := Separation(&s, &Shape{Kind: Sphere, Centre: p}); math.Abs(off) > 1e-6 || a == b {
					t.Fatalf("kind %d: %v is %v off", kind, p, off)
				}
			}
		})
		if lines != want {
			t.Errorf("kind %d has %d lines", kind, lines)
		}
	}
}
