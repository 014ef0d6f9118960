package facade_test

import (
	"math"
	"strconv"
	"testing"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
)

func TestDestroyMarksNowAndTearsDownAtTheEndOfTheFrame(t *testing.T) {
	s := newStage(t)
	_, killer := s.object("killer")
	parent, _ := s.object("parent")
	child, c := s.object("child")
	s.chain(parent, child)
	parent.GetTransform().SetPosition(mgl32.Vec3{1, 0, 0})
	s.settle()
	killer.on["Update"] = func() {
		parent.Destroy()
		parent.Destroy()
		expect.Equal(t, child.IsDestroyed(), true)
		expect.Equal(t, child.GetName(), "child")
		expect.Same(t, s.Find("child"), nil)
	}
	c.on["Destroy"] = func() {
		expect.Equal(t, c.GetTransform().GetParent().GetGameObject().GetName(), "parent")
		expectVector(t, c.GetTransform().GetPosition(), mgl32.Vec3{1, 0, 0})
	}
	s.tick()
	s.saw("killer.Update parent.Disable parent.Destroy child.Disable child.Destroy")
	expect.Equal(t, s.World().Len(), 1)
}

func TestDestroyInsideInit(t *testing.T) {
	s := newStage(t)
	a := s.probe("a")
	a.on["Init"] = func() { a.GetGameObject().Destroy() }
	o := s.NewGameObject("o", a, s.probe("b"))
	expect.Equal(t, o.IsDestroyed(), true)
	s.Step(frame)
	s.saw("a.Init a.Enable b.Init b.Enable a.Disable b.Disable a.Destroy b.Destroy")
}

func TestImmediateTeardownInsideInit(t *testing.T) {
	s := newStage(t)
	a := s.probe("a")
	a.on["Init"] = func() { a.GetGameObject().OnDestroy() }
	s.NewGameObject("o", a, s.probe("b"))
	s.Step(frame)
	s.saw("a.Init a.Destroy")
}

func TestAnyCallIsLegalInOnDestroy(t *testing.T) {
	s := newStage(t)
	o, a := s.object("a")
	other, _ := s.object("other")
	orphan, _ := s.object("orphan")
	s.settle()
	a.on["Destroy"] = func() {
		o.Destroy()
		o.OnDestroy()
		o.RemoveComponent(a)
		o.AddComponent(s.probe("late"))
		other.Destroy()
		s.chain(o, orphan)
		s.object("heir")
	}
	o.Destroy()
	s.tick()
	s.saw("other.Update orphan.Update a.Disable a.Destroy late.Init late.Enable late.Disable late.Destroy " +
		"heir.Init heir.Enable orphan.Disable orphan.Destroy other.Disable other.Destroy")
	expect.Equal(t, s.World().Len(), 1)
}

func TestReferencesAreClearedAfterTeardown(t *testing.T) {
	s := newStage(t)
	o, script := s.object("Hero")
	camera := facade.NewCamera()
	o.AddComponent(camera)
	o.SetAlpha(0.5)
	kept := script.GetTransform()
	health := facade.Data[int](o)
	kept.Translate(mgl32.Vec3{1, 0, 0})
	o.Destroy()
	s.tick()
	heir := s.NewGameObject("heir", facade.NewCamera())
	expect.Equal(t, heir.Entity().Index(), o.Entity().Index())

	o.SetName("ghost")
	o.SetAlpha(0)
	o.SetActive(false)
	expect.Equal(t, []any{o.GetName(), o.GetAlpha(), o.IsActive(), health.Has()}, []any{"", float32(1), false, false})
	for _, component := range []facade.Component{script, camera, kept} {
		expect.Same(t, component.GetGameObject(), nil)
	}
	expect.Same(t, o.GetCamera(), nil)
	expect.Same(t, o.GetFixedComponent(facade.TypeTransform), nil)
	expect.Same(t, facade.GetComponent[*probe](o), nil)
	expect.Same(t, s.ObjectOf(o.Entity()), nil)
	expect.Equal(t, (*facade.GameObject)(nil).IsDestroyed(), true)
	for _, call := range []func(){
		func() { o.GetTransform() }, func() { script.GetTransform() }, func() { camera.GetTransform() },
		func() { o.AddComponent(facade.NewLight()) }, func() { camera.SetPriority(1) }, func() { health.Set(1) }, func() { health.Get() },
		func() { kept.Translate(mgl32.Vec3{1, 0, 0}) }, func() { kept.GetPosition() }, func() { kept.SetRotation(mgl32.QuatIdent()) },
		func() { _ = heir.GetTransform().SetParent(kept) },
	} {
		expect.Panic(t, call, `"Hero"`, "IsDestroyed")
	}
	expect.Equal(t, heir.GetTransform().GetPosition(), mgl32.Vec3{})
	expect.Equal(t, []any{heir.GetAlpha(), heir.IsActive(), heir.GetCamera().GetPriority()}, []any{float32(1), true, 0})
}

func TestDestroyAfterCountsGameTime(t *testing.T) {
	s := newStage(t)
	o := s.NewGameObject("o")
	lasting := s.NewGameObject("lasting")
	s.Advance(5 * frame)
	o.DestroyAfter(3 * frame)
	o.DestroyAfter(9 * frame)
	lasting.DestroyAfter(math.MaxInt64)
	o.SetActive(false)
	s.Advance(2 * frame)
	s.Clock().SetTimeScale(0)
	s.Advance(9 * frame)
	expect.Equal(t, o.IsDestroyed(), false)
	s.Clock().SetTimeScale(1)
	s.Step(frame)
	expect.Equal(t, []bool{s.World().Alive(o.Entity()), lasting.IsDestroyed()}, []bool{false, false})
}

func TestPanicInTeardownLosesNoHook(t *testing.T) {
	s := newStage(t)
	parent, p := s.object("parent")
	child, _ := s.object("child")
	other, _ := s.object("other")
	s.chain(parent, child)
	s.settle()
	p.on["Disable"] = func() { panic("boom") }
	parent.Destroy()
	other.Destroy()
	expect.Panic(t, s.tick, "OnDisable", `"parent"`)
	s.tick()
	s.saw("parent.Disable parent.Destroy child.Disable child.Destroy other.Disable other.Destroy")
	expect.Equal(t, s.World().Len(), 0)
}

func TestCloseTearsEverythingDownOnce(t *testing.T) {
	s := newStage(t)
	_, a := s.object("a")
	sleeper, _ := s.object("b")
	sleeper.SetActive(false)
	s.World().Spawn()
	s.settle()
	a.on["Destroy"] = func() { s.object("respawned") }
	s.Close()
	s.Close()
	s.tick()
	s.saw("a.Disable a.Destroy b.Destroy")
	expect.Equal(t, s.World().Len(), 0)
	expect.Panic(t, func() { s.NewGameObject("late") }, "closed")
}

func TestObjectsDestroyedInOneFrameCanReadEachOther(t *testing.T) {
	s := newStage(t)
	target := s.NewGameObject("target", facade.NewTransform(up))
	bullet, p := s.object("bullet")
	var seen mgl32.Vec3
	p.on["Destroy"] = func() { seen = target.GetTransform().GetPosition() }
	target.Destroy()
	bullet.Destroy()
	s.tick()
	expect.Equal(t, seen, up)
}

func TestRemovedScriptCanReadItsObjectToTheEnd(t *testing.T) {
	s := newStage(t)
	o, p := s.object("a")
	p.on["Disable"] = o.OnDestroy
	p.on["Destroy"] = func() { p.GetTransform().GetPosition() }
	o.RemoveComponent(p)
	s.saw("a.Init a.Enable a.Disable a.Destroy")
}

func TestOfManyPanicsTheFirstReachesTheCaller(t *testing.T) {
	s := newStage(t)
	for i := range 2000 {
		_, p := s.object(strconv.Itoa(i))
		p.on["Destroy"] = func() { panic("boom") }
	}
	expect.Panic(t, s.Close, `on "0"`)
	expect.Equal(t, []int{len(s.log), s.World().Len()}, []int{4 * 2000, 0})
}

func TestCloseInsideALoopLetsLastHooksSpawn(t *testing.T) {
	s := newStage(t)
	_, p := s.object("a")
	p.on["Destroy"] = func() { s.object("never") }
	s.World().Defer(s.Close)
	s.saw("a.Init a.Enable a.Disable a.Destroy")
}

func TestRefusedComponentLeavesNothingBehind(t *testing.T) {
	s := newStage(t, facade.WithEngineOptions(systems.WithWorldOptions(ecs.WithColumnLimit(2*uint64(unsafe.Sizeof(render.Camera{}))))))
	s.NewGameObject("first", facade.NewCamera())
	s.NewGameObject("second", facade.NewCamera())
	camera := facade.NewCamera()
	o := s.NewGameObject("plain")
	expect.Panic(t, func() { s.NewGameObject("third", s.probe("a"), camera) }, "at most 2")
	expect.Panic(t, func() { o.AddComponent(camera) }, "at most 2")
	camera.SetPriority(1)
	expect.Equal(t, s.World().Len(), 3)
	s.saw("")
}

func TestAChildOfADestroyedParentIsMarkedBeforeItsHooksRun(t *testing.T) {
	s := newStage(t)
	parent := s.NewGameObject("parent")
	parent.SetActive(false)
	parent.Destroy()
	child, p := s.object("child")
	marked := false
	p.on["Disable"] = func() { marked = child.IsDestroyed() }
	s.chain(parent, child)
	expect.Equal(t, marked, true)
}

func TestAChildThatDespawnsItsParentInALoopIsARoot(t *testing.T) {
	s := newStage(t)
	parent := s.NewGameObject("parent")
	child, c := s.object("child")
	s.chain(parent, child)
	above := parent.GetTransform()
	c.on["Destroy"] = func() {
		s.World().Defer(func() {
			parent.OnDestroy()
			above = c.GetTransform().GetParent()
		})
	}
	child.OnDestroy()
	expect.Same(t, above, nil)
}
