package facade

import (
	"slices"
	"time"

	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems"
)

// Destroy marks the object and its descendants. They get no more updates, stay readable until the end of
// the frame (outside a frame, of the next one), and are then torn down. A second Destroy does nothing.
func (o *GameObject) Destroy() {
	if o.IsDestroyed() {
		return
	}
	s := o.scene
	s.mustBeSerial("Destroy")
	treeOf(s).Walk(o.entity, func(e ecs.Entity) bool {
		member := o
		if e != o.entity {
			member = s.ObjectOf(e)
		}
		if member.destroyed {
			return false
		}
		// Each is listed, as one may be given another parent before the frame ends.
		member.destroyed = true
		member.touch()
		s.destroyQueue.marked = append(s.destroyQueue.marked, e)
		for _, script := range member.scripts {
			s.scripts.refresh(script)
		}
		return true
	})
}

// DestroyAfter destroys the object at the end of the frame in which the delay, in game time, runs out.
// Of several calls, the one that is due first counts.
func (o *GameObject) DestroyAfter(delay time.Duration) {
	if o.IsDestroyed() {
		return
	}
	due := deadline(after(o.scene.clock.Elapsed(), delay))
	ecs.Set(o.scene.world, o.entity, min(due, property(o, deadline(never))))
}

// IsDestroyed reports whether the object has been destroyed, torn down yet or not. It is true for nil.
func (o *GameObject) IsDestroyed() bool {
	return o == nil || o.destroyed || o.scene.world.Despawning(o.entity)
}

// isDestroyed is IsDestroyed for an entity that may have no GameObject yet.
func (s *Scene) isDestroyed(e ecs.Entity) bool {
	o := s.objects.of(e)
	return o != nil && o.destroyed || s.world.Despawning(e)
}

// OnDestroy tears the object and its descendants down at once, like World.Despawn.
func (o *GameObject) OnDestroy() { o.scene.world.Despawn(o.entity) }

// deadline is the game time at which an object is to be destroyed.
type deadline time.Duration

// Describe has scene files hold the time that is left, as they do not hold the clock.
func (deadline) Describe() component.Description {
	store := func(at component.Context, due *deadline) time.Duration {
		return max(time.Duration(*due)-elapsedIn(at.World()), 0)
	}
	restore := func(at component.Context, left *time.Duration) (deadline, error) {
		return deadline(after(elapsedIn(at.World()), *left)), nil
	}
	return component.Description{Name: "DestroyAfter", Default: deadline(0), Stored: component.StoredAs(store, restore)}
}

func elapsedIn(w *ecs.World) time.Duration {
	if clock := ecs.Resource[systems.Clock](w); clock != nil {
		return clock.Elapsed()
	}
	return 0
}

const never = time.Duration(1<<63 - 1)

// destroyQueue tears destroyed objects down at the end of each frame.
type destroyQueue struct {
	// marked wait for their turn, and batch are being torn down. The two swap, to reuse their memory.
	marked, batch []ecs.Entity
}

func (q *destroyQueue) install(s *Scene) {
	deadlines := ecs.Read[deadline](s.world)
	expiring := s.world.Query(deadlines, ecs.IncludeInactive())
	s.engine.Add(systems.FrameEnd, ecs.System{Name: "facade.Teardown", Run: func(*ecs.Context) {
		s.events.deliver()
		destroyExpired(s, expiring, deadlines)
		q.flush(s.world)
		s.rowOrder.sortIfDue(s)
		s.changeIfDue()
		s.renewComponents()
	}})
}

func destroyExpired(s *Scene, expiring *ecs.Query, deadlines ecs.Column[deadline]) {
	now := deadline(s.clock.Elapsed())
	for table := range expiring.Tables() {
		for i, due := range deadlines.In(table) {
			if due <= now {
				s.ObjectOf(table.Entities()[i]).Destroy()
			}
		}
	}
}

// flush tears the marked objects down as one batch, so that their last hooks can read each other. Those may destroy more.
func (q *destroyQueue) flush(w *ecs.World) {
	for len(q.marked) > 0 {
		q.marked, q.batch = q.batch, q.marked
		q.marked = q.marked[:0]
		w.DespawnMany(q.batch)
	}
}

// endScripts runs an object's last hooks, just before its row goes.
func (s *Scene) endScripts(e ecs.Entity) {
	o := s.objects.of(e)
	if o == nil {
		return
	}
	// Most objects have no code to run, and their scripts need only be marked as ended.
	if !s.contacts.involves(o) && !slices.ContainsFunc(o.scripts, (*script).runsCodeOnTeardown) {
		for _, script := range o.scripts {
			script.stage = ended
			script.running = false
			if script.Active() {
				s.scripts.refresh(script)
			}
		}
		return
	}
	s.ending++
	defer func() { s.ending-- }()
	var life lifecycle
	s.contacts.endObject(&life, o)
	var buffer scriptBuffer
	ordered := o.orderedScripts(&buffer)
	for _, script := range ordered {
		life.stop(script)
	}
	for _, script := range ordered {
		life.end(script)
	}
	life.raise()
}

// rowGone clears every reference between an object and its components.
func (s *Scene) rowGone(e ecs.Entity) {
	o := s.objects.of(e)
	if o == nil {
		return
	}
	for _, script := range o.scripts {
		script.release()
	}
	o.abandon()
	o.scripts = nil
	s.objects.remove(e)
	s.rowOrder.noteDeleted()
}

// abandon cuts the object off from its entity, whose value a Restore may give to another.
// Its proxies stay with it, to panic while it is gone and to work if a Restore brings it back.
func (o *GameObject) abandon() {
	if o.transform != nil {
		o.transform.forgetRow()
	}
	o.entity = 0
	o.destroyed = true
	o.firstScript = nil
}
