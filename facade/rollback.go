package facade

import (
	"errors"
	"fmt"
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/internal/values/paged"
)

// A scene's tables are in the engine's snapshots as they are. This adds the little that is outside them.

// checkRollback refuses a snapshot or a restore that would leave the scripts out of step.
func (s *Scene) checkRollback() error {
	switch {
	case s.closing:
		return errors.New("the scene is closed")
	case s.tasks.current != nil:
		return errors.New("it was called from a coroutine; call it between steps")
	case s.openHooks > 0:
		return errors.New("it was called from a hook or a control's func; call it between steps")
	case s.roster != nil || internalsOf(s).updates.Len() == 0:
		return nil
	}
	for _, o := range s.objects.byAge {
		if len(o.scripts) > 0 {
			return fmt.Errorf("the scene has scripts, such as the %T on %q, and their state cannot be copied; "+
				"give the scene the option WithScriptState, or keep such state in components and systems", o.scripts[0].value, o.name)
		}
	}
	return nil
}

// savedScene is what a snapshot holds of a scene's GameObjects.
type savedScene struct {
	scene   *Scene
	objects []savedObject // They go by age.
	stamps  paged.Stamps
	gone    int
	marked  []ecs.Entity
	scripts savedScripts
	renewed int     // See assetRenewer.
	revived []int32 // It is scratch memory for Restore.
}

// Save implements rows.Copy.
func (s *savedScene) Save() {
	x := &s.scene.objects
	x.stamps.SetLen(len(x.byAge))
	clear(s.objects[min(len(x.byAge), len(s.objects)):])
	s.objects = grow.ToLen(s.objects, len(x.byAge))[:len(x.byAge)]
	for from, to := range s.stamps.Differing(&x.stamps) {
		for age := from; age < to; age++ {
			s.objects[age].fill(x.byAge[age])
		}
	}
	s.stamps.Adopt(&x.stamps)
	s.gone = x.gone
	if r := internalsOf(s.scene).renewer; r != nil {
		s.renewed = r.renewed
	}
	s.marked = append(s.marked[:0], s.scene.destroyQueue.marked...)
	if s.scene.roster != nil {
		s.scripts.fill(s.scene)
	}
}

// Restore brings back the same GameObjects, so that kept pointers work again.
// An object made since the snapshot is destroyed by it, even if its entity is older: ask ObjectOf again.
func (s *savedScene) Restore() {
	s.scene.settleJointIndices()
	if r := internalsOf(s.scene).renewer; r != nil {
		r.renewed = s.renewed
	}
	if s.scene.roster == nil {
		s.restoreObjects()
		return
	}
	kept := s.scripts.takeApart(s.scene)
	s.restoreObjects()
	s.scripts.restore(s.scene, kept)
}

func (s *savedScene) restoreObjects() {
	x := &s.scene.objects
	x.stamps.SetLen(len(x.byAge))
	x.abandon(len(s.objects), len(x.byAge))
	s.revived = s.revived[:0]
	for from, to := range x.stamps.Differing(&s.stamps) {
		x.abandon(from, min(to, len(x.byAge)))
		for age := from; age < to; age++ {
			s.revived = append(s.revived, int32(age))
		}
	}

	x.byAge = grow.ToLen(x.byAge, len(s.objects))[:len(s.objects)]
	x.gone = s.gone
	x.stamps.Adopt(&s.stamps)
	for _, age := range s.revived {
		s.objects[age].revive(x, age)
	}
	queue := &s.scene.destroyQueue
	queue.marked = append(queue.marked[:0], s.marked...)
}

// abandon takes out the objects from one age up to another, and leaves their places empty.
func (x *objectIndex) abandon(from, to int) {
	for age := from; age < to; age++ {
		if o := x.byAge[age]; !o.gone() {
			x.byEntity[o.entity.Index()] = nil
			o.abandon()
		}
		x.byAge[age] = nil
	}
}

type savedObject struct {
	object    *GameObject // It is nil for one that is gone.
	name      string
	destroyed bool
	transform *Transform
	joints    *jointList
	// Few objects have more proxies than the array holds, so saving a new one seldom allocates.
	proxies     [4]*proxy
	moreProxies []*proxy
}

func (s *savedObject) fill(o *GameObject) {
	clear(s.moreProxies)
	*s = savedObject{moreProxies: s.moreProxies[:0]}
	if o.gone() {
		return
	}
	s.object = o
	s.name = o.name
	s.destroyed = o.destroyed
	s.transform = o.transform
	s.joints = o.jointsToSave()
	for p := o.proxies; p != nil; p = p.next {
		if free := slices.Index(s.proxies[:], nil); free >= 0 {
			s.proxies[free] = p
		} else {
			s.moreProxies = append(s.moreProxies, p)
		}
	}
}

func (s *savedObject) revive(x *objectIndex, age int32) {
	o := s.object
	if o == nil {
		x.byAge[age] = tombstone
		return
	}
	o.entity = o.identity
	o.name = s.name
	o.destroyed = s.destroyed
	x.put(o, age)
	if s.transform != nil && s.transform != o.transform {
		s.transform.bind(o)
	}
	o.setJoints(s.joints)
	for _, proxies := range [...][]*proxy{s.proxies[:], s.moreProxies} {
		for _, p := range proxies {
			if p != nil && p.object != o {
				bindProxy(p.self, o)
			}
		}
	}
	// A Transform or a proxy that was made since the snapshot stays with the object, which then differs from the saved one.
	if !s.holdsAllOf(o) {
		o.touch()
	}
}

func (s *savedObject) holdsAllOf(o *GameObject) bool {
	for p := o.proxies; p != nil; p = p.next {
		if !slices.Contains(s.proxies[:], p) && !slices.Contains(s.moreProxies, p) {
			return false
		}
	}
	return s.transform == o.transform
}

// OutsideSnapshots lets a component or resource point to the scene.
func (*Scene) OutsideSnapshots() {}

// OutsideSnapshots lets a component or resource point to the object.
func (*GameObject) OutsideSnapshots() {}
