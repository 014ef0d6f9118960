package facade

import (
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/physics"
)

// contactHub turns the physics' lists into hooks. A contact reaches the scripts of the two colliders' objects,
// and of their Rigidbodies' objects. Each Enter that is given is written down, and is what an Exit is sent for.
type contactHub struct {
	scene     *Scene
	listeners int
	entities  []entityContacts // They go by entity index.

	open  map[pairKey]*openContact
	spare []*openContact
	// waiting has contacts that began before a listener had had Start, which comes with the next frame.
	waiting      []physics.Contact
	waitingFrame uint64
	isWaiting    map[pairKey]bool // It has the pairs that are in waiting.
	round        uint64
	current      physics.Contact // It is the contact whose hook is running.
}

type entityContacts struct {
	listeners    int32 // This many of its scripts have a contact hook.
	openContacts int32 // This many Exit hooks are owed that name it as the other object.
}

type pairKey struct{ a, b ecs.Entity }

func keyOf(c *physics.Contact) pairKey { return pairKey{min(c.A, c.B), max(c.A, c.B)} }

// listener is a script, and the object on the far side of a contact from it.
type listener struct {
	script *script
	other  *GameObject
}

// isPartOf reports whether the script is still on the side of a contact that faces its other.
func (l listener) isPartOf(c *physics.Contact) bool {
	own := l.script.object.entity
	if l.other.identity == c.A {
		return own == c.B || own == c.BodyB
	}
	return own == c.A || own == c.BodyA
}

func (h *contactHub) install(s *Scene) {
	h.scene = s
	h.open = map[pairKey]*openContact{}
	h.isWaiting = map[pairKey]bool{}
	idle := func() bool { return h.listeners == 0 && s.tasks.idle() }
	s.engine.Add(systems.Contacts, ecs.System{Name: "facade.Contacts", Idle: idle, Run: func(ctx *ecs.Context) {
		s.tasks.fixedSteps++ // This comes first, so that coroutines which the hooks start wait for the next step.
		h.run(ctx)
	}})
}

func (h *contactHub) add(s *script) {
	if s.listens() {
		h.listeners++
		h.entity(s.object).listeners++
	}
}

func (h *contactHub) remove(s *script) {
	if !s.listens() {
		return
	}
	h.entity(s.object).listeners--
	h.listeners--
	if h.listeners == 0 {
		h.waiting = nil
		clear(h.isWaiting)
	}
}

func (h *contactHub) entity(o *GameObject) *entityContacts {
	i := o.identity.Index()
	h.entities = grow.ToLen(h.entities, i+1)
	return &h.entities[i]
}

// listensAt reports whether an entity has a script with a contact hook.
func (h *contactHub) listensAt(e ecs.Entity) bool {
	return e != 0 && e.Index() < len(h.entities) && h.entities[e.Index()].listeners > 0
}

func (h *contactHub) hasListener(c *physics.Contact) bool {
	return h.listensAt(c.A) || h.listensAt(c.B) || h.listensAt(c.BodyA) || h.listensAt(c.BodyB)
}

// run sends the Exit, Enter and stay hooks of one fixed step.
func (h *contactHub) run(*ecs.Context) {
	if h.listeners == 0 {
		return
	}
	var life lifecycle
	space := h.scene.physics
	h.round++
	for _, c := range space.Exited() {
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
	undispatched := len(h.open)
	for i := range touching {
		if c := &touching[i]; h.hasListener(c) && !h.isWaiting[keyOf(c)] && h.dispatch(&life, c) {
			undispatched--
		}
	}
	if undispatched > 0 {
		h.endUndispatched(&life)
	}
	life.raise()
}

// dispatchWaiting gives the Enter hooks that waited for Start, and an Exit at once if the contact has ended meanwhile.
func (h *contactHub) dispatchWaiting(life *lifecycle) {
	waiting := h.waiting
	h.waiting = nil
	clear(h.isWaiting)
	for _, c := range waiting {
		h.dispatch(life, &c)
		var buffer [8]physics.Contact
		if !slices.ContainsFunc(h.scene.physics.AppendContacts(buffer[:0], c.A), func(now physics.Contact) bool {
			return keyOf(&now) == keyOf(&c) && now.Trigger == c.Trigger
		}) {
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
	for _, e := range [2]ecs.Entity{c.A, c.B} {
		if !hasShape(s.world, e) || ecs.Has[ecs.Inactive](s.world, e) || s.isDestroyed(e) {
			return into
		}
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

// dispatch gives Enter to each listener that has not had it, and the stay hook to the others, once a round.
// It reports whether the contact was open already.
func (h *contactHub) dispatch(life *lifecycle, c *physics.Contact) bool {
	key := keyOf(c)
	m := h.open[key]
	if m != nil && m.round == h.round {
		return true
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
	for _, l := range h.appendListeners(buffer[:0], c) {
		if !l.script.Active() || h.scene.closing || !h.scene.world.Alive(c.A) || !h.scene.world.Alive(c.B) {
			continue
		}
		if h.record(c, l) {
			h.call(life, c, l, enterHook)
		} else {
			h.call(life, c, l, stayHook)
		}
	}
	return m != nil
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
