package facade

import (
	"time"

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
	s.reaper.subtree = s.tree.AppendSubtree(s.reaper.subtree[:0], o.entity)
	for _, e := range s.reaper.subtree {
		member := s.ObjectOf(e)
		member.destroyed = true
		for _, script := range member.scripts {
			s.scripts.refresh(script)
		}
	}
	// Each is listed, as one may be given another parent before the frame ends.
	s.reaper.marked = append(s.reaper.marked, s.reaper.subtree...)
}

// DestroyAfter destroys the object at the end of the frame in which the delay, in game time, runs out.
// Of several calls, the one that is due first counts.
func (o *GameObject) DestroyAfter(delay time.Duration) {
	if o.IsDestroyed() {
		return
	}
	now := o.scene.clock.Elapsed()
	due := deadline(now + min(max(delay, 0), never-now))
	ecs.Set(o.scene.world, o.entity, min(due, property(o, deadline(never))))
}

// IsDestroyed reports whether the object has been destroyed, torn down yet or not. It is true for nil.
func (o *GameObject) IsDestroyed() bool {
	return o == nil || o.destroyed || o.scene.world.Despawning(o.entity)
}

// OnDestroy tears the object and its descendants down at once, like World.Despawn.
func (o *GameObject) OnDestroy() { o.scene.world.Despawn(o.entity) }

// deadline is the game time at which an object is to be destroyed.
type deadline time.Duration

const never = time.Duration(1<<63 - 1)

// reaper tears destroyed objects down at the end of each frame.
type reaper struct {
	scene     *Scene
	deadlines ecs.Column[deadline]
	expiring  *ecs.Query

	marked  []ecs.Entity
	next    int // into marked; kept here so that the frame after a panic goes on from it
	subtree []ecs.Entity
}

func (r *reaper) install(s *Scene) {
	r.scene, r.deadlines = s, ecs.Read[deadline](s.world)
	r.expiring = s.world.Query(r.deadlines, ecs.IncludeInactive())
	s.engine.Add(systems.FrameEnd, ecs.System{Name: "facade.Teardown", Run: r.run})
}

func (r *reaper) run(*ecs.Context) {
	now := deadline(r.scene.clock.Elapsed())
	for table := range r.expiring.Tables() {
		for i, due := range r.deadlines.In(table) {
			if due <= now {
				r.scene.ObjectOf(table.Entities()[i]).Destroy()
			}
		}
	}
	for r.next < len(r.marked) {
		r.next++
		r.scene.world.Despawn(r.marked[r.next-1])
	}
	r.marked, r.next = r.marked[:0], 0
}

// endScripts runs an object's last hooks, just before its row goes.
func (s *Scene) endScripts(e ecs.Entity) {
	o := s.objects.of(e)
	if o == nil || len(o.scripts) == 0 {
		return
	}
	var life lifecycle
	var buffer scriptBuffer
	scripts := o.orderedScripts(&buffer)
	for _, script := range scripts {
		life.stop(script)
	}
	for _, script := range scripts {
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
	s.rowMoved(e)
	for _, script := range o.scripts {
		script.release()
	}
	o.destroyed, o.gone, o.transform, o.scripts, o.proxies = true, true, nil, nil, nil
	s.objects.remove(o)
}
