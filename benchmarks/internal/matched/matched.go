// Package matched calls the heap objects of package classic exactly as the facade calls its scripts.
// What the facade gains against it comes from where the data lies, and from nothing else.
//
// Its hooks go through the facade's own loop, with the same prefetching and no look at the owner. A script keeps pointers
// to its Transform and its scene, and is as large as the facade's. It has only what the workloads need:
// objects are destroyed between frames, and never deactivated.
package matched

import (
	"time"
	"unsafe"

	"github.com/facet/facet/benchmarks/classic"
	"github.com/facet/facet/internal/sys/calls"
)

// Behaviour is the base of a script.
type Behaviour struct {
	transform *classic.Transform // It comes first, as a calls.Head.
	scene     *Scene
	classic.MonoBehaviour
}

// GetTransform returns the owner's Transform.
func (b *Behaviour) GetTransform() *classic.Transform { return b.transform }

// DeltaTime returns the seconds that the running phase stands for.
func (b *Behaviour) DeltaTime() float32 { return b.scene.delta }

// OnDestroy has the scene drop the script from its lists.
func (b *Behaviour) OnDestroy() {
	b.transform = nil
	b.scene.anyDestroyed = true
}

func (b *Behaviour) behaviour() *Behaviour { return b }

// Scene calls scripts from dense lists, and leaves the objects' lives to a classic.Scene.
type Scene struct {
	Objects *classic.Scene

	delta        float32
	anyDestroyed bool
	current      int
	fixed        list[calls.FixedUpdater]
	update       list[calls.Updater]
	late         list[calls.LateUpdater]
}

// hotOffset is where the part of a classic.Transform that a move uses begins.
const hotOffset = 64

// NewScene returns an empty scene.
func NewScene() *Scene {
	s := &Scene{Objects: classic.NewScene()}
	s.fixed.HotOffset = hotOffset
	s.update.HotOffset = hotOffset
	s.late.HotOffset = hotOffset
	return s
}

// NewGameObject makes an object with scripts that embed Behaviour.
func (s *Scene) NewGameObject(name string, scripts ...classic.Component) *classic.GameObject {
	o := s.Objects.NewGameObject(name, scripts...)
	for _, script := range scripts {
		b := script.(interface{ behaviour() *Behaviour }).behaviour()
		b.transform = o.GetTransform()
		b.scene = s
		s.fixed.addIf(script.Phases()&classic.PhaseFixedUpdate != 0, script, b)
		s.update.addIf(script.Phases()&classic.PhaseUpdate != 0, script, b)
		s.late.addIf(script.Phases()&classic.PhaseLateUpdate != 0, script, b)
	}
	return o
}

// Settle starts new scripts, and tears down the destroyed objects.
func (s *Scene) Settle() {
	s.Objects.Step(0)
	if s.anyDestroyed {
		s.anyDestroyed = false
		s.fixed.dropDestroyed()
		s.update.dropDestroyed()
		s.late.dropDestroyed()
	}
}

// Frame runs each of the three update phases once.
func (s *Scene) Frame(dt time.Duration) {
	s.delta = float32(dt.Seconds())
	objects := len(s.Objects.Objects())
	s.fixed.run(calls.FixedUpdate, objects, &s.current)
	s.update.run(calls.Update, objects, &s.current)
	s.late.run(calls.LateUpdate, objects, &s.current)
}

type list[H any] struct {
	calls.List[H]
	bases []*Behaviour
}

func (l *list[H]) addIf(wanted bool, script H, b *Behaviour) {
	if wanted {
		l.Append(script, (*calls.Head)(unsafe.Pointer(b)))
		l.bases = append(l.bases, b)
	}
}

func (l *list[H]) dropDestroyed() {
	l.Compact(func(slot, newSlot int) bool {
		l.bases[newSlot] = l.bases[slot]
		return l.bases[slot].transform != nil
	})
	clear(l.bases[l.Len():])
	l.bases = l.bases[:l.Len()]
}

func (l *list[H]) run(loop calls.Loop[H], objects int, current *int) {
	l.Call(loop, 0, l.Begin(), l.Scattered(objects), current)
}
