package facade_test

import (
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/transform"
)

func TestHooksOfAWholeLife(t *testing.T) {
	s := newStage(t)
	p := &lateProbe{*s.probe("a")}
	s.Engine().Add(systems.Update, ecs.System{Run: func(*ecs.Context) { s.log = append(s.log, "system") }})
	o := s.NewGameObject("a", p)
	s.saw("a.Init a.Enable")
	p.on["Fixed"] = func() { expect.Equal(t, p.DeltaTime(), 0.02) }
	p.on["Update"] = func() { expect.Equal(t, p.DeltaTime(), 0.04) }
	s.Step(2 * frame)
	s.saw("a.Start a.Fixed a.Fixed a.Update system a.Late")
	o.Destroy()
	s.Step(frame)
	s.saw("system a.Disable a.Destroy")
}

func TestInitSeesEveryComponentOfTheCall(t *testing.T) {
	s := newStage(t)
	first := s.probe("a")
	second := s.probe("b")
	camera := facade.NewCamera()
	first.on["Init"] = func() {
		expect.Equal(t, len(facade.GetComponents[*probe](first.GetGameObject())), 2)
		expect.Same(t, first.GetGameObject().GetCamera(), camera)
		expectVector(t, first.GetTransform().GetPosition(), mgl32.Vec3{1, 2, 3})
	}
	s.NewGameObject("o", first, second, camera, facade.NewTransform(mgl32.Vec3{1, 2, 3}))
	s.saw("a.Init a.Enable b.Init b.Enable")
}

func TestInitWaitsForActivation(t *testing.T) {
	s := newStage(t)
	parent := s.NewGameObject("parent")
	child := s.NewGameObject("child")
	parent.SetActive(false)
	s.chain(parent, child)
	child.AddComponent(s.probe("a"))
	s.tick()
	s.saw("")
	parent.SetActive(true)
	s.saw("a.Init a.Enable")

	child.SetActive(false)
	child.AddComponent(s.probe("never"))
	child.OnDestroy()
	s.saw("a.Disable a.Destroy")
}

func TestStartWaitsForAFrameInWhichTheScriptIsEnabled(t *testing.T) {
	s := newStage(t)
	_, a := s.object("a")
	b := s.probe("b")
	b.SetEnabled(false)
	s.NewGameObject("b", b)
	s.saw("a.Init a.Enable b.Init")
	a.on["Start"] = func() { b.SetEnabled(true) }
	s.tick()
	s.saw("a.Start b.Enable a.Update")
	s.tick()
	s.saw("b.Start a.Update b.Update")
	b.SetEnabled(false)
	b.SetEnabled(true)
	s.tick()
	s.saw("b.Disable b.Enable a.Update b.Update")
}

func TestScriptsRunInTheOrderAdded(t *testing.T) {
	s := newStage(t)
	first, a := s.object("a")
	s.object("b")
	early := s.probe("early")
	late := s.probe("late")
	early.order = -1
	late.order = 5
	first.AddComponent(late)
	first.AddComponent(s.probe("c"))
	first.AddComponent(early)
	first.AddComponent(facade.NewLight()) // moves the row
	a.SetEnabled(false)
	a.SetEnabled(true)
	s.log = nil
	s.tick()
	s.saw("early.Start a.Start b.Start c.Start late.Start early.Update a.Update b.Update c.Update late.Update")
}

func TestChangesInsideAPhaseSkipAndRepeatNobody(t *testing.T) {
	s := newStage(t)
	first, a := s.object("a")
	second, b := s.object("b")
	third, _ := s.object("c")
	_, d := s.object("d")
	s.settle()
	d.SetEnabled(false)
	b.on["Update"] = func() {
		first.RemoveComponent(a)
		second.RemoveComponent(b)
		d.SetEnabled(true)
		third.AddComponent(a)
	}
	s.tick()
	s.saw("d.Disable a.Update b.Update a.Disable a.Destroy b.Disable b.Destroy d.Enable a.Init a.Enable c.Update d.Update")
	s.tick()
	s.saw("a.Start c.Update d.Update a.Update")
	expect.Same(t, b.GetGameObject(), nil)
}

func TestActivityOfASubtree(t *testing.T) {
	s := newStage(t)
	root, _ := s.object("root")
	on, _ := s.object("on")
	off, _ := s.object("off")
	s.chain(root, on, off)
	off.SetActive(false)
	s.settle()

	root.SetActive(false)
	s.tick()
	s.saw("root.Disable on.Disable")
	expect.Equal(t, []bool{on.IsActive(), on.IsActiveInHierarchy()}, []bool{true, false})
	expect.Equal(t, s.World().Query().Count(), 0)

	transform.TreeOf(s.World()).SetActive(root.Entity(), true)
	s.saw("root.Enable on.Enable")
	expect.NoError(t, root.GetTransform().SetParent(nil))
	expect.NoError(t, on.GetTransform().SetParent(nil))
	root.SetActive(false)
	expect.NoError(t, on.GetTransform().SetParent(root.GetTransform()))
	s.saw("root.Disable on.Disable")
}

func TestActivationInsideAnotherActivationIsImmediate(t *testing.T) {
	s := newStage(t)
	first, a := s.object("a")
	second, _ := s.object("b")
	first.SetActive(false)
	second.SetActive(false)
	s.log = nil
	a.on["Enable"] = func() {
		second.SetActive(true)
		s.saw("a.Enable b.Enable")
	}
	first.SetActive(true)
	s.saw("")
}

func TestHooksWaitForTheEndOfATablesLoop(t *testing.T) {
	s := newStage(t)
	doomed, p := s.object("doomed")
	sleeper, _ := s.object("sleeper")
	s.settle()
	p.on["Destroy"] = func() { expectVector(t, p.GetTransform().GetPosition(), mgl32.Vec3{4, 0, 0}) }
	var born *facade.GameObject
	for range s.World().Query().Tables() {
		born, _ = s.object("born")
		born.GetTransform().Translate(mgl32.Vec3{1, 0, 0})
		born.GetTransform().Translate(mgl32.Vec3{1, 0, 0})
		born.AddComponent(facade.NewCamera())
		born.GetCamera().SetPriority(3)
		sleeper.SetActive(false)
		doomed.GetTransform().SetPosition(mgl32.Vec3{4, 0, 0})
		s.World().Despawn(doomed.Entity())
		doomed.SetLayerIndex(3)
		expect.Equal(t, []bool{doomed.IsDestroyed(), sleeper.IsActiveInHierarchy()}, []bool{true, false})
		s.saw("")
	}
	s.saw("sleeper.Disable born.Init born.Enable doomed.Disable doomed.Destroy")
	expectVector(t, born.GetTransform().GetPosition(), mgl32.Vec3{2, 0, 0})
	expect.Equal(t, born.GetCamera().GetPriority(), 3)
}

func TestHooksByHand(t *testing.T) {
	s := newStage(t)
	s.object("bystander")
	o := s.NewGameObject("o")
	other := s.NewGameObject("other")
	o.SetActive(false)
	o.AddComponent(&lateProbe{*s.probe("a")})
	s.log = nil
	o.Init()
	o.Init()
	o.Update()
	s.saw("a.Init")
	o.SetActive(true)
	o.Update()
	o.Start()
	o.FixedUpdate()
	o.LateUpdate()
	o.OnCollisionEnter(other)
	o.OnCollision(other)
	s.saw("a.Enable a.Start a.Update a.Fixed a.Late a.Enter:other a.Stay:other")
	o.Destroy()
	o.OnCollision(other)
	o.OnCollisionExit(other)
	s.saw("a.Exit:other")
}

func TestPanicInAHookIsNamedAndSurvived(t *testing.T) {
	for _, hook := range []string{"Start", "Fixed", "Update"} {
		s := newStage(t)
		_, a := s.object("Hero")
		s.object("b")
		a.on[hook] = func() { panic("boom") }
		expect.Panic(t, func() { s.Step(frame) }, hook, `"Hero"`, "*facade_test.probe", "boom", "lifecycle_test.go")
		s.log = nil
		s.tick()
		s.saw("Hero.Update b.Update")
	}
}

func TestPanicInInitNamesTheInnerScript(t *testing.T) {
	s := newStage(t)
	cause := errors.New("boom")
	_, outer := s.object("outer")
	inner := s.probe("inner")
	inner.on["Init"] = func() { panic(cause) }
	outer.on["Update"] = func() { s.NewGameObject("inner", inner, s.probe("next")) }
	defer func() {
		failure := recover().(*facade.HookPanic)
		expect.Equal(t, []string{failure.Object, failure.Hook}, []string{"inner", "Init"})
		expect.Equal(t, errors.Is(failure, cause), true)
		s.saw("outer.Init outer.Enable outer.Start outer.Update inner.Init inner.Enable next.Init next.Enable")
	}()
	s.tick()
}

func TestPanicLogGoesOn(t *testing.T) {
	var log strings.Builder
	s := newStage(t, facade.WithPanicLog(&log))
	first, a := s.object("a")
	s.object("b")
	s.settle()
	a.on["Update"] = func() {
		first.OnDestroy()
		panic("boom")
	}
	s.tick()
	s.saw("a.Update a.Disable a.Destroy b.Update")
	expect.Mentions(t, log.String(), `Update of *facade_test.probe on "a"`, "boom")
}

type drifter struct {
	facade.MonoBehaviour
	Velocity mgl32.Vec3
}

func (d *drifter) Update() {
	d.GetTransform().Translate(d.Velocity.Mul(d.DeltaTime()))
	d.GetTransform().Rotate(mgl32.Vec3{0, 1, 0}, d.DeltaTime())
}

func TestScenesRunSideBySide(t *testing.T) {
	var scenes sync.WaitGroup
	reached := make([]mgl32.Vec3, 4)
	for i := range reached {
		scenes.Go(func() {
			scene := facade.NewScene()
			defer scene.Close()
			o := scene.NewGameObject("o", &drifter{Velocity: mgl32.Vec3{float32(i), 0, 0}}, facade.NewCamera())
			scene.Advance(50 * frame)
			reached[i] = o.GetTransform().GetPosition()
		})
	}
	scenes.Wait()
	for i, position := range reached {
		expectVector(t, position, mgl32.Vec3{float32(i), 0, 0})
	}
}

// The scene is big enough for the loop that fetches ahead.
func TestBigSteadyFrameRunsEveryScriptAndAllocatesNothing(t *testing.T) {
	scene := facade.NewScene()
	objects := make([]*facade.GameObject, 20_011)
	for i := range objects {
		objects[i] = scene.NewGameObject("o", &drifter{Velocity: mgl32.Vec3{0, 50, 0}})
	}
	expect.NoError(t, objects[1].GetTransform().SetParent(scene.NewGameObject("parent").GetTransform()))
	objects[0].DestroyAfter(1000 * frame)
	expect.NoAllocations(t, 4, func() { scene.Step(frame) })
	for _, o := range objects {
		expectVector(t, o.GetTransform().GetPosition(), mgl32.Vec3{0, 5, 0})
	}
}

func TestSetActiveReachesTheChildrenOfAnObjectThatWasTaggedInactive(t *testing.T) {
	s := newStage(t)
	parent := s.NewGameObject("parent")
	child := s.NewGameObject("child")
	s.chain(parent, child)
	ecs.Set(s.World(), parent.Entity(), ecs.Inactive{})
	parent.SetActive(false)
	expect.Equal(t, []bool{child.IsActive(), child.IsActiveInHierarchy()}, []bool{true, false})
}
