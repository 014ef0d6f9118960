package soak

import (
	"slices"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems"
)

const (
	fixedStep    = 20 * time.Millisecond
	longestDelay = 100 * time.Millisecond // of a DestroyAfter
)

// sandbox is a small, crowded scene in which anything is done from anywhere, and its model.
type sandbox struct {
	*round
	scene      *facade.Scene
	world      *ecs.World
	operations []operation
	population int

	nodes        []*node // dead ones too, until the next check
	byEntity     map[ecs.Entity]*node
	deadNodes    [32]*node
	removedParts []part
	hookStates   map[*actor]*hookState
	prefabs      [4]knownPrefab
	file         []byte                   // the last saved scene
	pendingModel func(*facade.GameObject) // see modelNew

	serial               int
	nestedBudget         int // how many more operations hooks and systems may make
	depth, loops         int // of the operations and the Tables loops that are under way
	coroutines           int
	lastOrder, lastAdded int // of the script that had Update last
	closing              bool
}

func newScene(options ...systems.Option) *facade.Scene {
	return facade.NewScene(
		facade.WithScript[*actor]("Actor"),
		facade.WithData[payload]("Payload"),
		facade.WithEngineOptions(options...),
	)
}

func playSandbox(r *round) {
	s := &sandbox{
		round:      r,
		scene:      newScene(systems.WithWorkers(1 + r.IntN(3))),
		operations: weighted(),
		population: 8 << r.IntN(5),
		byEntity:   map[ecs.Entity]*node{},
		hookStates: map[*actor]*hookState{},
	}
	s.world = s.scene.World()
	ecs.SetResource(s.world, sandboxLink{s})
	s.addSystems()
	for !s.over() {
		for range s.IntN(s.population) {
			s.nestedBudget = 6
			s.operate()
		}
		s.nestedBudget = 2 * s.population
		switch {
		case s.oneIn(100):
			s.changeScene()
		case s.oneIn(60):
			s.saveAndCompare()
		case s.oneIn(100):
			s.load(s.scene)
		case s.oneIn(15):
			s.settle()
		default:
			s.step(time.Duration(s.IntN(45)) * time.Millisecond)
		}
	}
	s.nestedBudget = 0
	s.closing = true
	s.scene.Close()
	same(r, "the number of entities after Close", s.world.Len(), 0)
	s.checkScripts()
	same(r, "the number of scripts after Close", len(s.hookStates), 0)
}

func (s *sandbox) nextSerial() int {
	s.serial++
	return s.serial
}

func (s *sandbox) operate() {
	if s.depth > 8 {
		return
	}
	s.depth++
	defer func() { s.depth-- }()
	n := s.pick()
	o := s.operations[s.IntN(len(s.operations))]
	if n == nil {
		o = s.operations[0]
	}
	s.count(o.name)
	if s.loops > 0 {
		s.tally["(inside a loop)"]++
	}
	o.do(s, n)
	if !n.alive() {
		return
	}
	s.catchUp(n)
	s.checkData(n)
	if !n.destroyed && s.oneIn(4) {
		s.checkPose(n, false)
	}
}

// operateNested may make operations from inside a hook, a coroutine or a system.
func (s *sandbox) operateNested() {
	s.depth++
	defer func() { s.depth-- }()
	for s.nestedBudget > 0 && s.failure == "" && s.oneIn(3) {
		s.nestedBudget--
		s.tally["(inside a hook, coroutine or system)"]++
		s.operate()
	}
}

func (s *sandbox) step(dt time.Duration) {
	s.count("step")
	var leaving []*node
	for _, n := range s.nodes {
		if n.destroyed || n.deadline != 0 && n.deadline <= s.scene.Clock().Elapsed()+dt {
			leaving = append(leaving, n)
		}
	}
	s.lastOrder = -2
	s.scene.Step(dt)
	s.must(!slices.ContainsFunc(leaving, (*node).alive), "what is destroyed is gone by the end of the frame")
	s.checkAll()
}

func (s *sandbox) settle() {
	s.nestedBudget = 0
	for range 2 {
		s.step(fixedStep)
	}
	before := len(s.nodes)
	s.step(fixedStep)
	if len(s.nodes) == before { // no DestroyAfter has ended a contact
		s.checkSettled()
	}
}

func (s *sandbox) addSystems() {
	for _, phase := range []systems.Phase{systems.FixedUpdate, systems.Update, systems.LateUpdate} {
		s.scene.Engine().Add(phase, ecs.System{Name: "operate", Run: func(*ecs.Context) { s.operateNested() }})
	}
	column := ecs.Read[payload](s.world)
	query := s.world.Query(column)
	s.scene.Engine().Add(systems.Update, ecs.System{Name: "commands", Access: []ecs.Term{column}, Run: func(ctx *ecs.Context) {
		for e := range query.Entities() {
			if s.nestedBudget > 0 && s.oneIn(8) {
				s.command(ctx.Commands(), s.byEntity[e])
			}
		}
	}})
}

// command queues a change to the world, and just before it the same change to the model.
func (s *sandbox) command(commands *ecs.Commands, n *node) {
	s.count("command")
	e := n.object.Entity()
	serial := s.nextSerial()
	switch s.IntN(6) {
	case 0:
		commands.Do(func(*ecs.World) { n.markDestroyed() })
		commands.Despawn(e)
	case 1:
		commands.Do(func(*ecs.World) { n.serial = 0 })
		ecs.RemoveLater[payload](commands, e)
	default:
		commands.Do(func(*ecs.World) { n.serial = serial })
		ecs.SetLater(commands, e, newPayload(serial))
	}
}
