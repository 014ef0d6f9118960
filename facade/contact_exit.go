package facade

import (
	"slices"

	"github.com/facet/facet/systems/physics"
)

// openContact is a contact, and the listeners that have had its Enter and are owed its Exit.
type openContact struct {
	contact physics.Contact
	entered []*owedExit
	round   uint64 // It is the last step in which the contact was dispatched.
}

// owedExit is one listener's Exit. It is in two lists, so that ending an object's contacts takes time by those alone.
type owedExit struct {
	listener
	key   pairKey
	links [exitRoles]struct{ previous, next *owedExit }
}

// The two objects that an Exit concerns.
const (
	asOwner = iota
	asOther
	exitRoles
)

func (x *owedExit) object(role int) *GameObject {
	if role == asOwner {
		return x.script.object
	}
	return x.other
}

func (h *contactHub) owe(key pairKey, l listener) *owedExit {
	x := takeSpare(&h.spareExits)
	*x = owedExit{listener: l, key: key}
	for role := range exitRoles {
		head := &h.entity(x.object(role)).exits[role]
		x.links[role].next = *head
		if *head != nil {
			(*head).links[role].previous = x
		}
		*head = x
	}
	l.script.openContacts++
	return x
}

func (h *contactHub) settle(x *owedExit) {
	for role, link := range x.links {
		if link.previous == nil {
			h.entity(x.object(role)).exits[role] = link.next
		} else {
			link.previous.links[role].next = link.next
		}
		if link.next != nil {
			link.next.links[role].previous = link.previous
		}
	}
	x.script.openContacts--
	*x = owedExit{}
	h.spareExits = append(h.spareExits, x)
}

func takeSpare[T any](spare *[]*T) *T {
	last := len(*spare) - 1
	if last < 0 {
		return new(T)
	}
	taken := (*spare)[last]
	*spare = (*spare)[:last]
	return taken
}

// record writes an Enter down, and reports false if the listener has had it already.
func (h *contactHub) record(c *physics.Contact, l listener) bool {
	m := h.open[keyOf(c)]
	if m == nil {
		m = takeSpare(&h.spare)
		m.contact = *c
		m.round = h.round
		h.open[keyOf(c)] = m
	}
	if slices.ContainsFunc(m.entered, func(x *owedExit) bool { return x.listener == l }) {
		return false
	}
	m.entered = append(m.entered, h.owe(keyOf(c), l))
	return true
}

func everyone(listener) bool { return true }

// sendExits sends the Exits that are owed to those listeners of a contact for which ends is true.
// It looks afresh after each, as hooks may end more.
func (h *contactHub) sendExits(life *lifecycle, key pairKey, ends func(listener) bool) {
	for m := h.open[key]; m != nil; m = h.open[key] {
		i := slices.IndexFunc(m.entered, func(x *owedExit) bool { return ends(x.listener) })
		if i < 0 {
			return
		}
		l := m.entered[i].listener
		contact := h.latest(m)
		h.settle(m.entered[i])
		m.entered = slices.Delete(m.entered, i, i+1)
		if len(m.entered) == 0 {
			delete(h.open, key)
			h.spare = append(h.spare, m)
		}
		if !h.scene.closing {
			h.call(life, &contact, l, exitHook)
		}
	}
}

// latest returns an open contact as the physics has it now, or else as it last was.
func (h *contactHub) latest(m *openContact) physics.Contact {
	space := h.scene.physics
	if i, found := space.ContactIndex(m.contact.A, m.contact.B); found && space.Touching()[i].Trigger == m.contact.Trigger {
		return space.Touching()[i]
	}
	return m.contact
}

// endScript sends a script its Exits, just before it stops running.
func (h *contactHub) endScript(life *lifecycle, s *script) {
	if s.openContacts > 0 {
		h.endContactsOf(life, s.object, func(l listener) bool { return l.script == s }, func() bool { return s.openContacts > 0 })
	}
}

// involves reports whether any script is owed an Exit that names the object.
func (h *contactHub) involves(o *GameObject) bool {
	return o.identity.Index() < len(h.entities) && h.entities[o.identity.Index()].exits[asOther] != nil
}

// endObject sends both sides the Exits of an object that is being torn down, while it can still be read.
func (h *contactHub) endObject(life *lifecycle, o *GameObject) {
	owed := func() bool {
		return h.involves(o) || slices.ContainsFunc(o.scripts, func(s *script) bool { return s.openContacts > 0 })
	}
	if len(h.open) > 0 && owed() {
		h.endContactsOf(life, o, func(l listener) bool { return l.other == o || l.script.object == o }, owed)
	}
}

// endContactsOf is sendExits for each of an object's contacts. While owed is true, some Exit has yet to be found.
func (h *contactHub) endContactsOf(life *lifecycle, o *GameObject, ends func(listener) bool, owed func() bool) {
	var buffer [8]physics.Contact
	for _, c := range h.scene.physics.AppendContacts(buffer[:0], o.entity) {
		h.sendExits(life, keyOf(&c), ends)
	}
	// What is left is contacts that the physics has ended, and whose turn has not come.
	if !owed() {
		return
	}
	var keys []pairKey
	for role, x := range h.entity(o).exits {
		for ; x != nil; x = x.links[role].next {
			keys = append(keys, x.key)
		}
	}
	slices.SortFunc(keys, comparePairs)
	for _, key := range slices.Compact(keys) {
		h.sendExits(life, key, ends)
	}
}
