package ecs

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/facet/facet/internal/values/plan"
	"github.com/facet/facet/internal/values/wire"
)

// find is the decoder's wire.Finder.
func (r *stateReader) find(place wire.Place, t, owner reflect.Type) (unsafe.Pointer, error) {
	var found any
	var err error
	switch place.Kind {
	case assetPlace:
		found, err = r.assets.At(place.Index, t)
	case singletonPlace:
		for _, singleton := range r.rules.Singletons {
			if reflect.TypeOf(singleton) == t {
				found = singleton
			}
		}
	case resourcePlace:
		found, err = r.findInResource(place)
	case handlePlace, receiverPlace:
		found, err = r.findHandle(place, t, owner)
	case relationPlace:
		if of := r.rules.Types.Named(place.Name); of != nil && r.world.byType.find(of) != nil {
			found = r.world.byType.find(of).relation
		}
	default:
		if r.scene != nil {
			return r.scene.Find(place, t)
		}
	}
	if err != nil {
		return nil, err
	}
	if reflect.TypeOf(found) != t || reflect.ValueOf(found).IsNil() {
		return nil, fmt.Errorf("this engine has no %v for the %.50s %.200q", t, place.Kind, place.Name)
	}
	return reflect.ValueOf(found).UnsafePointer(), nil
}

// findInResource leads into the real world, whose resources keep their addresses.
func (r *stateReader) findInResource(place wire.Place) (any, error) {
	t, err := r.resourceNamed(place.Name)
	if err != nil {
		return nil, err
	}
	if known := r.world.findResource(t); plan.IsOutside(t) && (known == nil || !known.present) {
		return nil, fmt.Errorf("it points to the resource %v, which this engine has yet to make; make it before ReadState", t)
	}
	part, offset := plan.Of(t).Follow(place.Path, mayPointTo(t))
	if part == nil {
		return nil, fmt.Errorf("the resource %v has no part %.200q", t, place.Path)
	}
	return reflect.NewAt(part.Type, unsafe.Add(r.world.resourceFor(t).value, offset)).Interface(), nil
}

// findHandle returns what a field of a Column, a ResourceHandle, a Sender or a Receiver points to.
// A wrong type there would let the game write outside its values, so the type is the owner's own.
func (r *stateReader) findHandle(place wire.Place, t, owner reflect.Type) (any, error) {
	// A game's struct that embeds a handle has its method too.
	if owner == nil || owner.PkgPath() != reflect.TypeFor[World]().PkgPath() || !owner.Implements(reflect.TypeFor[handle]()) {
		return nil, nil
	}
	subject := reflect.Zero(owner).Interface().(handle).subjectType()
	switch t {
	case reflect.TypeFor[*component]():
		if err := r.checkTypeRoom(subject); err != nil {
			return nil, err
		}
		return r.world.register(subject), nil
	case reflect.TypeFor[*resource]():
		return r.world.resourceFor(subject), nil
	case reflect.TypeFor[*channel]():
		return r.world.channelFor(subject), nil
	case reflect.TypeFor[*cursor]():
		return r.findCursor(place, subject)
	}
	return nil, nil
}
