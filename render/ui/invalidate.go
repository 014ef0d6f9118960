package ui

import (
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/rows"
)

// maxMoves is how many changes of parent are followed one by one. Past it, starting afresh is as cheap.
const maxMoves = 4096

// watch has the screen hear of all that its nodes and its list of roots depend on.
func (s *Screen) watch() {
	s.changed = s.world.Query(
		s.widgets.Changed(),
		s.layouts.Optional().Changed(),
		s.skins.Optional().Changed(),
		s.themes.Optional().Changed(),
		s.textStyles.Optional().Changed(),
		s.scrollViews.Optional().Changed(),
		s.sliders.Optional().Changed(),
		s.toggles.Optional().Changed(),
		s.dropdowns.Optional().Changed(),
		s.textFields.Optional().Changed(),
		ecs.NoRewind(),
	)
	s.tree.OnReparent(func(child ecs.Entity) {
		if len(s.moved) == maxMoves {
			s.forgetAll()
		}
		if !s.stale {
			s.moved = append(s.moved, child)
		}
	})

	// A Restore may put siblings in another order, which nothing else reports.
	rows.Open(s.world).OnRestore(s.forgetAll)
	s.world.Track(ecs.Tracker{Shrink: s.shrink})
	s.forgetAll()
}

func (s *Screen) forgetAll() {
	s.stale = true
	s.moved = s.moved[:0]
}

func (s *Screen) shrink() {
	s.nodes = map[ecs.Entity]*node{}
	s.isListedRoot = map[ecs.Entity]bool{}
	s.roots = nil
	s.forgetAll()
}

// catchUp drops what the changes since the last call have made wrong.
func (s *Screen) catchUp() {
	// No change to an inactive widget is reported, so its node serves for one call only.
	for _, e := range s.unwatched {
		delete(s.nodes, e)
	}
	s.unwatched = s.unwatched[:0]

	changes := s.changed.PossibleChanges()
	for _, e := range changes.Removed {
		s.noteMove(e)
	}
	if s.stale {
		s.startAfresh()
	}
	for _, e := range s.moved {
		s.noteMove(e)
	}
	s.moved = s.moved[:0]
	for _, e := range changes.Added {
		s.noteMove(e)
		s.takeOverCells(e)
	}
	for _, e := range changes.Changed {
		s.noteWrite(e)
	}
	if len(changes.Removed) > 0 {
		s.dropFormerRoots()
	}
}

// startAfresh keeps the nodes for their memory alone, so that a game that rolls back in every frame allocates none.
func (s *Screen) startAfresh() {
	s.stale = false
	for _, n := range s.nodes {
		n.hasRequest = false
		n.listed = false
		n.container = nil
	}
	for table := range s.active.Tables() {
		for _, e := range table.Entities() {
			s.noteRoot(e)
		}
	}
}

func (s *Screen) shows(e ecs.Entity) bool { return s.widgets.Of(e) != nil && s.inactive.Of(e) == nil }

// noteWrite follows a write to one of a widget's components.
func (s *Screen) noteWrite(e ecs.Entity) {
	n := s.nodes[e]
	if n == nil || !n.hasRequest || !s.shows(e) {
		s.noteMove(e)
		if s.world.Deferring() && s.shows(e) {
			s.takeOverCells(e) // Inside a loop, a new widget is reported as changed.
		}
		return
	}
	r := s.requestOf(e, n.inherited)
	if r == n.request {
		return
	}
	if r.floats != n.request.floats {
		n.container.forgetCells()
	}
	n.hasRequest = false
	n.forgetSizesUpwards()
}

// noteMove follows an entity that has come, gone or changed its parent.
func (s *Screen) noteMove(e ecs.Entity) {
	found := false
	s.leaveContainer(e)
	s.tree.Walk(e, func(member ecs.Entity) bool {
		if s.widgets.Of(member) == nil {
			return s.inactive.Of(member) == nil
		}
		found = true
		s.leaveContainer(member)
		s.noteRoot(member)
		return false
	})
	if found {
		s.nodes[s.widgetAbove(e)].forgetCells()
	}
}

// takeOverCells takes the nearest widgets beneath a new one from the container that had them.
// That need not be the one above it, since its entity may have moved as well.
func (s *Screen) takeOverCells(e ecs.Entity) {
	s.tree.Walk(e, func(member ecs.Entity) bool {
		if member == e || s.widgets.Of(member) == nil {
			return true
		}
		s.leaveContainer(member)
		return false
	})
}

// leaveContainer has a widget's last container list its cells again, and drops the node of one that no longer shows.
func (s *Screen) leaveContainer(e ecs.Entity) {
	n := s.nodes[e]
	if n == nil {
		return
	}
	n.container.forgetCells()
	n.container = nil
	n.hasRequest = false
	if !s.shows(e) {
		delete(s.nodes, e)
	}
}

// forgetCells has a container list its cells again. The node may be nil.
func (n *node) forgetCells() {
	if n != nil && n.listed {
		n.listed = false
		n.forgetSizesUpwards()
	}
}

func (n *node) forgetSizesUpwards() {
	for ; n != nil; n = n.container {
		n.forgetSizes()
	}
}

// widgetAbove returns the nearest of an entity's ancestors that has a widget, or none.
func (s *Screen) widgetAbove(e ecs.Entity) ecs.Entity { return nearest(s, s.widgets, s.tree.Parent(e)) }

// nearest returns an entity if it has a component, or else the first of its ancestors that has, or none.
func nearest[T any](s *Screen, column ecs.Column[T], e ecs.Entity) ecs.Entity {
	for e != 0 && column.Of(e) == nil {
		e = s.tree.Parent(e)
	}
	return e
}
