package physics

import (
	"math"

	"github.com/facet/facet/systems/physics/internal/solver"
)

// This file hands manifolds to a solver, and reads from it which of them touch.

func (s *simulation) setContacts(g *islandGroup, from, to int) {
	for slot := from; slot < to; slot++ {
		if g.contactSlots[slot] < 0 {
			continue
		}
		s.prefetchContact(g, slot, to)
		m := g.manifolds[g.contactSlots[slot]]
		a := s.body(m.bodies[0])
		b := s.body(m.bodies[1])
		first := &s.fixture(m.fixtures[0]).material
		second := &s.fixture(m.fixtures[1]).material
		contact := solver.Contact{
			Manifold:  &m.geometry,
			CentreA:   a.centre.MulAdd(a.motion, m.time),
			CentreB:   b.centre.MulAdd(b.motion, m.time),
			Friction:  math.Sqrt(float64(first.friction) * float64(second.friction)),
			Bounce:    float64(max(first.bounce, second.bounce)),
			WarmStart: m.warmStart,
			Origin:    m.anchorOrigin,
			Reused:    m.reused,
		}
		if rolling := max(first.rollingResistance, second.rollingResistance); rolling > 0 {
			contact.Rolling = float64(rolling) * s.rollingRadius(m)
		}
		g.solver.SetContact(slot, &contact)
	}
}

// rollingRadius returns the radius of the dynamic shape that rolls, which is the smaller if both may.
func (s *simulation) rollingRadius(m *contactManifold) float64 {
	if m.scenerySide >= 0 {
		return s.fixture(m.dynamicFixture()).rollingRadius()
	}
	return min(s.fixture(m.fixtures[0]).rollingRadius(), s.fixture(m.fixtures[1]).rollingRadius())
}

func (s *simulation) finishContacts(g *islandGroup, from, to int) {
	for slot := from; slot < to; slot++ {
		if g.contactSlots[slot] < 0 {
			continue
		}
		m := g.manifolds[g.contactSlots[slot]]
		contact := solver.Contact{Manifold: &m.geometry, WarmStart: m.warmStart, Origin: m.anchorOrigin}
		m.impulse, m.point = g.solver.FinishContact(slot, &contact)
		m.touches = m.impulse > 0
		if !m.touches && m.endsInTouch(&g.solver, slot) {
			m.touchLightly(0)
		}
		if m.touches && !m.wasTouching {
			m.fraction = s.impactFraction(m, &g.solver, slot)
		}
	}
}

// endsInTouch reports whether a manifold that has not pushed still counts as touching.
func (m *contactManifold) endsInTouch(v *solver.Solver, slot int) bool {
	gap := math.MaxFloat64
	aboutToStrike := false
	for i, p := range m.geometry.Points[:m.geometry.Count] {
		separation, speed := v.PointAfter(slot, i)
		gap = min(gap, separation)
		// The estimate of the gap is too rough to use alone for a point that began the step deep inside.
		if !m.wasTouching || p.Separation <= -speculativeDistance {
			gap = min(gap, p.Separation)
			// A point that has only just arrived strikes in the next step, and the touch should begin with that impulse.
			aboutToStrike = aboutToStrike || speed < -sleepSpeed
		}
	}
	return gap <= touchBeginGap && !aboutToStrike || gap < -linearSlop || gap <= touchEndGap && m.wasTouching
}

// impactFraction converts a manifold's time of impact, which is a fraction of the predicted motion, into a fraction of
// the way that the faster body really went. Triggers are timed in that way, and the two must sort together.
func (s *simulation) impactFraction(m *contactManifold, v *solver.Solver, slot int) float64 {
	time := m.time
	if time == 0 {
		if m.geometry.Separation <= touchBeginGap {
			return 0
		}
		time = 1 // The pair was not swept, because it could arrive only at the very end.
	}

	normal := m.geometry.Normal
	a, b := v.ContactBodies(slot)
	faster := a
	predicted := s.body(m.bodies[0]).motion.Dot(normal)
	if predictedB := -s.body(m.bodies[1]).motion.Dot(normal); predictedB > predicted {
		predicted = predictedB
		faster = b
		normal = normal.Neg()
	}
	travel, _ := v.Travel(faster)
	actual := travel.Dot(normal)
	if actual <= time*predicted || actual <= 0 {
		return 1
	}
	return max(time*predicted/actual, 0)
}
