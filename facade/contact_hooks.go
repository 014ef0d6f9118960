package facade

import (
	"cmp"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade/internal/scripts"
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

	// A contact that goes on needs a look only if one of these three leads to it. So sleeping ones cost nothing.
	stayers  []ecs.Entity // These have a script with a stay hook.
	awakened []ecs.Entity // A listener of each has begun to run since the last step.
	blocked  []pairKey    // A side of each was out of play at its turn, and may be back.
	due      []int        // It has the indices in Touching of the contacts that need a look in this step.

	open       map[pairKey]*openContact
	spare      []*openContact
	spareExits []*owedExit
	// waiting has contacts that began before a listener had had Start, which comes with the next frame.
	waiting      []physics.Contact
	waitingFrame uint64
	isWaiting    map[pairKey]bool // It has the pairs that are in waiting.
	round        uint64
	current      physics.Contact // It is the contact whose hook is running.
}

type entityContacts struct {
	listeners  int32 // This many of its scripts have a contact hook,
	stayHooks  int32 // and this many a stay hook.
	stayerSlot int32 // It is the index in contactHub.stayers, while there are any of those.
	awakened   bool
	// exits are the heads of two lists: the Exits that are owed to its scripts, and those that name it as the other object.
	exits [exitRoles]*owedExit
}

type pairKey struct{ a, b ecs.Entity }

func keyOf(c *physics.Contact) pairKey { return pairKey{min(c.A, c.B), max(c.A, c.B)} }

func comparePairs(x, y pairKey) int { return cmp.Or(cmp.Compare(x.a, y.a), cmp.Compare(x.b, y.b)) }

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
	idle := func() bool { return h.listeners == 0 && s.tasks.idle() && s.jointsAreIdle() }
	s.engine.Add(systems.Contacts, ecs.System{Name: "facade.Contacts", Idle: idle, Run: func(ctx *ecs.Context) {
		s.tasks.fixedSteps++ // This comes first, so that coroutines which the hooks start wait for the next step.
		var life lifecycle
		s.settleJointIndices()
		s.sendJointBreaks(&life)
		h.run(ctx)
		life.raise()
	}})
}

func (h *contactHub) add(s *script) {
	if !s.listens() {
		return
	}
	h.listeners++
	at := h.entity(s.object)
	at.listeners++
	if s.Hooks.Has(scripts.ContactStay) {
		at.stayHooks++
		if at.stayHooks == 1 {
			at.stayerSlot = int32(len(h.stayers))
			h.stayers = append(h.stayers, s.object.identity)
		}
	}
}

func (h *contactHub) removeStayHook(at *entityContacts) {
	at.stayHooks--
	if at.stayHooks > 0 {
		return
	}
	last := h.stayers[len(h.stayers)-1]
	h.stayers[at.stayerSlot] = last
	h.entities[last.Index()].stayerSlot = at.stayerSlot
	h.stayers = h.stayers[:len(h.stayers)-1]
	at.stayerSlot = 0
}

// noteRunning is called for a listener that has begun to run, and so is owed an Enter for each contact that goes on.
func (h *contactHub) noteRunning(s *script) {
	if at := h.entity(s.object); !at.awakened {
		at.awakened = true
		h.awakened = append(h.awakened, s.object.identity)
	}
}

func (h *contactHub) remove(s *script) {
	if !s.listens() {
		return
	}
	at := h.entity(s.object)
	at.listeners--
	if s.Hooks.Has(scripts.ContactStay) {
		h.removeStayHook(at)
	}
	if at.listeners == 0 {
		at.awakened = false // Another entity may get its index.
	}
	h.listeners--
	if h.listeners == 0 {
		h.waiting = nil
		clear(h.isWaiting)
		h.awakened = h.awakened[:0]
		h.blocked = h.blocked[:0]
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
