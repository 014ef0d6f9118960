package facade

import (
	"container/heap"
	"slices"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/rows"
	"github.com/facet/facet/systems/physics"
)

// savedScripts is all that a scene knows of its scripts, but for their own fields, which are in the snapshot's deep.Log.
// It holds only what cannot be worked out. Restore builds the lists and counts that follow from that.
type savedScripts struct {
	scripts    []savedScript
	lastSerial uint64
	heldEvents []heldEvent

	detached        []Component
	detachedScripts []detachedScript

	timers     []savedTimer
	taskSerial uint64

	topics        []savedTopic
	subscriptions []savedSubscription // They are in the order of delivery within each topic.

	exits    []savedExit // They are in the order of delivery within each contact.
	waiting  []physics.Contact
	awakened []ecs.Entity
	blocked  []pairKey

	renumberedJoints []savedJointIndex
	rowOrder         rowOrder
	buildNext        func(*Scene)
}

type savedScript struct {
	listedScript
	scriptFlags
}

// scriptFlags says which hooks a script has had, and which it is owed.
type scriptFlags struct {
	Stage                     stage
	Disabled, Running, Queued bool
}

type savedTimer struct {
	timer  *Timer
	script *script
	call   func()
	due    time.Duration
	// pending is false for one whose time has come after its object was destroyed.
	pending bool
}

type savedTopic struct {
	topic    *topic
	receiver rows.Receiver
}

type savedSubscription struct {
	subscription *subscription
	topic        *topic
	script       *script
	handler      any
	missed       int // It was made after so many of the events that are unread.
}

type savedExit struct {
	contact physics.Contact
	listener
}

type savedJointIndex struct {
	joint     *Joint
	stepIndex int
}

// refill is append to an emptied slice, and lets go of what that held beyond the new values.
func refill[T any](s []T, values ...T) []T {
	clear(s[min(len(values), len(s)):])
	return append(s[:0], values...)
}

func (saved *savedScripts) fill(s *Scene) {
	saved.fillScripts(s.roster.attached())
	saved.lastSerial = internalsOf(s).updates.LastSerial()
	saved.taskSerial = s.tasks.serial
	saved.detached = refill(saved.detached, s.roster.detached...)
	saved.detachedScripts = refill(saved.detachedScripts, s.roster.detachedScripts...)
	saved.heldEvents = refill(saved.heldEvents, s.scripts.heldEvents...)
	saved.heldEvents = slices.DeleteFunc(saved.heldEvents, func(e heldEvent) bool { return e.script.released })
	saved.fillTopics(&s.events)
	saved.fillContacts(&s.contacts)
	saved.renumberedJoints = refill(saved.renumberedJoints)
	for _, j := range s.renumberedJoints {
		if j.object != nil {
			saved.renumberedJoints = append(saved.renumberedJoints, savedJointIndex{j, j.stepIndex})
		}
	}
	saved.rowOrder = s.rowOrder
	saved.buildNext = s.buildNext
}

func (saved *savedScripts) fillScripts(attached []listedScript) {
	saved.timers = refill(saved.timers)
	clear(saved.scripts[min(len(attached), len(saved.scripts)):])
	saved.scripts = slices.Grow(saved.scripts[:0], len(attached))[:len(attached)]
	for i, s := range attached {
		saved.scripts[i] = savedScript{s, scriptFlags{s.stage, s.disabled, s.running, s.queued}}
		for task := s.tasks; task != nil; task = task.next {
			if t := task.timer; t != nil {
				saved.timers = append(saved.timers, savedTimer{t, s.script, t.call, t.due, t.place != 0})
			}
		}
	}
}

func (saved *savedScripts) fillTopics(hub *eventHub) {
	saved.topics = refill(saved.topics)
	saved.subscriptions = refill(saved.subscriptions)
	for _, t := range hub.topics {
		saved.topics = append(saved.topics, savedTopic{t, t.receiver})
		for _, s := range t.subscribers {
			if s.script != nil {
				saved.subscriptions = append(saved.subscriptions, savedSubscription{s, t, s.script, s.handler, max(s.from-t.delivered, 0)})
			}
		}
	}
}

func (saved *savedScripts) fillContacts(hub *contactHub) {
	saved.exits = refill(saved.exits)
	for _, m := range hub.open {
		for _, x := range m.entered {
			saved.exits = append(saved.exits, savedExit{m.contact, x.listener})
		}
	}
	saved.waiting = refill(saved.waiting, hub.waiting...)
	saved.awakened = refill(saved.awakened, hub.awakened...)
	saved.blocked = refill(saved.blocked, hub.blocked...)
}

// takeApart is the first half of a Restore, which runs no hook. It ends every contact, subscription and timer, and releases
// the scripts from the first that differs from the saved ones. It returns how many come before that.
func (saved *savedScripts) takeApart(s *Scene) (kept int) {
	s.contacts.forgetContacts()
	for _, t := range s.events.topics {
		for _, subscribed := range t.subscribers {
			*subscribed = subscription{}
		}
		t.subscribers = refill(t.subscribers)
		t.cancelled = 0
		t.receiver = nil
	}
	s.tasks.timers = refill(s.tasks.timers)

	attached := s.roster.attached()
	for kept < min(len(attached), len(saved.scripts)) && attached[kept].script == saved.scripts[kept].script {
		kept++
	}
	for i, listed := range slices.Backward(attached) {
		listed.subscriptions = nil
		for listed.tasks != nil {
			listed.tasks.timer.call = nil
			listed.tasks.timer.place = 0
			listed.tasks.finish()
		}
		if i >= kept {
			listed.drop()
		}
	}
	s.roster.scripts = slices.Delete(attached, kept, len(attached))
	return kept
}

// drop releases the last script of its object.
func (s listedScript) drop() {
	s.release()
	s.disabled = s.cameDisabled
	o := s.object
	o.scripts = slices.Delete(o.scripts, len(o.scripts)-1, len(o.scripts))
	o.findFirstScript()
}

// restore is the second half, once the objects are back.
func (saved *savedScripts) restore(s *Scene, kept int) {
	for _, c := range saved.detached {
		detachAgain(c)
	}
	for i := range saved.detachedScripts {
		saved.detachedScripts[i].restore()
	}
	saved.restoreScripts(s, kept)
	saved.restoreTimers(&s.tasks)
	saved.restoreTopics(&s.events)
	saved.restoreContacts(&s.contacts)
	s.scripts.heldEvents = refill(s.scripts.heldEvents, saved.heldEvents...)
	for _, then := range saved.renumberedJoints {
		s.noteRenumbered(then.joint)
		then.joint.stepIndex = then.stepIndex
	}
	s.rowOrder = saved.rowOrder
	s.buildNext = saved.buildNext
}

func (saved *savedScripts) restoreScripts(s *Scene, kept int) {
	updates := internalsOf(s).updates
	for _, then := range saved.scripts[kept:] {
		record := then.script
		o := record.object
		record.released = false
		record.removed = false
		*record.base = behaviour{scene: s, script: record}
		o.scripts = append(o.scripts, record)
		updates.SetLastSerial(record.Serial - 1)
		record.enlist()
		s.roster.scripts = append(s.roster.scripts, then.listedScript)
		if record.Lane != 0 {
			s.parallel.noteAttached(o)
		}
	}
	updates.SetLastSerial(saved.lastSerial)

	s.scripts.unstarted = refill(s.scripts.unstarted)
	for i := range saved.scripts {
		then := &saved.scripts[i]
		record := then.script
		record.stage = then.Stage
		record.disabled = then.Disabled
		record.running = then.Running
		record.queued = then.Queued
		if record.queued {
			s.scripts.unstarted = append(s.scripts.unstarted, record)
		}
		if active := record.isDue(); active != record.Active() {
			updates.SetActive(&record.Entry, record.value, active)
		}
		if record.object.firstScript == nil {
			record.object.findFirstScript()
		}
	}
}

func (saved *savedScripts) restoreTimers(c *taskSchedule) {
	c.serial = saved.taskSerial
	// A script's list has the newest first.
	for _, then := range slices.Backward(saved.timers) {
		t := then.timer
		t.call = then.call
		t.due = then.due
		t.task.join(then.script)
		if then.pending {
			c.timers.Push(t)
		}
	}
	heap.Init(&c.timers)
}

func (saved *savedScripts) restoreTopics(hub *eventHub) {
	hub.topics = refill(hub.topics)
	for _, then := range saved.topics {
		then.topic.receiver = then.receiver
		hub.topics = append(hub.topics, then.topic)
	}
	for _, then := range saved.subscriptions {
		then.topic.join(then.subscription, then.script, then.handler, then.missed)
	}
}

// forgetContacts drops every Exit that is owed.
func (h *contactHub) forgetContacts() {
	for _, m := range h.open {
		for _, x := range m.entered {
			h.settle(x)
		}
		m.entered = refill(m.entered)
		h.spare = append(h.spare, m)
	}
	clear(h.open)
	clear(h.isWaiting)
	for _, e := range h.awakened {
		if e.Index() < len(h.entities) {
			h.entities[e.Index()].awakened = false
		}
	}
}

func (saved *savedScripts) restoreContacts(h *contactHub) {
	for i := range saved.exits {
		h.record(&saved.exits[i].contact, saved.exits[i].listener)
	}
	h.waitingFrame = h.scene.clock.Frame()
	h.waiting = refill(h.waiting, saved.waiting...)
	for i := range h.waiting {
		h.isWaiting[keyOf(&h.waiting[i])] = true
	}
	h.blocked = refill(h.blocked, saved.blocked...)
	h.awakened = refill(h.awakened, saved.awakened...)
	for _, e := range h.awakened {
		if h.scene.objects.of(e) != nil && h.listensAt(e) {
			h.entities[e.Index()].awakened = true
		}
	}
}

// sort puts the Exits in an order that is the same in every run.
func (saved *savedScripts) sort() {
	slices.SortStableFunc(saved.exits, func(a, b savedExit) int { return comparePairs(keyOf(&a.contact), keyOf(&b.contact)) })
}
