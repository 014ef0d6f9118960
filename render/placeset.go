package render

import (
	"math/bits"

	"github.com/facet/facet/internal/math/culling"
)

// placeSet has a bit for each of a block's instances. Unlike a rows.Set it has no summary, so workers may each change their own words.
type placeSet []culling.Lanes

const placesPerWord = culling.LaneCount

func (s placeSet) add(place int32) {
	s[uint32(place)/placesPerWord] |= 1 << (uint32(place) % placesPerWord)
}

func (s placeSet) has(place int32) bool {
	return s[uint32(place)/placesPerWord]>>(uint32(place)%placesPerWord)&1 != 0
}

// addRange adds the places from one up to, but not including, another.
func (s placeSet) addRange(from, to int) {
	for from < to {
		count := min(placesPerWord-from%placesPerWord, to-from)
		s[from/placesPerWord] |= culling.FirstLanes(count) << (from % placesPerWord)
		from += count
	}
}

// next returns the first place from one on that the set has. There must be one.
func (s placeSet) next(from int32) int32 {
	word := uint32(from) / placesPerWord
	lanes := s[word] &^ (1<<(uint32(from)%placesPerWord) - 1)
	for lanes == 0 {
		word++
		lanes = s[word]
	}
	return int32(word)*placesPerWord + int32(bits.TrailingZeros64(uint64(lanes)))
}

// cut returns the set without the places from one on, and with no room for them.
func (s placeSet) cut(end int) placeSet {
	s = s[:wordsFor(end)]
	if used := end % placesPerWord; used > 0 {
		s[len(s)-1] &= culling.FirstLanes(used)
	}
	return s
}

// withRoom returns the set with room for the places below an end.
func (s placeSet) withRoom(end int) placeSet {
	before := len(s)
	s = roomy(s, max(wordsFor(end), before))
	clear(s[before:])
	return s
}

func (s placeSet) len() (count int) {
	for _, lanes := range s {
		count += lanes.Len()
	}
	return count
}

func wordsFor(places int) int { return (places + placesPerWord - 1) / placesPerWord }
