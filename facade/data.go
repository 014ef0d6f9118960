package facade

import (
	"fmt"
	"reflect"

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
func (d DataHandle[T]) Set(value T) {
	d.owner("DataHandle.Set").mustBeAlive("DataHandle.Set")
	ecs.Set(d.object.scene.world, d.object.entity, value)
}

// Edit returns the value to change in place, adding a zero T if the object has none.
// Keep the handle, not the pointer, which is valid only until the next structural change.
func (d DataHandle[T]) Edit() *T {
	o := d.owner("DataHandle.Edit")
	if p := d.write.Of(o.entity); p != nil {
		return p
	}
	o.mustBeAlive("DataHandle.Edit")
	d.Set(*new(T))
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
