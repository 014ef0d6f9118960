package physics

import (
	"github.com/facet/facet/internal/math/geom"
)

// A sensor pair reports contacts but pushes nothing: one side is a trigger, or neither has a dynamic body.

// updateSensors finds which sensor pairs overlap at the end of the step, or have passed through each other during it.
func (s *simulation) updateSensors() {
	// A fixture that left its predicted path may have reached pairs that the narrow phase passed over.
	s.spread(len(s.offPath), bodiesPerJob, func(s *simulation, j job) {
		for _, fixtureID := range s.offPath[j.from:j.to] {
			for pairID, pair := range s.pairsOf(fixtureID) {
				if !pair.solid {
					j.out.reached = append(j.out.reached, pairID)
				}
			}
		}
	})
	s.offPath = s.offPath[:0]

	s.spread(len(s.sensorPairs), constraintsPerJob, func(s *simulation, j job) {
		for _, pairID := range s.sensorPairs[j.from:j.to] {
			if t, touches := s.testSensorPair(pairID); touches {
				s.reportTouch(&t, j.out)
			} else if s.pair(pairID).touchingSlot != 0 {
				j.out.parted = append(j.out.parted, pairID)
			}
		}
	})
	s.sensorPairs = s.sensorPairs[:0]
}

func (s *simulation) testSensorPair(pairID id) (t touch, touches bool) {
	pair := s.pair(pairID)
	if side := s.surfaceSide(pair); side >= 0 {
		return s.testSurfaceSensorPair(pairID, side)
	}

	a, b := s.fixture(pair.fixtures[0]), s.fixture(pair.fixtures[1])
	var m geom.Manifold
	geom.Collide(&a.shape, &b.shape, geom.CastTolerance, &m)

	time := 1.0
	travelA := s.travelOf(pair, 0)
	travelB := s.travelOf(pair, 1)
	motion := travelA.Sub(travelB)
	// The sweep uses the shapes' final rotations. For a shape that turns more than it moves, it would find what was never touched.
	worthSweeping := motion.Len() > min(a.angularTravel+b.angularTravel, a.innerRadius+b.innerRadius)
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

	if m.Count == 0 {
		return t, false
	}
	return touch{pair: pairID, point: m.Middle(linearSlop), normal: m.Normal, time: time}, true
}

// testSurfaceSensorPair is testSensorPair for a pair that has a surface on the given side. Two surfaces are not swept.
func (s *simulation) testSurfaceSensorPair(pairID id, side int) (t touch, touches bool) {
	pair := s.pair(pairID)
	surface := s.fixture(pair.fixtures[side])
	f := s.fixture(pair.fixtures[1-side])
	var m geom.Manifold
	touches = surface.shape.Touches(&f.shape, geom.CastTolerance, &m)

	time := 1.0
	motion := s.travelOf(pair, 1-side).Sub(s.body(surface.body).motionAt(f.shape.Centre))
	if pair.touchingSlot == 0 && !f.isSurface() && motion.Len() > min(f.angularTravel, f.innerRadius) {
		start := f.shape
		start.Centre = start.Centre.Sub(motion)
		var inside geom.Manifold
		if surface.shape.StartsInside(&start, &inside) {
			time = 0
		} else if hit, found := surface.shape.FirstHit(&start, motion, 1); found && (hit.Time > 0 || touches) {
			time = hit.Time
			m = hit.Manifold
			touches = true
		}
	}

	if !touches {
		return t, false
	}
	return touch{pair: pairID, point: m.Middle(linearSlop), normal: normalForPair(m.Normal, side), time: time}, true
}
