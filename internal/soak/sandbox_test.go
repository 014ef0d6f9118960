package soak

import (
	"slices"
	"time"

	"github.com/facet/facet/asset"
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
	setup
	model
	scene *facade.Scene
	world *ecs.World

	// These are no part of the game's state, so a Restore leaves them as they are.
	level      *level // It is nil while none is open.
	filePrefab *facade.Prefab
	snapshot   *systems.Snapshot // the last that was taken
	state      []byte            // the last that was written

	pendingModel         func(*facade.GameObject) // see modelNew
	nestedBudget         int                      // how many more operations hooks and systems may make
	depth, loops         int                      // of the operations and the Tables loops that are under way
	coroutines           int
	lastOrder, lastAdded int  // of the script that had Update last
	repeatable           bool // What it does will be done again, so no file may change.
	closing              bool
}

// setup is what a sandbox shares with those that its state is sent to.
type setup struct {
	operations  []operation
	actions     []action
	population  int
	scriptState bool
	files       *files
}

func newScene(options ...facade.Option) *facade.Scene {
	return facade.NewScene(append(options, facade.WithScript[*actor]("Actor"), facade.WithData[payload]("Payload"))...)
}

// newSandbox gives each scene a library of its own, as another process would have.
func newSandbox(r *round, with setup) *sandbox {
	options := []facade.Option{
		facade.WithLibrary(asset.NewLibrary(with.files.folder)),
		facade.WithEngineOptions(systems.WithWorkers(1+r.IntN(3)), systems.WithLocal[sandboxLink]()),
	}
	if with.scriptState {
		options = append(options, facade.WithScriptState())
	}
	s := &sandbox{round: r, setup: with, scene: newScene(options...)}
	s.byEntity = map[ecs.Entity]*node{}
	s.hookStates = map[*actor]*hookState{}
	s.world = s.scene.World()
	s.filePrefab = valueOf(s.scene.LoadPrefab(prefabPath))
	ecs.SetResource(s.world, sandboxLink{s})
	s.addSystems()
	return s
}

// playObjects keeps to the operations on objects, which are many times cheaper than the rest, in a scene without WithScriptState.
func playObjects(r *round) {
	with := setup{population: 8 << r.IntN(5), files: newFiles()}
	with.operations, with.actions = weighted(map[string]int{objects: 1})
	s := newSandbox(r, with)
	for !s.over() {
		s.turn()
	}
	s.close()
}

// playEverything has one sandbox after another. Each leaves some topics out and stresses others, since a scene with
// a little of everything seldom has enough of anything. None lasts long, since its tables would run into thousands.
func playEverything(r *round) {
	for !r.over() {
		stress := map[string]int{objects: 1}
		for _, topic := range []string{joints, meshes, navigation, menus, reloading} {
			stress[topic] = oneOf(r, 0, 1, 1, 3)
		}
		with := setup{population: 8 << r.IntN(1+r.IntN(size(3, 5))), scriptState: true, files: newFiles()}
		with.operations, with.actions = weighted(stress)
		s := newSandbox(r, with)
		for end := min(r.operation+5000, r.end); r.operation < end; {
			s.turn()
			if s.oneIn(15) {
				s.rollBack()
			}
			if s.oneIn(25) {
				s = s.transfer()
			}
		}
		s.close()
	}
}

// turn makes operations between steps, and then takes an action.
func (s *sandbox) turn() {
	s.operateSome()
	s.nestedBudget = 2 * s.population
	s.actions[s.IntN(len(s.actions))].do(s)
}

func (s *sandbox) operateSome() {
	for range s.IntN(s.population) {
		s.nestedBudget = 6
		s.operate()
	}
}

func (s *sandbox) close() {
	s.nestedBudget = 0
	s.closing = true
	s.scene.Close()
	same(s.round, "the number of entities after Close", s.world.Len(), 0)
	s.checkScripts()
	same(s.round, "the number of scripts after Close", len(s.hookStates), 0)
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
	if s.depth > 1 {
		s.tally["("+o.topic+" operations, nested)"]++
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
	s.checkAll(true)
}

func (s *sandbox) stepAnyTime() { s.step(time.Duration(s.IntN(45)) * time.Millisecond) }

func (s *sandbox) shrink() {
	s.count("shrink")
	s.world.Shrink()
	s.checkAll(false)
}

// quieten lets hooks make no more operations, and runs until each DestroyAfter has ended.
func (s *sandbox) quieten() {
	s.nestedBudget = 0
	s.step(longestDelay + fixedStep)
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
		s.checkSettledJoints()
		s.checkSettledAgents()
	}
}

func (s *sandbox) addSystems() {
	for _, phase := range []systems.Phase{systems.FixedUpdate, systems.Update, systems.LateUpdate} {
		s.scene.Engine().Add(phase, ecs.System{Name: "operate", Run: func(*ecs.Context) { s.operateNested() }})
	}
	s.scene.Engine().Add(systems.FixedUpdate, ecs.System{Name: "mend", Run: func(*ecs.Context) { s.mendMeshBodies() }})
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
