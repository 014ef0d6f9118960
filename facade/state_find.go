package facade

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/wire"
)

func (r *sceneReader) Find(place wire.Place, t reflect.Type) (unsafe.Pointer, error) {
	found, err := r.find(place)
	if err != nil {
		return nil, err
	}
	if reflect.TypeOf(found) != t {
		return nil, fmt.Errorf("the state has a %T there, and this program a %v", found, t)
	}
	return wordOf(found), nil
}

// find returns nil for a place that is of no known kind.
func (r *sceneReader) find(place wire.Place) (any, error) {
	switch place.Kind {
	case objectPlace, destroyedPlace:
		return r.findInObject(place)
	case scriptPlace:
		return r.findInScript(place)
	case timerPlace:
		return r.findTimer(place.Index)
	case coroutinePlace:
		return &Coroutine{}, nil
	}
	return nil, nil
}

func (r *sceneReader) findTimer(index int) (*Timer, error) {
	switch {
	case index == over:
		return &Timer{}, nil
	case index < 0 || index >= len(r.timers):
		return nil, damaged("it refers to a timer that is missing")
	}
	return &r.timers[index], nil
}

func (r *sceneReader) findObject(place wire.Place) (*GameObject, error) {
	e := ecs.Entity(place.Entity)
	if place.Kind == objectPlace {
		if o := r.objectOf(e); o != nil {
			return o, nil
		}
		return nil, damaged("it refers to the object of %v, which is missing", e)
	}
	if r.destroyed[e] == nil {
		r.destroyed[e] = r.scene.newObject(e, place.Name, false)
		r.destroyed[e].abandon()
	}
	return r.destroyed[e], nil
}

// jointBytes is about what a *Joint and its place in lists take.
const jointBytes = 256

func (r *sceneReader) findInObject(place wire.Place) (any, error) {
	o, err := r.findObject(place)
	switch {
	case err != nil || place.Path == "":
		return o, err
	case place.Path == TypeJoint.String():
		if place.Index < 0 || place.Index > wire.MaxBytes/jointBytes {
			return nil, damaged("it refers to the joint %d", place.Index)
		}
		// Each call copies the list, and makes the joints that it lacks.
		lacking := max(place.Index+1-len(o.joints.all()), 0)
		if err := r.decoder.Spend(int64(lacking)*jointBytes + int64(min(lacking, 1)*place.Index)); err != nil {
			return nil, err
		}
		return o.firstJoints(place.Index + 1)[place.Index], nil
	}
	for componentType := range ComponentType(FixedComponentCount) {
		if componentType.String() == place.Path {
			return o.futureComponent(componentType), nil
		}
	}
	return nil, damaged("an object has no part %.100q", place.Path)
}

func (r *sceneReader) findInScript(place wire.Place) (any, error) {
	s, err := r.scriptAt(place.Index)
	if err != nil {
		return nil, err
	}
	part, offset := s.plan.Follow(place.Path, mayPointTo(s.plan.Type))
	if part == nil {
		return nil, fmt.Errorf("it points to the field %.100q of a %v, which has none", place.Path, s.plan.Type)
	}
	return reflect.NewAt(part.Type, unsafe.Add(s.address(), offset)).Interface(), nil
}
