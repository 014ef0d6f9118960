package facade

import (
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/physics"
)

// run sends the Exit, Enter and stay hooks of one fixed step.
func (h *contactHub) run(*ecs.Context) {
	if h.listeners == 0 {
		return
	}
	var life lifecycle
	space := h.scene.physics
	h.round++
	for _, c := range space.Exited() {
		if m := h.open[keyOf(&c)]; m != nil && m.contact.Trigger == c.Trigger {
			m.contact = c // Its point and impulse have not been kept up to date.
		}
		h.sendExits(&life, keyOf(&c), everyone)
	}
	if frame := h.scene.clock.Frame(); frame != h.waitingFrame {
		h.waitingFrame = frame
		h.dispatchWaiting(&life)
	}
	for _, c := range space.Entered() {
		if h.isWaiting[keyOf(&c)] || h.hasListener(&c) && h.awaitsStart(&c) {
			h.waiting = append(h.waiting, c)
			h.isWaiting[keyOf(&c)] = true
		} else if h.hasListener(&c) {
			h.dispatch(&life, &c)
		}
	}
	touching := space.Touching()
	for _, i := range h.findDue(touching) {
		if c := &touching[i]; !h.isWaiting[keyOf(c)] {
			h.dispatch(&life, c)
		}
	}
	life.raise()
}

// findDue returns the indices of the contacts that go on and may need a hook, in rising order.
func (h *contactHub) findDue(touching []physics.Contact) []int {
	space := h.scene.physics
	due := h.due[:0]
	addPair := func(key pairKey) {
		if i, found := space.ContactIndex(key.a, key.b); found {
			due = append(due, i)
		}
	}
	for _, key := range h.blocked {
		addPair(key)
	}
	h.blocked = h.blocked[:0]
	for _, c := range space.Regrouped() {
		addPair(keyOf(&c))
	}
	for _, e := range h.awakened {
		due = space.AppendContactIndices(due, e)
		if e.Index() < len(h.entities) {
			h.entities[e.Index()].awakened = false
		}
	}
	h.awakened = h.awakened[:0]

	// With many stay hooks, a look at each contact is quicker than a search from each of them.
	if 8*len(h.stayers) < len(touching) {
		for _, e := range h.stayers {
			due = space.AppendContactIndices(due, e)
		}
	} else {
		for i := range touching {
			if c := &touching[i]; h.staysAt(c.A) || h.staysAt(c.B) || h.staysAt(c.BodyA) || h.staysAt(c.BodyB) {
				due = append(due, i)
			}
		}
	}
	slices.Sort(due)
	h.due = slices.Compact(due)
	return h.due
}

func (h *contactHub) staysAt(e ecs.Entity) bool {
	return h.listensAt(e) && h.entities[e.Index()].stayHooks > 0
}

// dispatchWaiting gives the Enter hooks that waited for Start, and an Exit at once if the contact has ended meanwhile.
func (h *contactHub) dispatchWaiting(life *lifecycle) {
	waiting := h.waiting
	h.waiting = nil
	clear(h.isWaiting)
	for _, c := range waiting {
		h.dispatch(life, &c)
		i, goesOn := h.scene.physics.ContactIndex(c.A, c.B)
		if goesOn && h.scene.physics.Touching()[i].Trigger == c.Trigger {
			h.blocked = append(h.blocked, keyOf(&c)) // Its bodies may have changed while it waited.
		} else {
			h.sendExits(life, keyOf(&c), everyone)
		}
	}
	if h.waiting == nil {
		h.waiting = waiting[:0]
	}
}

// awaitsStart reports whether a listener of the contact is running, but has yet to get Start.
func (h *contactHub) awaitsStart(c *physics.Contact) bool {
	var buffer [8]listener
	return slices.ContainsFunc(h.appendListeners(buffer[:0], c), func(l listener) bool { return l.script.running && l.script.stage == initialised })
}

// appendListeners appends the scripts that hear of a contact, in running order, and none if a hook has taken either side out of play.
// So a projectile that destroys itself on its first target does not reach a second in the same step.
func (h *contactHub) appendListeners(into []listener, c *physics.Contact) []listener {
	s := h.scene
	if !h.inPlay(c.A) || !h.inPlay(c.B) {
		return into
	}
	for i, e := range [4]ecs.Entity{c.A, c.B, c.BodyA, c.BodyB} {
		bodyIsCollider := i >= 2 && (e == c.A || e == c.B)
		o := s.objects.of(e)
		if o == nil || !h.listensAt(e) || bodyIsCollider {
			continue
		}
		farSide := [2]ecs.Entity{c.B, c.A}[i%2]
		for _, script := range o.scripts {
			if script.listens() {
				into = append(into, listener{script, s.ObjectOf(farSide)})
			}
		}
	}
	slices.SortFunc(into, func(a, b listener) int { return compareScripts(a.script, b.script) })
	return into
}

func (h *contactHub) inPlay(e ecs.Entity) bool {
	s := h.scene
	return hasShape(s.world, e) && !ecs.Has[ecs.Inactive](s.world, e) && !s.isDestroyed(e)
}

// dispatch gives Enter to each listener that has not had it, and the stay hook to the others, once a round.
func (h *contactHub) dispatch(life *lifecycle, c *physics.Contact) {
	key := keyOf(c)
	m := h.open[key]
	if m != nil && m.round == h.round {
		h.noteIfStale(m, c)
		return
	}
	if m != nil {
		regrouped := m.contact.BodyA != c.BodyA || m.contact.BodyB != c.BodyB
		m.contact = *c
		m.round = h.round
		if regrouped {
			h.sendExits(life, key, func(l listener) bool { return !l.isPartOf(c) })
		}
	}
	var buffer [8]listener
	listeners := h.appendListeners(buffer[:0], c)
	if len(listeners) == 0 && h.hasListener(c) {
		h.blocked = append(h.blocked, key)
	}
	for _, l := range listeners {
		if !l.script.Active() || h.scene.closing || !h.scene.world.Alive(c.A) || !h.scene.world.Alive(c.B) {
			continue
		}
		if h.record(c, l) {
			h.call(life, c, l, enterHook)
		} else {
			h.call(life, c, l, stayHook)
		}
	}
}

// noteIfStale is for a contact that has had its hooks in this step already. The next step must look at it
// if that was as it had been before, or if a listener has begun to run since.
func (h *contactHub) noteIfStale(m *openContact, c *physics.Contact) {
	var buffer [8]listener
	regrouped := m.contact.BodyA != c.BodyA || m.contact.BodyB != c.BodyB
	if regrouped || len(h.appendListeners(buffer[:0], c)) != len(m.entered) {
		h.blocked = append(h.blocked, keyOf(c))
	}
}

type contactHook int

const (
	enterHook contactHook = iota
	stayHook
	exitHook
)

func (h *contactHub) call(life *lifecycle, c *physics.Contact, l listener, hook contactHook) {
	outer := h.current
	s := l.script
	other := l.other
	h.current = *c
	switch {
	case c.Trigger && hook == enterHook:
		callHook(life, s, "OnTriggerEnter", func(h triggerEnterer) { h.OnTriggerEnter(other) })
	case c.Trigger && hook == stayHook:
		callHook(life, s, "OnTrigger", func(h triggerStayer) { h.OnTrigger(other) })
	case c.Trigger:
		callHook(life, s, "OnTriggerExit", func(h triggerExiter) { h.OnTriggerExit(other) })
	case hook == enterHook:
		callHook(life, s, "OnCollisionEnter", func(h collisionEnterer) { h.OnCollisionEnter(other) })
	case hook == stayHook:
		callHook(life, s, "OnCollision", func(h collisionStayer) { h.OnCollision(other) })
	default:
		callHook(life, s, "OnCollisionExit", func(h collisionExiter) { h.OnCollisionExit(other) })
	}
	h.current = outer
}
