package physics

import (
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/internal/sys/workers"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/systems/physics/internal/broadphase"
)

// narrowPhase holds a step's manifolds.
type narrowPhase struct {
	// lists has the manifolds that each job has made. A pair's are side by side.
	lists     []manifoldList
	usedLists int
	solid     []*contactManifold // These are for the solver.
	scratch   []narrowScratch    // by worker

	// The jobs that are under way begin at first in the active list. Sifted is where the next round of them must begin.
	first, sifted int

	// These are for removeGhostContacts, which leaves byFixture all zero.
	byFixture []int32
	atSeams   []*contactManifold
	shields   []fixtureShield
}

type manifoldList struct {
	manifolds []contactManifold
	_         [40]byte
}

type narrowScratch struct {
	near      []broadphase.ActivePair
	triangles triangleCollider
	_         [64]byte
}

// collide is the narrow phase: it makes manifolds for the active pairs. A sleeping body that gets one is woken,
// which activates its own pairs, so the loop goes on until no more are added.
func (s *simulation) collide() {
	n := &s.narrow
	n.usedLists = 0
	n.scratch = grow.ToLen(n.scratch, s.crew.team.Workers())
	for n.first = 0; n.first < len(s.broadPhase.Active()); n.first = n.sifted {
		pairs := len(s.broadPhase.Active()) - n.first
		// Most pairs of a long list are apart and cost little, whereas each of a short one may be a hull on a mesh.
		jobSize := min(max(pairs/64, constraintsPerJob), maxPairsPerJob)
		jobs := workers.Jobs(pairs, jobSize)
		n.lists = grow.ToLen(n.lists, n.usedLists+jobs)
		s.broadPhase.PrefetchSweeps(pairs)
		s.spread(pairs, jobSize, (*simulation).collideRange)
		n.usedLists += jobs
	}

	clear(n.solid)
	n.solid = n.solid[:0]
	for _, list := range n.lists[:n.usedLists] {
		for i := range list.manifolds {
			if m := &list.manifolds[i]; !m.passive {
				m.warmStart = s.warmStartOf(m)
				n.solid = append(n.solid, m)
			}
		}
	}
}

func (s *simulation) collideRange(j job) {
	n := &s.narrow
	list := &n.lists[n.usedLists+j.index]
	list.manifolds = list.manifolds[:0]
	scratch := &n.scratch[j.worker]
	scratch.near, j.out.idle = s.broadPhase.Sift(n.first+j.from, n.first+j.to, scratch.near[:0], j.out.idle)
	for i := range prefetchAhead {
		s.prefetchPair(scratch.near, i)
	}

	for i, entry := range scratch.near {
		s.prefetchPair(scratch.near, i+prefetchAhead)
		p := s.pair(entry.Pair)
		before := len(list.manifolds)
		switch {
		case !entry.Near:
		case !p.solid:
			j.out.sensors = append(j.out.sensors, entry.Pair)
			continue
		case s.reuseManifolds(entry.Pair, list, j.out):
			continue
		case s.surfaceSide(p) >= 0:
			s.collideSurface(entry.Pair, list, &scratch.triangles, j.out)
		default:
			s.collidePair(entry.Pair, list, j.out)
		}
		if len(list.manifolds) > before {
			s.allowReuse(p)
		} else if p.touchingSlot != 0 || p.hasImpulses {
			j.out.lapsed = append(j.out.lapsed, entry.Pair)
		}
	}
}

// collidePair adds a manifold if the pair's convex shapes touch or may do so within the step.
func (s *simulation) collidePair(pairID id, list *manifoldList, out *outbox) {
	p := s.pair(pairID)
	a := s.fixture(p.fixtures[0])
	b := s.fixture(p.fixtures[1])
	list.manifolds = append(list.manifolds, contactManifold{})
	m := &list.manifolds[len(list.manifolds)-1]
	m.setPair(pairID, p, a, b)

	sweep := pairSweep{
		a:             &a.shape,
		b:             &b.shape,
		motionA:       a.motion,
		motionB:       b.motion,
		angularTravel: a.angularTravel + b.angularTravel,
		gravityMargin: s.gravityMargin,
		tolerance:     min(linearSlop, 0.1*(a.innerRadius+b.innerRadius)),
	}
	if m.scenerySide < 0 && a.shape.Kind == geom.Sphere && b.shape.Kind == geom.Sphere {
		// Loose balls have no seams to slide over, and a deep time of impact would tilt the normal between them.
		sweep.tolerance /= 50
	}

	pressed := m.wasTouching && s.contactOf(p).Impulse > 0
	sweep.collide(&m.impact)
	if sweep.refine(&m.impact, pressed) && m.geometry.Overlap >= sweep.tolerance/2 {
		s.wakeLater(a.body, out)
		s.wakeLater(b.body, out)
		return
	}
	m.makePassive()
	if !m.touches {
		if m.time == 0 {
			p.reusableUntil = a.odometer + b.odometer + m.geometry.Separation - speculativeDistance - s.gravityMargin
		}
		list.manifolds = list.manifolds[:len(list.manifolds)-1]
	}
}

func (s *simulation) wakeLater(bodyID id, out *outbox) {
	if s.body(bodyID).nextInIsland != 0 {
		out.woken = append(out.woken, bodyID)
	}
}
