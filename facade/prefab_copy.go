package facade

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/clone"
)

// taskTypes are pointers to what runs for one script. A copy must not be able to stop the original's.
var taskTypes = []reflect.Type{reflect.TypeFor[*Timer](), reflect.TypeFor[*Coroutine]()}

// prefabRules say how a prefab copies the facade's own types.
var prefabRules = clone.Rules{RoleOf: func(t reflect.Type) clone.Role {
	switch {
	case t == reflect.TypeFor[behaviour]():
		return clone.Skipped
	case t == reflect.TypeFor[ecs.Entity]():
		return clone.Entity
	case slices.Contains(taskTypes, t):
		return clone.Cleared
	case isDataHandle(t):
		return clone.Handle
	}
	return clone.Ordinary
}}

// remapHandle aims a data handle at the object that a remapper gives for its own.
func remapHandle(value reflect.Value, r clone.Remapper) {
	handle := value.Addr().Interface().(dataHandle)
	target := (*GameObject)(r.Pointer(unsafe.Pointer(handle.target())))
	if target != handle.target() {
		handle.aim(target)
	}
}
