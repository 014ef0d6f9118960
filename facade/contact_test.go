package facade_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
)

// feeler writes down its contact hooks, and OnDisable.
type feeler struct {
	facade.MonoBehaviour
	notes *probe
}

func (f *feeler) OnCollisionEnter(other *facade.GameObject) { f.notes.OnCollisionEnter(other) }
func (f *feeler) OnCollisionExit(other *facade.GameObject)  { f.notes.OnCollisionExit(other) }
func (f *feeler) OnTriggerEnter(other *facade.GameObject)   { f.notes.hook("In:" + other.GetName()) }
func (f *feeler) OnTriggerExit(other *facade.GameObject)    { f.notes.hook("Out:" + other.GetName()) }
func (f *feeler) OnDisable()                                { f.notes.OnDisable() }

// ball returns an object with a sphere of radius 1 at x, and the notes of its feeler.
func (s *stage) ball(name string, x float32, more ...facade.Component) (*facade.GameObject, *probe) {
	f := &feeler{notes: s.probe(name)}
	components := append(more, facade.NewTransform(mgl32.Vec3{x, 0, 0}), facade.NewSphereCollider(1), f)
	return s.NewGameObject(name, components...), f.notes
}

func touchingPair(t *testing.T) (s *stage, a, b *facade.GameObject) {
	s = newStage(t)
	a, _ = s.ball("a", 0)
	b, _ = s.ball("b", 1)
	s.Step(frame)
	s.saw("a.Enter:b b.Enter:a")
	return s, a, b
}

func flying(velocity mgl32.Vec3) *facade.Rigidbody {
	body := facade.NewRigidbody()
	body.SetUseGravity(false)
	body.SetVelocity(velocity)
	return body
}

func TestHooksNeedNoRigidbodyAndStayComesBetween(t *testing.T) {
	s := newStage(t)
	a, _ := s.object("a")
	a.AddComponent(facade.NewSphereCollider(1))
	s.NewGameObject("b", facade.NewAABBCollider(mgl32.Vec3{1, 1, 1}))
	s.saw("a.Init a.Enable")
	s.Step(2 * frame)
	s.saw("a.Start a.Fixed a.Enter:b a.Fixed a.Stay:b a.Update")
	a.GetTransform().Translate(mgl32.Vec3{0, 3, 0})
	s.Step(2 * frame)
	s.saw("a.Fixed a.Exit:b a.Fixed a.Update")
}

func TestEachWayOfPartingGivesOneExit(t *testing.T) {
	const both = "a.Exit:b b.Exit:a"
	for name, c := range map[string]struct {
		part func(s *stage, b *facade.GameObject)
		want string
	}{
		"destroyed":      {func(_ *stage, b *facade.GameObject) { b.Destroy() }, both + " b.Disable"},
		"despawned":      {func(s *stage, b *facade.GameObject) { s.World().Despawn(b.Entity()) }, both + " b.Disable"},
		"deactivated":    {func(_ *stage, b *facade.GameObject) { b.SetActive(false) }, "b.Exit:a b.Disable a.Exit:b"},
		"teleported":     {func(_ *stage, b *facade.GameObject) { b.GetTransform().SetPosition(mgl32.Vec3{1e4, 0, 0}) }, both},
		"loses collider": {func(_ *stage, b *facade.GameObject) { b.RemoveComponent(b.GetCollider()) }, both},
		"loses script": {
			func(_ *stage, b *facade.GameObject) { b.RemoveComponent(facade.GetComponent[*feeler](b)) },
			"b.Exit:a b.Disable",
		},
		"disabled": {
			func(_ *stage, b *facade.GameObject) { facade.GetComponent[*feeler](b).SetEnabled(false) },
			"b.Exit:a b.Disable",
		},
		"layers part": {
			func(s *stage, b *facade.GameObject) {
				b.SetLayerIndex(3)
				s.Physics().SetLayersInteract(0, 3, false)
			},
			both,
		},
		"turns trigger": {func(_ *stage, b *facade.GameObject) { b.GetCollider().SetTrigger(true) }, both + " a.In:b b.In:a"},
	} {
		t.Run(name, func(t *testing.T) {
			s, _, b := touchingPair(t)
			c.part(s, b)
			s.Advance(5 * frame)
			s.saw(c.want)
		})
	}
}

func TestDestroyingTheOtherInsideEnterStillGivesTheExit(t *testing.T) {
	for name, destroy := range map[string]func(*facade.GameObject){
		"Destroy":   (*facade.GameObject).Destroy,
		"OnDestroy": (*facade.GameObject).OnDestroy,
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			_, notes := s.ball("a", 0)
			b, _ := s.ball("b", 1)
			notes.on["Enter:b"] = func() { destroy(b) }
			s.Advance(5 * frame)
			s.saw("a.Enter:b a.Exit:b b.Disable")
		})
	}
}

func TestChangesThatKeepTheTouchGiveNoHooks(t *testing.T) {
	s, a, b := touchingPair(t)
	holder := s.NewGameObject("holder", facade.NewTransform(mgl32.Vec3{5, 5, 5}))
	for _, change := range []func(){
		func() { expect.NoError(t, b.GetTransform().SetParent(holder.GetTransform())) },
		func() { expect.NoError(t, b.GetTransform().SetParent(a.GetTransform())) },
		func() { expect.NoError(t, b.GetTransform().SetParent(nil)) },
		func() { b.GetCollider().SetRadius(7) },
		func() { b.GetTransform().SetScale(mgl32.Vec3{0.2, 0.2, 0.2}) },
		func() { b.AddComponent(facade.NewBoxCollider(mgl32.Vec3{9, 9, 9})) },
		func() { facade.Data[float64](b).Set(1) },
		func() {
			body := facade.NewRigidbody()
			body.SetKinematic(true)
			b.AddComponent(body)
		},
	} {
		change()
		s.Advance(2 * frame)
		s.saw("")
	}
}

func TestCloseSendsNoExit(t *testing.T) {
	s, _, _ := touchingPair(t)
	s.Close()
	s.saw("a.Disable b.Disable")
}

func TestTwoStaticCollidersHaveNoContact(t *testing.T) {
	s := newStage(t)
	for _, name := range []string{"a", "b"} {
		o, _ := s.ball(name, 0)
		o.GetCollider().SetStatic(true)
	}
	s.Step(frame)
	s.saw("")
	s.Find("b").GetCollider().SetStatic(false)
	s.Step(frame)
	s.saw("a.Enter:b b.Enter:a")
}

func TestProjectileThatDestroysItselfHitsOnlyTheFirstOfTwoTargets(t *testing.T) {
	s := newStage(t)
	s.ball("far", 5.5)
	s.ball("near", 3)
	shot, notes := s.ball("shot", 0, flying(mgl32.Vec3{400, 0, 0}))
	shot.GetCollider().SetTrigger(true)
	notes.on["In:near"] = shot.Destroy
	notes.on["In:far"] = shot.Destroy
	s.Advance(3 * frame)
	s.saw("near.In:shot shot.In:near near.Out:shot shot.Out:near shot.Disable")
}

func TestContactOfAnObjectSpawnedInFixedUpdateWaitsForItsStart(t *testing.T) {
	s := newStage(t)
	s.NewGameObject("wall", facade.NewSphereCollider(1), facade.NewTransform(mgl32.Vec3{3, 0, 0})).GetCollider().SetTrigger(true)
	_, gun := s.object("gun")
	gun.on["Fixed"] = func() {
		s.NewGameObject("shot", &starter{feeler{notes: s.probe("shot")}}, facade.NewSphereCollider(0.1), flying(mgl32.Vec3{400, 0, 0}))
		gun.SetEnabled(false)
	}
	s.Step(3 * frame) // it has passed right through by the end of this frame
	s.log = nil
	s.Step(frame)
	s.saw("shot.Start shot.In:wall shot.Out:wall")
}

type starter struct{ feeler }

func (s *starter) Start() { s.notes.Start() }

func TestChildColliderReportsToItsRigidbodysScriptsToo(t *testing.T) {
	s := newStage(t)
	car := s.NewGameObject("car", flying(mgl32.Vec3{}), &feeler{notes: s.probe("car")})
	wheel, _ := s.ball("wheel", 2)
	s.chain(car, wheel)
	gate, _ := s.ball("gate", 3)
	gate.GetCollider().SetTrigger(true)
	s.Step(frame)
	s.saw("car.In:gate wheel.In:gate gate.In:wheel")
	contacts := car.GetContacts()
	expect.Equal(t, len(contacts), 1)
	expect.Same(t, contacts[0].Object, wheel)

	expect.NoError(t, wheel.GetTransform().SetParent(nil))
	s.Step(frame)
	s.saw("car.Out:gate")
}

func TestARigidbodyThatChangesSidesLeavesOneColliderAndMeetsTheOther(t *testing.T) {
	s := newStage(t)
	hand := s.NewGameObject("hand", flying(mgl32.Vec3{}), &feeler{notes: s.probe("hand")})
	sword := s.NewGameObject("sword", facade.NewSphereCollider(1))
	shield := s.NewGameObject("shield", facade.NewSphereCollider(1))
	shield.GetCollider().SetTrigger(true)
	s.chain(hand, sword)
	s.Step(frame)
	s.saw("hand.In:shield")
	expect.NoError(t, sword.GetTransform().SetParent(nil))
	s.chain(hand, shield)
	s.Step(frame)
	s.saw("hand.Out:shield hand.In:sword")
}

func TestContactHasPointNormalAndImpulseInsideTheHook(t *testing.T) {
	s := newStage(t)
	wall := s.NewGameObject("wall", facade.NewBoxCollider(mgl32.Vec3{2, 9, 9}), facade.NewTransform(mgl32.Vec3{3, 0, 0}))
	ball, notes := s.ball("ball", 0, flying(mgl32.Vec3{7, 0, 0}))
	ball.GetRigidbody().SetMass(2)
	var contact facade.Contact
	notes.on["Enter:wall"] = func() { contact, _ = ball.GetContact(wall) }
	s.Advance(time.Second)
	expect.Same(t, contact.Other, wall)
	expectVector(t, contact.Normal, mgl32.Vec3{-1, 0, 0})
	expect.Near(t, append(contact.Point[:], contact.Impulse), []float32{2, 0, 0, 14}, 0.02)
	expect.Within(t, ball.GetTransform().GetPosition().X(), 1, 0.01)
}

func TestSteadyContactsAllocateNothing(t *testing.T) {
	s := facade.NewScene()
	s.Physics().SetSleeping(false)
	s.NewGameObject("floor", facade.NewBoxCollider(mgl32.Vec3{50, 1, 50}))
	counter := &stayCounter{}
	crate := s.NewGameObject("crate",
		facade.NewBoxCollider(mgl32.Vec3{1, 1, 1}), facade.NewRigidbody(), facade.NewTransform(mgl32.Vec3{0, 1.2, 0}), counter)
	s.Advance(time.Second)
	stays := counter.stays
	expect.NoAllocations(t, 20, func() {
		s.Step(frame)
		stays++
	})
	expect.Equal(t, counter.stays, stays)
	expect.Within(t, crate.GetTransform().GetPosition().Y(), 1, 0.01)
}

type stayCounter struct {
	facade.MonoBehaviour
	stays int
}

func (c *stayCounter) OnCollision(*facade.GameObject) { c.stays++ }
