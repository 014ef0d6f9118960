package physics

import (
	"fmt"
	"math"

	"github.com/facet/facet/systems/physics/internal/broadphase"
)

// simulation is the state, and the scratch memory of a step. It knows entities only as names: tableLink reads and writes their rows.
type simulation struct {
	*state
	dt            float64 // in seconds
	gravityMargin float64 // how far gravity can take a body in the step
	vector        bool    // The solver may use its vector kernels.

	crew    crew
	search  broadphase.Search
	narrow  narrowPhase
	islands islandSolver

	// One stage leaves these for another.
	dirtyBodies   []id // whose pose, mass or colliders the game has changed
	kinematic     []id // bodies that are moving
	jointed       []id // awake bodies that have joints
	sensorPairs   []id // pairs that are near and do not push
	offPath       []id // fixtures that have left their predicted path
	fastFixtures  []id // that have moved far enough to have passed through something
	fastBodies    []id // that have those
	fallingAsleep []id // bodies
	released      []id // bodies whose joints have let go
	beginEvents   []beginEvent
}

// Step moves the bodies on by dt seconds, and finds the contacts. An Engine calls it after each FixedUpdate phase.
//
// If a Collider, a Body, a Joint or a pose is out of range, Step panics with the entity and the field before it moves anything.
// Later steps go on without that entity until it is mended.
func (s *Space) Step(dt float32) {
	inner := internalsOf(s)
	if !(dt > 0 && dt < math.MaxFloat32) {
		panic(fmt.Sprintf("physics: Step(%v): give a finite time above 0", dt))
	}
	if inner.source.world.Deferring() {
		panic("physics: Step was called inside a Tables loop; call it after the loop")
	}
	inner.step(float64(dt))
}

func (s *spaceInternals) step(dt float64) {
	sim := s.ready()
	link := &s.link
	if sim.restart == restartDue {
		sim.beginRestart()
		link.reset()
	}
	if link.isEmpty() {
		return
	}

	link.readTables()
	sim.vector = s.source.tree.UsesVectorKernels()
	sim.startCrew(s.workers())
	defer sim.crew.team.Stop()
	sim.run(dt)
	link.writeTables()
	sim.removeSleepers()
	sim.wakeReleased()

	// The index would keep a mesh or a height map that is gone until the next query, which may never come.
	if link.droppedAsset && len(s.index.entryOf) > 0 {
		s.index.update()
	}
	link.droppedAsset = false
}

// workers returns how many a step may use. Access checks can follow only one.
func (s *spaceInternals) workers() int {
	if s.index.world.ChecksAccess() {
		return 1
	}
	return s.source.world.Workers()
}

// run has the stages of a step.
func (s *simulation) run(dt float64) {
	s.dt = dt
	s.gravityMargin = float64(s.gravity.Len()) * dt * dt
	s.regrouped = s.regrouped[:0]
	s.broken = s.broken[:0]

	// The broad phase finds the pairs.
	s.predictMotion()
	s.updatePathProxies()
	s.updatePairs(true)

	// The narrow phase makes their manifolds.
	s.collide()
	s.removeGhostContacts()

	s.solveIslands()
	s.reportManifolds()

	// Bodies that were knocked off their predicted paths may have new pairs, which the sweeps need.
	s.updatePairs(false)
	s.solveContinuous()
	s.updateSensors()
	s.clearPaths()

	s.publishContacts()
	if s.restart == restartUnderWay {
		s.finishRestart()
	}
	s.broadPhase.EndStep()
}
