package physics

import (
	"github.com/facet/facet/internal/math/geom"
)

// A part on a terrain is one pair and one Contact. But one plane cannot hold a ball in a ditch, so the pair has
// a meeting for each way that the ground faces under it. Those are its footings.

const (
	// maxFootings is the most that a pair has. Those with the least gaps are kept.
	maxFootings = 16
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
	field := s.field(pair.parts[side])
	p := s.part(pair.parts[1-side])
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
		m.pair = at
		m.parts = pair.parts
		m.scenery = -1
		m.footing = int32(len(s.footings))
		m.bodies[1-side] = p.body
	}
	s.carryLoads(at, meetings)
	s.wakeInStep(p.body)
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
	pair := s.pair(at)
	held := &s.pairs.details[at].footings
	if *held == 0 {
		*held = s.footingLoads.take()
	}
	var loads footingLoads
	for i := range meetings {
		loads[i].normal = meetings[i].manifold.Normal
	}
	for i := 0; i < maxFootings && pair.loaded; i++ {
		old := &s.footingLoads.items[*held][i]
		nearest := -1
		cosine := 0.9
		for j := range meetings {
			if c := loads[j].normal.Dot(old.normal); c > cosine && loads[j].load.count == 0 {
				nearest = j
				cosine = c
			}
		}
		if nearest >= 0 {
			loads[nearest].load = old.load
		}
	}
	s.footingLoads.items[*held] = loads
	pair.loaded = true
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
	f.touches = true
	f.point = point
	f.normal = m.manifold.Normal
	f.impulse = impulse
	f.time = time
}

func (s *simulation) endTouchAt(m *meeting) {
	if m.footing == 0 {
		s.endTouch(m.pair)
	}
}

// sumFootings makes one Contact of each pair's footings, weighted by their impulses.
func (s *simulation) sumFootings() {
	var point, push geom.Vec
	weights := 0.0
	impulse := 0.0
	time := 1.0
	for i, f := range s.footings {
		if weight := f.impulse + 1e-12; f.touches {
			point = point.Along(f.point, weight)
			push = push.Along(f.normal, weight)
			weights = weights + weight
			impulse = impulse + f.impulse
			time = min(time, f.time)
		}
		if i+1 < len(s.footings) && s.footings[i+1].pair == f.pair {
			continue
		}
		if normal, length := push.Unit(); weights > 0 {
			s.touch(f.pair, point.Scale(1/weights), normal, impulse*length/weights, time)
		} else {
			s.endTouch(f.pair)
		}
		point = geom.Vec{}
		push = geom.Vec{}
		weights = 0
		impulse = 0
		time = 1
	}
	s.footings = s.footings[:0]
}
