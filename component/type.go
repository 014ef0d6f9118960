package component

import (
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/facet/facet/internal/values/deep"
	"github.com/facet/facet/internal/values/plan"
)

// Type is a checked description, for tools that handle components whose types they do not know, such as an inspector.
// Its methods take and return pointers to values.
type Type struct {
	description Description
	goType      reflect.Type
	// These point to the default, and to its stored form.
	defaultValue, storedDefault reflect.Value
}

// types has the result of TypeOf for each Go type that has a Describe method.
var types sync.Map

var describedType = reflect.TypeFor[Described]()

type checker interface{ Check() error }

// TypeOf returns the description of a Go type, or nil if it has none. A struct does not take over the description
// of a type that it embeds. TypeOf panics, with the fix, if the description is malformed.
func TypeOf(goType reflect.Type) *Type {
	if known, ok := types.Load(goType); ok {
		return known.(*Type)
	}
	t, err := newType(goType)
	if err != nil {
		panic(fmt.Sprintf("component: the description of %v: %v", goType, err))
	}
	known, _ := types.LoadOrStore(goType, t)
	return known.(*Type)
}

// Name returns the component's key in scene files.
func (t *Type) Name() string { return t.description.Name }

// Plugin returns the name of the plugin that the component needs, or "".
func (t *Type) Plugin() string { return t.description.Plugin }

// GoType returns the type that is described.
func (t *Type) GoType() reflect.Type { return t.goType }

// StoredType returns the type of the stored form.
func (t *Type) StoredType() reflect.Type { return t.storedDefault.Type().Elem() }

// Hints returns the hints for the stored form's fields.
func (t *Type) Hints() []Hint { return slices.Clone(t.description.Hints) }

// New returns a new component that is as the default, with slices, maps and pointers of its own.
func (t *Type) New() any { return copyOf(t.defaultValue) }

// NewStored returns the stored form of a new component.
func (t *Type) NewStored() any { return copyOf(t.storedDefault) }

// Check returns what is out of range in a component.
func (t *Type) Check(component any) error {
	if checked, ok := component.(checker); ok {
		return checked.Check()
	}
	return nil
}

// Store returns a component's stored form, which may be the component itself. It does not check the component.
func (t *Type) Store(at Context, component any) (stored any) {
	if store := t.description.Stored.store; store != nil {
		return store(at, component)
	}
	return component
}

// StoreChecked is Store for a file. It returns an error unless Restore will accept the result.
func (t *Type) StoreChecked(at Context, component any) (stored any, err error) {
	if problem := t.Check(component); problem != nil {
		component = copyOf(reflect.ValueOf(component))
		if t.migrateAndCheck(component) != nil {
			return nil, problem
		}
	}
	stored = t.Store(at, component)
	if t.description.Stored.restore != nil {
		if _, err := t.Restore(at, stored); err != nil {
			return nil, err
		}
	}
	return stored, nil
}

// Restore returns the component that a stored form stands for, migrated and checked. That may be the stored value itself.
func (t *Type) Restore(at Context, stored any) (component any, err error) {
	component = stored
	if restore := t.description.Stored.restore; restore != nil {
		component, err = restore(at, stored)
	}
	if err == nil {
		err = t.migrateAndCheck(component)
	}
	if err != nil {
		return nil, err
	}
	return component, nil
}

func (t *Type) migrateAndCheck(component any) error {
	if t.description.Migrate != nil {
		t.description.Migrate(component)
	}
	return t.Check(component)
}

// copyOf returns a pointer to a copy that shares nothing with the value, but for assets and the like.
func copyOf(pointer reflect.Value) any {
	p := plan.Of(pointer.Type().Elem())
	copied := reflect.New(p.Type)
	var copier deep.Copier
	copier.Copy(p, copied.UnsafePointer(), pointer.UnsafePointer(), 1)
	return copied.Interface()
}
