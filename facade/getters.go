package facade

import (
	"fmt"
	"reflect"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// GetTransform returns the object's Transform, adding one if the entity has none.
func (o *GameObject) GetTransform() *Transform {
	if t := o.transform; t != nil && t.rootPosition.Valid() {
		return t
	}
	return o.findTransform()
}

func (o *GameObject) findTransform() *Transform {
	o.mustBeAlive("GetTransform")
	t := o.transform
	if t == nil {
		t = o.scene.transforms.next()
		t.object, o.transform = o, t
	}
	if !o.hasTransform() {
		o.scene.tree.SetLocalPose(o.entity, transform.IdentityPose())
	}
	return t
}

func (o *GameObject) hasTransform() bool {
	w, e := o.scene.world, o.entity
	return ecs.Has[transform.Position](w, e) || ecs.Has[transform.Rotation](w, e) || ecs.Has[transform.Scale](w, e)
}

func (o *GameObject) transformIfAny() *Transform {
	if !o.hasTransform() {
		return nil
	}
	return o.GetTransform()
}

// GetMeshRenderer returns the object's MeshRenderer, or nil.
func (o *GameObject) GetMeshRenderer() *MeshRenderer {
	return proxyOf[render.MeshRenderer, MeshRenderer](o)
}

// GetCamera returns the object's Camera, or nil.
func (o *GameObject) GetCamera() *Camera { return proxyOf[render.Camera, Camera](o) }

// GetLight returns the object's Light, or nil.
func (o *GameObject) GetLight() *Light { return proxyOf[render.Light, Light](o) }

// GetCollider returns the object's Collider, or nil.
func (o *GameObject) GetCollider() *Collider { return proxyOf[physics.Collider, Collider](o) }

// GetRigidbody returns the object's Rigidbody, or nil.
func (o *GameObject) GetRigidbody() *Rigidbody { return proxyOf[physics.Body, Rigidbody](o) }

// GetCharacterController returns the object's CharacterController, or nil.
func (o *GameObject) GetCharacterController() *CharacterController {
	return proxyOf[physics.Character, CharacterController](o)
}

// GetRenderer returns the component that draws the object, or nil.
func (o *GameObject) GetRenderer() Renderer { return GetComponent[Renderer](o) }

// GetFixedComponent returns the object's built-in component of a type.
// It returns a true nil when there is none, and for TypeScript and TypeCustom.
func (o *GameObject) GetFixedComponent(componentType ComponentType) Component {
	for _, kind := range builtinKinds {
		if kind.sample.GetType() == componentType {
			return kind.get(o)
		}
	}
	return nil
}

// builtinKinds lists the built-in components in the order of their types.
var builtinKinds = []builtinKind{
	kindOf((*GameObject).transformIfAny),
	kindOf((*GameObject).GetMeshRenderer),
	kindOf((*GameObject).GetCamera),
	kindOf((*GameObject).GetLight),
	kindOf((*GameObject).GetCollider),
	kindOf((*GameObject).GetRigidbody),
	kindOf((*GameObject).GetCharacterController),
}

type builtinKind struct {
	sample Component // a nil pointer of the type, for type tests
	get    func(*GameObject) Component
}

func kindOf[C interface {
	Component
	comparable
}](get func(*GameObject) C) builtinKind {
	var absent C
	return builtinKind{absent, func(o *GameObject) Component {
		if component := get(o); component != absent {
			return component
		}
		return nil
	}}
}

// GetComponent returns the object's first component that is a T, or nil. T is a pointer to a component,
// or any interface. Built-in components come first, then scripts in the order added.
func GetComponent[T any](o *GameObject) T { return firstIn[T](o, own) }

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

func search[T any](o *GameObject, within reach, yield func(T) bool) {
	checkComponentType[T]()
	if o == nil || !o.alive() {
		return
	}
	s, more := o.scene, true
	if within == downward {
		s.tree.Walk(o.entity, func(e ecs.Entity) bool {
			more = more && eachComponent(s.ObjectOf(e), yield)
			return more
		})
		return
	}
	for o != nil && eachComponent(o, yield) && within == upward {
		o = s.ObjectOf(s.tree.Parent(o.entity))
	}
}

// eachComponent reports whether yield asked for more every time.
func eachComponent[T any](o *GameObject, yield func(T) bool) bool {
	for _, kind := range builtinKinds {
		if _, possible := kind.sample.(T); possible {
			if component, ok := kind.get(o).(T); ok && !yield(component) {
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
