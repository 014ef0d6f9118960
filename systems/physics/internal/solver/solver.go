// Package solver takes bodies, contacts and joints through a step with Box2D's soft step. Each substep solves the contacts
// as stiff, heavily damped springs, moves the bodies, and then relaxes: it solves them again without the springs,
// to take back the speed that those added.
//
// Contacts are coloured, so that those of one colour share no body. They can then be solved eight at a time,
// and by several workers, with the same result as one by one.
package solver

import (
	"math"

	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/internal/math/kernel"
	"github.com/facet/facet/internal/sys/workers"
)

// Solver solves one group of islands at a time, and reuses its memory. Its methods are called in the order in which they stand here.
// Those that begin with Set or Finish may be called from several goroutines, for different bodies, joints, or runs of Lanes slots.
type Solver struct {
	dt, substep float64
	substeps    int
	vector      bool
	// A substep's first pass is soft, and its second relaxes.
	soft, relax contactPass

	bodies   []bodyData
	motions  []motion // by body
	contacts colouring
	batches  []contactBatch
	details  []contactDetail // by slot
	bounced  []bool          // by body

	joints       assembler
	linkages     []linkage     // by slot
	eliminations []elimination // by slot
	treeBodies   []treeBody    // by body

	// These say what the jobs that are under way are to do.
	stage    stage
	from, to int
	jobSize  int
	runJob   func(job, worker int)
}

// Immovable is the body that stands for all that stand still.
const Immovable = 0

// Begin empties the solver for a step of dt seconds. Vector allows the vector kernels, which give the same bits.
func (v *Solver) Begin(dt float64, vector bool) {
	v.dt = dt
	v.substeps = int(geom.Clamp(math.Ceil(dt/maxSubstep-0.01), minSubsteps, maxSubsteps))
	v.substep = dt / float64(v.substeps)
	v.vector = vector && kernel.HasVectorUnit
	v.soft, v.relax = newContactPasses(v.substep)

	v.bodies = v.bodies[:0]
	v.motions = v.motions[:0]
	v.contacts.reset()
	v.joints.reset()
	v.AddBodies(1)
	v.SetKinematic(Immovable, geom.Vec{}, geom.Vec{})
}

// Substep returns the length of a substep, in seconds.
func (v *Solver) Substep() float64 { return v.substep }

// AddBodies makes room for some bodies, each of which needs SetDynamic or SetKinematic, and returns the first.
func (v *Solver) AddBodies(count int) (first int32) {
	first = int32(len(v.bodies))
	v.bodies = resized(v.bodies, len(v.bodies)+count)
	v.motions = resized(v.motions, len(v.bodies))
	return first
}

// AddContact makes room for a contact between two bodies. Contacts are numbered from 0 as they are added.
// Those that are inOrder are solved as if one by one in that order, which carries a blow through a stack in one pass.
// The others take fewer colours.
func (v *Solver) AddContact(a, b int32, inOrder bool) { v.contacts.add(a, b, inOrder) }

// AddJoint makes room for a joint, and is told which of its bodies are dynamic. Joints are numbered from 0 as they are added.
func (v *Solver) AddJoint(bodies [2]int32, dynamic [2]bool) { v.joints.add(bodies, dynamic) }

// Arrange gives each contact and joint a slot, and returns the number of the one in each slot. An empty slot has -1.
func (v *Solver) Arrange() (contacts, joints []int32) {
	contacts = v.contacts.arrange()
	joints = v.joints.arrange()
	v.batches = resized(v.batches, len(contacts)/Lanes)
	v.details = resized(v.details, len(contacts))
	v.linkages = resized(v.linkages, len(joints))
	v.eliminations = resized(v.eliminations, len(joints))
	v.treeBodies = resized(v.treeBodies, len(v.joints.firstEdge))
	return contacts, joints
}

// stage is one pass over the bodies, the joints or the contacts.
type stage uint8

const (
	integrateVelocities stage = iota
	warmStartContacts
	solveJoints
	solveContacts
	integratePositions
	relaxJoints
	relaxContacts
)

// Run does the substeps, once everything is set. The team may be nil.
// In each pass the contacts come last, so that a joint cannot pull a body through the floor.
func (v *Solver) Run(team *workers.Team) {
	for range v.substeps {
		v.spread(team, integrateVelocities, 1, len(v.bodies), bodiesPerJob)
		v.runColours(team, warmStartContacts)
		v.spread(team, solveJoints, 0, len(v.joints.assemblies), assembliesPerJob)
		v.runColours(team, solveContacts)
		v.spread(team, integratePositions, 1, len(v.bodies), bodiesPerJob)
		v.spread(team, relaxJoints, 0, len(v.joints.assemblies), assembliesPerJob)
		v.runColours(team, relaxContacts)
	}
	v.applyRestitution()
}

func (v *Solver) runColours(team *workers.Team, s stage) {
	if team.Alone() {
		v.runStage(s, 0, len(v.batches))
		return
	}
	for from, to := range v.contacts.colourSpans() {
		v.spread(team, s, from/Lanes, to/Lanes, batchesPerJob)
	}
}

func (v *Solver) spread(team *workers.Team, s stage, from, to, jobSize int) {
	if team.Alone() {
		v.runStage(s, from, to)
		return
	}
	if v.runJob == nil {
		v.runJob = func(job, _ int) {
			first, last := workers.Span(job, v.to-v.from, v.jobSize)
			v.runStage(v.stage, v.from+first, v.from+last)
		}
	}
	v.stage = s
	v.from = from
	v.to = to
	v.jobSize = jobSize
	team.Run(workers.Jobs(to-from, jobSize), v.runJob)
}

func (v *Solver) runStage(s stage, from, to int) {
	switch s {
	case integrateVelocities:
		v.integrateVelocities(from, to)
	case integratePositions:
		v.integratePositions(from, to)
	case solveJoints:
		for i := from; i < to; i++ {
			v.solveAssembly(&v.joints.assemblies[i])
		}
	case relaxJoints:
		for i := from; i < to; i++ {
			v.relaxAssembly(&v.joints.assemblies[i])
		}
	default:
		v.runBatches(s, from, to)
	}
}

// resized returns s with a new length. What it adds may hold old values.
func resized[T any](s []T, length int) []T {
	if length > cap(s) {
		return append(make([]T, 0, 2*length), s...)[:length]
	}
	return s[:length]
}
