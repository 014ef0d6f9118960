package geom

import (
	"math"
	"math/rand/v2"
	"testing"
)

type dice struct{ *rand.Rand }

func newDice() dice { return dice{rand.New(rand.NewPCG(1, 2))} }

func (d dice) vec(reach float64) Vec {
	return Vec{d.Float64()*2 - 1, d.Float64()*2 - 1, d.Float64()*2 - 1}.Scale(reach)
}

// shape is often square to the world and on a grid, since ties are where geometry goes wrong.
func (d dice) shape() Shape {
	s := Shape{
		Kind:   Kind(d.IntN(3)),
		Centre: d.vec(1.5),
		Half:   d.vec(1).Abs().Add(Splat(0.05)),
		Radius: 0.05 + d.Float64()/2,
		Axes:   Identity,
	}
	switch d.IntN(4) {
	case 0:
		s.Centre = Vec{float64(d.IntN(2)), float64(d.IntN(3)) / 2, 0}
		s.Half = Splat(0.5)
		s.Radius = 0.5
	case 1:
		s.Axes.SetRotation(Quat{W: 1}.Turned(d.vec(0.01)))
	default:
		s.Axes.SetRotation(Quat{W: 1}.Turned(d.vec(3)))
	}
	switch s.Kind {
	case Box:
		s.Radius = 0
	case Capsule:
		s.Half = Vec{Y: s.Half.Y}
	case Sphere:
		s.Half = Vec{}
	}
	return s
}

func nearestOfCore(s *Shape, p Vec) Vec {
	return s.Centre.Add(s.Axes.Apply(s.Axes.ApplyTransposed(p.Sub(s.Centre)).clampToBox(s.Half)))
}

// slowDistance projects back and forth between the cores, which converges for any two convex sets.
func slowDistance(a, b *Shape) float64 {
	p := a.Centre
	q := b.Centre
	for range 100_000 {
		before := q
		p = nearestOfCore(a, q)
		q = nearestOfCore(b, p)
		if q.Sub(before).Len() < 1e-9 {
			break
		}
	}
	return q.Sub(p).Len() - a.Radius - b.Radius
}

func gapAlong(a, b *Shape, n Vec) float64 {
	reachA := a.Axes.ApplyTransposed(n).Abs().Dot(a.Half) + a.Radius
	reachB := b.Axes.ApplyTransposed(n).Abs().Dot(b.Half) + b.Radius
	return b.Centre.Sub(a.Centre).Dot(n) - reachA - reachB
}

func TestSeparationIsTheBestOfAnyDirection(t *testing.T) {
	d := newDice()
	for range 3000 {
		a := d.shape()
		b := d.shape()
		var m Manifold
		Collide(&a, &b, NoPoints, &m)
		if gap := gapAlong(&a, &b, m.Normal); !(math.Abs(gap-m.Separation) < 1e-6 && math.Abs(m.Normal.Len()-1) < 1e-9) {
			t.Fatalf("%+v and %+v: the gap along %v is %v, not %v", a, b, m.Normal, gap, m.Separation)
		}
		boxesApart := a.Kind == Box && b.Kind == Box && m.Separation > 0
		for i := 0; i < 100 && !boxesApart; i++ {
			if n, _ := d.vec(1).Unit(); gapAlong(&a, &b, n) > m.Separation+1e-6 {
				t.Fatalf("%+v and %+v: %v parts them better than %v", a, b, n, m.Normal)
			}
		}
		if slow := slowDistance(&a, &b); slow > 1e-3 && (m.Separation <= 0 || !boxesApart && math.Abs(slow-m.Separation) > 1e-4) {
			t.Fatalf("%+v and %+v are %v apart, not %v", a, b, slow, m.Separation)
		}
	}
}

func TestPointsOfAShallowContactLieOnBothShapes(t *testing.T) {
	d := newDice()
	const margin = 0.02
	for range 20_000 {
		a := d.shape()
		b := d.shape()
		var m Manifold
		Collide(&a, &b, NoPoints, &m)
		b.Centre = b.Centre.MulAdd(m.Normal, -m.Separation-0.002)
		Collide(&a, &b, margin, &m)
		if m.Count > 0 != (m.Separation <= margin) {
			t.Fatalf("%+v and %+v have %d points at a separation of %v", a, b, m.Count, m.Separation)
		}
		if m.Separation > 0 || m.Overlap < 0.01 {
			continue
		}
		for _, p := range m.Points[:m.Count] {
			for _, s := range []*Shape{&a, &b} {
				if off := nearestOfCore(s, p.At).Sub(p.At).Len() - s.Radius; !(off < 1.5*margin) {
					t.Fatalf("%+v and %+v: the point %v is %v off", a, b, p, off)
				}
			}
		}
		if deepest := m.Deepest().Separation; math.Abs(deepest-m.Separation) > 0.006 {
			t.Fatalf("%+v and %+v: the deepest point is at %v, the shapes at %v", a, b, deepest, m.Separation)
		}
	}
}

func TestLyingShapesHaveAPointAtEachEnd(t *testing.T) {
	lying := Mat{{Y: -1}, {X: 1}, {Z: 1}}
	box := Shape{Half: Splat(0.5), Axes: Identity}
	capsule := Shape{Kind: Capsule, Radius: 0.5, Half: Vec{Y: 2}, Axes: lying}
	for _, c := range []struct {
		below, above Shape
		span         float64
	}{{box, box, 1}, {box, capsule, 1}, {capsule, box, 1}, {capsule, capsule, 4}} {
		c.above.Centre.Y = 1
		var m Manifold
		Collide(&c.below, &c.above, 0.01, &m)
		low := 0.0
		high := 0.0
		for _, p := range m.Points[:m.Count] {
			low = min(low, p.At.X)
			high = max(high, p.At.X)
		}
		if math.Abs(high-low-c.span) > 0.01 || m.Normal != Up {
			t.Errorf("%+v: got %+v", c, m)
		}
	}
}

func TestCastStopsWhereSmallStepsDo(t *testing.T) {
	d := newDice()
	hits := 0
	for range 1500 {
		moving := d.shape()
		still := d.shape()
		moving.Centre = moving.Centre.Add(Vec{X: -6})
		velocity := Vec{X: 12}.Add(d.vec(3))
		got, hit := Cast(&moving, &still, velocity, 1, 0)
		probe := moving
		for time := 0.0; time <= 1 && (!hit || time < got); time += 0.002 {
			probe.Centre = moving.Centre.MulAdd(velocity, time)
			if Separation(&probe, &still) < -1e-6 {
				t.Fatalf("%+v meets %+v at %v, but the cast gives %v, %v", moving, still, time, got, hit)
			}
		}
		probe.Centre = moving.Centre.MulAdd(velocity, got)
		if hit {
			hits++
			if math.Abs(Separation(&probe, &still)) > 1e-6 {
				t.Fatalf("%+v does not touch %+v at %v", moving, still, got)
			}
		}
	}
	if hits < 300 {
		t.Fatalf("only %d casts hit", hits)
	}
}

func TestVolumeAndInertiaAgreeWithSampling(t *testing.T) {
	d := newDice()
	for range 12 {
		s := d.shape()
		axis, _ := d.vec(1).Unit()
		const samples = 200_000
		extent := s.Extent()
		inside := 0.0
		moment := 0.0
		for range samples {
			offset := d.vec(1).Mul(extent)
			if p := s.Centre.Add(offset); nearestOfCore(&s, p).Sub(p).Len() <= s.Radius+1e-12 {
				inside++
				moment += offset.ProjectOnPlane(axis).LenSqr()
			}
		}
		inertia := s.Inertia()
		volume := 8 * extent.X * extent.Y * extent.Z * inside / samples
		if math.Abs(volume/s.Volume()-1) > 0.04 || math.Abs(moment/inside/inertia.Apply(axis).Dot(axis)-1) > 0.04 {
			t.Errorf("%+v: sampled a volume of %v and a moment of %v", s, volume, moment/inside)
		}
	}
}

func TestTurnToUndoesTurned(t *testing.T) {
	d := newDice()
	for i := range 1000 {
		from := Quat{W: 1}.Turned(d.vec(3))
		turn := d.vec(1.8 * float64(i) / 1000)
		if got := from.TurnTo(from.Turned(turn)); got.Sub(turn).Len() > 1e-9 {
			t.Fatalf("got %v, want %v", got, turn)
		}
	}
}

func TestAxesOfAFlatOrMirroredMatrixAreARotation(t *testing.T) {
	d := newDice()
	for range 500 {
		var m Mat
		m.SetRotation(Quat{W: 1}.Turned(d.vec(3)))
		want := Vec{float64(d.IntN(4) - 1), float64(d.IntN(4) - 1), float64(d.IntN(4) - 1)}
		m = Mat{m[0].Scale(want.X), m[1].Scale(want.Y), m[2].Scale(want.Z)}
		axes, scale := m.Axes()
		if !(scale.Sub(want.Abs()).Len() < 1e-9 && math.Abs(axes[0].Cross(axes[1]).Dot(axes[2])-1) < 1e-9) {
			t.Fatalf("the scale %v gives %v and %v", want, axes, scale)
		}
	}
}
