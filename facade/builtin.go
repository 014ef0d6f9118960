package facade

import (
	"reflect"

	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/plan"
)

// builtinKind is what the facade knows of one built-in component. All of it derives from the component's
// description and its proxy, which its file component_NAME.go hands to registerBuiltin.
type builtinKind struct {
	// sample is a nil pointer of the proxy's type, for type tests.
	sample Component
	// The Transform has none of the rest, as it stands for several columns.
	described *component.Type
	newProxy  func() builtin
	held      func(builtin) any

	has         func(*GameObject) bool
	row         func(o *GameObject, write bool) any // It returns a pointer to the component, or nil.
	addRow      func(from builtin, o *GameObject)
	copyFromRow func(to builtin, o *GameObject)
	removeRow   func(*GameObject)
}

// builtinKinds goes by ComponentType.
var builtinKinds = [FixedComponentCount]builtinKind{TypeTransform: {sample: (*Transform)(nil)}}

func kindOf(c builtin) *builtinKind { return &builtinKinds[c.GetType()] }

// registerBuiltin takes a proxy's method heldValue, which gives both the proxy's type and the component's.
func registerBuiltin[T component.Described, C any, P interface {
	*C
	builtin
}](held func(P) *T) {
	// A component or resource may point to a proxy, and gets the same one back from a snapshot.
	plan.MarkOutside(reflect.TypeFor[C]())
	builtinKinds[P(nil).GetType()] = builtinKind{
		sample:    P(nil),
		described: component.TypeOf(reflect.TypeFor[T]()),
		newProxy:  func() builtin { return P(new(C)) },
		held:      func(c builtin) any { return held(c.(P)) },
		has:       func(o *GameObject) bool { return ecs.Has[T](o.scene.world, o.entity) },
		row: func(o *GameObject, write bool) any {
			var column ecs.Column[T]
			if write {
				column = ecs.Write[T](o.scene.world)
			} else {
				column = ecs.Read[T](o.scene.world)
			}
			if value := column.Of(o.entity); value != nil {
				return value
			}
			return nil
		},
		addRow: func(from builtin, o *GameObject) { ecs.Set(o.scene.world, o.entity, *held(from.(P))) },
		copyFromRow: func(to builtin, o *GameObject) {
			if value := ecs.Read[T](o.scene.world).Of(o.entity); value != nil {
				*held(to.(P)) = *value
			}
		},
		removeRow: func(o *GameObject) { ecs.Remove[T](o.scene.world, o.entity) },
	}
}

func isBuiltinType(t reflect.Type) bool {
	for i := range builtinKinds {
		if reflect.TypeOf(builtinKinds[i].sample) == t {
			return true
		}
	}
	return t == reflect.TypeFor[*Joint]()
}

// GetFixedComponent returns the object's built-in component of a type.
// It returns a true nil when there is none, and for TypeScript, TypeCustom and TypeJoint.
func (o *GameObject) GetFixedComponent(componentType ComponentType) Component {
	if componentType < 0 || componentType >= FixedComponentCount {
		return nil
	}
	if componentType != TypeTransform {
		return o.presentProxy(componentType)
	}
	o.mustExist()
	if !o.hasTransform() {
		return nil
	}
	return o.GetTransform()
}

// GetRenderer returns the component that draws the object, or nil.
func (o *GameObject) GetRenderer() Renderer { return GetComponent[Renderer](o) }

// getBuiltin is GetFixedComponent for a getter that returns the proxy's own type.
func getBuiltin[P builtin](o *GameObject, componentType ComponentType) P {
	found, _ := o.presentProxy(componentType).(P)
	return found
}

// presentProxy returns the proxy of a component that the object has, or nil.
func (o *GameObject) presentProxy(componentType ComponentType) builtin {
	o.mustExist()
	if !builtinKinds[componentType].has(o) {
		return nil
	}
	return o.ownProxy(componentType)
}

// ownProxy returns the object's one proxy of a type, whether or not its row has the component yet.
// It is made on first use, as a system, a prefab or a file may have added the component.
func (o *GameObject) ownProxy(componentType ComponentType) builtin {
	c := o.findProxy(componentType)
	if c == nil {
		o.mustBeOwn("the first request for a component")
		c = builtinKinds[componentType].newProxy()
		bindProxy(c, o)
	}
	return c
}

// futureComponent returns what a reference must point to for a component whose row is yet to be made.
func (o *GameObject) futureComponent(componentType ComponentType) Component {
	if componentType == TypeTransform {
		return o.ownTransform()
	}
	return o.ownProxy(componentType)
}
