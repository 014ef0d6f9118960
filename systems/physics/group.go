package physics

import (
	"math"

	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/systems/physics/internal/island"
	"github.com/facet/facet/systems/physics/internal/solver"
)

// islandGroup is some islands, as a solver has them.
type islandGroup struct {
	solver  solver.Solver
	islands []groupedIsland
	// These go by the solver's numbers.
	bodies    []groupedBody
	manifolds []*contactManifold
	joints    []id
	// These have the number of what is in each of the solver's slots.
	contactSlots, jointSlots []int32
	_                        [64]byte // It keeps two workers out of one cache line.
}

type groupedIsland struct {
	bodies []int32
	// sleepSpeed is the speed at or below which it may fall asleep, and is negative if it is being driven.
	sleepSpeed float64
}

// groupedBody is a dynamic body, with its index in the solver.
type groupedBody struct {
	id    id
	index int32
}

// solveGroup solves some islands on one worker, and moves their bodies.
func (s *simulation) solveGroup(g *islandGroup, islands []island.Island, out *outbox) {
	s.arrangeGroup(g, islands, out)
	if len(g.islands) == 0 {
		return
	}
	s.setBodies(g, 0, len(g.bodies))
	s.setJoints(g, 0, len(g.jointSlots))
	s.setContacts(g, 0, len(g.contactSlots))
	g.solver.Run(nil)
	s.finishJoints(g, 0, len(g.jointSlots), out)
	s.finishContacts(g, 0, len(g.contactSlots))
	s.finishBodies(g, 0, len(g.bodies), out)
	for _, solved := range g.islands {
		s.updateSleep(solved.bodies, solved.sleepSpeed, out)
	}
}

// solveLargeIsland is solveGroup for one island on all workers.
func (s *simulation) solveLargeIsland(one []island.Island) {
	g := s.sharedGroup()
	s.arrangeGroup(g, one, &s.crew.own)
	s.spread(len(g.bodies), bodiesPerJob, func(s *simulation, j job) { s.setBodies(s.sharedGroup(), j.from, j.to) })
	s.spread(len(g.jointSlots), constraintsPerJob, func(s *simulation, j job) { s.setJoints(s.sharedGroup(), j.from, j.to) })
	s.spread(len(g.contactSlots), constraintsPerJob, func(s *simulation, j job) { s.setContacts(s.sharedGroup(), j.from, j.to) })
	g.solver.Run(s.crew.team)
	s.spread(len(g.jointSlots), constraintsPerJob, func(s *simulation, j job) { s.finishJoints(s.sharedGroup(), j.from, j.to, j.out) })
	s.spread(len(g.contactSlots), constraintsPerJob, func(s *simulation, j job) { s.finishContacts(s.sharedGroup(), j.from, j.to) })
	s.spread(len(g.bodies), bodiesPerJob, func(s *simulation, j job) { s.finishBodies(s.sharedGroup(), j.from, j.to, j.out) })
	for _, solved := range g.islands {
		s.updateSleep(solved.bodies, solved.sleepSpeed, &s.crew.own)
	}
	s.flush(&s.crew.own)
}

func (s *simulation) sharedGroup() *islandGroup { return s.islands.groups[0] }

// arrangeGroup tells the solver what there is to solve. Islands that need no solver are moved at once.
func (s *simulation) arrangeGroup(g *islandGroup, islands []island.Island, out *outbox) {
	g.solver.Begin(s.dt, s.vector)
	g.islands = g.islands[:0]
	g.bodies = g.bodies[:0]
	g.manifolds = g.manifolds[:0]
	g.joints = g.joints[:0]
	graph := &s.islands.graph
	for _, next := range islands {
		if bodies, edges := graph.Bodies(next), graph.Edges(next); !s.trySkipSolver(bodies, edges, out) {
			s.addIsland(g, bodies, edges)
		}
	}
	g.contactSlots, g.jointSlots = g.solver.Arrange()
}

func (s *simulation) addIsland(g *islandGroup, bodies, edges []int32) {
	first := g.solver.AddBodies(len(bodies))
	for place, i := range bodies {
		g.bodies = append(g.bodies, groupedBody{id: s.awake[i], index: first + int32(place)})
	}

	speed := sleepSpeed
	// A moving kinematic body may touch any number of islands, so it gets a copy for each constraint.
	indexOf := func(bodyID id) int32 {
		b := s.body(bodyID)
		if b.dynamic() {
			return first + s.islands.graph.Place(b.awakeSlot-1)
		}
		if b.motion == (geom.Vec{}) && b.turn == (geom.Vec{}) {
			return solver.Immovable
		}
		speed = -1
		index := g.solver.AddBodies(1)
		g.solver.SetKinematic(index, b.motion.Scale(1/s.dt), b.turn.Scale(1/s.dt))
		return index
	}

	inOrder := len(edges) <= maxOrderedEdges
	for _, edge := range edges {
		if m := s.manifoldOf(edge); m != nil {
			g.manifolds = append(g.manifolds, m)
			g.solver.AddContact(indexOf(m.bodies[0]), indexOf(m.bodies[1]), inOrder)
			continue
		}
		j := s.joints.At(s.islands.joints[edge])
		g.joints = append(g.joints, s.islands.joints[edge])
		dynamic := [2]bool{s.body(j.bodies[0]).dynamic(), s.body(j.bodies[1]).dynamic()}
		g.solver.AddJoint([2]int32{indexOf(j.bodies[0]), indexOf(j.bodies[1])}, dynamic)
		if motor := j.settings.Motor; motor.Force > 0 && motor.Speed != 0 {
			speed = min(speed, motorSleepShare*math.Abs(float64(motor.Speed)))
		}
	}
	g.islands = append(g.islands, groupedIsland{bodies: bodies, sleepSpeed: speed})
}

func (s *simulation) setBodies(g *islandGroup, from, to int) {
	for _, grouped := range g.bodies[from:to] {
		b := s.body(grouped.id)
		var data solver.Body
		data.Velocity, data.Spin = b.velocities()
		data.InverseMass = b.settings.inverseMass()
		s.prepareIntegrator(&data.Integrator, b, g.solver.Substep())
		if mass := &s.bodyDetail(b).mass; !mass.fixedRotation {
			if b.firstJoint != 0 {
				mass = new(s.steadiedMass(b, g.solver.Substep()))
			}
			data.InverseInertia = mass.inverseInertia(&b.settings, b.rotation)
			if !b.round && b.settings.Locks.rotationAxes() == 0 && data.Spin.LenSqr() > 1 {
				data.Spin = mass.applyGyroscopicTorque(data.Spin, b.rotation, s.dt)
			}
		}
		g.solver.SetDynamic(grouped.index, &data)
	}
}

func (s *simulation) finishBodies(g *islandGroup, from, to int, out *outbox) {
	farthest := divergedSpeed * s.dt
	for _, grouped := range g.bodies[from:to] {
		b := s.body(grouped.id)
		velocity, spin := g.solver.Velocities(grouped.index)
		motion, turn := g.solver.Travel(grouped.index)
		// Joints that cannot all hold may make the solver diverge. A body that it has flung away stays where it is, at rest.
		if !within(motion, farthest) || !within(turn, farthest) || !velocity.Add(spin).Finite() {
			velocity = geom.Vec{}
			spin = geom.Vec{}
			motion = geom.Vec{}
			turn = geom.Vec{}
		}
		velocity.Store(&b.settings.Velocity)
		spin.Store(&b.settings.AngularVelocity)
		b.accelerated = true
		s.finalizeBody(b, motion, turn, out)
	}
}
