package facade

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"sort"
	"unsafe"
	"weak"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/aliasing"
	"github.com/facet/facet/systems/transform"
)

// Prefab is an object and its descendants, as they were at one moment, for Instantiate to make copies of.
// It never changes, so any number of scenes can share it.
//
// A copy has every component, and every field of every script, exported or not. It gets slices and maps of its own.
// A reference to an object, entity, component or script within the prefab leads to the copy's own. Any other pointer is shared,
// as is a func, which goes on using what it has captured: set those in Init.
type Prefab struct {
	self    weak.Pointer[Prefab]
	nodes   []prefabNode // each after its parent
	scripts []prefabScript
	// The captured values still hold the template's references. These say where each leads.
	pointers map[unsafe.Pointer]innerPointer
	entities map[ecs.Entity]int
}

type prefabNode struct {
	name     string
	parent   int
	inactive bool
	scripted bool
	values   []any // of its components
}

type prefabScript struct {
	node     int
	value    reflect.Value
	typ      reflect.Type
	plan     copyPlan
	hooks    hookSet
	disabled bool
}

// innerPointer is to a node's GameObject, to one of its built-in components, or into a script.
type innerPointer struct {
	node, script int // one of them, plus one
	builtin      *builtinKind
	offset       uintptr
}

// NewPrefab makes a prefab of the object that build returns. The scene that build is given is only a workbench:
// no script in it gets Init or any other hook.
//
//	var bullet = facade.NewPrefab(func(s *facade.Scene) *facade.GameObject {
//		return s.NewGameObject("Bullet", facade.NewSphereCollider(0.1), &Bullet{Speed: 40})
//	})
func NewPrefab(build func(workbench *Scene) *GameObject) *Prefab {
	workbench := NewScene()
	workbench.dormant = true
	root := build(workbench)
	if root.IsDestroyed() || root.scene != workbench {
		panic("facade: NewPrefab: the function must return an object that it has made in the scene that it is given")
	}
	p := PrefabOf(root)
	if len(p.nodes) < workbench.world.Len() {
		for _, e := range workbench.entitiesByAge() {
			if !workbench.isDestroyed(e) && !workbench.isWithin(e, root.entity) {
				panic(fmt.Sprintf("facade: NewPrefab: %q would be left out, as it is not beneath %q; give it a parent with SetParentLocal", workbench.ObjectOf(e).name, root.name))
			}
		}
	}
	return p
}

// PrefabOf makes a prefab of an object as it is now, which it leaves as it is. Copies are active even if the object is not,
// so a template can be kept inactive. They do not take over its DestroyAfter, SetKeptAcrossScenes, coroutines or timers.
func PrefabOf(template *GameObject) *Prefab {
	if template == nil {
		panic("facade: PrefabOf: the object is nil")
	}
	template.mustBeAlive("PrefabOf")
	c := capture{Prefab: &Prefab{}, known: map[unsafe.Pointer]innerPointer{}, nodeOf: map[ecs.Entity]int{}}
	c.self = weak.Make(c.Prefab)
	c.survey(template)
	for i, e := range c.members {
		for component := range template.scene.world.Components(e) {
			if isCopied(component, template.scene.dormant) {
				c.nodes[i].values = append(c.nodes[i].values, copyOf(reflect.ValueOf(component).Elem(), &c, 0).Interface())
			}
		}
	}
	for _, s := range c.sources {
		value := copyOf(reflect.ValueOf(s.value).Elem(), &c, 0)
		*value.Addr().Interface().(scripted).base() = behaviour{}
		c.scripts = append(c.scripts, prefabScript{c.nodeOf[s.object.entity], value, value.Type(), planCopy(value.Type()), s.hooks, s.disabled})
	}
	if aliasing.Inside(c.shared, c.slices) != nil {
		panic(fmt.Sprintf("facade: the prefab %q has a pointer into one of its slices, of which each copy gets its own; keep an index, or set the pointer in Init", template.name))
	}
	return c.Prefab
}

// isCopied leaves out what belongs to one live object. On a workbench the same can only be meant for the copies.
func isCopied(component any, onWorkbench bool) bool {
	switch component.(type) {
	case *deadline, *kept:
		return onWorkbench
	}
	return !transform.IsBookkeeping(component)
}

// OutsideSnapshots lets a component or resource point to the prefab.
func (*Prefab) OutsideSnapshots() {}

// capture is a prefab being made. As a remapper it changes nothing, and notes each reference that leads inside.
type capture struct {
	*Prefab
	members   []ecs.Entity
	sources   []*script // in the order added
	byAddress []int     // places in sources
	known     map[unsafe.Pointer]innerPointer
	nodeOf    map[ecs.Entity]int

	shared, slices []aliasing.Span
}

func (c *capture) copying(slice reflect.Value) { c.slices = append(c.slices, aliasing.SpanOf(slice)) }

func (c *capture) survey(root *GameObject) {
	s := root.scene
	s.tree.Walk(root.entity, func(e ecs.Entity) bool {
		if e != root.entity && s.isDestroyed(e) && !root.IsDestroyed() {
			return false
		}
		o := s.ObjectOf(e)
		c.nodeOf[e] = len(c.members)
		c.members = append(c.members, e)
		c.nodes = append(c.nodes, prefabNode{name: o.name, parent: c.nodeOf[s.tree.Parent(e)], inactive: o != root && !o.IsActive()})
		c.known[unsafe.Pointer(o)] = innerPointer{node: len(c.nodes)}
		for i := range builtinKinds {
			if component := builtinKinds[i].get(o); component != nil {
				c.known[reflect.ValueOf(component).UnsafePointer()] = innerPointer{node: len(c.nodes), builtin: &builtinKinds[i]}
			}
		}
		for _, script := range o.scripts {
			if !script.removed {
				c.nodes[len(c.nodes)-1].scripted = true
				c.sources, c.byAddress = append(c.sources, script), append(c.byAddress, len(c.sources))
			}
		}
		return true
	})
	slices.SortFunc(c.sources, func(a, b *script) int { return cmp.Compare(a.serial, b.serial) })
	slices.SortFunc(c.byAddress, func(a, b int) int { return cmp.Compare(c.address(a), c.address(b)) })
}

func (c *capture) address(source int) uintptr {
	return reflect.ValueOf(c.sources[source].value).Pointer()
}

func (c *capture) pointer(p unsafe.Pointer) unsafe.Pointer {
	inner, inside := c.known[p]
	// It may be to a part of a script, such as a type that the script embeds.
	if i := sort.Search(len(c.byAddress), func(i int) bool { return c.address(c.byAddress[i]) > uintptr(p) }); i > 0 && !inside {
		source := c.byAddress[i-1]
		inner = innerPointer{script: source + 1, offset: uintptr(p) - c.address(source)}
		inside = inner.offset < reflect.TypeOf(c.sources[source].value).Elem().Size()
	}
	if inside {
		if c.pointers == nil {
			c.pointers = map[unsafe.Pointer]innerPointer{}
		}
		c.pointers[p] = inner
	} else {
		c.shared = append(c.shared, aliasing.Span{Start: p, Size: 1})
	}
	return p
}

func (c *capture) entity(e ecs.Entity) ecs.Entity {
	if node, inside := c.nodeOf[e]; inside {
		if c.entities == nil {
			c.entities = map[ecs.Entity]int{}
		}
		c.entities[e] = node
	}
	return e
}

func (s *Scene) isWithin(e, root ecs.Entity) bool {
	for e != 0 && e != root {
		e = s.tree.Parent(e)
	}
	return e != 0
}
