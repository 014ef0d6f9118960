package soak

import (
	"time"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
)

// actor checks the order of its hooks, and makes operations from inside each.
type actor struct {
	facade.MonoBehaviour
	Order  int
	Friend *facade.GameObject
	Words  []string
	Model  *asset.Model
	Prefab *facade.Prefab

	hooks   int // how many it has had
	timer   *facade.Timer
	ringsAt time.Duration
}

// hookState records the hooks that an actor has had. It is kept outside the actor, so that a copy starts with none.
type hookState struct {
	added int // the order in which it was added, or 0 for a copy, whose order the engine decides

	initialised, enabled, started, stopped bool

	hooks        int           // how many it has had
	controlHooks int           // how many of those were for its object's control
	updated      uint64        // the frame of its last Update
	open         map[touch]int // Enters that have had no Exit
	asked, begun []*facade.Coroutine
}

type touch struct {
	other   *facade.GameObject
	trigger bool
}

// sandboxLink is a resource that leads from a scene to its sandbox. A scene that only tries a saved file has none.
type sandboxLink struct{ sandbox *sandbox }

func (s *sandbox) hookStateOf(a *actor) *hookState {
	if s.hookStates[a] == nil {
		s.hookStates[a] = &hookState{hooks: a.hooks, open: map[touch]int{}}
	}
	return s.hookStates[a]
}

// hook checks the rules for every hook and then those for one, and may make operations from inside it.
func (a *actor) hook(check func(*sandbox, *hookState)) {
	link := ecs.Resource[sandboxLink](a.Scene().World())
	if link == nil {
		return
	}
	s := link.sandbox
	s.must(s.loops == 0, "no hook runs inside a Tables loop")
	s.modelNew(a.GetGameObject())
	l := s.hookStateOf(a)
	s.must(!l.stopped, "OnDestroy is the last hook")
	a.hooks++
	l.hooks++
	check(s, l)
	s.operateNested()
}

func (a *actor) due() bool {
	o := a.GetGameObject()
	return !o.IsDestroyed() && o.IsActiveInHierarchy() && a.IsEnabled()
}

func (a *actor) ExecutionOrder() int { return a.Order }

func (a *actor) Init() {
	a.hook(func(s *sandbox, l *hookState) {
		s.must(!l.initialised && a.GetGameObject().IsActiveInHierarchy(), "Init runs once, on an active object")
		l.initialised = true
	})
}

func (a *actor) OnEnable() {
	a.hook(func(s *sandbox, l *hookState) {
		s.must(l.initialised && !l.enabled, "OnEnable follows Init or OnDisable")
		l.enabled = true
	})
}

func (a *actor) Start() {
	a.hook(func(s *sandbox, l *hookState) {
		s.must(l.enabled && !l.started && a.due(), "Start runs once, on an enabled script")
		l.started = true
	})
}

func (a *actor) running(s *sandbox, l *hookState) {
	s.must(l.started && l.enabled && a.due(), "only a started, enabled script on a live object is updated or touched")
}

func (a *actor) FixedUpdate() { a.hook(a.running) }
func (a *actor) LateUpdate()  { a.hook(a.running) }

func (a *actor) Update() {
	a.hook(func(s *sandbox, l *hookState) {
		a.running(s, l)
		s.must(l.updated < s.scene.Clock().Frame(), "no script is run twice")
		l.updated = s.scene.Clock().Frame()
		if l.added != 0 {
			inOrder := a.Order > s.lastOrder || a.Order == s.lastOrder && l.added > s.lastAdded
			s.must(inOrder, "scripts run by execution order, and then as added")
			s.lastOrder = a.Order
			s.lastAdded = l.added
		}
	})
}

func (a *actor) OnDisable() {
	a.hook(func(s *sandbox, l *hookState) {
		s.must(l.enabled, "OnDisable follows OnEnable")
		s.must(len(l.open) == 0 || s.closing, "every Enter has had its Exit by OnDisable")
		l.enabled = false
	})
}

func (a *actor) OnDestroy() {
	a.hook(func(s *sandbox, l *hookState) {
		s.must(l.initialised && !l.enabled, "OnDestroy follows Init and OnDisable")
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
	a.hook(func(s *sandbox, l *hookState) {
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
		if change > 0 && meshOf(with.other) != nil {
			s.saw("contacts with a mesh or a hull")
		}
	})
}

func (s *sandbox) setTimer(a *actor) {
	if !a.GetGameObject().IsActiveInHierarchy() {
		return // Invoke would refuse.
	}
	delay := 1 + time.Duration(s.Int64N(int64(longestDelay)))
	a.timer.Stop()
	a.ringsAt = s.scene.Clock().Elapsed() + delay
	a.timer = a.Invoke(delay, a.Ring)
}

// Ring is exported, so that a state can name it.
func (a *actor) Ring() {
	a.hook(func(s *sandbox, _ *hookState) {
		s.must(a.timer != nil && a.timer.IsDone() && a.ringsAt <= s.scene.Clock().Elapsed(), "a timer rings once, and not early")
		s.saw("timers rung")
	})
}

func (s *sandbox) startCoroutine(a *actor) {
	if !a.GetGameObject().IsActiveInHierarchy() {
		return // StartCoroutine would refuse.
	}
	l := s.hookStateOf(a)
	asked := a.StartCoroutine(func(co *facade.Coroutine) {
		l.begun = append(l.begun, co)
		s.coroutines++
		defer func() {
			s.coroutines--
			s.modelNew(nil) // This may be the first that is heard of a level's update.
			s.operateNested()
		}()
		for !s.oneIn(6) {
			s.must(!l.stopped && a.GetGameObject().IsActiveInHierarchy(), "a coroutine stops with its script or its object")
			s.operateNested()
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
