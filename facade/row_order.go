package facade

import "github.com/facet/facet/internal/values/rows"

// Scripts run in the order added, and a new object's row goes at the end of its table. So at first the calls walk
// through each column from one end to the other. But a row that is deleted is replaced by the last one, and after much
// of that each call would miss the cache. So the rows of a large scene are put back in order of age from time to time.

const (
	// sortFrom is the number of updating scripts from which their rows no longer stay in the cache.
	sortFrom = 8192
	// The rows are sorted once one in sortShare has been moved. A sort takes about as long as four frames of trivial scripts.
	sortShare = 8
)

// rowOrder decides when to sort. It goes by counts and not by times, since the order of rows is part of the game's state.
type rowOrder struct {
	moves          int // This many rows have been deleted since the last sort, each of which has put another out of place.
	deletedInFrame bool
}

func (r *rowOrder) noteDeleted() {
	r.moves++
	r.deletedInFrame = true
}

// sortIfDue is called at the end of each frame. It sorts only in one that has moved rows anyway, and so has voided all pointers into tables.
func (r *rowOrder) sortIfDue(s *Scene) {
	if !r.deletedInFrame {
		return
	}
	r.deletedInFrame = false
	if internalsOf(s).updates.Updating() < sortFrom {
		r.moves = 0
		return
	}
	if r.moves*sortShare <= s.world.Len() {
		return
	}
	r.moves = 0
	rows.Open(s.world).SortRows(func(yield func(uint64) bool) {
		for _, o := range s.objects.byAge {
			if !yield(uint64(o.entity)) {
				return
			}
		}
	})
}
