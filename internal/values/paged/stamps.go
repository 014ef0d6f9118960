package paged

import (
	"iter"
	"reflect"
	"sync/atomic"

	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/internal/values/plan"
)

const (
	// PageLen is the number of items in a page. With fewer, the stamps would slow down the copy of an array that has changed all over.
	PageLen   = 1 << pageShift
	pageShift = 7
	// groupPages is the number of pages that one comparison can rule out.
	groupPages = 64
	// densePages is the number of touched pages from which one copy of their whole group is quicker than many short ones.
	densePages = 24
	// touched is in place of the stamp of what has been written since it was last copied.
	touched = 0
)

// lastStamp is shared by all arrays, so that no stamp is given twice, whichever is copied to whichever.
// Stamps decide only how much is copied, and never a result.
var lastStamp atomic.Uint64

// Stamps names the contents of each page of an array that is kept elsewhere. Two arrays that have the same stamp
// on a page have the same items in it. In the zero value every page counts as touched. Hashes leave it out.
type Stamps struct {
	pages  []uint64
	groups []uint64 // A group is touched if any of its pages is.
	length int
	// halvings says how many times the pages have been halved from PageLen.
	halvings uint8
}

func init() { plan.LeaveOut(reflect.TypeFor[Stamps]()) }

func (s *Stamps) shift() uint8 { return (pageShift - s.halvings) & 7 }

// fitTo gives large items pages of about a kilobyte, so that a few movers among them do not touch every page.
func (s *Stamps) fitTo(itemBytes uintptr) {
	const smallItem, pageBytes = 64, 1024
	s.halvings = 0
	for itemBytes > smallItem && s.halvings < pageShift && itemBytes<<s.shift() > pageBytes {
		s.halvings++
	}
}

// Touch notes a write to an item, or that it has been appended. It only reads if the page is touched already.
func (s *Stamps) Touch(i int) {
	if page := uint(i) >> s.shift(); page < uint(len(s.pages)) && s.pages[page] != touched {
		s.pages[page] = touched
		s.groups[page/groupPages] = touched
	}
}

// TouchRange is Touch for the items from one up to, but not including, another.
func (s *Stamps) TouchRange(from, to int) {
	first := from >> s.shift()
	end := min(s.pagesFor(to), len(s.pages))
	if from < to && first < end {
		clear(s.pages[first:end])
		clear(s.groups[first/groupPages : groupsFor(end)])
	}
}

// TouchAll is Touch for every item.
func (s *Stamps) TouchAll() {
	s.pages = s.pages[:0]
	s.groups = s.groups[:0]
	s.length = 0
}

// InUse reports whether Touch can have any effect, which it cannot until the array is first copied.
func (s *Stamps) InUse() bool { return s.length > 0 }

// SetLen gives the array's present length. The methods below need that of both arrays.
func (s *Stamps) SetLen(n int) {
	if n == s.length {
		return
	}
	shorter := min(n, s.length)
	s.resize(n)
	s.Touch(shorter)
	if group := (shorter >> s.shift()) / groupPages; group < len(s.groups) {
		s.groups[group] = touched
	}
}

func (s *Stamps) resize(n int) {
	pages := s.pagesFor(n)
	groups := groupsFor(pages)
	s.pages = grow.ToLen(s.pages, pages)[:pages]
	s.groups = grow.ToLen(s.groups, groups)[:groups]
	s.length = n
}

func (s *Stamps) pagesFor(items int) int { return (items + 1<<s.shift() - 1) >> s.shift() }

func groupsFor(pages int) int { return (pages + groupPages - 1) / groupPages }

// pagesIn returns the stamps of a group's pages, of which there are none past the array's end.
func (s *Stamps) pagesIn(group int) []uint64 {
	first := min(group*groupPages, len(s.pages))
	return s.pages[first:min(first+groupPages, len(s.pages))]
}

// fillDenseGroups touches all of each group that has densePages.
func (s *Stamps) fillDenseGroups() {
	for group, stamp := range s.groups {
		if stamp == touched && isDense(s.pagesIn(group)) {
			clear(s.pagesIn(group))
		}
	}
}

func isDense(pages []uint64) bool {
	count := 0
	for _, stamp := range pages {
		if stamp == touched {
			count++
		}
		if count == densePages {
			return true
		}
	}
	return false
}

// Touched visits the ranges of items, each from one up to another, that may have been written since the last copy.
func (s *Stamps) Touched() iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for group, stamp := range s.groups {
			if stamp != touched {
				continue
			}
			pages := s.pagesIn(group)
			step := 1
			if isDense(pages) {
				clear(pages)
				step = len(pages)
			}
			for i := 0; i < len(pages); i += step {
				from := (group*groupPages + i) << s.shift()
				if pages[i] == touched && !yield(from, min(from+step<<s.shift(), s.length)) {
					return
				}
			}
		}
	}
}

// Differing visits the ranges of source's items, each from one up to another, that this array lacks or may have otherwise.
func (s *Stamps) Differing(source *Stamps) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		s.fillDenseGroups()
		source.fillDenseGroups()
		source.seal()
		for from, to := s.nextRun(source, 0); from < to; from, to = s.nextRun(source, to) {
			if !yield(from<<s.shift(), min(to<<s.shift(), source.length)) {
				return
			}
		}
	}
}

// nextRun returns the first run of pages, from a given one on, whose stamps are not those of source.
func (s *Stamps) nextRun(source *Stamps, page int) (from, to int) {
	theirs := source.pages
	ours := s.pages[:min(len(s.pages), len(theirs))]
	for page < len(ours) && ours[page] == theirs[page] {
		if group := page / groupPages; s.groups[group] == source.groups[group] {
			page = min((group+1)*groupPages, len(ours))
		} else {
			page++
		}
	}
	from = page
	for page < len(ours) && ours[page] != theirs[page] {
		page++
	}
	if page >= len(ours) {
		return from, len(theirs)
	}
	return from, page
}

// Adopt notes that the array has been made equal to source's.
func (s *Stamps) Adopt(source *Stamps) {
	source.seal()
	s.SetLen(source.length)
	for group, stamp := range source.groups {
		if s.groups[group] != stamp {
			s.groups[group] = stamp
			copy(s.pagesIn(group), source.pagesIn(group))
		}
	}
}

// seal gives a new stamp to all that has been touched.
func (s *Stamps) seal() {
	var fresh uint64
	for group, stamp := range s.groups {
		if stamp != touched {
			continue
		}
		if fresh == 0 {
			fresh = lastStamp.Add(1)
		}
		s.groups[group] = fresh
		pages := s.pagesIn(group)
		for i, stamp := range pages {
			if stamp == touched {
				pages[i] = fresh
			}
		}
	}
}
