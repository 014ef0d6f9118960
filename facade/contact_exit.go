package facade

import (
	"cmp"
	"slices"

	"github.com/facet/facet/systems/physics"
)

// openContact is a contact, and the listeners that have had its Enter and are owed its Exit.
type openContact struct {
	contact physics.Contact
	entered []listener
	round   uint64 // It is the last step in which the contact was dispatched.
}

// record writes an Enter down, and reports false if the listener has had it already.
func (h *contactHub) record(c *physics.Contact, l listener) bool {
	m := h.open[keyOf(c)]
	if m == nil {
		if last := len(h.spare) - 1; last >= 0 {
			m = h.spare[last]
			h.spare = h.spare[:last]
		} else {
			m = &openContact{}
		}
		m.contact = *c
		m.round = h.round
		h.open[keyOf(c)] = m
	}
	if slices.Contains(m.entered, l) {
		return false
	}
	m.entered = append(m.entered, l)
	l.script.openContacts++
	h.entity(l.other).openContacts++
	return true
}

func everyone(listener) bool { return true }

// sendExits sends the Exits that are owed to those listeners of a contact for which ends is true.
// It looks afresh after each, as hooks may end more.
func (h *contactHub) sendExits(life *lifecycle, key pairKey, ends func(listener) bool) {
	for m := h.open[key]; m != nil; m = h.open[key] {
		i := slices.IndexFunc(m.entered, ends)
		if i < 0 {
			return
		}
		l := m.entered[i]
		contact := m.contact
		m.entered = slices.Delete(m.entered, i, i+1)
		if len(m.entered) == 0 {
			delete(h.open, key)
			h.spare = append(h.spare, m)
		}
		l.script.openContacts--
		h.entity(l.other).openContacts--
		if !h.scene.closing {
			h.call(life, &contact, l, exitHook)
		}
	}
}

// endScript sends a script its Exits, just before it stops running.
func (h *contactHub) endScript(life *lifecycle, s *script) {
	if s.openContacts > 0 {
		h.endContactsOf(life, s.object, func(l listener) bool { return l.script == s }, func() bool { return s.openContacts > 0 })
	}
}

// involves reports whether any script is owed an Exit that names the object.
func (h *contactHub) involves(o *GameObject) bool {
	return o.identity.Index() < len(h.entities) && h.entities[o.identity.Index()].openContacts > 0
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
	if owed() {
		h.endMatching(life, func(m *openContact) bool { return slices.ContainsFunc(m.entered, ends) }, ends)
	}
}

// endUndispatched ends the open contacts that this step did not dispatch. They have passed to a Rigidbody with no listeners.
func (h *contactHub) endUndispatched(life *lifecycle) {
	h.endMatching(life, func(m *openContact) bool { return m.round != h.round }, everyone)
}

// endMatching is sendExits for each open contact that picks is true for, in an order that does not depend on the map's.
func (h *contactHub) endMatching(life *lifecycle, picks func(*openContact) bool, ends func(listener) bool) {
	var keys []pairKey
	for key, m := range h.open {
		if picks(m) {
			keys = append(keys, key)
		}
	}
	slices.SortFunc(keys, func(x, y pairKey) int { return cmp.Or(cmp.Compare(x.a, y.a), cmp.Compare(x.b, y.b)) })
	for _, key := range keys {
		h.sendExits(life, key, ends)
	}
}
