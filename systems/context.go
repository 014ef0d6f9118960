package systems

import (
	"reflect"
	"strings"

	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/transform"
)

// ComponentContext returns what the stored forms of an entity's components may read, for component.Type's Store and Restore.
func (e *Engine) ComponentContext(entity ecs.Entity) component.Context {
	return entityContext{e.world, entity}
}

type entityContext struct {
	world  *ecs.World
	entity ecs.Entity
}

func (c entityContext) World() *ecs.World { return c.world }

func (c entityContext) Sibling(name string) any {
	for value := range c.world.Components(c.entity) {
		if t := component.TypeOf(reflect.TypeOf(value).Elem()); t != nil && strings.EqualFold(t.Name(), name) {
			return value
		}
	}
	return nil
}

func (c entityContext) OfParent(name string) any {
	parent := transform.TreeOf(c.world).Parent(c.entity)
	return entityContext{c.world, parent}.Sibling(name)
}
