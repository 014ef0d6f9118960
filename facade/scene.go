package facade

import (
	"io"
	"slices"
	"time"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/inspect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/input"
	"github.com/facet/facet/systems/nav"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// Scene is a world of GameObjects and the engine that steps it. Use it from one goroutine at a time.
// Scenes share no mutable state, so any number can run at once.
type Scene struct {
	clock   *systems.Clock
	engine  *systems.Engine
	world   *ecs.World
	tree    *transform.Tree
	input   *input.State
	physics *physics.Space
	player  *animation.Player
	pointer *ui.Pointer

	positions     ecs.Column[transform.Position]
	readPositions ecs.Column[transform.Position]
	rotations     ecs.Column[transform.Rotation]
	inactive      ecs.Column[ecs.Inactive]
	everything    *ecs.Query
	plain         *ecs.Template // of a new object

	objects  objectIndex
	scripts  scriptSchedule
	reaper   reaper
	events   eventHub
	contacts contactHub
	tasks    taskSchedule
	stamps   stampCache
	catalog  catalog
	next     func(*Scene) // builds the scene that ChangeScene has asked for
	guessed  map[*asset.Model]*AnimationStates

	panicLog io.Writer
	dormant  bool // it is only for building a prefab, and wakes no script
	changing bool // the old scene is being torn down
	closing  bool // no more scripts are woken
	closed   bool
	ending   int // how many objects are in their last hooks
}

// sceneLink leads from a world to its scene, for callbacks that scenes share.
type sceneLink struct{ scene *Scene }

func (*sceneLink) OutsideSnapshots() {}

// NewScene returns an empty scene.
func NewScene(options ...Option) *Scene {
	var c config
	for _, option := range options {
		option(&c)
	}
	engine := systems.NewEngine(c.engine...)
	w := engine.World()
	s := &Scene{
		engine: engine, world: w, clock: engine.Clock(), tree: transform.TreeOf(w), input: input.Of(w), physics: physics.Of(w), player: animation.Of(w),
		positions: ecs.Write[transform.Position](w), readPositions: ecs.Read[transform.Position](w), rotations: ecs.Write[transform.Rotation](w),
		inactive: ecs.Read[ecs.Inactive](w), everything: w.Query(ecs.IncludeInactive()), catalog: c.catalog, panicLog: c.panicLog, guessed: map[*asset.Model]*AnimationStates{},
	}
	s.plain = w.Template(newObjectColumns...)
	w.Track(ecs.Tracker{Moved: s.rowMoved, Gone: s.rowGone, Check: s.checkNoScripts, Save: s.saveObjects})
	w.OnDespawn(s.endScripts)
	ecs.OnAdd(w, s.activityChanged)
	ecs.OnRemove(w, s.activityChanged)
	render.EnvironmentOf(w) // now, so that asking for it later does not change the hash
	ecs.SetResource(w, sceneLink{s})
	ecs.SetResource(w, inspect.Objects{Describe: s.describeEntity})
	nav.Of(w).SetLeaving(s.isDestroyed)
	s.player.OnEvent(s.animationEvent)
	s.scripts.install(s)
	s.installPointer()
	s.contacts.install(s)
	s.tasks.install(s)
	s.reaper.install(s)
	return s
}

// Step runs one frame of length dt, which counts for at most a third of a second.
func (s *Scene) Step(dt time.Duration) { s.engine.Step(dt) }

// Advance runs a span of any length, as frames of one fixed step. It is meant for tests.
func (s *Scene) Advance(span time.Duration) { s.engine.Advance(span) }

// World returns the tables that hold the scene's data.
func (s *Scene) World() *ecs.World { return s.world }

// Engine returns the engine, to add systems to. In each phase they run after the scripts.
func (s *Scene) Engine() *systems.Engine { return s.engine }

// Clock returns the scene's time.
func (s *Scene) Clock() *systems.Clock { return s.clock }

// Random returns the scene's seeded random source.
func (s *Scene) Random() *systems.Random { return s.engine.Random() }

// Input returns the keyboard and mouse, to read or, in a test, to feed.
func (s *Scene) Input() *input.State { return s.input }

// Physics returns the scene's physics, which has the gravity and the layers that interact.
func (s *Scene) Physics() *physics.Space { return s.physics }

// Debug returns where to draw lines that show what the game is doing.
func (s *Scene) Debug() *render.Debug { return render.DebugOf(s.world) }

// Environment returns the scene's background, ambient light, sky and fog, to read or change.
func (s *Scene) Environment() *render.Environment { return render.EnvironmentOf(s.world) }

// newObjectColumns is boxed once, and only read.
var newObjectColumns = []any{transform.Position{}, transform.Rotation{W: 1}, transform.Scale{1, 1, 1}, transform.WorldMatrix{}}

// NewGameObject makes an active object at the origin, with a Transform and the given components.
// All are attached before any script gets Init.
func (s *Scene) NewGameObject(name string, components ...Component) *GameObject {
	s.mustBeOpen("NewGameObject")
	checkAttachable("NewGameObject", name, components)
	var o *GameObject
	defer func() {
		if o != nil {
			o.runHooks((*lifecycle).sync) // even if an observer has panicked
		}
	}()
	s.world.Defer(func() { o = s.assemble(name, components) })
	return o
}

func (s *Scene) mustBeOpen(call string) {
	if s.closed && s.ending == 0 {
		panic("facade: " + call + ": the scene is closed; make a new one with NewScene")
	}
}

// assemble leaves nothing behind if the world refuses a component.
func (s *Scene) assemble(name string, components []Component) *GameObject {
	isScript := func(c Component) bool { _, is := c.(scripted); return is }
	o := s.newObject(s.plain.Spawn(), name, slices.ContainsFunc(components, isScript))
	whole := false
	s.objects.add(o)
	defer func() {
		if !whole {
			o.OnDestroy()
		}
	}()
	for _, component := range components {
		o.attach(component)
	}
	whole = true
	return o
}

// ObjectOf returns the entity's GameObject, also if a system spawned it. It returns nil for a dead entity.
func (s *Scene) ObjectOf(e ecs.Entity) *GameObject {
	if !s.world.Alive(e) {
		return nil
	}
	o := s.objects.of(e)
	if o == nil {
		o = s.newObject(e, "", false)
		s.objects.add(o)
	}
	return o
}

// Close tears every object down, oldest first, with OnDisable and OnDestroy but no Exit hooks. Scripts that those hooks
// create are never woken. A second Close does nothing.
func (s *Scene) Close() {
	if s.closing {
		return
	}
	s.closing = true
	defer s.world.AfterLoop(func() {
		s.despawnAll() // what the hooks spawned
		s.closed = true
	})
	s.despawnAll()
}

func (s *Scene) despawnAll() {
	s.world.Defer(func() {
		for _, o := range s.objects.byAge {
			s.world.Despawn(o.entity)
		}
		s.everything.DespawnAll()
	})
}

func (s *Scene) rowMoved(e ecs.Entity) {
	if o := s.objects.of(e); o != nil && o.transform != nil {
		o.transform.forgetRow()
	}
}

func (s *Scene) describeEntity(entity uint64) (name string, scripts []any) {
	o := s.objects.of(ecs.Entity(entity))
	if o == nil {
		return "", nil
	}
	for _, script := range o.scripts {
		scripts = append(scripts, script.value)
	}
	return o.name, scripts
}
