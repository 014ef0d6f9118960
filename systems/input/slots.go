package input

import (
	"iter"
	"math/bits"
)

// slot is a key, or past the keys an action: steps see both by the same rule.
type slot uint16

const slotCount = KeyCount + MaxActions

func actionSlot(index int) slot { return slot(KeyCount + index) }

type slotSet [(slotCount + 63) / 64]uint64

func (s *slotSet) has(at slot) bool { return s[at/64]>>(at%64)&1 == 1 }

func (s *slotSet) put(at slot, member bool) {
	s[at/64] &^= 1 << (at % 64)
	if member {
		s[at/64] |= 1 << (at % 64)
	}
}

// all lets the loop take out the member that it is at.
func (s *slotSet) all() iter.Seq[slot] {
	return func(yield func(slot) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(slot(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
