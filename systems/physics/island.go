package physics

import (
	"math"

	"github.com/facet/facet/systems/physics/internal/island"
)

// islandSolver finds a step's islands, and hands them to solvers in groups. The graph's bodies are indices in state.awake.
// Its edges are the joints, and then the narrow phase's solid manifolds.
type islandSolver struct {
	graph  island.Graph
	joints []id

	small     []island.Island
	groupEnds []int // in small
	large     []island.Island
	groups    []*islandGroup // by worker
}

const (
	// An island of up to maxOrderedEdges keeps the order of its constraints. That is best for a stack, but needs many colours.
	maxOrderedEdges = 32
	// Small islands are solved together in groups of about groupEdges. That fills the solver's lanes, and still fits in the cache.
	groupEdges = 128
	// An island of largeIslandEdges or more is solved by all workers together.
	largeIslandEdges = 512
)

// solveIslands moves every awake body through the step.
func (s *simulation) solveIslands() {
	x := &s.islands
	s.buildIslands()
	x.formGroups()
	for len(x.groups) < s.crew.team.Workers() {
		x.groups = append(x.groups, &islandGroup{})
	}

	s.spread(len(x.groupEnds), 1, func(s *simulation, j job) {
		x := &s.islands
		first := 0
		if j.index > 0 {
			first = x.groupEnds[j.index-1]
		}
		s.solveGroup(x.groups[j.worker], x.small[first:x.groupEnds[j.index]], j.out)
	})
	for i := range x.large {
		s.solveLargeIsland(x.large[i : i+1])
	}
	s.spread(len(s.awake), bodiesPerJob, (*simulation).moveLoneBodies)

	// Kinematic bodies move last, because the solver needs them where they were when the step began.
	for _, bodyID := range s.kinematic {
		b := s.body(bodyID)
		s.finalizeBody(b, b.motion, b.turn, &s.crew.own)
	}
	s.flush(&s.crew.own)
}

func (s *simulation) buildIslands() {
	x := &s.islands
	x.graph.Reset(len(s.awake))
	x.joints = s.appendAwakeJoints(x.joints[:0])
	for _, jointID := range x.joints {
		s.addEdge(s.joints.At(jointID).bodies)
	}
	for _, m := range s.narrow.solid {
		s.addEdge(m.bodies)
	}
	x.graph.Build()
}

// addEdge joins two bodies, of which at least one is dynamic. No island reaches through one that is not.
func (s *simulation) addEdge(bodies [2]id) {
	a := s.body(bodies[0])
	b := s.body(bodies[1])
	if !a.dynamic() {
		a = b
	} else if !b.dynamic() {
		b = a
	}
	s.islands.graph.AddEdge(a.awakeSlot-1, b.awakeSlot-1)
}

func (x *islandSolver) formGroups() {
	x.small = x.small[:0]
	x.large = x.large[:0]
	x.groupEnds = x.groupEnds[:0]
	edges := math.MaxInt
	for _, next := range x.graph.Islands {
		count := len(x.graph.Edges(next))
		if count >= largeIslandEdges {
			x.large = append(x.large, next)
			continue
		}
		if edges >= groupEdges {
			edges = 0
			x.groupEnds = append(x.groupEnds, 0)
		}
		edges += count
		x.small = append(x.small, next)
		x.groupEnds[len(x.groupEnds)-1] = len(x.small)
	}
}

// manifoldOf returns the manifold that is an edge, or nil if that is a joint.
func (s *simulation) manifoldOf(edge int32) *contactManifold {
	if i := int(edge) - len(s.islands.joints); i >= 0 {
		return s.narrow.solid[i]
	}
	return nil
}

// moveLoneBodies moves the dynamic bodies that are in no island.
func (s *simulation) moveLoneBodies(j job) {
	for i := j.from; i < j.to; i++ {
		s.prefetchAwake(i, j.to)
		if b := s.body(s.awake[i]); s.islands.graph.Place(int32(i)) < 0 && b.dynamic() {
			s.integrateFree(b, j.out)
			// A body that touches nothing sleeps only if it is quite still, since nothing would stop the slowest drift.
			s.updateSleep([]int32{int32(i)}, 0, j.out)
		}
	}
}

// trySkipSolver moves an island's bodies freely if they only come near each other without touching. It reports whether it did.
func (s *simulation) trySkipSolver(bodies, edges []int32, out *outbox) bool {
	for _, edge := range edges {
		m := s.manifoldOf(edge)
		if m == nil || min(m.clearance-s.gravityMargin, m.geometry.Separation) <= touchBeginGap {
			return false
		}
	}
	for _, i := range bodies {
		if !s.body(s.awake[i]).coasting {
			return false
		}
	}

	for _, edge := range edges {
		m := s.manifoldOf(edge)
		m.passive = true
		if m.clearance <= touchEndGap && m.wasTouching {
			m.touchLightly(0)
		}
	}
	for _, i := range bodies {
		s.integrateFree(s.body(s.awake[i]), out)
	}
	s.updateSleep(bodies, 0, out)
	return true
}
