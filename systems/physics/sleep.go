package physics

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/geom"
)

// updateSleep puts an island to sleep once all of its bodies have stayed steady, at or below a speed, for timeToSleep.
// The bodies are indices in state.awake. With a negative speed it stays awake.
func (s *simulation) updateSleep(bodies []int32, speed float64, out *outbox) {
	if !s.sleepEnabled {
		return
	}
	limit := speed * speed
	canSleep := true
	for _, i := range bodies {
		b := s.body(s.awake[i])
		velocity := geom.VecOf(&b.settings.Velocity)
		spin := geom.VecOf(&b.settings.AngularVelocity)
		extent := geom.Clamp(float64(b.maxExtent), 0.1, MaxDistance)
		if speed < 0 ||
			velocity.LenSqr() > limit ||
			spin.LenSqr()*extent*extent > limit ||
			b.motion.LenSqr() > limit*s.dt*s.dt {
			b.sleepTime = 0
		} else {
			s.countSteadyTime(b, extent, len(bodies) >= minPileBodies && !b.round)
		}
		canSleep = canSleep && b.sleepTime >= timeToSleep
	}
	if canSleep {
		s.sleepIsland(bodies, out)
	}
}

// countSteadyTime adds the step to a slow body's sleepTime, which begins again if its velocity has changed for good.
// Speed alone would freeze what is only starting to roll or topple, or is about to roll back.
func (s *simulation) countSteadyTime(b *body, extent float64, inPile bool) {
	detail := s.bodyDetail(b)
	slope := sleepSlope
	if inPile {
		slope = pileSleepSlope
	}
	limit := max(slope*float64(s.gravity.Len())*timeToSleep, minSleepChange)
	change := geom.VecOf(&b.settings.Velocity).Sub(geom.VecOf(&detail.restingVelocity))
	spinChange := geom.VecOf(&b.settings.AngularVelocity).Sub(geom.VecOf(&detail.restingSpin))
	if change.LenSqr() > limit*limit || spinChange.LenSqr()*extent*extent > limit*limit {
		detail.changedSteps++
	} else {
		detail.changedSteps = 0
	}
	if b.sleepTime == 0 || detail.changedSteps > maxJitterSteps {
		b.sleepTime = 0
		detail.changedSteps = 0
		detail.restingVelocity = b.settings.Velocity
		detail.restingSpin = b.settings.AngularVelocity
	}
	b.sleepTime += float32(s.dt)
}

// sleepIsland stops an island's bodies and links them in a ring, so that waking any one can wake them all.
func (s *simulation) sleepIsland(bodies []int32, out *outbox) {
	for place, i := range bodies {
		b := s.body(s.awake[i])
		b.nextInIsland = s.awake[bodies[(place+1)%len(bodies)]]
		b.settings.Velocity = mgl32.Vec3{}
		b.settings.AngularVelocity = mgl32.Vec3{}
		out.fallingAsleep = append(out.fallingAsleep, b.id)
	}
}

// removeSleepers takes the bodies that have just fallen asleep off the awake list.
func (s *simulation) removeSleepers() {
	for _, sleeper := range s.fallingAsleep {
		b := s.body(sleeper)
		s.removeFromAwake(sleeper)
		b.motion = geom.Vec{}
		b.turn = geom.Vec{}
		for fixtureID := b.firstFixture; fixtureID != 0; fixtureID = s.fixture(fixtureID).next {
			f := s.fixture(fixtureID)
			f.motion = geom.Vec{}
			f.angularTravel = 0
		}
	}
	s.fallingAsleep = s.fallingAsleep[:0]
}

func (s *simulation) removeFromAwake(bodyID id) {
	s.touchBody(bodyID)
	b := s.body(bodyID)
	last := s.awake[len(s.awake)-1]
	s.awake[b.awakeSlot-1] = last
	s.body(last).awakeSlot = b.awakeSlot
	s.awake = s.awake[:len(s.awake)-1]
	b.awakeSlot = 0
}

// wake wakes a body and its island.
func (s *simulation) wake(bodyID id) {
	if bodyID != 0 {
		s.body(bodyID).sleepTime = 0
	}
	for bodyID != 0 {
		b := s.body(bodyID)
		if b.awakeSlot != 0 {
			return // It was awake already, or the ring has come full circle.
		}
		s.awake = append(s.awake, bodyID)
		bodyID = b.nextInIsland
		b.nextInIsland = 0
		b.awakeSlot = int32(len(s.awake))
		b.sleepTime = 0
	}
}

// wakeInStep wakes a sleeping body after predictMotion has run, and predicts the motion of all that wake with it.
func (s *simulation) wakeInStep(bodyID id, out *outbox) {
	if s.body(bodyID).nextInIsland == 0 {
		return
	}
	first := len(s.awake)
	s.wake(bodyID)
	for _, woken := range s.awake[first:] {
		b := s.body(woken)
		// A body that fell asleep in the last step looks to the broad phase as if its pairs were still active,
		// but this step may have deactivated them already.
		for fixtureID := b.firstFixture; fixtureID != 0; fixtureID = s.fixture(fixtureID).next {
			s.broadPhase.ActivatePairs(fixtureID)
		}
		s.predictBodyMotion(b, out)
	}
}

func (s *simulation) wakeAll() {
	for i := range s.bodies.All() {
		if s.body(id(i)).nextInIsland != 0 {
			s.wake(id(i))
		}
	}
}
