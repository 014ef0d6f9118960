package physics

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/geom"
)

// An island is the dynamic bodies that meetings join. Each is solved by itself, which keeps it in the cache, and sleeps as one.

// islandNode goes with a place in state.awake. Its links are such places too, plus one.
type islandNode struct {
	parent       int32 // towards the island's first body; 0 for that one
	next         int32
	firstMeeting int32
	mover        int32 // the body's number in the solver
}

func (s *simulation) node(b *body) *islandNode { return &s.islands[b.awakeAt] }

func (s *simulation) rootOf(at int32) int32 {
	for n := &s.islands[at]; n.parent != 0; n = &s.islands[at] {
		at = n.parent
		if above := s.islands[at].parent; above != 0 {
			n.parent = above
		}
	}
	return at
}

// rootsOf returns the islands of a meeting's dynamic bodies, which are the same if it has only one.
func (s *simulation) rootsOf(m *meeting) (int32, int32) {
	a, b := s.body(m.bodies[0]), s.body(m.bodies[1])
	if !a.dynamic() {
		a = b
	} else if !b.dynamic() {
		b = a
	}
	return s.rootOf(a.awakeAt), s.rootOf(b.awakeAt)
}

func (s *simulation) buildIslands() {
	s.islands = grownTo(s.islands[:0], len(s.awake))
	for i := range s.meetings {
		if a, b := s.rootsOf(&s.meetings[i]); a != b {
			s.islands[max(a, b)].parent = min(a, b)
		}
	}
	for i := len(s.meetings) - 1; i >= 0; i-- {
		root, _ := s.rootsOf(&s.meetings[i])
		s.meetings[i].next = s.islands[root].firstMeeting
		s.islands[root].firstMeeting = int32(i + 1)
	}
	for at := int32(len(s.awake)); at > 0; at-- {
		if root := s.rootOf(at); root != at {
			s.islands[at].next, s.islands[root].next = s.islands[root].next, at
		}
	}
}

func (s *simulation) solveIslands() {
	s.buildIslands()
	s.solver.setStep(s.dt)
	for i, at := range s.awake {
		s.fetchAwake(i)
		s.fetchIsland(i)
		root := int32(i + 1)
		b := s.body(at)
		switch node := &s.islands[root]; {
		case node.parent != 0 || !b.dynamic():
		case node.firstMeeting != 0:
			if s.passes(root) {
				s.rest(root, false, 0)
			} else {
				s.rest(root, s.solveIsland(root), restSpeed)
			}
			for member := root; member != 0; member = s.islands[member].next {
				s.write(s.body(s.awake[member-1]), true)
			}
		default:
			changed := s.fly(b)
			s.rest(root, false, 0) // however slowly it drifts, nothing would stop it
			s.write(b, changed)
		}
	}
	// Last, as the solver needs them where they were.
	for _, at := range s.kinematic {
		b := s.body(at)
		s.advance(b, b.motion, b.turn)
		s.write(b, true)
	}
}

// passes moves an island without the solver if its bodies only come near each other, and reports whether it has.
func (s *simulation) passes(root int32) bool {
	for at := s.islands[root].firstMeeting; at != 0; at = s.meetings[at-1].next {
		if m := &s.meetings[at-1]; min(m.clearance-s.fall, m.manifold.Separation) <= touchGap {
			return false
		}
	}
	for at := root; at != 0; at = s.islands[at].next {
		if !s.body(s.awake[at-1]).coasting {
			return false
		}
	}
	for at := s.islands[root].firstMeeting; at != 0; at = s.meetings[at-1].next {
		m := &s.meetings[at-1]
		s.unload(m.pair)
		if m.clearance <= partGap && s.pair(m.pair).touchingAt != 0 {
			s.touchAt(m, m.manifold.Middle(slop), 0, 0)
		} else {
			s.endTouchAt(m)
		}
	}
	for at := root; at != 0; at = s.islands[at].next {
		s.fly(s.body(s.awake[at-1]))
	}
	return true
}

// rest puts an island to sleep once its bodies have all been no faster than a speed for long enough.
func (s *simulation) rest(root int32, driven bool, speed float64) {
	if !s.sleeping {
		return
	}
	tired := true
	for at := root; at != 0; at = s.islands[at].next {
		b := s.body(s.awake[at-1])
		velocity := geom.VecOf(&b.settings.Velocity)
		spin := geom.VecOf(&b.settings.AngularVelocity)
		reach := geom.Clamp(float64(b.reach), 0.1, MaxDistance)
		if limit := speed * speed; driven || velocity.Square() > limit || spin.Square()*reach*reach > limit || b.motion.Square() > limit*s.dt*s.dt {
			b.rested = 0
		} else {
			b.rested += float32(s.dt)
		}
		tired = tired && b.rested >= restTime
	}
	for at := root; tired && at != 0; at = s.islands[at].next {
		b := s.body(s.awake[at-1])
		next := s.islands[at].next
		if next == 0 {
			next = root
		}
		b.nextInIsland, b.settings.Velocity, b.settings.AngularVelocity = s.awake[next-1], mgl32.Vec3{}, mgl32.Vec3{}
		s.drowsy = append(s.drowsy, b.id)
	}
}

// dropSleepers takes the bodies that have just fallen asleep off the list.
func (s *simulation) dropSleepers() {
	for _, sleeper := range s.drowsy {
		b := s.body(sleeper)
		s.leaveAwake(sleeper)
		b.motion = geom.Vec{}
		b.turn = geom.Vec{}
		for at := b.firstPart; at != 0; at = s.part(at).next {
			s.part(at).motion, s.part(at).swing = geom.Vec{}, 0
		}
	}
	s.drowsy = s.drowsy[:0]
}

func (s *simulation) leaveAwake(at id) {
	b := s.body(at)
	last := s.awake[len(s.awake)-1]
	s.awake[b.awakeAt-1], s.body(last).awakeAt = last, b.awakeAt
	s.awake = s.awake[:len(s.awake)-1]
	b.awakeAt = 0
}

// wake wakes a body and its island.
func (s *simulation) wake(at id) {
	if at != 0 {
		s.body(at).rested = 0
	}
	for at != 0 && s.body(at).awakeAt == 0 {
		b := s.body(at)
		s.awake = append(s.awake, at)
		at = b.nextInIsland
		b.nextInIsland = 0
		b.awakeAt = int32(len(s.awake))
		b.rested = 0
	}
}

// wakeInStep wakes a sleeper after foresee has run.
func (s *simulation) wakeInStep(at id) {
	if s.body(at).nextInIsland == 0 {
		return
	}
	first := len(s.awake)
	s.wake(at)
	for _, woken := range s.awake[first:] {
		b := s.body(woken)
		// One that has only just fallen asleep still counts as listed, but this step may have dropped its pairs already.
		for part := b.firstPart; part != 0; part = s.part(part).next {
			s.activatePairs(part)
		}
		s.foreseeBody(b)
	}
}

func (s *simulation) wakeAll() {
	for at := range s.bodies.items {
		if s.body(id(at)).nextInIsland != 0 {
			s.wake(id(at))
		}
	}
}
