package facade

import (
	"cmp"
	"container/heap"
	"fmt"
	"time"
)

// minInterval bounds how often a timer can fire in one frame.
const minInterval = time.Millisecond

// Timer is a call that Invoke or InvokeRepeating has set for later. It needs no goroutine.
type Timer struct {
	task          task
	schedule      *taskSchedule
	call          func()
	due, interval time.Duration
	serial        uint64
	place         int // It is the index in the heap plus one, or 0.
}

// Invoke has a function called once, after the Update scripts of the frame in which a delay of game time runs out.
// Like a coroutine it is stopped when the object is deactivated or destroyed, or the script removed.
func (b *behaviour) Invoke(delay time.Duration, call func()) *Timer {
	return b.setTimer("Invoke", delay, 0, call)
}

// InvokeRepeating is Invoke, and then again at each interval. It does not drift: a long frame gets each call that it is owed.
func (b *behaviour) InvokeRepeating(delay, interval time.Duration, call func()) *Timer {
	if interval < minInterval {
		panic(fmt.Sprintf("facade: InvokeRepeating: the interval is %v; give at least %v, such as 500*time.Millisecond", interval, minInterval))
	}
	return b.setTimer("InvokeRepeating", delay, interval, call)
}

func (b *behaviour) setTimer(name string, delay, interval time.Duration, call func()) *Timer {
	if call == nil {
		panic("facade: " + name + ": the function is nil")
	}
	t := &Timer{call: call, interval: interval}
	if t.task.begin(name, b) {
		c := &b.scene.tasks
		c.serial++
		t.schedule = c
		t.serial = c.serial
		t.due = after(c.clock.Elapsed(), delay)
		t.task.timer = t
		heap.Push(&c.timers, t)
	}
	return t
}

// IsDone reports whether the timer has been stopped or, if it does not repeat, has fired. It is true for nil.
func (t *Timer) IsDone() bool { return t == nil || t.task.over() }

// Stop cancels the timer. One that is done, or nil, is ignored.
func (t *Timer) Stop() {
	if t.IsDone() {
		return
	}
	t.task.script.object.scene.mustBeSerial("Timer.Stop")
	t.task.finish()
	if t.place != 0 {
		heap.Remove(&t.schedule.timers, t.place-1)
	}
	t.call = nil
}

// OutsideSnapshots lets a component or resource point to the timer.
func (*Timer) OutsideSnapshots() {}

// fire calls a timer that has just left the heap, and puts it back if it repeats.
func (t *Timer) fire(life *lifecycle) {
	if !t.task.due() {
		return
	}
	s := t.task.script
	call := t.call
	t.due = after(t.due, t.interval)
	if t.interval == 0 {
		t.Stop()
	} else {
		heap.Push(&t.schedule.timers, t)
	}
	callHook(life, s, "a timer", func(Component) { call() })
}

type timerHeap []*Timer

func (h timerHeap) Len() int { return len(h) }

func (h timerHeap) Less(i, j int) bool {
	return cmp.Or(cmp.Compare(h[i].due, h[j].due), cmp.Compare(h[i].serial, h[j].serial)) < 0
}

func (h timerHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].place = i + 1
	h[j].place = j + 1
}

func (h *timerHeap) Push(t any) {
	*h = append(*h, t.(*Timer))
	t.(*Timer).place = len(*h)
}

func (h *timerHeap) Pop() any {
	last := len(*h) - 1
	t := (*h)[last]
	(*h)[last] = nil
	*h = (*h)[:last]
	t.place = 0
	return t
}
