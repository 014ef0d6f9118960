package physics

import (
	"github.com/facet/facet/internal/math/geom"
)

// A sensor pair reports contacts but pushes nothing: one side is a trigger, or neither has a dynamic body.

// updateSensors finds which sensor pairs overlap at the end of the step, or have passed through each other during it.
func (s *simulation) updateSensors() {
	// A fixture that left its predicted path may have reached pairs that the narrow phase passed over.
	for _, fixtureID := range s.offPath {
		for pairID, pair := range s.pairsOf(fixtureID) {
			if !pair.solid && !s.active[pair.activeSlot-1].near {
				s.active[pair.activeSlot-1].near = true
				s.sensorPairs = append(s.sensorPairs, pairID)
			}
		}
	}
	s.offPath = s.offPath[:0]

	for _, pairID := range s.sensorPairs {
		if !s.testSensorPair(pairID) {
			s.endTouch(pairID)
		}
	}
}

// testSensorPair reports whether a sensor pair touches, and records the touch if so.
func (s *simulation) testSensorPair(pairID id) bool {
	pair := s.pair(pairID)
	if side := s.terrainSide(pair); side >= 0 {
		return s.testTerrainSensorPair(pairID, side)
	}

	a, b := s.fixture(pair.fixtures[0]), s.fixture(pair.fixtures[1])
	var m geom.Manifold
	geom.Collide(&a.shape, &b.shape, geom.CastTolerance, &m)

	time := 1.0
	travelA := s.travelOf(pair, 0)
	travelB := s.travelOf(pair, 1)
	motion := travelA.Sub(travelB)
	// The sweep uses the shapes' final rotations. For a shape that turns more than it moves, it would find what was never touched.
	worthSweeping := motion.Len() > min(a.angularTravel+b.angularTravel, a.shape.InnerRadius()+b.shape.InnerRadius())
	if pair.touchingSlot == 0 && worthSweeping {
		shapeA := a.shape
		shapeB := b.shape
		shapeA.Centre = shapeA.Centre.Sub(travelA)
		shapeB.Centre = shapeB.Centre.Sub(travelB)
		if first, hit := geom.Cast(&shapeA, &shapeB, motion, 1, 0); hit {
			shapeA.Centre = shapeA.Centre.MulAdd(travelA, first)
			shapeB.Centre = shapeB.Centre.MulAdd(travelB, first)
			geom.Collide(&shapeA, &shapeB, linearSlop, &m)
			time = first
		}
	}

	if m.Count > 0 {
		s.touch(pairID, m.Middle(linearSlop), m.Normal, 0, time)
	}
	return m.Count > 0
}

// testTerrainSensorPair is testSensorPair for a pair that has a terrain on the given side.
func (s *simulation) testTerrainSensorPair(pairID id, side int) bool {
	pair := s.pair(pairID)
	field := s.heightField(pair.fixtures[side])
	f := s.fixture(pair.fixtures[1-side])
	var m geom.Manifold
	touches := field.Touches(&f.shape, geom.CastTolerance, &m)

	time := 1.0
	if pair.touchingSlot == 0 && f.motion.Len() > min(f.angularTravel, f.shape.InnerRadius()) {
		start := f.shape
		start.Centre = start.Centre.Sub(f.motion)
		first, impact, hit := field.Cast(&start, f.motion, 1)
		if hit && (first > 0 || touches) {
			time = first
			m = impact
			touches = true
		}
	}

	if touches {
		s.touch(pairID, m.Middle(linearSlop), normalForPair(m.Normal, side), 0, time)
	}
	return touches
}
