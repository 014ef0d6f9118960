package physics

import (
	"github.com/facet/facet/internal/math/geom"
)

// A fixture on a terrain is one pair and one Contact. But one plane cannot hold a ball in a ditch,
// so the pair has a manifold for each direction in which the ground under it faces.

const (
	// maxTerrainManifolds is the most manifolds that one pair has. Those with the smallest gaps are kept.
	maxTerrainManifolds = 16
	// sameManifoldCosine is the cosine from which the normals of two triangles are near enough to share a manifold.
	sameManifoldCosine = 0.99995
)

// terrainManifold is the extra data of a contactManifold with a terrain. It holds what the solver
// found for that manifold, until reportTerrainContacts sums the pair's manifolds into one Contact.
type terrainManifold struct {
	pair  id
	index int // in the pair's terrainWarmStarts

	touches       bool
	point, normal geom.Vec
	impulse, time float64
}

// terrainWarmStarts is the warm-start impulses of each of a pair's manifolds, with the normal by which it is recognized.
type terrainWarmStarts [maxTerrainManifolds]struct {
	normal   geom.Vec
	impulses warmStartImpulses
}

// collideTerrain is collidePair for a pair that has a terrain on the given side.
func (s *simulation) collideTerrain(pairID id, side int) {
	pair := s.pair(pairID)
	field := s.heightField(pair.fixtures[side])
	f := s.fixture(pair.fixtures[1-side])
	s.collideTriangles(&field, f)

	first := len(s.manifolds)
	for i := range s.triangleManifolds {
		s.mergeTerrainManifold(first, &s.triangleManifolds[i], f)
	}
	manifolds := s.manifolds[first:]
	if len(manifolds) == 0 {
		s.endTouch(pairID)
		s.clearWarmStart(pairID)
		return
	}

	for i := range manifolds {
		s.terrainManifolds = append(s.terrainManifolds, terrainManifold{pair: pairID, index: i})
		m := &manifolds[i]
		m.clearance = m.geometry.Separation - m.geometry.Normal.Dot(f.motion) - f.angularTravel
		m.geometry.Normal = normalForPair(m.geometry.Normal, side)
		m.pair = pairID
		m.fixtures = pair.fixtures
		m.scenerySide = -1
		m.terrainSlot = int32(len(s.terrainManifolds))
		m.bodies[1-side] = f.body
	}
	s.matchTerrainWarmStarts(pairID, manifolds)
	s.wakeInStep(f.body)
}

// normalForPair turns a normal that points at the terrain into one that points from a pair's first fixture to its second.
func normalForPair(normal geom.Vec, terrainSide int) geom.Vec {
	return normal.Scale(float64(2*terrainSide - 1))
}

// mergeTerrainManifold merges a triangle's manifold into one of s.manifolds[first:] that faces the same way, or else appends it.
func (s *simulation) mergeTerrainManifold(first int, triangle *contactManifold, f *fixture) {
	for i := first; i < len(s.manifolds); i++ {
		m := &s.manifolds[i]
		if m.geometry.Normal.Dot(triangle.geometry.Normal) > sameManifoldCosine {
			// The two may have different times of impact, so the triangle's points are moved to the time of the other.
			for j := range triangle.geometry.Points[:triangle.geometry.Count] {
				point := &triangle.geometry.Points[j]
				point.At = point.At.MulAdd(f.motion, m.time-triangle.time)
			}
			m.geometry.Merge(&triangle.geometry, 0.001*f.shape.InnerRadius())
			return
		}
	}
	if len(s.manifolds)-first < maxTerrainManifolds {
		s.manifolds = append(s.manifolds, *triangle)
	}
}

// matchTerrainWarmStarts gives the impulses of each of the last step's manifolds to the new one whose normal is nearest.
func (s *simulation) matchTerrainWarmStarts(pairID id, manifolds []contactManifold) {
	pair := s.pair(pairID)
	stored := &s.pairs.details[pairID]
	if stored.terrain == 0 {
		stored.terrain = s.terrainWarmStarts.take()
	}

	var matched terrainWarmStarts
	for i := range manifolds {
		matched[i].normal = manifolds[i].geometry.Normal
	}
	if pair.hasImpulses {
		for i := range maxTerrainManifolds {
			old := &s.terrainWarmStarts.items[stored.terrain][i]
			nearest := -1
			bestCosine := 0.9
			for j := range manifolds {
				cosine := matched[j].normal.Dot(old.normal)
				if cosine > bestCosine && matched[j].impulses.count == 0 {
					nearest = j
					bestCosine = cosine
				}
			}
			if nearest >= 0 {
				matched[nearest].impulses = old.impulses
			}
		}
	}
	s.terrainWarmStarts.items[stored.terrain] = matched
	pair.hasImpulses = true
}

func (s *state) releaseTerrainWarmStarts(pairID id) {
	if stored := &s.pairs.details[pairID]; stored.terrain != 0 {
		s.terrainWarmStarts.release(stored.terrain)
		stored.terrain = 0
	}
}

// warmStartOf returns where a manifold's impulses are kept between steps.
func (s *simulation) warmStartOf(m *contactManifold) *warmStartImpulses {
	stored := &s.pairs.details[m.pair]
	if m.terrainSlot == 0 {
		return stored
	}
	return &s.terrainWarmStarts.items[stored.terrain][s.terrainManifolds[m.terrainSlot-1].index].impulses
}

// touchManifold records that a manifold's pair touches. For a terrain, the result waits for reportTerrainContacts.
func (s *simulation) touchManifold(m *contactManifold, point geom.Vec, impulse, time float64) {
	if m.terrainSlot == 0 {
		s.touch(m.pair, point, m.geometry.Normal, impulse, time)
		return
	}
	result := &s.terrainManifolds[m.terrainSlot-1]
	result.touches = true
	result.point = point
	result.normal = m.geometry.Normal
	result.impulse = impulse
	result.time = time
}

// endManifoldTouch records that a manifold does not touch. A terrain's pair may still touch through its other manifolds.
func (s *simulation) endManifoldTouch(m *contactManifold) {
	if m.terrainSlot == 0 {
		s.endTouch(m.pair)
	}
}

// reportTerrainContacts makes one Contact for each pair with a terrain. A pair's manifolds are side by side in the list.
func (s *simulation) reportTerrainContacts() {
	all := s.terrainManifolds
	first := 0
	for i := range all {
		if i+1 == len(all) || all[i+1].pair != all[i].pair {
			s.reportTerrainContact(all[i].pair, all[first:i+1])
			first = i + 1
		}
	}
	s.terrainManifolds = all[:0]
}

// reportTerrainContact averages the points and normals of one pair's manifolds, weighted by their impulses.
func (s *simulation) reportTerrainContact(pairID id, manifolds []terrainManifold) {
	var pointSum, normalSum geom.Vec
	var weightSum, impulse float64
	time := 1.0
	for i := range manifolds {
		m := &manifolds[i]
		if !m.touches {
			continue
		}
		weight := m.impulse + 1e-12 // A manifold that touches without pushing still counts.
		pointSum = pointSum.MulAdd(m.point, weight)
		normalSum = normalSum.MulAdd(m.normal, weight)
		weightSum += weight
		impulse += m.impulse
		time = min(time, m.time)
	}

	if weightSum > 0 {
		normal, length := normalSum.Unit()
		s.touch(pairID, pointSum.Scale(1/weightSum), normal, impulse*length/weightSum, time)
	} else {
		s.endTouch(pairID)
	}
}
