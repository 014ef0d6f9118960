package physics

import (
	"math"

	"github.com/facet/facet/internal/math/geom"
)

// Bodies that lie all but still, and are kept awake by a neighbour, would get the same manifolds in each step.
// So a pair keeps them until it has moved by a little, and the solver's estimates keep their separations up to date.

// travel returns no less than the furthest that the fixture's motion and a turn of its body move its surface.
func (f *fixture) travel(turn geom.Vec) float64 {
	return sumOf(f.motion.Abs()) + float64(f.sweepRadius)*sumOf(turn.Abs())
}

func sumOf(v geom.Vec) float64 { return v.X + v.Y + v.Z }

// allowReuse is for a pair whose manifolds have just been made. A shape that rolls gets none:
// a normal that lags behind it would keep it rocking in a hollow for ever.
func (s *simulation) allowReuse(p *pair) {
	a := s.fixture(p.fixtures[0])
	b := s.fixture(p.fixtures[1])
	p.reusableUntil = 0
	thinnest := math.MaxFloat64
	for _, f := range [2]*fixture{a, b} {
		if f.shape.Radius > 0 || f.shape.Kind == geom.Cylinder {
			return
		}
		if f.dynamic {
			thinnest = min(thinnest, f.innerRadius)
		}
	}
	p.reusableUntil = a.odometer + b.odometer + min(maxReuseTravel, 0.02*thinnest)
}

// reuseManifolds adds a pair's manifolds of the last step, if they will serve to the end of this one. It reports whether it did.
func (s *simulation) reuseManifolds(pairID id, list *manifoldList, out *outbox) bool {
	p := s.pair(pairID)
	if p.reusableUntil <= 0 {
		return false
	}
	a := s.fixture(p.fixtures[0])
	b := s.fixture(p.fixtures[1])
	predicted := sumOf(a.motion.Abs()) + a.angularTravel + sumOf(b.motion.Abs()) + b.angularTravel
	if a.odometer+b.odometer+predicted >= p.reusableUntil {
		return false
	}

	if !p.hasImpulses {
		return true // It had no manifold, and is still too far apart for one.
	}

	count := 1
	var surface *surfaceWarmStarts
	if p.surfaceWarmStarts != 0 {
		surface = s.surfaceWarmStarts.At(p.surfaceWarmStarts)
		count = surface.count
	}
	for i := range count {
		list.manifolds = append(list.manifolds, contactManifold{})
		m := &list.manifolds[len(list.manifolds)-1]
		m.setPair(pairID, p, a, b)
		m.reused = true
		if surface != nil {
			m.surfaceSlot = int8(i + 1)
		}
		s.warmStartOf(m).Manifold(m.anchorOrigin, &m.geometry)
		m.clearance = m.geometry.Separation - predicted
		if surface != nil {
			first := &m.geometry.Points[0]
			m.patch = patch{onFace: surface.onFace&(1<<i) != 0, corner: first.At.MulAdd(m.outward(), -first.Separation/2)}
			s.noteSqueeze(m, 0, out)
		}
	}
	s.wakeLater(a.body, out)
	s.wakeLater(b.body, out)
	return true
}
