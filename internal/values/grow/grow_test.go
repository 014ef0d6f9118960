package grow

import (
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

func TestNewElementsAreZeroAndRoomIsReused(t *testing.T) {
	used := []int{1, 2, 3, 4}
	expect.Equal(t, ToLen(used, 2), []int{1, 2, 3, 4})
	expect.Equal(t, ToLen(used[:1], 3), []int{1, 0, 0})
	expect.Equal(t, ToLen(used, 6), []int{1, 0, 0, 4, 0, 0})
	expect.NoAllocations(t, 10, func() { used = ToLen(used[:0], 4) })
}
