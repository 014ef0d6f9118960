package physics

import (
	"fmt"
	"math"

	"github.com/facet/facet/ecs"
)

// simulation is the state, and the scratch memory of a step.
type simulation struct {
	*state
	source  *source
	changes changeTracker
	tables  tableWriter

	dt               float64 // in seconds
	gravityMargin    float64 // how far gravity can take a body in the step
	problem          error   // the first bad row that readTables has found
	parentedIsUntidy bool
	terrainsChanged  bool
	dirtyBodies      []id // whose pose, mass or colliders the game has changed

	// The broad phase uses these.
	neighbours []int32
	marks      []uint64 // by fixture
	mark       uint64

	// The narrow phase uses these.
	near                []int32 // indices in state.active
	sensorPairs         []id    // pairs that are near and do not push
	manifolds           []contactManifold
	triangleManifolds   []contactManifold // of one fixture with a terrain
	terrainManifolds    []terrainManifold
	lastSceneryManifold []int32 // by fixture, a slot in manifolds

	// The solver, and the passes after it, use these.
	kinematic     []id // bodies that are moving
	fallingAsleep []id // bodies
	offPath       []id // fixtures that have left their predicted path
	fastFixtures  []id // that have moved far enough to have passed through something
	beginEvents   []beginEvent
	islands       []islandNode // by slot in state.awake
	solver        solver
}

func (s *simulation) init(source *source) {
	s.source = source
	s.state = ecs.SetResource(source.world, newState())
	s.changes.init(source, true)
	s.tables.init(source)
}

// ready makes the state again if a Restore has gone back to before there was one.
func (s *simulation) ready() *simulation {
	if len(s.bodies.items) == 0 {
		ecs.SetResource(s.source.world, newState())
		s.changes.needsFullScan = true
	}
	return s
}

// Step moves the bodies on by dt seconds, and finds the contacts. An Engine calls it after each FixedUpdate phase.
//
// If a Collider, a Body or a pose is out of range, Step panics with the entity and the field before it moves anything.
// Later steps go on without that entity until it is mended.
func (s *Space) Step(dt float32) {
	inner := internalsOf(s)
	if !(dt > 0 && dt < math.MaxFloat32) {
		panic(fmt.Sprintf("physics: Step(%v): give a finite time above 0", dt))
	}
	if inner.source.world.Deferring() {
		panic("physics: Step was called inside a Tables loop; call it after the loop")
	}
	inner.simulation.ready().run(float64(dt))

	// The index would keep a height map that is gone until the next query, which may never come.
	if inner.simulation.terrainsChanged && len(inner.index.entryOf) > 0 {
		inner.index.update()
	}
	inner.simulation.terrainsChanged = false
}

// isEmpty reports whether the simulation has had nothing to do since it started, and still has not.
func (s *simulation) isEmpty() bool {
	if len(s.records) > 0 || len(s.exited) > 0 || s.restart != noRestart {
		return false
	}
	for _, query := range s.changes.everything {
		if query.Count() > 0 {
			return false
		}
	}
	return true
}

// run is one step.
func (s *simulation) run(dt float64) {
	if s.restart == restartDue {
		s.beginRestart()
	}
	if s.isEmpty() {
		s.step++
		return
	}
	s.dt = dt
	s.regrouped = s.regrouped[:0]
	s.gravityMargin = float64(s.gravity.Len()) * dt * dt
	s.tables.addMissingPoses()
	s.readTables()

	// The broad phase finds the pairs.
	s.predictMotion()
	s.updatePathProxies()
	s.updatePairs(true)

	// The narrow phase makes their manifolds.
	s.collide()
	s.removeGhostContacts()

	s.solveIslands()
	s.reportTerrainContacts()

	// Bodies that were knocked off their predicted paths may have new pairs, which the sweeps need.
	s.updatePairs(false)
	s.solveContinuous()
	s.updateSensors()
	s.clearPaths()

	s.publishContacts()
	if s.restart == restartUnderWay {
		s.finishRestart()
	}
	s.writeChildren()
	s.removeSleepers()
	s.changes.accept()
	s.step++
}
