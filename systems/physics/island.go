package physics

// An island is a set of dynamic bodies that contact manifolds connect. Each island is solved by itself,
// which keeps it in the cache, and falls asleep as a whole. Islands are found afresh in each step, by union-find.

// islandNode is the union-find node of the awake body with the same slot.
type islandNode struct {
	parent        int32 // the slot of a body nearer the island's root; 0 for the root
	next          int32 // the slot of the island's next body
	firstManifold int32 // for a root, a slot in simulation.manifolds
	solverIndex   int32 // in solver.bodies
}

func (s *simulation) node(b *body) *islandNode { return &s.islands[b.awakeSlot] }

// findRoot returns the slot of the root of a body's island, and shortens the path to it on the way.
func (s *simulation) findRoot(slot int32) int32 {
	for n := &s.islands[slot]; n.parent != 0; n = &s.islands[slot] {
		slot = n.parent
		if grandparent := s.islands[slot].parent; grandparent != 0 {
			n.parent = grandparent
		}
	}
	return slot
}

// findRoots returns the island roots of a manifold's two bodies. If only one is dynamic, it returns that one's twice.
func (s *simulation) findRoots(m *contactManifold) (int32, int32) {
	a, b := s.body(m.bodies[0]), s.body(m.bodies[1])
	if !a.dynamic() {
		a = b
	} else if !b.dynamic() {
		b = a
	}
	return s.findRoot(a.awakeSlot), s.findRoot(b.awakeSlot)
}

// buildIslands joins the awake bodies into islands, and links each island's manifolds and bodies into lists at its root.
func (s *simulation) buildIslands() {
	s.islands = grownTo(s.islands[:0], len(s.awake))
	for i := range s.manifolds {
		if a, b := s.findRoots(&s.manifolds[i]); a != b {
			s.islands[max(a, b)].parent = min(a, b)
		}
	}

	// Both lists are built from the back, so that they come out in order.
	for i := len(s.manifolds) - 1; i >= 0; i-- {
		root, _ := s.findRoots(&s.manifolds[i])
		s.manifolds[i].next = s.islands[root].firstManifold
		s.islands[root].firstManifold = int32(i + 1)
	}
	for slot := int32(len(s.awake)); slot > 0; slot-- {
		if root := s.findRoot(slot); root != slot {
			s.islands[slot].next = s.islands[root].next
			s.islands[root].next = slot
		}
	}
}

// solveIslands moves every awake body through the step, and writes the results to the tables.
func (s *simulation) solveIslands() {
	s.buildIslands()
	s.solver.setStep(s.dt)
	for i, bodyID := range s.awake {
		s.prefetchAwake(i)
		s.prefetchIsland(i)
		root := int32(i + 1)
		b := s.body(bodyID)
		switch node := &s.islands[root]; {
		// Every body but a root is solved with its island, and kinematic bodies are moved below.
		case node.parent != 0 || !b.dynamic():
		case node.firstManifold != 0:
			if s.trySkipSolver(root) {
				s.updateSleep(root, false, 0)
			} else {
				driven := s.solveIsland(root)
				s.updateSleep(root, driven, sleepSpeed)
			}
			for slot := root; slot != 0; slot = s.islands[slot].next {
				s.writeBody(s.body(s.awake[slot-1]), true)
			}
		default:
			changed := s.integrateFree(b)
			// A body that touches nothing sleeps only if it is quite still, since nothing would stop the slowest drift.
			s.updateSleep(root, false, 0)
			s.writeBody(b, changed)
		}
	}

	// Kinematic bodies move last, because the solver needs them where they were when the step began.
	for _, bodyID := range s.kinematic {
		b := s.body(bodyID)
		s.finalizeBody(b, b.motion, b.turn)
		s.writeBody(b, true)
	}
}

// trySkipSolver moves an island's bodies freely if they only come near each other without touching. It reports whether it did.
func (s *simulation) trySkipSolver(root int32) bool {
	for slot := s.islands[root].firstManifold; slot != 0; slot = s.manifolds[slot-1].next {
		m := &s.manifolds[slot-1]
		if min(m.clearance-s.gravityMargin, m.geometry.Separation) <= touchBeginGap {
			return false
		}
	}
	for slot := root; slot != 0; slot = s.islands[slot].next {
		if !s.body(s.awake[slot-1]).coasting {
			return false
		}
	}

	for slot := s.islands[root].firstManifold; slot != 0; slot = s.manifolds[slot-1].next {
		m := &s.manifolds[slot-1]
		s.clearWarmStart(m.pair)
		if m.clearance <= touchEndGap && s.pair(m.pair).touchingSlot != 0 {
			s.touchManifold(m, m.geometry.Middle(linearSlop), 0, 0)
		} else {
			s.endManifoldTouch(m)
		}
	}
	for slot := root; slot != 0; slot = s.islands[slot].next {
		s.integrateFree(s.body(s.awake[slot-1]))
	}
	return true
}
