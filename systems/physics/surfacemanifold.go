package physics

import (
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/systems/physics/internal/solver"
)

// A fixture on a mesh or a terrain is one pair and one Contact. But one plane cannot hold a ball in a ditch,
// so the pair has a manifold for each direction in which the triangles under it face.

const (
	// maxSurfaceManifolds is the most manifolds that one pair has. Those with the smallest gaps are kept.
	maxSurfaceManifolds = 16
	// sameManifoldCosine is the cosine from which the normals of two triangles are near enough to share a manifold.
	sameManifoldCosine = 0.99995
	// sameWarmStartCosine is that from which a manifold takes over the impulses of one in the last step.
	sameWarmStartCosine = 0.9
)

// patch is the triangles that a manifold is with, as removeGhostContacts needs them.
type patch struct {
	// onFace says that the first of them is met on its face, and not at an edge.
	onFace bool
	// These are a corner of the first, and the bounds of all.
	corner, low, high geom.Vec
}

func (p *patch) add(f *geom.Facet) {
	for _, corner := range f.Corners {
		p.low = p.low.Least(corner)
		p.high = p.high.Greatest(corner)
	}
}

// surfaceWarmStarts is the warm-start impulses of each of a pair's manifolds.
type surfaceWarmStarts struct {
	count     int
	onFace    uint32 // It has a bit for each.
	manifolds [maxSurfaceManifolds]solver.WarmStart
}

func (f *fixture) isSurface() bool { return f.shape.Kind == geom.Triangles }

// surfaceSide returns the side of a pair that is a mesh or a terrain, the second if both are, or -1.
func (s *state) surfaceSide(p *pair) int {
	switch {
	case s.fixture(p.fixtures[1]).isSurface():
		return 1
	case s.fixture(p.fixtures[0]).isSurface():
		return 0
	}
	return -1
}

// normalForPair turns a normal that points at the surface into one that points from a pair's first fixture to its second.
func normalForPair(normal geom.Vec, surfaceSide int) geom.Vec {
	return normal.Scale(float64(2*surfaceSide - 1))
}

// motionAt returns how far the step moves the part of a body that is at a point. The far end of a large mesh says nothing about that.
func (b *body) motionAt(point geom.Vec) geom.Vec {
	if b.turn == (geom.Vec{}) {
		return b.motion
	}
	return b.motion.Add(b.turn.Cross(point.Sub(b.centre)))
}

// collideSurface is collidePair for a pair that has a surface on one side.
func (s *simulation) collideSurface(pairID id, list *manifoldList, triangles *triangleCollider, out *outbox) {
	p := s.pair(pairID)
	side := s.surfaceSide(p)
	surface := s.fixture(p.fixtures[side])
	f := s.fixture(p.fixtures[1-side])
	carrier := s.body(surface.body)
	carried := carrier.motionAt(f.shape.Centre)
	sweep := pairSweep{
		a:             &f.shape,
		motionA:       f.motion.Sub(carried),
		angularTravel: f.angularTravel + f.outerRadius*min(carrier.turn.Len(), 2),
		gravityMargin: s.gravityMargin,
		tolerance:     min(linearSlop, 0.1*f.innerRadius),
	}

	first := len(list.manifolds)
	for _, t := range triangles.collide(&surface.shape, &sweep, s.body(f.body)) {
		list.merge(first, t, &sweep)
	}
	manifolds := list.manifolds[first:]
	if len(manifolds) == 0 {
		return
	}

	for i := range manifolds {
		m := &manifolds[i]
		m.setPair(pairID, p, s.fixture(p.fixtures[0]), s.fixture(p.fixtures[1]))
		m.surfaceSlot = int8(i + 1)
		m.clearance = m.geometry.Separation - m.geometry.Normal.Dot(sweep.motionA) - sweep.angularTravel
		m.geometry.Normal = normalForPair(m.geometry.Normal, side)
		m.shift(carried.Scale(m.time))
	}
	if p.surfaceWarmStarts == 0 {
		out.needWarmStarts = append(out.needWarmStarts, pairID)
	} else {
		s.surfaceWarmStarts.At(p.surfaceWarmStarts).match(manifolds)
	}
	s.wakeLater(f.body, out)
	s.noteSqueeze(&manifolds[0], carried.Len(), out)
}

// noteSqueeze has a fixture swept after the step if it is deep in a surface, or if that moves far.
func (s *simulation) noteSqueeze(m *contactManifold, surfaceTravel float64, out *outbox) {
	if max(-m.geometry.Separation, surfaceTravel) > s.fixture(m.dynamicFixture()).innerRadius/4 {
		out.squeezed = append(out.squeezed, m.dynamicFixture())
	}
}

// merge merges a triangle's contact into a manifold, from the first on, that faces the same way, or else appends one.
func (l *manifoldList) merge(first int, t *triangleContact, sweep *pairSweep) {
	for i := first; i < len(l.manifolds); i++ {
		m := &l.manifolds[i]
		if m.geometry.Normal.Dot(t.geometry.Normal) > sameManifoldCosine {
			// The two may have different times of impact, so the triangle's points are moved to the time of the other.
			t.shift(sweep.motionA.Scale(m.time - t.time))
			m.geometry.Merge(&t.geometry, sweep.tolerance/10)
			m.patch.add(&t.facet)
			return
		}
	}
	if len(l.manifolds)-first < maxSurfaceManifolds {
		l.manifolds = append(l.manifolds, contactManifold{})
		m := &l.manifolds[len(l.manifolds)-1]
		corner := t.facet.Corners[0]
		m.impact = t.impact
		m.patch = patch{onFace: t.onFace, corner: corner, low: corner, high: corner}
		m.patch.add(&t.facet)
	}
}

func (s *simulation) addSurfaceWarmStarts(pairID id) {
	taken := s.surfaceWarmStartIDs.Take()
	s.surfaceWarmStarts.Reach(taken)
	s.pair(pairID).surfaceWarmStarts = taken
}

// match gives the impulses of each of the last step's manifolds to the new one whose normal is nearest.
func (w *surfaceWarmStarts) match(manifolds []contactManifold) {
	// A body mostly lies on one face, as it did in the last step.
	if w.count == 1 && len(manifolds) == 1 && manifolds[0].geometry.Normal.Dot(w.manifolds[0].Normal()) > sameWarmStartCosine {
		return
	}

	var matched [maxSurfaceManifolds]solver.WarmStart
	var taken uint32
	for i := range w.count {
		old := &w.manifolds[i]
		nearest := -1
		bestCosine := sameWarmStartCosine
		for j := range manifolds {
			cosine := manifolds[j].geometry.Normal.Dot(old.Normal())
			if cosine > bestCosine && taken&(1<<j) == 0 {
				nearest = j
				bestCosine = cosine
			}
		}
		if nearest >= 0 {
			matched[nearest] = *old
			taken |= 1 << nearest
		}
	}
	copy(w.manifolds[:], matched[:len(manifolds)])
}

// remember notes what the solver does not store of the manifolds.
func (w *surfaceWarmStarts) remember(manifolds []contactManifold) {
	w.count = len(manifolds)
	w.onFace = 0
	for i := range manifolds {
		if manifolds[i].patch.onFace {
			w.onFace |= 1 << i
		}
		if manifolds[i].passive {
			w.manifolds[i] = solver.WarmStart{}
		}
	}
}
