package facade

import (
	"fmt"
	"reflect"
	"sync"

	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
)

// DataHandle reaches one object's plain component of type T, which lives in the tables where systems see it.
// Unlike a pointer from ecs.Get, it stays valid however rows move.
type DataHandle[T any] struct {
	object      *GameObject
	read, write ecs.Column[T]
}

// Data returns the handle to an object's T. The object has no T until one is set.
//
//	health := facade.Data[Health](hero)
//	health.Set(Health{Points: 10})
//	health.Edit().Points--
func Data[T any](o *GameObject) DataHandle[T] {
	o.mustBeAlive("Data")
	if t := reflect.TypeFor[T](); isComponentType[T]() || isComponentType[*T]() {
		panic(fmt.Sprintf("facade: Data on %q: %v is a script or a built-in, not plain data; use AddComponent and GetComponent", o.name, t))
	}
	return DataHandle[T]{o, ecs.Read[T](o.scene.world), ecs.Write[T](o.scene.world)}
}

// Has reports whether the object has a T. It is false once the object has been torn down.
func (d DataHandle[T]) Has() bool {
	o := d.owner("DataHandle.Has")
	return d.read.Of(o.entity) != nil
}

// Get returns a copy of the value, or the zero T if the object has none.
func (d DataHandle[T]) Get() (value T) {
	if p := d.read.Of(d.owner("DataHandle.Get").entity); p != nil {
		return *p
	}
	d.object.mustBeAlive("DataHandle.Get")
	return value
}

// Set stores the value, adding the component if the object has none.
// If a game or its plugin has described T, a value that fails its Check panics, and nothing is stored.
func (d DataHandle[T]) Set(value T) {
	d.owner("DataHandle.Set").mustBeAlive("DataHandle.Set")
	if described := describedData[T](); described != nil {
		d.mustPass(described, value)
	}
	ecs.Set(d.object.scene.world, d.object.entity, value)
}

// mustPass checks a value in the row if there is one, because a copy that is handed to Check would go to the heap.
func (d DataHandle[T]) mustPass(described *component.Type, value T) {
	place := d.write.Of(d.object.entity)
	if place == nil {
		place = new(T)
	}
	before := *place
	defer func() { *place = before }()
	*place = value
	if err := described.Check(place); err != nil {
		panic(fmt.Sprintf("facade: setting the %s of %q: %v", described.Name(), d.object.name, err))
	}
}

// describedData returns the description of a game's own component, or nil.
func describedData[T any]() *component.Type {
	if _, described := any((*T)(nil)).(component.Described); !described {
		return nil
	}
	return gameDescription(reflect.TypeFor[T]())
}

// gameDescription returns nil for Facet's own components. They have proxies to check them,
// and Data gives the same raw access to them as a system has.
func gameDescription(t reflect.Type) *component.Type {
	if isSceneComponent()[t] {
		return nil
	}
	return component.TypeOf(t)
}

// isSceneComponent has the described types that every scene knows.
var isSceneComponent = sync.OnceValue(func() map[reflect.Type]bool {
	known := map[reflect.Type]bool{}
	for _, described := range NewScene().engine.ComponentTypes() {
		known[described.GoType()] = true
	}
	return known
})

// Edit returns the value to change in place, adding a zero T if the object has none, or the Default of its description.
// What is written is not checked until it is saved. Keep the handle, not the pointer, which is valid only until the next structural change.
func (d DataHandle[T]) Edit() *T {
	o := d.owner("DataHandle.Edit")
	if p := d.write.Of(o.entity); p != nil {
		return p
	}
	o.mustBeAlive("DataHandle.Edit")
	var value T
	if described := describedData[T](); described != nil {
		value = *described.New().(*T)
	}
	ecs.Set(o.scene.world, o.entity, value)
	return d.write.Of(o.entity)
}

// Remove takes the component from the object, if it has one.
func (d DataHandle[T]) Remove() {
	d.owner("DataHandle.Remove").mustBeAlive("DataHandle.Remove")
	ecs.Remove[T](d.object.scene.world, d.object.entity)
}

// dataHandle lets copies and scene files treat a handle of any type as a reference to its object.
type dataHandle interface {
	target() *GameObject
	aim(*GameObject)
}

func (d *DataHandle[T]) target() *GameObject { return d.object }

func (d *DataHandle[T]) aim(o *GameObject) {
	*d = (DataHandle[T]{})
	if o != nil {
		*d = DataHandle[T]{o, ecs.Read[T](o.scene.world), ecs.Write[T](o.scene.world)}
	}
}

// isDataHandle is false for a struct that only embeds one.
func isDataHandle(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.PkgPath() == facadePath && reflect.PointerTo(t).Implements(reflect.TypeFor[dataHandle]())
}

var facadePath = reflect.TypeFor[Scene]().PkgPath()

func (d DataHandle[T]) owner(call string) *GameObject {
	if d.object == nil {
		panic("facade: " + call + ": the handle is a zero value; get one from facade.Data, for instance in Init")
	}
	return d.object
}

func isComponentType[T any]() bool {
	var zero T
	_, ok := any(zero).(Component)
	return ok
}
