package facade

import (
	"cmp"
	"slices"

	"github.com/facet/facet/systems/physics"
)

// meeting is a contact, and the listeners that have had its Enter and are owed its Exit.
type meeting struct {
	contact physics.Contact
	told    []listener
	round   uint64 // the last in which it was told
}

// record writes an Enter down, and reports false if the listener has had it already.
func (h *contactHub) record(c *physics.Contact, l listener) bool {
	m := h.meetings[keyOf(c)]
	if m == nil {
		if last := len(h.spare) - 1; last >= 0 {
			m = h.spare[last]
			h.spare = h.spare[:last]
		} else {
			m = &meeting{}
		}
		m.contact, m.round, h.meetings[keyOf(c)] = *c, h.round, m
	}
	if slices.Contains(m.told, l) {
		return false
	}
	m.told = append(m.told, l)
	l.script.touches++
	h.entity(l.other).touches++
	return true
}

func everyone(listener) bool { return true }

// endMeeting sends the Exits that some of a meeting's listeners are owed. It looks afresh after each, as hooks may end more.
func (h *contactHub) endMeeting(life *lifecycle, key pairKey, ends func(listener) bool) {
	for m := h.meetings[key]; m != nil; m = h.meetings[key] {
		i := slices.IndexFunc(m.told, ends)
		if i < 0 {
			return
		}
		l := m.told[i]
		contact := m.contact
		m.told = slices.Delete(m.told, i, i+1)
		if len(m.told) == 0 {
			delete(h.meetings, key)
			h.spare = append(h.spare, m)
		}
		l.script.touches--
		h.entity(l.other).touches--
		if !h.scene.closing {
			h.call(life, &contact, l, exitHook)
		}
	}
}

// endScript sends a script its Exits, just before it stops running.
func (h *contactHub) endScript(life *lifecycle, s *script) {
	if s.touches > 0 {
		h.endAround(life, s.object, func(l listener) bool { return l.script == s }, func() bool { return s.touches > 0 })
	}
}

// involves reports whether any script is owed an Exit that names the object.
func (h *contactHub) involves(o *GameObject) bool {
	return o.identity.Index() < len(h.entities) && h.entities[o.identity.Index()].touches > 0
}

// endObject sends both sides the Exits of an object that is being torn down, while it can still be read.
func (h *contactHub) endObject(life *lifecycle, o *GameObject) {
	owed := func() bool {
		return h.involves(o) || slices.ContainsFunc(o.scripts, func(s *script) bool { return s.touches > 0 })
	}
	if len(h.meetings) > 0 && owed() {
		h.endAround(life, o, func(l listener) bool { return l.other == o || l.script.object == o }, owed)
	}
}

func (h *contactHub) endAround(life *lifecycle, o *GameObject, ends func(listener) bool, owed func() bool) {
	var buffer [8]physics.Contact
	for _, c := range h.scene.physics.AppendContacts(buffer[:0], o.entity) {
		h.endMeeting(life, keyOf(&c), ends)
	}
	// What is left is contacts that the physics has ended, and whose turn has not come.
	if owed() {
		h.endAnywhere(life, func(m *meeting) bool { return slices.ContainsFunc(m.told, ends) }, ends)
	}
}

// endUnheard ends the meetings of contacts that have passed to a Rigidbody with no listeners.
func (h *contactHub) endUnheard(life *lifecycle) {
	h.endAnywhere(life, func(m *meeting) bool { return m.round != h.round }, everyone)
}

func (h *contactHub) endAnywhere(life *lifecycle, picks func(*meeting) bool, ends func(listener) bool) {
	var keys []pairKey
	for key, m := range h.meetings {
		if picks(m) {
			keys = append(keys, key)
		}
	}
	slices.SortFunc(keys, func(x, y pairKey) int { return cmp.Or(cmp.Compare(x.a, y.a), cmp.Compare(x.b, y.b)) })
	for _, key := range keys {
		h.endMeeting(life, key, ends)
	}
}
