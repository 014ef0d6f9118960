package facade_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"pgregory.net/rapid"
)

// brawl is a small, crowded scene in which hooks do anything at all.
type brawl struct {
	t        *rapid.T
	scene    *facade.Scene
	objects  []*facade.GameObject
	ledgers  []*ledger
	mischief int // how many more changes hooks may make
}

type touch struct {
	other   *facade.GameObject
	trigger bool
}

// ledger counts the Enters that it has had no Exit for.
type ledger struct {
	facade.MonoBehaviour
	brawl   *brawl
	started bool
	open    map[touch]int
}

func (l *ledger) Start()                                    { l.started = true }
func (l *ledger) FixedUpdate()                              { l.brawl.meddle() }
func (l *ledger) OnCollisionEnter(other *facade.GameObject) { l.note(touch{other, false}, 1) }
func (l *ledger) OnCollision(other *facade.GameObject)      { l.note(touch{other, false}, 0) }
func (l *ledger) OnCollisionExit(other *facade.GameObject)  { l.note(touch{other, false}, -1) }
func (l *ledger) OnTriggerEnter(other *facade.GameObject)   { l.note(touch{other, true}, 1) }
func (l *ledger) OnTrigger(other *facade.GameObject)        { l.note(touch{other, true}, 0) }
func (l *ledger) OnTriggerExit(other *facade.GameObject)    { l.note(touch{other, true}, -1) }
func (l *ledger) OnDisable()                                { expect.Equal(l.brawl.t, len(l.open), 0) }

func (l *ledger) note(with touch, change int) {
	switch t := l.brawl.t; {
	case !l.started:
		t.Fatal("a contact hook came before Start")
	case change < 1 && l.open[with] == 0:
		t.Fatal("a stay or Exit hook came with no Enter")
	case change > -1 && l.GetGameObject().IsDestroyed():
		t.Fatal("a destroyed object had an Enter or a stay hook")
	case with.other.GetName() == "":
		t.Fatal("the other side can no longer be read")
	}
	l.open[with] += change
	if l.open[with] == 0 {
		delete(l.open, with)
	}
	l.brawl.meddle()
}

func (b *brawl) meddle() {
	if b.mischief > 0 && rapid.Bool().Draw(b.t, "meddle") {
		b.mischief--
		b.change()
	}
}

func (b *brawl) place() mgl32.Vec3 {
	return mgl32.Vec3{float32(rapid.IntRange(0, 3).Draw(b.t, "x")) * 1.3, 0, 0}
}

func (b *brawl) newLedger() *ledger {
	b.ledgers = append(b.ledgers, &ledger{brawl: b, open: map[touch]int{}})
	return b.ledgers[len(b.ledgers)-1]
}

func (b *brawl) spawn() {
	b.objects = append(b.objects, b.scene.NewGameObject("ball", facade.NewTransform(b.place()), facade.NewSphereCollider(1), b.newLedger()))
}

func (b *brawl) change() {
	pick := func() *facade.GameObject { return b.objects[rapid.IntRange(0, len(b.objects)-1).Draw(b.t, "object")] }
	o := pick()
	other := pick()
	if o.IsDestroyed() || other.IsDestroyed() {
		b.spawn()
		return
	}
	changes := []func(){
		b.spawn, o.Destroy, o.OnDestroy,
		func() { o.SetActive(!o.IsActive()) },
		func() { o.GetTransform().SetPosition(b.place()) },
		func() { _ = o.GetTransform().SetParent(other.GetTransform()) },
		func() { o.RemoveComponent(o.GetCollider()) },
		func() {
			c := facade.NewSphereCollider(1)
			c.SetTrigger(rapid.Bool().Draw(b.t, "trigger"))
			o.AddComponent(c)
		},
		func() { r := facade.NewRigidbody(); r.SetKinematic(true); o.AddComponent(r) },
		func() { o.RemoveComponent(o.GetRigidbody()) },
		func() { o.AddComponent(b.newLedger()) },
		func() { o.RemoveComponent(facade.GetComponent[*ledger](o)) },
		func() {
			if l := facade.GetComponent[*ledger](o); l != nil {
				l.SetEnabled(!l.IsEnabled())
			}
		},
	}
	changes[rapid.IntRange(0, len(changes)-1).Draw(b.t, "change")]()
}

func TestEveryEnterGetsOneExitWhateverHooksDo(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		b := &brawl{t: t, scene: facade.NewScene()}
		for range 4 {
			b.spawn()
		}
		for range 12 {
			b.mischief = 4
			b.change()
			b.scene.Step(frame * time.Duration(rapid.IntRange(0, 3).Draw(t, "steps")))
		}
		b.mischief = 0
		b.scene.Advance(3 * frame)
		for _, l := range b.ledgers {
			want := map[touch]int{}
			if o := l.GetGameObject(); o != nil && l.IsEnabled() && o.IsActiveInHierarchy() {
				for _, c := range o.GetContacts() {
					want[touch{c.Other, c.Trigger}]++
				}
			}
			expect.Equal(t, len(l.open), len(want))
			for with, count := range want {
				expect.Equal(t, l.open[with], count)
			}
		}
	})
}
