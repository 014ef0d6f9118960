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

	digest xxhash.Digest
	// sums holds the hash of what has been reached by reference or, while it is being gone through, its depth.
	sums map[identity]reached
	// A rough hasher follows references only so deep, and keeps no record. It puts a map's entries in order,
	// which matters only where they lead into a cycle.
	rough bool
	depth int

	nesting int
}

const roughDepth = 3

type reached struct {
	sum   uint64
	depth int // 0 once the sum is known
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
	_, _ = h.digest.WriteString(text) // never fails
}

func (h *Hasher) bytes(b []byte) { _, _ = h.digest.Write(b) }

// Values adds n values that lie side by side. Of a func, a channel or a kept pointer it adds only whether it is nil.
func (h *Hasher) Values(p *Plan, at unsafe.Pointer, n int) {
	if p.dense() {
		h.bytes(bytesAt(at, uintptr(n)*p.size))
		return
	}
	if h.nesting > maxNesting {
		panic("ecs: Hash: " + tooDeep(p).Error())
	}
	h.nesting++
	for i := range uintptr(n) {
		for j := range p.steps {
			h.part(&p.steps[j], unsafe.Add(at, i*p.size+p.steps[j].offset))
		}
	}
	h.nesting--
}

func (h *Hasher) part(s *step, at unsafe.Pointer) {
	switch s.kind {
	case stepBytes:
		h.bytes(bytesAt(at, s.size))
	case stepString:
		h.Text(*(*string)(at))
	case stepKept:
		h.present(*(*unsafe.Pointer)(at))
	case stepPointer:
		target := *(*unsafe.Pointer)(at)
		if anchor, offset := h.Anchors.find(target); anchor != nil {
			h.Text(plan.Name(anchor.of))
			h.Number(uint64(offset))
		} else if h.present(target) {
			h.follow(identity{address: target, plan: s.elem}, func() { h.Values(s.elem, target, 1) })
		}
	case stepSlice:
		h.slice(s.elem, *(*sliceHeader)(at))
	case stepArray:
		h.Values(s.elem, at, s.typ.Len())
	case stepMap:
		m := reflect.NewAt(s.typ, at).Elem()
		h.Number(uint64(m.Len()))
		if m.Len() > 0 && !h.rough {
			h.follow(identity{address: m.UnsafePointer()}, func() { h.entries(s, m) })
		}
	case stepInterface:
		if value := reflect.NewAt(s.typ, at).Elem().Elem(); h.present(*(*unsafe.Pointer)(at)) {
			h.Text(plan.Name(value.Type()))
			h.Values(PlanOf(value.Type()), addressOf(value), 1)
		}
	case stepOwnCopy:
		h.Values(s.elem, at, 1)
	}
}

func (h *Hasher) present(p unsafe.Pointer) bool {
	if p == nil {
		h.Number(0)
	} else {
		h.Number(1)
	}
	return p != nil
}

func (h *Hasher) slice(elem *Plan, s sliceHeader) {
	h.Number(uint64(s.length))
	if elem.flat || s.length == 0 {
		h.Values(elem, s.data, s.length)
	} else {
		h.follow(identity{s.data, elem, s.length, s.capacity}, func() { h.Values(elem, s.data, s.length) })
	}
}

// follow adds the hash of a thing's content, which it works out once. A way back into a cycle adds how far back it leads.
func (h *Hasher) follow(id identity, content func()) {
	h.depth++
	defer func() { h.depth-- }()
	if h.rough {
		if h.depth <= roughDepth {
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
		r = reached{sum: h.apart(content)}
		h.sums[id] = r
	}
	if r.depth > 0 {
		r.sum = uint64(h.depth - r.depth)
	}
	h.Number(r.sum)
}

// apart returns the hash of what content adds, and leaves the running sum as it was.
func (h *Hasher) apart(content func()) uint64 {
	outer := h.digest
	h.digest.Reset()
	content()
	sum := h.digest.Sum64()
	h.digest = outer
	return sum
}

func (h *Hasher) entries(s *step, m reflect.Value) {
	type entry struct {
		rank       uint64
		key, value unsafe.Pointer
	}
	entries := make([]entry, 0, m.Len())
	ranker := Hasher{Anchors: h.Anchors, rough: true}
	for key, value := range m.Seq2() {
		e := entry{key: addressOf(key), value: addressOf(value)}
		ranker.Reset()
		ranker.Values(s.key, e.key, 1)
		ranker.Values(s.elem, e.value, 1)
		e.rank = ranker.Sum()
		entries = append(entries, e)
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.rank, b.rank) })
	var total uint64
	for _, e := range entries {
		total += h.apart(func() {
			h.Values(s.key, e.key, 1)
			h.Values(s.elem, e.value, 1)
		})
	}
	h.Number(total)
}
