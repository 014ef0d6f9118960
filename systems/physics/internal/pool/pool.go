// Package pool stores records by small ids, which it reuses.
package pool

import "github.com/facet/facet/internal/values/paged"

// ID is an index into a pool. Zero is none.
type ID int32

// IDs hands out ids from 1 up, and those that were released first. The records are in Arrays of the caller's,
// so that what every step reads can be kept apart from the rest. Memory traffic is what limits a large scene.
type IDs struct {
	last ID
	free paged.Slice[ID]
}

// Take returns an id that is not in use.
func (p *IDs) Take() ID {
	if last := p.free.Len() - 1; last >= 0 {
		id := *p.free.At(last)
		p.free.Resize(last)
		return id
	}
	p.last++
	return p.last
}

// Release frees an id. Its records should be cleared.
func (p *IDs) Release(id ID) { p.free.Append(id) }

// Last returns the highest id that has been taken.
func (p *IDs) Last() ID { return p.last }

// CopyFrom makes p equal to from, reusing its memory.
func (p *IDs) CopyFrom(from *IDs) {
	p.last = from.last
	p.free.CopyFrom(&from.free)
}

// Array has a record for each id. A copy takes only the pages that have been touched, so whoever writes to a record
// must Edit or Touch it at some time before the next copy.
type Array[T any] struct{ records paged.Slice[T] }

// At returns a record without touching it.
func (a *Array[T]) At(id ID) *T { return a.records.At(int(id)) }

// Edit touches a record and returns it.
func (a *Array[T]) Edit(id ID) *T { return a.records.Edit(int(id)) }

// Touch notes a write to a record.
func (a *Array[T]) Touch(id ID) { a.records.Touch(int(id)) }

// Reach is Edit for an id that may be new. It may move the other records, which invalidates pointers to them.
func (a *Array[T]) Reach(id ID) *T {
	if int(id) >= a.records.Len() {
		a.records.Resize(int(id) + 1)
	}
	return a.Edit(id)
}

// Clear zeroes a record.
func (a *Array[T]) Clear(id ID) { *a.Edit(id) = *new(T) }

// All returns the records, for reading.
func (a *Array[T]) All() []T { return a.records.Items() }

// CopyFrom makes a equal to from, reusing its memory.
func (a *Array[T]) CopyFrom(from *Array[T]) { a.records.CopyFrom(&from.records) }

// Differing counts the records that CopyFrom would copy.
func (a *Array[T]) Differing(from *Array[T]) (count int) {
	a.records.Compare(&from.records, func(first, end int) { count += end - first })
	return count
}

// Refill makes a slice a copy of another, reusing its memory.
func Refill[T any](s *[]T, from []T) { *s = append((*s)[:0], from...) }
