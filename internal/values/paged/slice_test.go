package paged

import (
	"reflect"
	"slices"
	"testing"
	"unsafe"

	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"github.com/facet/facet/internal/values/deep"
	"github.com/facet/facet/internal/values/plan"
	"pgregory.net/rapid"
)

func TestCopiesInAnyOrderAreThoseOfPlainSlices(t *testing.T) {
	const group = PageLen * groupPages
	lengths := []int{0, 1, PageLen - 1, PageLen, PageLen + 1, 300, group - 1, group, group + 1, group + PageLen, 2*group + 70}
	seeded.Check(t, func(t *rapid.T) {
		var got [4]Slice[int]
		var want [4][]int
		number := func(n int) int { return rapid.IntRange(0, n-1).Draw(t, "number") }
		for fresh := 1; fresh < 80; fresh++ {
			i := number(len(got))
			switch number(7) {
			case 0:
				n := lengths[number(len(lengths))]
				got[i].Resize(n)
				want[i] = append(want[i], make([]int, n)...)[:n]
			case 1:
				got[i].Append(fresh)
				want[i] = append(want[i], fresh)
			case 2, 3:
				if n := len(want[i]); n > 0 {
					at := min(lengths[number(len(lengths))], n-1)
					*got[i].Edit(at) = fresh
					want[i][at] = fresh
				}
			default:
				source := number(len(got))
				got[i].CopyFrom(&got[source])
				want[i] = slices.Clone(want[source])
			}
			expect.Same(t, slices.Equal(got[i].Items(), want[i]), true)
		}
	})
}

func TestOnlyTouchedPagesAreCopied(t *testing.T) {
	var live, saved Slice[int]
	live.Resize(100_000)
	saved.CopyFrom(&live)
	live.Touch(5)
	live.Touch(128)
	saved.Touch(70_000)
	live.Append(1)
	var ranges [][2]int
	saved.Compare(&live, func(from, to int) { ranges = append(ranges, [2]int{from, to}) })
	expect.Equal(t, ranges, [][2]int{{0, 256}, {69_888, 70_016}, {99_968, 100_001}})
	expect.NoAllocations(t, 5, func() {
		live.Touch(9)
		saved.CopyFrom(&live)
	})
}

func hashOf[T any](value *T) uint64 {
	h := deep.Hasher{Anchors: &deep.Anchors{}}
	h.Reset()
	h.Values(plan.Of(reflect.TypeFor[T]()), unsafe.Pointer(value), 1)
	return h.Sum()
}

func TestASliceHashesAsItsItemsDo(t *testing.T) {
	items := []int{1, 2, 3}
	live := Of(items)
	new(Slice[int]).CopyFrom(&live)
	expect.Equal(t, hashOf(&live), hashOf(&items))
}
