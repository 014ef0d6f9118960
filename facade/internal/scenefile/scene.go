package scenefile

import (
	"reflect"
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/plan"
)

// Source is a scene that is being saved, as far as its tables do not tell of it.
type Source interface {
	// Entities returns every entity, oldest first.
	Entities() []ecs.Entity
	// Destroyed reports whether an entity only waits to be torn down.
	Destroyed(ecs.Entity) bool
	// Unsaved reports whether the game has asked for an entity and its descendants to be left out.
	Unsaved(ecs.Entity) bool
	Name(ecs.Entity) string
	// ScriptCount returns how many scripts the scene has.
	ScriptCount() int
	// AppendScripts appends an entity's scripts, in the order added.
	AppendScripts(into []Script, e ecs.Entity) []Script
	// Resolve says where a pointer to an object, a proxy, a script or a data handle leads. The entity is zero if that
	// has been destroyed. For a pointer into a script that has not been removed, it also returns the whole script.
	Resolve(reference any) (e ecs.Entity, script any, err error)
	// JointIndex returns a joint's place among its object's, or -1 for any other reference.
	JointIndex(reference any) int
	// Levels returns the open files that a save is to refer to.
	Levels() []*Opened
	// Alive is as for a Destination.
	Alive(Object) bool
}

// Script is one of an object's scripts.
type Script struct {
	// Value is the pointer to the game's struct.
	Value any
	// Serial is higher for a script that was added to the scene later.
	Serial  uint64
	Enabled bool
}

// Destination is a scene that is being loaded into. Only Add and the methods after it change it.
type Destination interface {
	World() *ecs.World
	// IsEditing reports whether what a prefab lacks is a problem, and not an error.
	IsEditing() bool
	// Alive reports whether an object is part of the scene, and has not been destroyed.
	Alive(Object) bool
	// NewObject returns an object for an entity that is yet to be spawned.
	NewObject(e ecs.Entity, name string) Object
	// Proxy returns the proxy that an object will have, by its index in Types.Proxies.
	Proxy(o Object, index int) any
	// Joint returns one of the joints that an object will have.
	Joint(o Object, index int) any
	// Aim points a data handle, given by its address, at an object.
	Aim(handle any, o Object)
	// Add makes an object part of the scene, once its entity has been spawned.
	Add(Object)
	// ReserveScripts says how many calls of AttachScript will follow.
	ReserveScripts(n int)
	// AttachScript gives an object a script, and runs no hook.
	AttachScript(o Object, script any, enabled bool)
	// These do nothing to a script that the object no longer has.
	RemoveScript(o Object, script any)
	EnableScript(o Object, script any, enabled bool)
	Rename(o Object, name string)
}

// Object is a pointer to a GameObject.
type Object interface{ Entity() ecs.Entity }

// Types names the facade's types that files treat in a way of their own.
type Types struct {
	// Object is that of an Object, and ScriptBase the struct that every script embeds.
	Object, ScriptBase reflect.Type
	// Joint is the pointer to one of an object's joints.
	Joint reflect.Type
	// Proxies are the built-in components as scripts point to them, with the Transform first.
	Proxies []Proxy
	// Tasks are pointers to things that run, which cannot be saved.
	Tasks []reflect.Type
	// IsHandle reports whether a type is a data handle.
	IsHandle func(reflect.Type) bool
}

// Proxy is a pointer type of the facade, and the name of the component that it stands for.
type Proxy struct {
	Name string
	Type reflect.Type
}

// proxyIndex returns a type's index in Proxies, or -1.
func (t *Types) proxyIndex(pointer reflect.Type) int {
	return slices.IndexFunc(t.Proxies, func(p Proxy) bool { return p.Type == pointer })
}

// leadsIntoScene reports whether a type is a pointer to an object, a proxy, a joint or a script. A struct that embeds
// such a pointer has its methods too, but is plain data.
func (t *Types) leadsIntoScene(pointer reflect.Type) bool {
	if pointer.Kind() != reflect.Pointer {
		return false
	}
	return pointer == t.Object || pointer == t.Joint || t.proxyIndex(pointer) >= 0 || t.isScript(plan.Of(pointer.Elem()))
}

// isScript reports whether a type is the base of scripts, or embeds it.
func (t *Types) isScript(p *plan.Plan) bool {
	for i := range p.Fields {
		if field := &p.Fields[i]; field.Anonymous && t.isScript(field.Plan) {
			return true
		}
	}
	return p.Type == t.ScriptBase
}
