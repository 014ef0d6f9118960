package facade_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"
	"weak"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
)

type hit int

type listener struct {
	facade.MonoBehaviour
	heard  []hit
	cancel func()
	react  func(hit)
}

func (l *listener) Init() {
	l.cancel = facade.Subscribe(l, func(h hit) {
		l.heard = append(l.heard, h)
		if l.react != nil {
			l.react(h)
		}
	})
}

type shouter struct {
	facade.MonoBehaviour
	next func() hit
}

func (s *shouter) Update() { facade.Send(s.Scene(), s.next()) }

func TestEventsPassBothWaysAcrossFixedAndVariableSteps(t *testing.T) {
	s := newStage(t)
	script := &listener{}
	var sent []hit
	next := func() hit {
		sent = append(sent, hit(len(sent)))
		return sent[len(sent)-1]
	}
	s.NewGameObject("o", script, &shouter{next: next})
	sender := ecs.NewSender[hit](s.World())
	heard := map[systems.Phase][]hit{}
	s.Engine().Add(systems.FixedUpdate, ecs.System{Access: []ecs.Term{sender}, Run: func(*ecs.Context) { sender.Send(next()) }})
	for _, phase := range []systems.Phase{systems.FixedUpdate, systems.LateUpdate} {
		receiver := ecs.NewReceiver[hit](s.World())
		s.Engine().Add(phase, ecs.System{Access: []ecs.Term{receiver}, Run: func(*ecs.Context) {
			heard[phase] = slices.AppendSeq(heard[phase], receiver.Read())
		}})
	}
	for range 30 {
		s.Step(frame / 7)
	}
	s.Step(5 * frame)
	expect.Equal(t, len(sent), 31+9)
	expect.Equal(t, script.heard, sent)
	expect.Equal(t, heard[systems.LateUpdate], sent)
	expect.Equal(t, heard[systems.FixedUpdate], sent[:len(sent)-1]) // the last Update came after the last fixed step
}

func TestSubscriptionsBeginAndEnd(t *testing.T) {
	s := newStage(t)
	listeners := map[string]*listener{}
	add := func(name string) *facade.GameObject {
		listeners[name] = &listener{}
		return s.NewGameObject(name, listeners[name])
	}
	add("steady")
	add("cancelled")
	destroyed := add("destroyed")
	removed := add("removed")
	paused := add("paused")
	listeners["steady"].react = func(h hit) {
		switch h {
		case 2:
			destroyed.Destroy()
			removed.RemoveComponent(listeners["removed"])
			listeners["cancelled"].cancel()
			paused.SetActive(false)
			add("joined while busy")
			facade.Send(s.Scene, hit(4))
		case 3:
			paused.SetActive(true)
		}
	}
	facade.Send(s.Scene, hit(1))
	add("late")
	facade.Send(s.Scene, hit(2))
	facade.Send(s.Scene, hit(3))
	s.tick()
	listeners["cancelled"].cancel()
	for name, want := range map[string]string{
		"steady": "[1 2 3 4]", "cancelled": "[1]", "destroyed": "[1]", "removed": "[1]",
		"paused": "[1 3 4]", "late": "[2 3 4]", "joined while busy": "[4]",
	} {
		expect.Equal(t, name+fmt.Sprint(listeners[name].heard), name+want)
	}
	expect.Panic(t, func() { facade.Subscribe(&listener{}, func(hit) {}) }, "Subscribe", "Init")
}

func TestSceneLetsGoOfADestroyedSubscriber(t *testing.T) {
	s := newStage(t)
	script := &listener{}
	gone := weak.Make(script)
	s.NewGameObject("o", script).Destroy()
	s.Advance(2 * frame)
	runtime.GC()
	expect.Same(t, gone.Value(), nil)
	s.tick()
}

func TestPanicInAHandlerIsNamedAndLosesNoEvent(t *testing.T) {
	s := newStage(t)
	rash := &listener{react: func(hit) { panic("boom") }}
	calm := &listener{}
	s.NewGameObject("Hero", rash, calm)
	facade.Send(s.Scene, hit(1))
	facade.Send(s.Scene, hit(2))
	expect.Panic(t, s.tick, "facade_test.hit handler", "*facade_test.listener", `"Hero"`)
	s.tick()
	expect.Equal(t, calm.heard, []hit{1, 2})
}
