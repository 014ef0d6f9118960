package deep

import (
	"cmp"
	"encoding/binary"
	"reflect"
	"slices"
	"unsafe"

	"github.com/cespare/xxhash/v2"
	"github.com/facet/facet/internal/values/plan"
)

// Hasher sums up values by content. Addresses, padding, the order of a map and whether two equal things
// are one or two play no part, so the sum is the same in every run and for a copy. Reset it before use.
type Hasher struct {
	Anchors *Anchors
	// Identify, if set, is offered each pointer to a script, or to what is outside snapshots.
	// If it returns a number that is not 0, that stands for what the pointer leads to.
	Identify func(pointer any) uint64

	digest xxhash.Digest
	// sums holds the hash of what has been reached by reference or, while it is being gone through, its depth.
	sums map[identity]reached
	// A shallow hasher follows references only so deep, and keeps no record. It puts a map's entries in order,
	// which matters only where they lead into a cycle.
	shallow bool
	depth   int

	nesting int
}

const shallowDepth = 3

// reached is what is known of a thing that a reference leads to.
type reached struct {
	sum   uint64
	depth int // It is 0 once the sum is known.
}

// Reset starts a new sum.
func (h *Hasher) Reset() {
	h.digest.Reset()
	clear(h.sums)
}

// Sum returns the hash of all that was added.
func (h *Hasher) Sum() uint64 { return h.digest.Sum64() }

// Number adds a number.
func (h *Hasher) Number(n uint64) {
	var bytes [8]byte
	binary.LittleEndian.PutUint64(bytes[:], n)
	h.bytes(bytes[:])
}

// Text adds a string.
func (h *Hasher) Text(text string) {
	h.Number(uint64(len(text)))
	_, _ = h.digest.WriteString(text) // It never fails.
}

func (h *Hasher) bytes(b []byte) { _, _ = h.digest.Write(b) }

// Values adds n values that lie side by side. Of a func, a channel or a kept pointer it adds only whether it is nil.
func (h *Hasher) Values(p *plan.Plan, at unsafe.Pointer, n int) {
	if p.Dense {
		h.bytes(bytesAt(at, uintptr(n)*p.Size))
		return
	}
	if h.nesting > maxNesting {
		panic("ecs: Hash: " + tooDeep(p).Error())
	}
	h.nesting++
	for i := range uintptr(n) {
		for j := range p.Steps {
			h.part(&p.Steps[j], unsafe.Add(at, i*p.Size+p.Steps[j].Offset))
		}
	}
	h.nesting--
}

func (h *Hasher) part(s *plan.Step, at unsafe.Pointer) {
	switch s.Kind {
	case plan.Bytes:
		h.bytes(bytesAt(at, s.Size))
	case plan.String:
		h.Text(*(*string)(at))
	case plan.Kept:
		if target := *(*unsafe.Pointer)(at); !h.identified(s, target) {
			h.present(target)
		}
	case plan.Pointer:
		target := *(*unsafe.Pointer)(at)
		if s.Script && h.identified(s, target) {
			return
		}
		if anchor, offset := h.Anchors.find(target); anchor != nil {
			h.Text(plan.Name(anchor.of))
			h.Number(uint64(offset))
		} else if h.present(target) {
			h.follow(identity{address: target, plan: s.Elem}, func() { h.Values(s.Elem, target, 1) })
		}
	case plan.Slice:
		h.slice(s.Elem, *(*sliceHeader)(at))
	case plan.Array:
		h.Values(s.Elem, at, s.Type.Len())
	case plan.Map:
		m := reflect.NewAt(s.Type, at).Elem()
		h.Number(uint64(m.Len()))
		if m.Len() > 0 && !h.shallow {
			h.follow(identity{address: m.UnsafePointer()}, func() { h.entries(s, m) })
		}
	case plan.Interface:
		if value := reflect.NewAt(s.Type, at).Elem().Elem(); h.present(*(*unsafe.Pointer)(at)) {
			h.Text(plan.Name(value.Type()))
			h.Values(plan.Of(value.Type()), addressOf(value), 1)
		}
	case plan.OwnCopy:
		h.Values(s.Elem, at, 1)
	}
}

// identified adds the number that Identify has for a pointer, and reports whether there is one.
func (h *Hasher) identified(s *plan.Step, target unsafe.Pointer) bool {
	if h.Identify == nil || target == nil || s.Type.Kind() != reflect.Pointer {
		return false
	}
	number := h.Identify(plan.Box(s.Type, target))
	if number != 0 {
		h.Number(number)
	}
	return number != 0
}

// present adds whether a pointer is set, and returns that.
func (h *Hasher) present(p unsafe.Pointer) bool {
	if p == nil {
		h.Number(0)
	} else {
		h.Number(1)
	}
	return p != nil
}

func (h *Hasher) slice(elem *plan.Plan, s sliceHeader) {
	h.Number(uint64(s.length))
	if elem.Flat || s.length == 0 {
		h.Values(elem, s.data, s.length)
	} else {
		h.follow(identity{s.data, elem, s.length, s.capacity}, func() { h.Values(elem, s.data, s.length) })
	}
}

// follow adds the hash of a thing's content, which it works out once. A way back into a cycle adds how far back it leads.
func (h *Hasher) follow(id identity, content func()) {
	h.depth++
	defer func() { h.depth-- }()
	if h.shallow {
		if h.depth <= shallowDepth {
			content()
		}
		return
	}
	r, known := h.sums[id]
	if !known {
		if h.sums == nil {
			h.sums = map[identity]reached{}
		}
		h.sums[id] = reached{depth: h.depth}
		r = reached{sum: h.separately(content)}
		h.sums[id] = r
	}
	if r.depth > 0 {
		r.sum = uint64(h.depth - r.depth)
	}
	h.Number(r.sum)
}

// separately returns the hash of what content adds, and leaves the running sum as it was.
func (h *Hasher) separately(content func()) uint64 {
	outer := h.digest
	h.digest.Reset()
	content()
	sum := h.digest.Sum64()
	h.digest = outer
	return sum
}

// entries adds a map's entries in a way that does not depend on their order.
func (h *Hasher) entries(s *plan.Step, m reflect.Value) {
	type entry struct {
		rank       uint64
		key, value unsafe.Pointer
	}
	entries := make([]entry, 0, m.Len())
	orderHasher := h.shallowTwin()
	for key, value := range m.Seq2() {
		e := entry{key: addressOf(key), value: addressOf(value)}
		orderHasher.Reset()
		orderHasher.Values(s.Key, e.key, 1)
		orderHasher.Values(s.Elem, e.value, 1)
		e.rank = orderHasher.Sum()
		entries = append(entries, e)
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.rank, b.rank) })
	var total uint64
	for _, e := range entries {
		total += h.separately(func() {
			h.Values(s.Key, e.key, 1)
			h.Values(s.Elem, e.value, 1)
		})
	}
	h.Number(total)
}

func (h *Hasher) shallowTwin() Hasher {
	return Hasher{Anchors: h.Anchors, Identify: h.Identify, shallow: true}
}

// Rank returns a quick hash of one value, to put a map's keys in order by. It leaves the running sum alone.
func (h *Hasher) Rank(p *plan.Plan, at unsafe.Pointer) uint64 {
	twin := h.shallowTwin()
	twin.Reset()
	twin.Values(p, at, 1)
	return twin.Sum()
}
