package facade

import (
	"github.com/facet/facet/internal/values/grow"
)

// shrink is the scene's part in World.Shrink.
func (s *Scene) shrink() {
	s.objects.shrink()
	if s.roster != nil {
		s.roster.shrink()
	}
	internalsOf(s).updates.Shrink()
	internalsOf(s).hits = nil
	internalsOf(s).entities = nil
	s.scripts.unstarted = grow.Tight(s.scripts.unstarted)
	s.destroyQueue.marked = grow.Tight(s.destroyQueue.marked)
	s.destroyQueue.batch = nil
	s.contacts.entities = grow.Trimmed(s.contacts.entities)
	if len(s.contacts.open) == 0 {
		s.contacts.open = map[pairKey]*openContact{}
	}
	s.contacts.spare = nil
	s.contacts.spareExits = nil
	s.contacts.stayers = grow.Tight(s.contacts.stayers)
	s.contacts.due = nil
	s.tasks.timers = grow.Tight(s.tasks.timers)
	for _, poses := range s.poses {
		if poses != nil {
			poses.waiting = nil
		}
	}
}
