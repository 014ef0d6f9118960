package facade_test

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/testmodel"
	"github.com/facet/facet/systems"
)

// This file has a scene whose scripts do a bit of everything at random, for the tests of rollback and of states.

// hookLog is a local resource that has each hook that has run.
type hookLog struct{ lines []string }

type (
	shout   struct{ From *facade.GameObject }
	whisper struct{ Volume int }
	score   struct {
		Points int
		Owner  *wanderer
	}
	purse struct{ coins []int }
)

// wanderer is an ordinary script: it has unexported fields, references of every kind, timers and subscriptions.
type wanderer struct {
	facade.MonoBehaviour
	order   int
	energy  float32
	friend  *wanderer
	target  *facade.GameObject
	body    *facade.Rigidbody
	joint   *facade.Joint
	purse   *purse
	visits  map[*facade.GameObject]int
	mood    any
	points  facade.DataHandle[score]
	alarm   *facade.Timer
	deafen  func()
	onAlarm func()
}

func (w *wanderer) note(hook string, details ...any) {
	log := ecs.Resource[hookLog](w.Scene().World())
	log.lines = append(log.lines, fmt.Sprintf("%d %v %s %v", w.Scene().Clock().Frame(), w.GetGameObject().Entity(), hook, details))
}

func (w *wanderer) ExecutionOrder() int { return w.order }

func (w *wanderer) Init() {
	w.note("Init")
	w.visits = map[*facade.GameObject]int{}
	w.purse = &purse{}
	w.body = w.GetGameObject().GetRigidbody()
	w.points = facade.Data[score](w.GetGameObject())
	w.onAlarm = w.Spend
	w.deafen = facade.Subscribe(w, w.Hear)
}

func (w *wanderer) OnEnable()  { w.note("OnEnable") }
func (w *wanderer) Start()     { w.note("Start") }
func (w *wanderer) OnDisable() { w.note("OnDisable") }
func (w *wanderer) OnDestroy() { w.note("OnDestroy") }

func (w *wanderer) OnCollisionEnter(other *facade.GameObject) { w.meet("OnCollisionEnter", other) }
func (w *wanderer) OnCollisionExit(other *facade.GameObject)  { w.meet("OnCollisionExit", other) }
func (w *wanderer) OnTriggerEnter(other *facade.GameObject)   { w.meet("OnTriggerEnter", other) }
func (w *wanderer) OnTrigger(other *facade.GameObject)        { w.meet("OnTrigger", other) }
func (w *wanderer) OnTriggerExit(other *facade.GameObject)    { w.meet("OnTriggerExit", other) }
func (w *wanderer) OnAnimationEvent(name string)              { w.note("OnAnimationEvent", name) }
func (w *wanderer) OnJointBreak(j *facade.Joint)              { w.note("OnJointBreak", j == w.joint) }

func (w *wanderer) meet(hook string, other *facade.GameObject) {
	contact, _ := w.GetGameObject().GetContact(other)
	w.visits[other]++
	w.note(hook, other.Entity(), contact.Point, w.visits[other])
}

func (w *wanderer) Hear(s shout) {
	w.note("Hear", s.From.Entity())
	w.target = s.From
}

func (w *wanderer) Overhear(s whisper) { w.note("Overhear", s.Volume) }

func (w *wanderer) Ring() {
	w.note("Ring", len(w.purse.coins))
	w.onAlarm()
}

func (w *wanderer) Spend() { w.purse.coins = w.purse.coins[:len(w.purse.coins)/2] }

func (w *wanderer) FixedUpdate() {
	w.energy += w.DeltaTime()
	if w.joint != nil && w.joint.GetGameObject() != nil {
		w.note("joint", w.joint.GetForce())
	}
}

func (w *wanderer) LateUpdate() {
	if w.friend != nil {
		w.friend.energy += w.energy / 8 // It may have been destroyed.
		w.note("friend", w.friend.energy, w.friend.GetGameObject() != nil, w.alarm.IsDone(), w.mood)
	}
}

func (w *wanderer) Update() {
	if w.Scene().Random().IntN(3) == 0 {
		w.act(&w.Scene().Random().Rand)
	}
}

func (w *wanderer) act(random *rand.Rand) {
	s := w.Scene()
	self := w.GetGameObject()
	everyone := everyoneIn(s)
	other := everyone[random.IntN(len(everyone))]
	switch random.IntN(16) {
	case 0:
		if len(everyone) < 14 {
			spawnWanderer(s, random)
		}
	case 1:
		if len(everyone) > 8 {
			other.GetGameObject().DestroyAfter(time.Duration(random.IntN(100)) * time.Millisecond)
		}
	case 2:
		w.friend = other
		if other.purse != nil {
			w.purse = other.purse
		}
	case 3:
		w.purse.coins = append(w.purse.coins, random.IntN(9))
		w.mood = []any{"calm", 3, mgl32.Vec3{1, 2, 3}, nil}[random.IntN(4)]
	case 4:
		w.alarm.Stop()
		w.alarm = w.InvokeRepeating(time.Duration(random.IntN(80))*time.Millisecond, 50*time.Millisecond, w.Ring)
	case 5:
		w.Invoke(time.Duration(random.IntN(200))*time.Millisecond, w.Ring)
	case 6:
		facade.Send(s, shout{self})
		facade.Send(s, whisper{random.IntN(9)})
	case 7:
		w.deafen()
		w.deafen = facade.Subscribe(w, w.Overhear)
	case 8:
		other.SetEnabled(random.IntN(3) > 0)
	case 9:
		other.GetGameObject().SetActive(random.IntN(3) > 0)
	case 10:
		if len(everyone) < 14 {
			self.AddComponent(&wanderer{order: random.IntN(3) - 1})
		}
	case 11:
		if other != w && len(everyone) > 8 {
			other.GetGameObject().RemoveComponent(other)
		}
	case 12:
		w.points.Set(score{w.points.Get().Points + 1, other})
	default:
		w.move(random)
	}
}

func (w *wanderer) move(random *rand.Rand) {
	self := w.GetGameObject()
	switch {
	case self.GetNavAgent() != nil:
		self.GetNavAgent().SetDestination(spot(random))
		self.GetAnimationStateMachine().RequestStateChange([]facade.AnimationStateType{facade.AnimationRun, facade.AnimationAttack}[random.IntN(2)])
	case w.joint != nil && random.IntN(4) == 0:
		self.RemoveComponent(w.joint)
		w.joint = nil
	case w.joint == nil && !w.target.IsDestroyed() && w.target != self:
		w.joint = facade.NewBallJoint(w.target, mgl32.Vec3{0, 0.5, 0}, mgl32.Vec3{0, 1, 0})
		w.joint.SetBreakForce(float32(20 + random.IntN(200)))
		self.AddComponent(w.joint)
	default:
		w.body.AddImpulse(spot(random))
	}
}

// twirler is a parallel script.
type twirler struct {
	facade.ParallelBehaviour
	phase float32
}

func (d *twirler) Update() {
	d.phase += d.DeltaTime()
	d.GetTransform().Rotate(mgl32.Vec3{0, 1, 0}, d.phase/100)
}

func spot(random *rand.Rand) mgl32.Vec3 {
	return mgl32.Vec3{4*random.Float32() - 2, 0.5 + random.Float32(), 4*random.Float32() - 2}
}

var wanderersLibrary = asset.NewLibrary(testmodel.Files())

var wanderersStates = sync.OnceValue(func() *facade.AnimationStates {
	model, _ := wanderersLibrary.Model(testmodel.Path)
	states, _ := facade.NewAnimationStates(model,
		facade.AnimationState{Type: facade.AnimationRun, Clip: "Run", Loop: true, Speed: 8, Events: []facade.ClipEvent{{Name: "step"}}},
		facade.AnimationState{Type: facade.AnimationAttack, Clip: "Attack", Fade: 0.1, Next: facade.AnimationRun})
	return states
})

func spawnWanderer(s *facade.Scene, random *rand.Rand) {
	components := []facade.Component{facade.NewTransform(spot(random)), &wanderer{order: random.IntN(3) - 1}}
	switch random.IntN(4) {
	case 0:
		sensor := facade.NewSphereCollider(1)
		sensor.SetTrigger(true)
		components = append(components, sensor, facade.NewNavAgent(), facade.NewAnimationStateMachine(wanderersStates()), &twirler{})
	case 1:
		components = append(components, facade.NewConvexCollider(asset.Cone()), facade.NewRigidbody())
	default:
		components = append(components, facade.NewBoxCollider(mgl32.Vec3{1, 1, 1}), facade.NewRigidbody(), facade.NewMeshRenderer(asset.Cube(), nil))
	}
	s.NewGameObject(fmt.Sprint("Wanderer ", random.IntN(100)), components...)
}

// wanderers is such a scene.
type wanderers struct {
	*facade.Scene
	log *hookLog
}

func newWanderers(options ...facade.Option) wanderers {
	s := facade.NewScene(slices.Concat(options, []facade.Option{
		facade.WithScriptState(),
		facade.WithScript[*wanderer]("Wanderer"),
		facade.WithScript[*twirler]("Twirler"),
		facade.WithData[score]("Score"),
		facade.WithLibrary(wanderersLibrary),
		facade.WithEngineOptions(systems.WithLocal[hookLog]()),
	})...)
	return wanderers{s, ecs.SetResource(s.World(), hookLog{})}
}

func (w wanderers) populate(seed uint64) wanderers {
	random := rand.New(rand.NewPCG(seed, 0))
	for range random.IntN(50) {
		w.Random().Uint64()
	}
	w.NewGameObject("Floor", facade.NewBoxCollider(mgl32.Vec3{8, 1, 8}), facade.NewTransform(mgl32.Vec3{0, -0.5, 0}))
	w.NewGameObject("Mesh", facade.NewNavMesh(facade.NavSettings{Size: mgl32.Vec3{8, 4, 8}}))
	for range 8 {
		spawnWanderer(w.Scene, random)
	}
	return w
}

// play runs the frame of the scene's own next number, and returns its hooks and the hash. Some frames have no fixed step and some
// several, and before some the program does things between steps.
func (w wanderers) play() []string {
	w.log.lines = nil
	w.Step(time.Duration(5+w.Random().IntN(40)) * time.Millisecond)
	switch w.Random().IntN(8) {
	case 0:
		spawnWanderer(w.Scene, &w.Random().Rand)
	case 1:
		facade.Send(w.Scene, whisper{-1})
	case 2:
		if everyone := everyoneIn(w.Scene); len(everyone) > 8 {
			everyone[0].GetGameObject().Destroy()
		}
	}
	return append(w.log.lines, fmt.Sprint("hash ", w.Engine().Hash()))
}

func stateOf(t expect.T, s *facade.Scene) []byte {
	t.Helper()
	var state bytes.Buffer
	expect.NoError(t, s.Engine().WriteState(&state))
	return state.Bytes()
}

func send(t expect.T, from, to *facade.Scene) {
	t.Helper()
	expect.NoError(t, to.Engine().ReadState(bytes.NewReader(stateOf(t, from))))
}

func writeError(s *facade.Scene) error { return s.Engine().WriteState(io.Discard) }

func differenceOf(t *testing.T, a, b *facade.Scene) *systems.Difference {
	t.Helper()
	found, err := systems.Diff(bytes.NewReader(stateOf(t, a)), bytes.NewReader(stateOf(t, b)))
	expect.NoError(t, err)
	return found
}

// everyoneIn goes by the order of rows, so that a wrong order shows.
func everyoneIn(s *facade.Scene) (everyone []*wanderer) {
	everything := s.World().Query(ecs.IncludeInactive())
	for e := range everything.Entities() {
		everyone = append(everyone, facade.GetComponents[*wanderer](s.ObjectOf(e))...)
	}
	return everyone
}
