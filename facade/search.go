package facade

import (
	"fmt"
	"reflect"

	"github.com/facet/facet/ecs"
)

// GetComponent returns the object's first component that is a T, or nil. T is a pointer to a component,
// or any interface. Built-in components come first, then joints and then scripts, in the order added.
func GetComponent[T any](o *GameObject) T {
	var none T
	if isInterface := any(none) == nil; isInterface || o == nil {
		return firstIn[T](o, own)
	}
	if found, ok := o.firstScript.(T); ok {
		return found
	}
	for _, script := range o.scripts {
		if found, ok := script.value.(T); ok && !script.removed && o.alive() {
			return found
		}
	}
	if _, isScript := any(none).(scripted); isScript {
		return none
	}
	return firstIn[T](o, own)
}

// GetComponents returns all of the object's components that are a T.
func GetComponents[T any](o *GameObject) []T { return allIn[T](o, own) }

// GetComponentInChildren is GetComponent on the object and then its descendants, depth first, active or not.
func GetComponentInChildren[T any](o *GameObject) T { return firstIn[T](o, downward) }

// GetComponentsInChildren is GetComponents on the object and then its descendants, depth first, active or not.
func GetComponentsInChildren[T any](o *GameObject) []T { return allIn[T](o, downward) }

// GetComponentInParent is GetComponent on the object and then its ancestors, nearest first.
func GetComponentInParent[T any](o *GameObject) T { return firstIn[T](o, upward) }

// GetComponentsInParent is GetComponents on the object and then its ancestors, nearest first.
func GetComponentsInParent[T any](o *GameObject) []T { return allIn[T](o, upward) }

// reach is which objects a search takes in.
type reach int

const (
	own reach = iota
	upward
	downward
)

func firstIn[T any](o *GameObject, within reach) (first T) {
	search(o, within, func(component T) bool {
		first = component
		return false
	})
	return first
}

func allIn[T any](o *GameObject, within reach) (all []T) {
	search(o, within, func(component T) bool {
		all = append(all, component)
		return true
	})
	return all
}

// search keeps to calls that name no generic type of the engine, as it is compiled in the caller's package.
func search[T any](o *GameObject, within reach, yield func(T) bool) {
	checkComponentType[T]()
	if o != nil && o.alive() {
		o.eachInReach(within, func(member *GameObject) bool { return eachComponent(member, yield) })
	}
}

// eachInReach visits objects until visit returns false.
func (o *GameObject) eachInReach(within reach, visit func(*GameObject) bool) {
	s := o.scene
	if within == downward {
		more := true
		treeOf(s).Walk(o.entity, func(e ecs.Entity) bool {
			more = more && visit(s.ObjectOf(e))
			return more
		})
		return
	}
	for o != nil && visit(o) && within == upward {
		o = s.ObjectOf(treeOf(s).Parent(o.entity))
	}
}

// eachComponent reports whether yield asked for more every time.
func eachComponent[T any](o *GameObject, yield func(T) bool) bool {
	for i := range builtinKinds {
		if _, possible := builtinKinds[i].sample.(T); possible {
			if component, ok := o.GetFixedComponent(ComponentType(i)).(T); ok && !yield(component) {
				return false
			}
		}
	}
	if _, possible := any((*Joint)(nil)).(T); possible {
		for _, joint := range o.presentJoints() {
			if !yield(any(joint).(T)) {
				return false
			}
		}
	}
	for _, script := range o.scripts {
		if component, ok := script.value.(T); ok && !script.removed && !yield(component) {
			return false
		}
	}
	return true
}

// checkComponentType refuses a T that no component can be, which would find nothing in silence.
func checkComponentType[T any]() {
	if isInterface := any(*new(T)) == nil; !isInterface && !isComponentType[T]() {
		panic(fmt.Sprintf("facade: GetComponent: %v is not a component type; "+
			"for a script or built-in ask for its pointer type, and for plain data use facade.Data", reflect.TypeFor[T]()))
	}
}
