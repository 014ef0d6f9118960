package paged

import (
	"unsafe"

	"github.com/facet/facet/internal/values/grow"
)

// Slice is a slice of values that an assignment copies whole. It hashes as a []T does. The zero value is empty.
//
// Whoever writes to an item must Touch it, before or after, with no CopyFrom in between.
// Assigning a Slice moves it: only one of the two may be used afterwards.
type Slice[T any] struct {
	items  []T
	stamps Stamps
}

// Of returns a Slice that owns the items.
func Of[T any](items []T) Slice[T] { return Slice[T]{items: items} }

// Len returns the number of items.
func (s *Slice[T]) Len() int { return len(s.items) }

// Items returns the items. They stay where they are until the Slice grows.
func (s *Slice[T]) Items() []T { return s.items }

// At returns an item, and does not touch it.
func (s *Slice[T]) At(i int) *T { return &s.items[i] }

// Edit touches an item and returns it.
func (s *Slice[T]) Edit(i int) *T {
	s.stamps.Touch(i)
	return &s.items[i]
}

// Touch notes a write to an item. Several goroutines may call it at once only for items that are touched already.
func (s *Slice[T]) Touch(i int) { s.stamps.Touch(i) }

// TouchAll notes a write to every item, in constant time.
func (s *Slice[T]) TouchAll() { s.stamps.TouchAll() }

// Append adds an item at the end.
func (s *Slice[T]) Append(item T) {
	s.stamps.Touch(len(s.items))
	s.items = append(s.items, item)
}

// Resize cuts the slice to a length, or lengthens it with zeros.
func (s *Slice[T]) Resize(n int) {
	s.stamps.TouchRange(len(s.items), n)
	s.items = grow.ToLen(s.items, n)[:n]
}

// Compare visits the ranges of source's items that CopyFrom would copy, each from one index up to another.
func (s *Slice[T]) Compare(source *Slice[T], visit func(from, to int)) {
	prepare(s.items, &s.stamps)
	prepare(source.items, &source.stamps)
	for from, to := range s.stamps.Differing(&source.stamps) {
		visit(from, to)
	}
}

// CopyFrom makes s equal to source, reusing its memory. It writes to source's stamps.
func (s *Slice[T]) CopyFrom(source *Slice[T]) {
	Copy(&s.items, &s.stamps, source.items, &source.stamps)
}

// Copy is Slice.CopyFrom for slices whose stamps are kept beside them.
func Copy[T any](items *[]T, stamps *Stamps, source []T, sourceStamps *Stamps) {
	prepare(*items, stamps)
	prepare(source, sourceStamps)
	*items = grow.ToLen(*items, len(source))[:len(source)]
	for from, to := range stamps.Differing(sourceStamps) {
		copy((*items)[from:to], source[from:to])
	}
	stamps.Adopt(sourceStamps)
}

func prepare[T any](items []T, stamps *Stamps) {
	if !stamps.InUse() {
		stamps.fitTo(unsafe.Sizeof(items[0]))
	}
	stamps.SetLen(len(items))
}
