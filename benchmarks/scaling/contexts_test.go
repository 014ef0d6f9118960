package scaling_test

import (
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems/physics"
)

// context is a place from which the operation is called.
type context struct {
	name             string
	beforeFirstFrame bool
	// prepare is not timed. provoke is, and sees to it that each actor's hook is called.
	prepare func(*actor)
	provoke func(*stage)
}

type cue struct{}

var contexts = []context{
	{name: "Outside", provoke: forEach(func(a *actor) { a.act("Outside") })},
	{name: "TablesLoop", provoke: actInTablesLoop},
	{name: "Init", provoke: forEach(addVisitor)},
	{name: "OnEnable", provoke: forEach(addVisitor)},
	{name: "Start", provoke: forEach(addVisitor)},
	{name: "FixedUpdate"},
	{name: "Update"},
	{name: "LateUpdate"},
	{name: "OnDisable", prepare: addVisitor, provoke: forEach(func(a *actor) { a.visitor.GetGameObject().SetActive(false) })},
	{name: "OnDestroy", prepare: addVisitor, provoke: forEach(func(a *actor) { a.visitor.GetGameObject().Destroy() })},
	{name: "OnCollisionEnter", beforeFirstFrame: true},
	{name: "OnCollision"},
	{name: "OnCollisionExit", provoke: func(s *stage) { s.floor.GetTransform().Translate(down) }},
	{name: "OnTriggerEnter", beforeFirstFrame: true},
	{name: "OnTrigger"},
	{name: "OnTriggerExit", provoke: func(s *stage) { s.zone.SetActive(false) }},
	{name: "OnClick", prepare: addButton, provoke: forEach(func(a *actor) { a.visitor.GetGameObject().GetButton().Click() })},
	{name: "OnAnimationEvent", prepare: addAnimator, provoke: forEach(playClipWithEvent)},
	{name: "Timer", provoke: forEach(func(a *actor) { a.Invoke(0, func() { a.act("Timer") }) })},
	{name: "Coroutine", provoke: forEach(actInCoroutine)},
	{name: "Event", prepare: subscribe, provoke: func(s *stage) { facade.Send(s.Scene, cue{}) }},
}

func forEach(visit func(*actor)) func(*stage) {
	return func(s *stage) {
		for _, a := range s.actors {
			visit(a)
		}
	}
}

func actInTablesLoop(s *stage) {
	for range s.World().Query(ecs.With[physics.Collider](s.World())).Tables() {
		for _, a := range s.actors {
			a.act("TablesLoop")
		}
	}
}

func addVisitor(a *actor) {
	a.visitor = &visitor{host: a}
	a.stage.NewGameObject("Visitor", a.visitor)
}

func addButton(a *actor) {
	addVisitor(a)
	a.visitor.GetGameObject().AddComponent(facade.NewButton("", 10, 10))
}

func addAnimator(a *actor) {
	addVisitor(a)
	a.visitor.GetGameObject().AddComponent(facade.NewAnimator(arm()))
}

func playClipWithEvent(a *actor) {
	motion := facade.Motion{Clip: "Run", Events: []facade.ClipEvent{{Time: 0.01, Name: "step"}}}
	must(a.visitor.GetGameObject().GetAnimator().Play(motion))
}

func actInCoroutine(a *actor) {
	a.StartCoroutine(func(co *facade.Coroutine) {
		co.WaitForFrame()
		a.act("Coroutine")
	})
}

func subscribe(a *actor) {
	facade.Subscribe(a, func(cue) { a.act("Event") })
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}
