package soak

import (
	"cmp"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
)

// actor checks the order of its hooks, and makes operations from inside each.
type actor struct {
	facade.MonoBehaviour
	Order  int
	Friend *facade.GameObject
	Words  []string
}

// ledger is what an actor has been told. It is kept apart, so that a copy starts with none.
type ledger struct {
	added                            int // 0 for a copy, whose place is the engine's to give
	woken, enabled, started, stopped bool
	updated                          uint64
	open                             map[touch]int // Enters that have had no Exit
	asked, begun                     []*facade.Coroutine
}

type touch struct {
	other   *facade.GameObject
	trigger bool
}

// stageLink leads from a scene to its stage. A scene that only tries a saved file has none.
type stageLink struct{ stage *stage }

func (s *stage) ledgerOf(a *actor) *ledger {
	if s.ledgers[a] == nil {
		s.ledgers[a] = &ledger{open: map[touch]int{}}
	}
	return s.ledgers[a]
}

func (a *actor) hook(check func(*stage, *ledger)) {
	link := ecs.Resource[stageLink](a.Scene().World())
	if link == nil {
		return
	}
	s := link.stage
	s.must(s.loops == 0, "no hook runs inside a Tables loop")
	s.welcome(a.GetGameObject())
	l := s.ledgerOf(a)
	s.must(!l.stopped, "OnDestroy is the last hook")
	check(s, l)
	s.meddle()
}

func (a *actor) due() bool {
	o := a.GetGameObject()
	return !o.IsDestroyed() && o.IsActiveInHierarchy() && a.IsEnabled()
}

func (a *actor) ExecutionOrder() int { return a.Order }

func (a *actor) Init() {
	a.hook(func(s *stage, l *ledger) {
		s.must(!l.woken && a.GetGameObject().IsActiveInHierarchy(), "Init runs once, on an active object")
		l.woken = true
	})
}

func (a *actor) OnEnable() {
	a.hook(func(s *stage, l *ledger) {
		s.must(l.woken && !l.enabled, "OnEnable follows Init or OnDisable")
		l.enabled = true
	})
}

func (a *actor) Start() {
	a.hook(func(s *stage, l *ledger) {
		s.must(l.enabled && !l.started && a.due(), "Start runs once, on an enabled script")
		l.started = true
	})
}

func (a *actor) running(s *stage, l *ledger) {
	s.must(l.started && l.enabled && a.due(), "only a started, enabled script on a live object is updated or touched")
}

func (a *actor) FixedUpdate() { a.hook(a.running) }
func (a *actor) LateUpdate()  { a.hook(a.running) }

func (a *actor) Update() {
	a.hook(func(s *stage, l *ledger) {
		a.running(s, l)
		s.must(l.updated < s.scene.Clock().Frame(), "no script is run twice")
		l.updated = s.scene.Clock().Frame()
		if l.added != 0 {
			s.must(cmp.Or(a.Order-s.lastOrder, l.added-s.lastAdded) > 0, "scripts run by execution order, and then as added")
			s.lastOrder = a.Order
			s.lastAdded = l.added
		}
	})
}

func (a *actor) OnDisable() {
	a.hook(func(s *stage, l *ledger) {
		s.must(l.enabled, "OnDisable follows OnEnable")
		s.must(len(l.open) == 0 || s.closing, "every Enter has had its Exit by OnDisable")
		l.enabled = false
	})
}

func (a *actor) OnDestroy() {
	a.hook(func(s *stage, l *ledger) {
		s.must(l.woken && !l.enabled, "OnDestroy follows Init and OnDisable")
		l.stopped = true
		if o := a.GetGameObject(); !s.closing {
			s.checkData(s.nodeOf(o.Entity()))
		}
	})
}

func (a *actor) OnCollisionEnter(other *facade.GameObject) { a.touch(touch{other, false}, 1) }
func (a *actor) OnCollision(other *facade.GameObject)      { a.touch(touch{other, false}, 0) }
func (a *actor) OnCollisionExit(other *facade.GameObject)  { a.touch(touch{other, false}, -1) }
func (a *actor) OnTriggerEnter(other *facade.GameObject)   { a.touch(touch{other, true}, 1) }
func (a *actor) OnTrigger(other *facade.GameObject)        { a.touch(touch{other, true}, 0) }
func (a *actor) OnTriggerExit(other *facade.GameObject)    { a.touch(touch{other, true}, -1) }

func (a *actor) touch(with touch, change int) {
	a.hook(func(s *stage, l *ledger) {
		if change >= 0 {
			a.running(s, l)
		}
		s.must(change > 0 || l.open[with] > 0, "a stay or an Exit follows an Enter")
		s.must(with.other.GetName() != "", "the other side of a contact can be read")
		l.open[with] += change
		if l.open[with] == 0 {
			delete(l.open, with)
		}
		s.tally["(Enter hooks)"] += max(change, 0)
	})
}

func (s *stage) startCoroutine(a *actor) {
	if !a.GetGameObject().IsActiveInHierarchy() {
		return // which would be refused
	}
	l := s.ledgerOf(a)
	asked := a.StartCoroutine(func(co *facade.Coroutine) {
		l.begun = append(l.begun, co)
		s.coroutines++
		defer func() {
			s.coroutines--
			s.meddle()
		}()
		for !s.oneIn(6) {
			s.must(!l.stopped && a.GetGameObject().IsActiveInHierarchy(), "a coroutine stops with its script or its object")
			s.meddle()
			switch s.IntN(3) {
			case 0:
				co.WaitForFrame()
			case 1:
				co.WaitForFixedUpdate()
			case 2:
				co.WaitForTime(100 * time.Millisecond)
			}
		}
	})
	l.asked = append(l.asked, asked)
}
