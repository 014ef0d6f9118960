package ui

import (
	"cmp"
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/widgetorder"
)

// root is a widget with none above it in the hierarchy.
type root struct {
	entity ecs.Entity
	order  int    // the widget's Order
	rank   uint64 // settles ties: newer widgets have higher ranks
}

// overFollowers is set in the rank of a root that follows nothing, which puts it over all that do.
const overFollowers = 1 << 63

func (s *Screen) isRoot(e ecs.Entity) bool { return s.shows(e) && s.widgetAbove(e) == 0 }

// noteRoot lists a widget if it has become a root.
func (s *Screen) noteRoot(e ecs.Entity) {
	s.work++
	if !s.isListedRoot[e] && s.isRoot(e) {
		s.isListedRoot[e] = true
		s.roots = append(s.roots, root{entity: e})
	}
}

// dropFormerRoots takes out the listed widgets that are roots no more.
func (s *Screen) dropFormerRoots() {
	s.roots = slices.DeleteFunc(s.roots, func(r root) bool {
		former := !s.isRoot(r.entity)
		if former {
			delete(s.isListedRoot, r.entity)
		}
		return former
	})
}

// sortRoots puts the roots in order from the back to the front.
func (s *Screen) sortRoots() {
	s.dropFormerRoots()
	ranks := ecs.Resource[widgetorder.Order](s.world)
	for i := range s.roots {
		r := &s.roots[i]
		widget := s.widgets.Of(r.entity)
		r.order = widget.Order
		r.rank = ranks.Of(r.entity.Index())
		if !widget.Follows {
			r.rank |= overFollowers
		}
	}
	slices.SortFunc(s.roots, func(a, b root) int {
		return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(a.rank, b.rank), cmp.Compare(a.entity, b.entity))
	})
}
