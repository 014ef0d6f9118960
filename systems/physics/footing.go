package physics

import (
	"cmp"
	"slices"

	"github.com/facet/facet/internal/geom"
)

// A part on a terrain is one pair and one Contact. But one plane cannot hold a ball in a ditch, so the pair has
// a meeting for each way that the ground faces under it. Those are its footings.

const (
	// maxFootings is the most that a pair has. The earliest and deepest are kept.
	maxFootings = 8
	// sameFooting is the cosine from which two triangles' normals make one footing.
	sameFooting = 0.99995
)

// footing is what a meeting with a terrain has besides.
type footing struct {
	pair id
	slot int // in the pair's footingLoads

	touches       bool
	point, normal geom.Vec
	impulse, time float64
}

type footingLoads [maxFootings]struct {
	normal geom.Vec
	load   load
}

// meetTerrain is meet for a pair with a terrain.
func (s *simulation) meetTerrain(at id, side int) {
	pair := s.pair(at)
	field, p := s.field(pair.parts[side]), s.part(pair.parts[1-side])
	s.findFacets(&field, p)
	first := len(s.meetings)
	for i := range s.facets {
		s.joinFooting(first, &s.facets[i], p)
	}
	meetings := s.meetings[first:]
	if len(meetings) == 0 {
		s.endTouch(at)
		s.unload(at)
		return
	}
	for i := range meetings {
		m := &meetings[i]
		m.clearance = m.manifold.Separation - m.manifold.Normal.Dot(p.motion) - p.swing
		m.manifold.Normal = m.manifold.Normal.Scale(float64(2*side - 1))
		s.footings = append(s.footings, footing{pair: at, slot: i})
		m.pair, m.parts, m.scenery, m.footing = at, pair.parts, -1, int32(len(s.footings))
		m.bodies[1-side] = p.body
	}
	s.carryLoads(at, meetings)
	s.wakeInStep(p.body)
}

// findFacets lists a meeting for each triangle that a part touches or may touch within the step, with the part first.
func (s *simulation) findFacets(field *geom.Field, p *part) {
	s.facets = s.facets[:0]
	var buried meeting
	if field.Buried(&p.shape, &buried.manifold) {
		s.facets = append(s.facets, buried)
		return
	}
	margin := nearby + s.fall + p.swing
	field.Facets(&p.shape, p.motion, margin, func(t geom.Facet) bool {
		var m meeting
		if m.findFacet(field, &t, p, margin, s.fall) {
			s.facets = append(s.facets, m)
		}
		return true
	})
	slices.SortStableFunc(s.facets, func(a, b meeting) int {
		return cmp.Or(cmp.Compare(a.time, b.time), cmp.Compare(a.manifold.Separation, b.manifold.Separation))
	})
}

func (m *meeting) findFacet(field *geom.Field, t *geom.Facet, p *part, margin, fall float64) bool {
	manifold, front, travel := &m.manifold, t.Front(), p.motion.Len()
	if p.shape.Centre.Sub(t.Centre).Dot(front)-p.shape.Reach(front)+min(p.motion.Dot(front), 0) > margin {
		return false
	}
	geom.Collide(&p.shape, &t.Shape, margin+travel, manifold)
	gap := manifold.Separation
	// What the part is on holds it through the step, even if it is about to pass to the next triangle.
	if field.Smooth(&p.shape, t, margin+travel, manifold) && manifold.Separation <= partGap {
		return true
	}
	if gap > margin+travel || !m.find(p, &part{shape: t.Shape}, fall, min(slop, 0.1*p.shape.InnerRadius()), false) {
		return false
	}
	// Smooth wants the manifold as of its moment, where find gives separations as of now.
	moved := p.shape
	if m.time > 0 {
		moved.Centre = moved.Centre.Along(p.motion, m.time)
		geom.Collide(&moved, &t.Shape, margin+travel, manifold)
	}
	if !field.Smooth(&moved, t, margin+travel, manifold) {
		return false
	}
	closed := manifold.Normal.Dot(p.motion) * m.time
	for i := range manifold.Points[:manifold.Count] {
		manifold.Points[i].Separation += closed
	}
	manifold.Separation += closed
	return m.time == 0 || manifold.Separation > -partGap // or it would reach this triangle only through the ground
}

// joinFooting merges a triangle's meeting into one of those from first on, or adds it to them.
func (s *simulation) joinFooting(first int, facet *meeting, p *part) {
	for i := first; i < len(s.meetings); i++ {
		if m := &s.meetings[i]; m.manifold.Normal.Dot(facet.manifold.Normal) > sameFooting {
			for j := range facet.manifold.Points[:facet.manifold.Count] {
				at := &facet.manifold.Points[j].At
				*at = at.Along(p.motion, m.time-facet.time)
			}
			m.manifold.Merge(&facet.manifold, 0.001*p.shape.InnerRadius())
			return
		}
	}
	if len(s.meetings)-first < maxFootings {
		s.meetings = append(s.meetings, *facet)
	}
}

// carryLoads gives each of the last step's loads to the new footing that faces most the same way.
func (s *simulation) carryLoads(at id, meetings []meeting) {
	pair, held := s.pair(at), &s.pairs.details[at].footings
	if *held == 0 {
		*held = s.footingLoads.take()
	}
	var loads footingLoads
	for i := range meetings {
		loads[i].normal = meetings[i].manifold.Normal
	}
	for i := 0; i < maxFootings && pair.loaded; i++ {
		old, nearest, cosine := &s.footingLoads.items[*held][i], -1, 0.9
		for j := range meetings {
			if c := loads[j].normal.Dot(old.normal); c > cosine && loads[j].load.count == 0 {
				nearest, cosine = j, c
			}
		}
		if nearest >= 0 {
			loads[nearest].load = old.load
		}
	}
	s.footingLoads.items[*held], pair.loaded = loads, true
}

func (s *state) releaseFootings(at id) {
	if held := &s.pairs.details[at].footings; *held != 0 {
		s.footingLoads.release(*held)
		*held = 0
	}
}

func (s *simulation) loadOf(m *meeting) *load {
	held := &s.pairs.details[m.pair]
	if m.footing == 0 {
		return held
	}
	return &s.footingLoads.items[held.footings][s.footings[m.footing-1].slot].load
}

// touchAt is touch for a meeting's pair. What a footing finds waits for sumFootings.
func (s *simulation) touchAt(m *meeting, point geom.Vec, impulse, time float64) {
	if m.footing == 0 {
		s.touch(m.pair, point, m.manifold.Normal, impulse, time)
		return
	}
	f := &s.footings[m.footing-1]
	f.touches, f.point, f.normal, f.impulse, f.time = true, point, m.manifold.Normal, impulse, time
}

func (s *simulation) endTouchAt(m *meeting) {
	if m.footing == 0 {
		s.endTouch(m.pair)
	}
}

// sumFootings makes one Contact of each pair's footings, weighted by their impulses.
func (s *simulation) sumFootings() {
	var point, push geom.Vec
	weights, impulse, time := 0.0, 0.0, 1.0
	for i, f := range s.footings {
		if weight := f.impulse + 1e-12; f.touches {
			point, push = point.Along(f.point, weight), push.Along(f.normal, weight)
			weights, impulse, time = weights+weight, impulse+f.impulse, min(time, f.time)
		}
		if i+1 < len(s.footings) && s.footings[i+1].pair == f.pair {
			continue
		}
		if normal, length := push.Unit(); weights > 0 {
			s.touch(f.pair, point.Scale(1/weights), normal, impulse*length/weights, time)
		} else {
			s.endTouch(f.pair)
		}
		point, push, weights, impulse, time = geom.Vec{}, geom.Vec{}, 0, 0, 1
	}
	s.footings = s.footings[:0]
}
