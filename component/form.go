package component

import (
	"reflect"

	"github.com/facet/facet/ecs"
)

// Form is how a component is kept in scene files, where that is not as its own fields. Make one with StoredAs.
type Form struct {
	component reflect.Type
	// Both functions take a pointer and return one.
	store   func(at Context, component any) (stored any)
	restore func(at Context, stored any) (component any, err error)
}

// StoredAs returns the form that keeps a T as an S, whose exported fields are the file format from then on.
// Neither function may change the world. The result of restore still has to pass the type's Check.
//
// Store is also called once with the Default and an empty Context, to find what a file may leave out.
func StoredAs[T Described, S any](store func(Context, *T) S, restore func(Context, *S) (T, error)) Form {
	return Form{
		component: reflect.TypeFor[T](),
		store: func(at Context, component any) any {
			return new(store(at, component.(*T)))
		},
		restore: func(at Context, stored any) (any, error) {
			component, err := restore(at, stored.(*S))
			return &component, err
		},
	}
}

// Context is what a stored form may read beyond its own component. During a load the entity is not in the world yet.
type Context interface {
	// World returns the world that is being saved or loaded into, for its resources.
	World() *ecs.World
	// Sibling returns a pointer to the same entity's component of a name, in any letter case, or nil.
	Sibling(name string) any
	// OfParent is Sibling for the entity's parent.
	OfParent(name string) any
}

// emptyContext is that of an entity with no other components, in an empty world.
type emptyContext struct{}

func (emptyContext) World() *ecs.World   { return ecs.NewWorld() }
func (emptyContext) Sibling(string) any  { return nil }
func (emptyContext) OfParent(string) any { return nil }
