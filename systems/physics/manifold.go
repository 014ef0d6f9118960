package physics

import (
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/systems/physics/internal/solver"
)

// contactManifold is the contact points of a pair in this step. A pair with a surface may have several.
type contactManifold struct {
	pair             id
	fixtures, bodies [2]id
	scenerySide      int8 // the side that has no dynamic body, or -1
	surfaceSlot      int8 // in the pair's surfaceWarmStarts, if it has a surface
	wasTouching      bool
	reused           bool // It is the last step's.
	// passive says that the solver leaves it out: the shapes only graze or only come near, or it is a ghost contact.
	passive bool

	// These are what the step has made of it.
	touches           bool
	point             geom.Vec
	impulse, fraction float64

	// warmStart is where its impulses are kept between steps. It is set once the narrow phase has stopped adding such places.
	warmStart *solver.WarmStart
	impact
	anchorOrigin geom.Vec
	patch        patch // of the surface, if it has one
}

func (m *contactManifold) setPair(pairID id, p *pair, a, b *fixture) {
	m.pair = pairID
	m.fixtures = p.fixtures
	m.bodies = [2]id{a.body, b.body}
	m.wasTouching = p.touchingSlot != 0
	m.scenerySide = -1
	if !a.dynamic {
		m.scenerySide = 0
	} else if !b.dynamic {
		m.scenerySide = 1
	}

	// Warm-start anchors are measured from the centre of the smaller shape.
	m.anchorOrigin = b.shape.Centre
	if b.isSurface() || !a.isSurface() && a.shape.Half.LenSqr() < b.shape.Half.LenSqr() {
		m.anchorOrigin = a.shape.Centre
	}
}

// makePassive keeps a manifold from the solver. Shapes that only graze still count as touching.
func (m *contactManifold) makePassive() {
	m.passive = true
	gap := m.geometry.Separation
	if m.time == 0 && m.geometry.Count > 0 && (gap < 0 || gap <= touchEndGap && m.wasTouching) {
		m.touchLightly(0)
	}
}

// touchLightly has the manifold touch without pushing, after a fraction of the step.
func (m *contactManifold) touchLightly(fraction float64) {
	m.touches = true
	m.point = m.geometry.Middle(linearSlop)
	m.fraction = fraction
}

// warmStartOf returns where a manifold's impulses are kept between steps.
func (s *state) warmStartOf(m *contactManifold) *solver.WarmStart {
	if m.surfaceSlot == 0 {
		return s.warmStarts.At(m.pair)
	}
	return &s.surfaceWarmStarts.At(s.pair(m.pair).surfaceWarmStarts).manifolds[m.surfaceSlot-1]
}

// reportManifolds makes one Contact of each pair's manifolds.
func (s *simulation) reportManifolds() {
	s.spread(s.narrow.usedLists, 1, func(s *simulation, j job) {
		all := s.narrow.lists[j.index].manifolds
		first := 0
		for i := range all {
			if i+1 == len(all) || all[i+1].pair != all[i].pair {
				s.reportPair(all[first:i+1], j.out)
				first = i + 1
			}
		}
	})
}

func (s *simulation) reportPair(manifolds []contactManifold, out *outbox) {
	first := &manifolds[0]
	p := s.pair(first.pair)
	if first.surfaceSlot != 0 {
		s.surfaceWarmStarts.At(p.surfaceWarmStarts).remember(manifolds)
		p.hasImpulses = true
	} else if !first.passive {
		p.hasImpulses = true
	} else if p.hasImpulses {
		p.hasImpulses = false
		*s.warmStartOf(first) = solver.WarmStart{}
	}

	for i := range manifolds {
		// Only the solver brings a manifold up to date, and only from where its shapes were when the step began.
		if m := &manifolds[i]; m.passive || m.time > 0 || m.impulse >= solver.MaxImpulse {
			p.reusableUntil = 0
		}
	}

	if t, touches := sumTouches(manifolds); touches {
		s.reportTouch(&t, out)
	} else if first.wasTouching {
		out.parted = append(out.parted, first.pair)
	}
}

// sumTouches averages the points and normals of one pair's manifolds, weighted by their impulses.
func sumTouches(manifolds []contactManifold) (t touch, touches bool) {
	first := &manifolds[0]
	if len(manifolds) == 1 {
		return touch{pair: first.pair, point: first.point, normal: first.geometry.Normal, impulse: first.impulse, time: first.fraction}, first.touches
	}

	t = touch{pair: first.pair, time: 1}
	var weightSum float64
	for i := range manifolds {
		if m := &manifolds[i]; m.touches {
			weight := m.impulse + 1e-12 // A manifold that touches without pushing still counts.
			t.point = t.point.MulAdd(m.point, weight)
			t.normal = t.normal.MulAdd(m.geometry.Normal, weight)
			t.impulse += m.impulse
			t.time = min(t.time, m.fraction)
			weightSum += weight
		}
	}
	if weightSum == 0 {
		return t, false
	}
	normal, length := t.normal.Unit()
	t.point = t.point.Scale(1 / weightSum)
	t.normal = normal
	t.impulse *= length / weightSum
	return t, true
}
