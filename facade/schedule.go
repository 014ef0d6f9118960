package facade

import (
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade/internal/scripts"
	"github.com/facet/facet/systems"
)

// scriptSchedule calls the hooks that come with each frame. Its phases are systems of the engine.
type scriptSchedule struct {
	// unstarted wait for Start, which starting are being given. The two swap in each frame, to reuse their memory.
	unstarted, starting []*script
	heldEvents          []heldEvent
}

// maxKeptStarting keeps a large batch, as when a level is built, from holding on to its memory.
const maxKeptStarting = 1 << 12

func (c *scriptSchedule) install(s *Scene) {
	updates := scripts.NewSchedule(scriptHost{s})
	internalsOf(s).updates = updates
	spawners := &internalsOf(s).spawners
	s.engine.Add(systems.FrameStart, ecs.System{
		Name: "facade.Start",
		Idle: func() bool { return len(c.unstarted) == 0 && len(c.heldEvents) == 0 && !spawners.needsPruning() },
		Run: func(*ecs.Context) {
			if spawners.needsPruning() {
				spawners.prune()
			}
			c.start()
		},
	})

	addPhase := func(phase systems.Phase, hook scripts.Hooks, runScripts func(objects int)) {
		s.engine.Add(phase, ecs.System{
			Name: "facade." + phase.String(),
			Idle: func() bool {
				return len(s.events.topics) == 0 && !updates.Has(hook) && (hook != scripts.Update || s.tasks.idle())
			},
			Run: func(*ecs.Context) {
				s.events.deliver()
				runScripts(s.world.Len())
			},
		})
	}
	addPhase(systems.FixedUpdate, scripts.FixedUpdate, updates.FixedUpdate)
	addPhase(systems.Update, scripts.Update, func(objects int) {
		updates.Update(objects)
		s.tasks.afterUpdate()
	})
	addPhase(systems.LateUpdate, scripts.LateUpdate, updates.LateUpdate)
}

// scriptHost is a scene as its scripts.Schedule sees it.
type scriptHost struct{ scene *Scene }

func (h scriptHost) RunParallel(lane scripts.Lane) { runParallel(h.scene, lane) }

// Panicked logs the panic of an update hook, or returns it as a *HookPanic.
func (scriptHost) Panicked(recovered any, culprit *scripts.Entry, hook string) error {
	var life lifecycle
	life.note(recovered, scriptOf(culprit), hook)
	if life.failure == nil {
		return nil
	}
	return life.failure
}

// isDue reports whether the script's update hooks should be called.
func (s *script) isDue() bool { return s.running && s.stage == started && !s.object.destroyed }

// refresh brings the schedule in line with the script's state.
func (c *scriptSchedule) refresh(s *script) {
	if s.running && s.stage == initialised && !s.queued {
		s.queued = true
		c.unstarted = append(c.unstarted, s)
	}
	if active := s.isDue(); active != s.Active() {
		internalsOf(s.object.scene).updates.SetActive(&s.Entry, s.value, active)
		if active && s.listens() {
			s.object.scene.contacts.noteRunning(s)
		}
	}
}

// start gives Start to the scripts that were waiting when the frame began.
func (c *scriptSchedule) start() {
	c.starting, c.unstarted = c.unstarted, c.starting
	c.unstarted = c.unstarted[:0]
	if !slices.IsSortedFunc(c.starting, compareScripts) {
		slices.SortFunc(c.starting, compareScripts)
	}
	var life lifecycle
	for _, s := range c.starting {
		s.queued = false
		life.start(s)
	}
	clear(c.starting)
	if cap(c.starting) > maxKeptStarting {
		c.starting = nil
	}

	for _, event := range c.heldEvents {
		event.deliver(&life)
	}
	c.heldEvents = nil
	life.raise()
}
