package rows

import (
	"iter"
	"math/bits"
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/facet/facet/internal/values/grow"
)

// Set is a set of row numbers: a bit for each row, and above those a bit for each word that may have one.
// So going through a set takes time by the rows that it has, however they are scattered.
// The zero Set is empty, and has room for no row.
type Set struct {
	words   []uint64
	summary []uint64
	used    uint32 // It is 0 if the summary is all zero. It is a whole word for the sake of AddShared.
}

// Reserve makes room for the rows below n.
func (s *Set) Reserve(n int) {
	s.words = grow.ToLen(s.words, wordsFor(n))
	s.summary = grow.ToLen(s.summary, wordsFor(len(s.words)))
}

// Shrink gives up the room for rows from n on, which the set must not have.
func (s *Set) Shrink(n int) {
	smaller := Set{}
	smaller.Reserve(n)
	for row := range s.All() {
		smaller.Add(uint32(row))
	}
	*s = smaller
}

func wordsFor(n int) int { return (n + 63) / 64 }

// Used reports whether the set may have a row. It stays true after Remove, until Clear.
func (s *Set) Used() bool { return s.used != 0 }

// Add adds a row, for which there must be room. That is not checked, as every setter of a Transform comes here.
func (s *Set) Add(row uint32) {
	word := wordAt(s.words, row/64)
	before := *word
	*word = before | 1<<(row%64)
	if before == 0 {
		*wordAt(s.summary, row/4096) |= 1 << (row / 64 % 64)
		s.used = 1
	}
}

func wordAt(words []uint64, i uint32) *uint64 {
	return (*uint64)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(words)), uintptr(i)*8))
}

// AddShared is AddWord for several goroutines at once.
func (s *Set) AddShared(word uint32, rows uint64) {
	if atomic.LoadUint64(&s.words[word])&rows == rows {
		return
	}
	atomic.OrUint64(&s.words[word], rows)
	summary := &s.summary[word/64]
	if bit := uint64(1) << (word % 64); atomic.LoadUint64(summary)&bit == 0 {
		atomic.OrUint64(summary, bit)
		atomic.StoreUint32(&s.used, 1)
	}
}

// AddRange adds the rows from one up to, but not including, another.
func (s *Set) AddRange(from, to int) {
	for from < to {
		n := min(64-from%64, to-from)
		s.AddWord(from/64, ^uint64(0)>>(64-n)<<(from%64))
		from += n
	}
}

// AddWord adds those of the 64 rows from 64 * word on whose bits are given.
func (s *Set) AddWord(word int, rows uint64) {
	s.words[word] |= rows
	s.summary[word/64] |= 1 << (word % 64)
	s.used = 1
}

// AddAll adds the rows of another set, for which there must be room.
func (s *Set) AddAll(other *Set) {
	if !other.Used() {
		return
	}
	for i, summary := range other.summary {
		if summary == 0 {
			continue
		}
		s.summary[i] |= summary
		from := other.span(i, summary)
		to := s.words[64*i+bits.TrailingZeros64(summary):][:len(from)]
		for word, rows := range from {
			to[word] |= rows
		}
	}
	s.used = 1
}

// span returns the words from the first to the last that a word of the summary names. Going through
// the few empty ones between them is quicker than picking out the others.
func (s *Set) span(i int, summary uint64) []uint64 {
	return s.words[64*i+bits.TrailingZeros64(summary) : 64*i+bits.Len64(summary)]
}

// TakeAll is AddAll followed by the other set's Clear. If s is empty that only swaps their memory, so they must have the same room.
func (s *Set) TakeAll(other *Set) {
	if s.Used() {
		s.AddAll(other)
		other.Clear()
	} else {
		*s, *other = *other, *s
	}
}

// Has reports whether the set has a row.
func (s *Set) Has(row uint32) bool { return s.Used() && s.words[row/64]&(1<<(row%64)) != 0 }

// Remove takes a row out, and reports whether it was there.
func (s *Set) Remove(row uint32) bool {
	if !s.Has(row) {
		return false
	}
	s.words[row/64] &^= 1 << (row % 64)
	return true
}

// Clear empties the set.
func (s *Set) Clear() {
	if !s.Used() {
		return
	}
	for i, summary := range s.summary {
		if summary != 0 {
			clear(s.span(i, summary))
			s.summary[i] = 0
		}
	}
	s.used = 0
}

// Len returns the number of rows.
func (s *Set) Len() (n int) {
	for word := range s.Words() {
		n += bits.OnesCount64(s.words[word])
	}
	return n
}

// All visits the rows in rising order.
func (s *Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, summary := range s.summary {
			for ; summary != 0; summary &= summary - 1 {
				word := 64*i + bits.TrailingZeros64(summary)
				for rows := s.words[word]; rows != 0; rows &= rows - 1 {
					if !yield(64*word + bits.TrailingZeros64(rows)) {
						return
					}
				}
			}
		}
	}
}

// Words visits the index of each run of 64 rows that may have a member.
func (s *Set) Words() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, summary := range s.summary {
			for ; summary != 0; summary &= summary - 1 {
				if !yield(64*i + bits.TrailingZeros64(summary)) {
					return
				}
			}
		}
	}
}

// Pack is a compact copy of a Set, for a snapshot: pairs of a word's index and its bits.
type Pack []uint64

// Pack appends the set's rows to an emptied Pack.
func (s *Set) Pack(into Pack) Pack {
	into = slices.Grow(into[:0], 2*min(len(s.words), 8)) // A few more changes than last time should not allocate.
	for word := range s.Words() {
		if s.words[word] != 0 {
			into = append(into, uint64(word), s.words[word])
		}
	}
	return into
}

// AddPack adds the rows of a Pack, for which there must be room.
func (s *Set) AddPack(from Pack) {
	for i := 0; i < len(from); i += 2 {
		s.AddWord(int(from[i]), from[i+1])
	}
}

// Fits reports whether a Pack from outside has its words in order, and no row at or past n.
func (p Pack) Fits(n int) bool {
	next := uint64(0)
	for i := 0; i+1 < len(p); i += 2 {
		if p[i] < next || p[i] > uint64(n/64) || p[i+1] == 0 || int(p[i])*64+bits.Len64(p[i+1]) > n {
			return false
		}
		next = p[i] + 1
	}
	return len(p)%2 == 0
}
