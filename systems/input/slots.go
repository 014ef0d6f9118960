package input

import (
	"iter"
	"math/bits"
)

// slot numbers the keys and, after them, the actions, so that one piece of code tracks the presses of both.
type slot uint16

const slotCount = KeyCount + MaxActions

func actionSlot(index int) slot { return slot(KeyCount + index) }

// slotSet is a bit set of slots.
type slotSet [(slotCount + 63) / 64]uint64

func (s *slotSet) has(at slot) bool { return s[at/64]>>(at%64)&1 == 1 }

func (s *slotSet) set(at slot, member bool) {
	s[at/64] &^= 1 << (at % 64)
	if member {
		s[at/64] |= 1 << (at % 64)
	}
}

// all yields the members in order. The loop's body may remove the member that it is at.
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
