package facade

import (
	"io"
	"reflect"
	"slices"
	"time"
	"weak"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade/internal/scenefile"
	"github.com/facet/facet/facade/internal/scripts"
	"github.com/facet/facet/internal/assetfile"
	"github.com/facet/facet/internal/values/inspect"
	"github.com/facet/facet/internal/values/rows"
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
	clock     *systems.Clock
	engine    *systems.Engine
	world     *ecs.World
	input     *input.State
	physics   *physics.Space
	internals any // It is a *sceneInternals.

	everything  *ecs.Query
	plainObject *ecs.Template

	objects         objectIndex
	poses           []*tablePoses // They go by table index.
	rowOrder        rowOrder
	parallel        parallelRun
	scripts         scriptSchedule
	roster          *scriptRoster // It is nil without WithScriptState.
	destroyQueue    destroyQueue
	events          eventHub
	contacts        contactHub
	tasks           taskSchedule
	guessedStatesOf map[weak.Pointer[asset.Model]]weak.Pointer[AnimationStates]
	boundMethods    map[weak.Pointer[byte]]boundMethod // They go by the func.
	buildNext       func(*Scene)                       // It builds the scene that ChangeScene has asked for.

	openHooks int // This counts the hooks and controls' funcs that are running, but for the updates.

	renumberedJoints []*Joint // These have been added, or have got another index, since the last fixed step.

	panicLog    io.Writer
	editing     bool // SetEditing is on, and no script is woken.
	isWorkbench bool // It is only for building a prefab, and wakes no script.
	changing    bool // ChangeScene is tearing the old scene down.
	closing     bool // Close has been called, and no more scripts are woken.
	closed      bool
	ending      int // This many objects are in their last hooks.
}

// sceneInternals has the parts of a scene whose types lead to generic ones. Go compiles the methods of every generic
// type that an imported type leads to, through its fields or its methods' signatures, again in the importing package.
// So a Scene holds these in an interface, and they are reached through functions, not methods. An inlined call
// leads to types too, which is why a few short exported functions are go:noinline.
type sceneInternals struct {
	tree     *transform.Tree
	player   *animation.Player
	pointer  *ui.Pointer
	catalog  scenefile.Catalog
	spawners spawnerCache
	files    []*File // These are open.
	prefabs  prefabFiles
	updates  *scripts.Schedule
	renewer  *assetRenewer // It is nil until an asset has been reloaded.

	inactive ecs.Column[ecs.Inactive]

	// These are scratch memory for queries and characters.
	hits     []physics.Hit
	entities []ecs.Entity
}

func internalsOf(s *Scene) *sceneInternals { return s.internals.(*sceneInternals) }

func treeOf(s *Scene) *transform.Tree { return internalsOf(s).tree }

// sceneLink leads from a world to its scene, for callbacks that scenes share.
type sceneLink struct{ scene *Scene }

func (*sceneLink) OutsideSnapshots() {}

// NewScene returns an empty scene.
func NewScene(options ...Option) *Scene {
	internals := &sceneInternals{}
	c := config{internals: internals}
	for _, option := range options {
		option(&c)
	}
	s := &Scene{internals: internals, panicLog: c.panicLog}
	if c.scriptState {
		s.roster = newRoster(s)
	}
	s.guessedStatesOf = map[weak.Pointer[asset.Model]]weak.Pointer[AnimationStates]{}

	// The scene is a plugin of its engine. It comes before the game's own, so that scripts run before their systems.
	plugin := systems.Plugin{Name: "facade", Components: sceneComponents(), Build: s.install}
	systems.NewEngine(slices.Insert(c.engine, 0, systems.WithPlugins(plugin))...)
	return s
}

// sceneComponents lists the described components that belong to no other plugin.
func sceneComponents() []component.Described {
	list := []component.Described{ObjectNone, render.Alpha(1), render.Emissive{}, render.Outline{}, kept{}, deadline(0)}
	for _, kind := range builtinKinds {
		if kind.described != nil && kind.described.Plugin() == "" {
			list = append(list, reflect.Zero(kind.described.GoType()).Interface().(component.Described))
		}
	}
	return list
}

// install joins the scene to its engine.
func (s *Scene) install(engine *systems.Engine) {
	w := engine.World()
	s.engine = engine
	s.world = w
	s.clock = engine.Clock()
	s.input = input.Of(w)
	s.physics = physics.Of(w)
	s.everything = w.Query(ecs.IncludeInactive())
	s.plainObject = w.Template(scenefile.PoseColumns[:]...)

	internals := internalsOf(s)
	internals.tree = transform.TreeOf(w)
	internals.player = animation.Of(w)
	internals.inactive = ecs.Read[ecs.Inactive](w)
	internals.catalog.Bind(engine, fileTypes())
	internals.prefabs.scene = s
	assetfile.Of(engine).Prefabs = &internals.prefabs

	w.Track(ecs.Tracker{Moved: s.rowMoved, Gone: s.rowGone, Check: s.checkRollback, Shrink: s.shrink})
	rows.Open(w).KeepInSnapshots(func() rows.Copy { return &savedScene{scene: s} })
	rows.Open(w).Extend(sceneState{s})
	w.OnDespawn(s.endScripts)
	ecs.OnAdd(w, s.activityChanged)
	ecs.OnRemove(w, s.activityChanged)
	s.parallel.install(s)
	nav.Of(w).SetLeaving(s.isDestroyed)
	internals.player.OnEvent(s.animationEvent)

	render.EnvironmentOf(w) // It is made now, so that asking for it later does not change the hash.
	ecs.SetResource(w, sceneLink{s})
	ecs.SetResource(w, inspect.Objects{Describe: s.describeEntity})

	// Each of these adds its systems, which run in this order within a phase.
	s.scripts.install(s)
	s.installPointer()
	s.contacts.install(s)
	s.tasks.install(s)
	s.destroyQueue.install(s)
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
func (s *Scene) Random() *systems.Random {
	s.mustBeSerial("Random")
	return s.engine.Random()
}

// Input returns the keyboard and mouse, to read or, in a test, to feed.
func (s *Scene) Input() *input.State { return s.input }

// Physics returns the scene's physics, which has the gravity and the layers that interact.
func (s *Scene) Physics() *physics.Space { return s.physics }

// Debug returns where to draw lines that show what the game is doing.
func (s *Scene) Debug() *render.Debug {
	s.mustBeSerial("Debug")
	return render.DebugOf(s.world)
}

// Environment returns the scene's background, ambient light, sky and fog, to read or change.
func (s *Scene) Environment() *render.Environment { return render.EnvironmentOf(s.world) }

// NewGameObject makes an active object at the origin, with a Transform and the given components.
// All are attached before any script gets Init.
func (s *Scene) NewGameObject(name string, components ...Component) *GameObject {
	s.mustBeOpen("NewGameObject")
	s.checkAttachable("NewGameObject", name, nil, components)
	var o *GameObject
	defer func() {
		if o != nil {
			o.runHooks((*lifecycle).sync) // This runs even if an observer has panicked.
		}
	}()
	s.world.Defer(func() { o = s.assemble(name, components) })
	s.renewObject(o)
	return o
}

func (s *Scene) mustBeOpen(call string) {
	s.mustBeSerial(call)
	if s.closed && s.ending == 0 {
		panic("facade: " + call + ": the scene is closed; make a new one with NewScene")
	}
}

// assemble makes an object and attaches its components, but runs no hook. It leaves nothing behind if the world refuses a component.
func (s *Scene) assemble(name string, components []Component) *GameObject {
	isScript := func(c Component) bool {
		_, is := c.(scripted)
		return is
	}
	o := s.newObject(s.plainObject.Spawn(), name, slices.ContainsFunc(components, isScript))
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
		s.mustBeSerial("the first ObjectOf for an entity")
		o = s.newObject(e, "", false)
		s.objects.add(o)
	}
	return o
}

// Close tears every object down, oldest first, with OnDisable and OnDestroy but no Exit hooks. Scripts that those hooks
// create are never woken. A second Close does nothing.
func (s *Scene) Close() {
	s.mustBeSerial("Close")
	if s.closing {
		return
	}
	s.closing = true
	defer s.world.AfterLoop(func() {
		s.despawnAll() // This takes what the last hooks have spawned.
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
	o := s.objects.of(e)
	if o == nil {
		return
	}
	o.touch()
	if o.transform != nil {
		o.transform.forgetRow()
	}
	if s.world.Deferring() && !s.world.Alive(e) {
		o.firstScript = nil
	}
}

// describeEntity tells the F3 overlay an entity's name and scripts.
func (s *Scene) describeEntity(entity uint64) (name string, values []any) {
	o := s.objects.of(ecs.Entity(entity))
	if o == nil {
		return "", nil
	}
	for _, script := range o.scripts {
		values = append(values, script.value)
	}
	return o.name, values
}
