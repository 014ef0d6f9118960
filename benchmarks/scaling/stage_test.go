package scaling_test

import (
	"strconv"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/testmodel"
	"github.com/facet/facet/systems"
)

type vec = mgl32.Vec3

const (
	frame   = systems.DefaultFixedStep
	spacing = 3
	columns = 50
)

var (
	unit = vec{1, 1, 1}
	down = vec{0, -1, 0}
	arm  = testmodel.Loader(asset.NewLibrary(testmodel.Files()).Model)
)

// stage is a scene in which many crates stand on one floor, inside one trigger.
// What they share is what an operation might scan: the floor's contacts, a parent's children, the list of scripts.
type stage struct {
	*facade.Scene
	floor, zone, group *facade.GameObject
	actors             []*actor
	prefab             *facade.Prefab

	operation operation
	armed     string // the context in which actors do the operation
	done      int
}

func newStage(n int, op operation, in context) *stage {
	s := &stage{operation: op}
	s.Scene = facade.NewScene(
		facade.WithEngineOptions(systems.WithWorkers(1)),
		facade.WithScript[*actor]("actor"),
		facade.WithScript[*visitor]("visitor"),
		facade.WithAsset("arm", arm()),
	)
	s.floor = s.NewGameObject("Floor", facade.NewTransform(vec{0, -0.5, 0}), facade.NewBoxCollider(vec{20_000, 1, 20_000}))
	s.zone = s.NewGameObject("Zone", facade.NewBoxCollider(vec{20_000, 4, 20_000}))
	s.zone.GetCollider().SetTrigger(true)
	s.group = s.NewGameObject("Group")
	s.NewGameObject("Camera", facade.NewTransform(vec{0, 10, 20}), facade.NewCamera())
	s.prefab = facade.NewPrefab(func(workbench *facade.Scene) *facade.GameObject {
		return workbench.NewGameObject("Copy", crate(vec{}, &actor{})...)
	})

	for i := range n {
		a := &actor{stage: s, index: i}
		a.home = vec{float32(i%columns) * spacing, 0.5, float32(i/columns) * spacing}
		a.object = s.NewGameObject("Crate "+strconv.Itoa(i), crate(a.home, a)...)
		s.actors = append(s.actors, a)
	}
	for _, a := range s.actors {
		if op.prepare != nil {
			op.prepare(a)
		}
		if in.prepare != nil {
			in.prepare(a)
		}
	}
	if !in.beforeFirstFrame {
		s.Step(frame)
	}
	return s
}

func crate(at vec, script facade.Component) []facade.Component {
	return []facade.Component{facade.NewTransform(at), facade.NewBoxCollider(unit), facade.NewRigidbody(), script}
}

// run has each actor do the operation, and goes on for long enough to pay for what was put off until later.
func (s *stage) run(in context) time.Duration {
	start := time.Now()
	s.armed = in.name
	if in.provoke != nil {
		in.provoke(s)
	}
	for range 3 {
		s.Step(frame)
	}
	return time.Since(start)
}

// actor does the stage's operation once, in the hook that is armed. One with no stage only has the hooks.
type actor struct {
	facade.MonoBehaviour
	stage  *stage
	object *facade.GameObject
	index  int
	home   vec
	acted  bool

	visitor *visitor
	pooled  *facade.GameObject
	task    *facade.Coroutine
	cancel  func()
}

func (a *actor) act(context string) {
	if a.stage == nil || a.stage.armed != context || a.acted {
		return
	}
	a.acted = true
	a.stage.done++
	if !a.stage.operation.wholeScene || a.index == 0 {
		a.stage.operation.do(a)
	}
}

// beside is a free place on the floor.
func (a *actor) beside() vec { return a.home.Add(vec{spacing / 2.0, 0, 0}) }

func (a *actor) FixedUpdate()                        { a.act("FixedUpdate") }
func (a *actor) Update()                             { a.act("Update") }
func (a *actor) LateUpdate()                         { a.act("LateUpdate") }
func (a *actor) OnCollisionEnter(*facade.GameObject) { a.act("OnCollisionEnter") }
func (a *actor) OnCollision(*facade.GameObject)      { a.act("OnCollision") }
func (a *actor) OnCollisionExit(*facade.GameObject)  { a.act("OnCollisionExit") }
func (a *actor) OnTriggerEnter(*facade.GameObject)   { a.act("OnTriggerEnter") }
func (a *actor) OnTrigger(*facade.GameObject)        { a.act("OnTrigger") }
func (a *actor) OnTriggerExit(*facade.GameObject)    { a.act("OnTriggerExit") }

// visitor is a script on an object of its own, which passes on the hooks that an actor cannot be given at will.
type visitor struct {
	facade.MonoBehaviour
	host *actor
}

func (v *visitor) act(context string) {
	if v.host != nil {
		v.host.act(context)
	}
}

func (v *visitor) Init()                   { v.act("Init") }
func (v *visitor) OnEnable()               { v.act("OnEnable") }
func (v *visitor) Start()                  { v.act("Start") }
func (v *visitor) OnDisable()              { v.act("OnDisable") }
func (v *visitor) OnDestroy()              { v.act("OnDestroy") }
func (v *visitor) OnClick()                { v.act("OnClick") }
func (v *visitor) OnAnimationEvent(string) { v.act("OnAnimationEvent") }
