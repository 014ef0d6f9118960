package facade

import (
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems"
)

// scriptSchedule calls the hooks that come with each frame. Its phases are systems of the engine.
type scriptSchedule struct {
	added    uint64
	attached int

	unstarted  []*script
	starting   []*script
	heldEvents []heldEvent

	fixed  hookList[fixedUpdater]
	update hookList[updater]
	late   hookList[lateUpdater]
}

func (c *scriptSchedule) install(s *Scene) {
	// Each loop is written out so that a script costs one indirect call, not two.
	c.fixed.name, c.fixed.loop = "FixedUpdate", func(g *hookGroup[fixedUpdater], from, to int) {
		for i := from; i < to; i++ {
			if hook := g.hooks[i]; hook != nil {
				g.current = i
				hook.FixedUpdate()
			}
		}
	}
	c.update.name, c.update.loop = "Update", func(g *hookGroup[updater], from, to int) {
		for i := from; i < to; i++ {
			if hook := g.hooks[i]; hook != nil {
				g.current = i
				hook.Update()
			}
		}
	}
	c.late.name, c.late.loop = "LateUpdate", func(g *hookGroup[lateUpdater], from, to int) {
		for i := from; i < to; i++ {
			if hook := g.hooks[i]; hook != nil {
				g.current = i
				hook.LateUpdate()
			}
		}
	}
	c.fixed.place = 0
	c.update.place = 1
	c.late.place = 2
	s.engine.Add(systems.FrameStart, ecs.System{Name: "facade.Start", Run: c.start})
	addPhase := func(phase systems.Phase, runScripts func(objects int)) {
		s.engine.Add(phase, ecs.System{Name: "facade." + phase.String(), Run: func(*ecs.Context) {
			s.events.deliver()
			runScripts(s.world.Len())
		}})
	}
	addPhase(systems.FixedUpdate, c.fixed.run)
	addPhase(systems.Update, func(objects int) {
		c.update.run(objects)
		s.tasks.afterUpdate()
	})
	addPhase(systems.LateUpdate, c.late.run)
}

func (c *scriptSchedule) add(s *script) {
	c.added++
	c.attached++
	s.serial = c.added
	if s.hooks&hasFixedUpdate != 0 {
		c.fixed.add(s)
	}
	if s.hooks&hasUpdate != 0 {
		c.update.add(s)
	}
	if s.hooks&hasLateUpdate != 0 {
		c.late.add(s)
	}
}

func (c *scriptSchedule) remove(s *script) {
	c.attached--
	if s.hooks&hasFixedUpdate != 0 {
		c.fixed.remove(s)
	}
	if s.hooks&hasUpdate != 0 {
		c.update.remove(s)
	}
	if s.hooks&hasLateUpdate != 0 {
		c.late.remove(s)
	}
	s.listed = false
}

// refresh brings the schedule in line with the script's state.
func (c *scriptSchedule) refresh(s *script) {
	if s.running && s.stage == initialised && !s.queued {
		s.queued = true
		c.unstarted = append(c.unstarted, s)
	}
	if s.listed == (s.running && s.stage == started && !s.object.destroyed) {
		return
	}
	s.listed = !s.listed
	if s.hooks&hasFixedUpdate != 0 {
		c.fixed.refresh(s, s.value.(fixedUpdater))
	}
	if s.hooks&hasUpdate != 0 {
		c.update.refresh(s, s.value.(updater))
	}
	if s.hooks&hasLateUpdate != 0 {
		c.late.refresh(s, s.value.(lateUpdater))
	}
}

// start gives Start to the scripts that were waiting when the frame began.
func (c *scriptSchedule) start(*ecs.Context) {
	c.starting, c.unstarted = c.unstarted, c.starting[:0]
	if !slices.IsSortedFunc(c.starting, compareScripts) {
		slices.SortFunc(c.starting, compareScripts)
	}
	var life lifecycle
	for _, s := range c.starting {
		s.queued = false
		life.start(s)
	}
	clear(c.starting)
	if cap(c.starting) > 1<<12 {
		c.starting = nil // as after a level has been built
	}
	for _, event := range c.heldEvents {
		event.deliver(&life)
	}
	c.heldEvents = nil
	life.raise()
}
