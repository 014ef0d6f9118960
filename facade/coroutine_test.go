package facade_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
)

// idler has no hooks.
type idler struct{ facade.MonoBehaviour }

func (s *stage) idler() *idler {
	script := &idler{}
	s.NewGameObject("idler", script)
	return script
}

// note logs a word with the frame that it comes in.
func (s *stage) note(word string) { s.log = append(s.log, fmt.Sprint(word, s.Clock().Frame())) }

// expectNoCoroutines gives those that have ended a moment to leave.
func expectNoCoroutines(t *testing.T) {
	t.Helper()
	stacks := make([]byte, 1<<20)
	for tries := 0; strings.Contains(string(stacks[:runtime.Stack(stacks, true)]), "(*Coroutine).serve"); tries++ {
		time.Sleep(time.Millisecond)
		if tries == 5000 {
			t.Fatal("a coroutine's goroutine is still there")
		}
	}
}

func TestEachWaitEndsInItsFrame(t *testing.T) {
	s := newStage(t)
	script := s.idler()
	open := false
	co := script.StartCoroutine(func(co *facade.Coroutine) {
		s.note("start")
		co.WaitForFrame()
		s.note("frame")
		co.WaitForTime(25 * time.Millisecond)
		s.note("time")
		co.WaitForFixedUpdate()
		s.note(fmt.Sprint("fixed", script.DeltaTime(), "@"))
		co.WaitUntil(func() bool { return open })
		s.note("open")
		co.WaitFor(script.StartCoroutine(func(co *facade.Coroutine) { co.WaitForTime(20 * time.Millisecond) }))
		s.note("other")
		s.Clock().SetTimeScale(0)
		co.WaitForUnscaledTime(20 * time.Millisecond)
		s.note("unscaled")
	})
	script.SetEnabled(false)
	for i := range 14 {
		open = i >= 7
		s.Step(10 * time.Millisecond)
	}
	s.saw("start0 frame1 time4 fixed0.02@6 open8 other10 unscaled12")
	expect.Equal(t, co.IsDone(), true)
	expectNoCoroutines(t)
}

func TestCoroutinesUnwindAndTimersStopWithTheirScript(t *testing.T) {
	for name, stop := range map[string]func(*stage, *idler){
		"deactivated": func(_ *stage, i *idler) { i.GetGameObject().SetActive(false); i.GetGameObject().SetActive(true) },
		"destroyed":   func(_ *stage, i *idler) { i.GetGameObject().Destroy() },
		"despawned":   func(s *stage, i *idler) { s.World().Despawn(i.GetGameObject().Entity()) },
		"removed":     func(_ *stage, i *idler) { i.GetGameObject().RemoveComponent(i) },
		"closed":      func(s *stage, _ *idler) { s.Close() },
		"stopped":     func(_ *stage, i *idler) { i.StopCoroutinesAndTimers() },
	} {
		for _, inside := range []bool{false, true} {
			t.Run(fmt.Sprint(name, inside), func(t *testing.T) {
				s := newStage(t)
				script := s.idler()
				timer := script.InvokeRepeating(frame, frame, func() { s.note("timer") })
				co := script.StartCoroutine(func(co *facade.Coroutine) {
					defer func() { s.log = append(s.log, "unwound") }()
					defer co.WaitForFrame()
					defer func() { _ = recover() }()
					if inside {
						stop(s, script)
					}
					co.WaitForFrame()
					s.note("resumed")
				})
				if !inside {
					stop(s, script)
				}
				s.Advance(3 * frame)
				s.saw("unwound")
				expect.Equal(t, co.IsDone() && timer.IsDone(), true)
				expectNoCoroutines(t)
			})
		}
	}
}

func TestTimersRingInOrderAndDoNotDrift(t *testing.T) {
	s := newStage(t)
	script := s.idler()
	rings := 0
	var repeating *facade.Timer
	repeating = script.InvokeRepeating(10*time.Millisecond, 30*time.Millisecond, func() {
		s.note("r")
		if rings == 4 {
			repeating.Stop()
		}
		rings++
	})
	script.Invoke(5*time.Millisecond, func() { s.note("a"); script.Invoke(0, func() { s.note("b") }) })
	script.Invoke(time.Millisecond, func() { s.note("never") }).Stop()
	for _, milliseconds := range []time.Duration{20, 20, 29, 200, 200} {
		s.Step(milliseconds * time.Millisecond)
	}
	s.saw("a1 r1 b2 r2 r4 r4 r4")
}

func TestCoroutinePanicsAndMisuseAreNamed(t *testing.T) {
	s := newStage(t)
	script := s.idler()
	waiting := script.StartCoroutine(func(co *facade.Coroutine) { co.WaitForFrame(); panic("ouch") })
	expect.Panic(t, waiting.WaitForFrame, "own function")
	expect.Panic(t, s.tick, "coroutine", `"idler"`, "ouch", "coroutine_test.go")
	expect.Panic(t, func() { script.StartCoroutine(func(co *facade.Coroutine) { s.World().Defer(co.WaitForFrame) }) }, "Tables loop")
	expect.Panic(t, func() { script.StartCoroutine(func(co *facade.Coroutine) { co.WaitFor(co) }) }, "itself")
	expect.Panic(t, func() { script.InvokeRepeating(0, 0, func() {}) }, "interval")
	script.GetGameObject().SetActive(false)
	expect.Panic(t, func() { script.StartCoroutine(func(*facade.Coroutine) {}) }, "inactive")
	s.tick()
	expectNoCoroutines(t)
}

func TestCoroutineGoesOnUnderAnotherThreadLock(t *testing.T) {
	s := newStage(t)
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	s.idler().StartCoroutine(func(co *facade.Coroutine) { co.WaitForFrame(); s.note("there") })
	done := make(chan bool)
	go func() { s.tick(); done <- true }()
	<-done
	s.saw("there1")
}

func TestADeferredCallThatEndsItsStoppingScriptKeepsTheHooksInOrder(t *testing.T) {
	s := newStage(t)
	o, p := s.object("a")
	p.StartCoroutine(func(co *facade.Coroutine) {
		defer o.OnDestroy()
		co.WaitForFrame()
	})
	o.RemoveComponent(p)
	s.saw("a.Init a.Enable a.Disable a.Destroy")
}

func TestACoroutineNeverBeginsOnAnObjectThatItsLoopDeactivated(t *testing.T) {
	s := newStage(t)
	a, outer := s.object("a")
	b, p := s.object("b")
	var co *facade.Coroutine
	began := false
	outer.on["Disable"] = func() {
		for range s.World().Query().Tables() {
			co = p.StartCoroutine(func(*facade.Coroutine) { began = true })
			b.SetActive(false)
			break
		}
	}
	a.SetActive(false)
	expect.Equal(t, []bool{began, co.IsDone()}, []bool{false, true})
}

func TestTimersRingInTheOrderOfTheirTimesWithinOneFrame(t *testing.T) {
	s := newStage(t)
	script := s.idler()
	rings := 0
	repeating := script.InvokeRepeating(50*time.Millisecond, 50*time.Millisecond, func() { rings++ })
	script.Invoke(110*time.Millisecond, repeating.Stop)
	s.Step(300 * time.Millisecond)
	expect.Equal(t, rings, 2)
}

func TestAChainOfWaitingCoroutinesEndsInOrder(t *testing.T) {
	const links = 50
	s := facade.NewScene()
	script := &struct{ facade.MonoBehaviour }{}
	s.NewGameObject("Chain", script)
	var ended, want []int
	previous := script.StartCoroutine(func(co *facade.Coroutine) { co.WaitForTime(3 * frame) })
	for i := range links {
		awaited := previous
		previous = script.StartCoroutine(func(co *facade.Coroutine) {
			co.WaitFor(awaited)
			ended = append(ended, i)
		})
		want = append(want, i)
	}
	s.Advance(2 * frame)
	expect.Equal(t, len(ended), 0)
	s.Advance((links + 2) * frame)
	expect.Equal(t, ended, want)
}
