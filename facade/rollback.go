package facade

import (
	"errors"
	"fmt"
	"slices"
)

// A scene's tables are in the engine's snapshots as they are. This adds the little that is outside them.

// checkNoScripts refuses a snapshot or a restore, either of which would leave the scripts out of step.
func (s *Scene) checkNoScripts() error {
	if s.closing {
		return errors.New("the scene is closed")
	}
	if internalsOf(s).updates.Len() == 0 {
		return nil
	}
	for _, o := range s.objects.byAge {
		if len(o.scripts) > 0 {
			return fmt.Errorf("the scene has scripts, such as the %T on %q, and their state cannot be copied; "+
				"keep state that must roll back in components and systems", o.scripts[0].value, o.name)
		}
	}
	return nil
}

type savedObject struct {
	object    *GameObject
	name      string
	destroyed bool
	transform *Transform
	proxies   []builtin
}

// saveObjects returns the function that brings back the same GameObjects, so that kept pointers work again.
// An object made since then is destroyed by it, even if its entity is older: ask ObjectOf again.
func (s *Scene) saveObjects() (restore func()) {
	saved := make([]savedObject, 0, len(s.objects.byAge))
	marked := slices.Clone(s.destroyQueue.marked)
	for _, o := range s.objects.byAge {
		if !o.gone() {
			var proxies []builtin
			for p := o.proxies; p != nil; p = p.next {
				proxies = append(proxies, p.self)
			}
			saved = append(saved, savedObject{o, o.name, o.destroyed, o.transform, proxies})
		}
	}
	return func() {
		for _, o := range s.objects.byAge {
			if !o.gone() {
				o.abandon()
			}
		}
		s.objects.reset()
		for _, then := range saved {
			o := then.object
			o.entity = o.identity
			o.name = then.name
			o.destroyed = then.destroyed
			s.objects.add(o)
			if then.transform != nil && then.transform != o.transform {
				then.transform.bind(o)
			}
			for _, proxy := range then.proxies {
				bindProxy(proxy, o)
			}
		}
		s.destroyQueue.marked = append(s.destroyQueue.marked[:0], marked...)
	}
}

// OutsideSnapshots lets a component or resource point to the scene.
func (*Scene) OutsideSnapshots() {}

// OutsideSnapshots lets a component or resource point to the object.
func (*GameObject) OutsideSnapshots() {}
