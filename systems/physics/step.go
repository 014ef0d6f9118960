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
	changes changes
	tables  tableWriter

	dt, fall    float64 // the step's seconds, and how far gravity can take a body in them
	problem     error
	altered     []id // bodies whose pose, mass or colliders the game has changed
	neighbours  []int32
	marks       []uint64
	mark        uint64
	kinematic   []id    // bodies that are moving
	drowsy      []id    // bodies that have fallen asleep
	near        []int32 // places in state.active
	sensed      []id    // pairs that are near and do not push
	meetings    []meeting
	facets      []meeting // of one part with a terrain
	footings    []footing
	lastAgainst []int32 // by part: its last meeting with scenery, plus one
	strays      []id    // parts that have left their foreseen path
	runaways    []id    // parts that have moved far enough to have passed through something
	arrivals    []arrival
	islands     []islandNode
	solver      solver
}

func (s *simulation) init(source *source) {
	s.source, s.state = source, ecs.SetResource(source.world, newState())
	s.changes.init(source, s)
	s.tables.init(source)
}

// ready makes the state again if a Restore has gone back to before there was one.
func (s *simulation) ready() *simulation {
	if len(s.bodies.items) == 0 {
		ecs.SetResource(s.source.world, newState())
		s.changes.lost = true
	}
	return s
}

// Step moves the bodies on by dt seconds, and finds the contacts. An Engine calls it after each FixedUpdate phase.
//
// If a Collider, a Body or a pose is out of range, Step panics with the entity and the field before it moves anything.
// Later steps go on without that entity until it is mended.
func (s *Space) Step(dt float32) {
	if !(dt > 0 && dt < math.MaxFloat32) {
		panic(fmt.Sprintf("physics: Step(%v): give a finite time above 0", dt))
	}
	if s.source.world.Deferring() {
		panic("physics: Step was called inside a Tables loop; call it after the loop")
	}
	s.simulation.ready().run(float64(dt))
}

func (s *simulation) run(dt float64) {
	s.dt = dt
	s.fall = float64(s.gravity.Len()) * dt * dt
	s.tables.addMissingPoses()
	s.readTables()
	s.foresee()
	s.encloseTrails()
	s.findPairs(true)
	s.collide()
	s.dropSeams()
	s.solveIslands()
	s.sumFootings()
	s.findPairs(false) // for those that were knocked off their foreseen path
	s.stopRunaways()
	s.sense()
	s.dropTrails()
	s.publishContacts()
	s.writeChildren()
	s.dropSleepers()
	s.changes.accept()
	s.step++
}
