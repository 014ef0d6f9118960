package facade

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sort"
	"unsafe"

	"github.com/facet/facet/internal/values/plan"
	"github.com/facet/facet/internal/values/wire"
)

// This file names what a pointer into a scene leads to, and state_find.go finds that again.

// over is the Index of a timer that is done, and the Subscription of a cancel that has been called.
const over = -1

func (w *sceneWriter) Locate(t reflect.Type, p unsafe.Pointer) (place wire.Place, found bool, err error) {
	switch pointer := plan.Box(t, p).(type) {
	case *GameObject:
		place, err = w.locateObject(pointer)
	case *Timer:
		place = w.locateTimer(pointer)
	case *Coroutine:
		place.Kind = coroutinePlace // One that is running is refused later.
	case *funcTable:
		err = errors.New("the func of a control cannot be sent; use a script's hooks, or keep the receiver's own with systems.WithLocal[facade.Callbacks]")
	case scripted:
		if b := pointer.base(); b.isAttached() && b.scene != w.scene {
			return place, false, fmt.Errorf("it points to %s, in another scene; %s", b.script.describe(), wire.MakeLocal)
		} else if b.isAttached() {
			return w.locateInScript(&w.saved.scripts[w.indexOf(b.script)], t, p)
		}
		return w.locatePlain(t, p)
	case Component:
		if !isBuiltinType(t) {
			return w.locatePlain(t, p)
		}
		place, err = w.locateBuiltin(pointer)
	default:
		return w.locatePlain(t, p)
	}
	return place, true, err
}

func (w *sceneWriter) locateObject(o *GameObject) (wire.Place, error) {
	switch {
	case o.scene != w.scene:
		return wire.Place{}, fmt.Errorf("it points to %q, in another scene; %s", o.name, wire.MakeLocal)
	case o.gone():
		return wire.Place{Kind: destroyedPlace, Entity: uint64(o.identity), Name: o.name}, nil
	}
	return wire.Place{Kind: objectPlace, Entity: uint64(o.entity)}, nil
}

func (w *sceneWriter) locateBuiltin(c Component) (wire.Place, error) {
	o := ownerOf(c)
	if o == nil {
		return wire.Place{}, fmt.Errorf("its %T is not attached to an object; attach it, set the field to nil, or %s", c, wire.MakeLocal)
	}
	place, err := w.locateObject(o)
	place.Path = c.GetType().String()
	if joint, is := c.(*Joint); is {
		place.Index = joint.index
	}
	return place, err
}

func (w *sceneWriter) locateTimer(t *Timer) wire.Place {
	if w.timers == nil {
		w.timers = map[*Timer]int{}
		for i, saved := range w.saved.timers {
			w.timers[saved.timer] = i
		}
	}
	if i, running := w.timers[t]; running {
		return wire.Place{Kind: timerPlace, Index: i}
	}
	return wire.Place{Kind: timerPlace, Index: over}
}

// locatePlain finds a pointer to a field of a script.
func (w *sceneWriter) locatePlain(t reflect.Type, p unsafe.Pointer) (wire.Place, bool, error) {
	if t.Elem().Size() == 0 || plan.IsKept(t) {
		return wire.Place{}, false, nil
	}
	if s := w.scriptAround(p); s != nil {
		return w.locateInScript(s, t, p)
	}
	return wire.Place{}, false, nil
}

// scriptAround returns the script that an address lies in, or nil.
func (w *sceneWriter) scriptAround(p unsafe.Pointer) *savedScript {
	if w.byAddress == nil {
		for i := range w.saved.scripts {
			w.byAddress = append(w.byAddress, &w.saved.scripts[i])
		}
		slices.SortFunc(w.byAddress, func(a, b *savedScript) int { return cmp.Compare(uintptr(a.address()), uintptr(b.address())) })
	}
	after := sort.Search(len(w.byAddress), func(i int) bool { return uintptr(w.byAddress[i].address()) > uintptr(p) })
	if after == 0 {
		return nil
	}
	if s := w.byAddress[after-1]; uintptr(p)-uintptr(s.address()) < s.plan.Size {
		return s
	}
	return nil
}

func (w *sceneWriter) locateInScript(s *savedScript, t reflect.Type, p unsafe.Pointer) (wire.Place, bool, error) {
	path, found := s.plan.PathTo(uintptr(p)-uintptr(s.address()), t.Elem())
	if part, _ := s.plan.Follow(path, mayPointTo(s.plan.Type)); !found || part == nil {
		return wire.Place{}, false, fmt.Errorf("it points to a part of %s that is no field; %s", s.describe(), wire.MakeLocal)
	}
	return wire.Place{Kind: scriptPlace, Entity: uint64(s.object.entity), Index: w.indexOf(s.script), Path: path}, true, nil
}

// mayPointTo keeps a forged pointer away from the engine's own part of a script, and from the insides of other packages' types.
func mayPointTo(script reflect.Type) func(*plan.Field) bool {
	return func(field *plan.Field) bool {
		return field.IsExported() || field.PkgPath == script.PkgPath() && field.Type != reflect.TypeFor[behaviour]()
	}
}
