package facade

import (
	"fmt"
	"reflect"
	"unsafe"
	"weak"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade/internal/scripts"
	"github.com/facet/facet/internal/values/aliasing"
	"github.com/facet/facet/internal/values/clone"
	"github.com/facet/facet/internal/values/plan"
	"github.com/facet/facet/internal/values/rows"
	"github.com/facet/facet/systems/transform"
)

// Prefab is an object and its descendants, as they were at one moment, for Instantiate to make copies of.
// Any number of scenes can share it. It never changes, unless it is from a file and Scene.Reload reads that again.
//
// A copy has every component, and every field of every script, exported or not. It gets slices and maps of its own.
// A reference to an object, entity, component or script within the prefab leads to the copy's own. Any other pointer is shared,
// as is a func, which goes on using what it has captured: set those in Init.
type Prefab struct {
	self    weak.Pointer[Prefab]
	nodes   []prefabNode // Each comes after its parent.
	scripts []prefabScript
	// The captured values still hold the template's references. These say where each leads.
	pointers map[unsafe.Pointer]innerPointer
	entities map[ecs.Entity]int
	// joinedScene has the objects outside the prefab that its joints lead to, if there are any.
	joinedScene weak.Pointer[Scene]
	file        *prefabFile // It is nil for one that was made in code.
}

type prefabNode struct {
	name     string
	parent   int
	inactive bool // Its own active flag is off.
	tagged   bool // It has an ecs.Inactive that no active flag accounts for.
	scripted bool
	values   []any // These are its components.
}

type prefabScript struct {
	node  int
	value reflect.Value
	// block is the type that a copy is allocated as. It begins with the script, and may have the object's Transform after that.
	block           reflect.Type
	transformOffset uintptr // It is 0 if the block has no Transform.
	steps           []clone.Step
	hooks           scripts.Hooks
	disabled        bool
}

// innerPointer is to a node's GameObject, to one of its built-in components, or into a script.
type innerPointer struct {
	node, script int     // One of them is an index plus one, and the other 0.
	offset       uintptr // It is how far into the script the pointer leads.
	isProxy      bool
	proxy        ComponentType
	joint        int // It is the index of a joint, plus one.
}

// NewPrefab makes a prefab of the object that build returns. The scene that build is given is only a workbench:
// no script in it gets Init or any other hook.
//
//	var bullet = facade.NewPrefab(func(s *facade.Scene) *facade.GameObject {
//		return s.NewGameObject("Bullet", facade.NewSphereCollider(0.1), &Bullet{Speed: 40})
//	})
func NewPrefab(build func(workbench *Scene) *GameObject) *Prefab {
	workbench := newWorkbench()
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

func newWorkbench() *Scene {
	workbench := NewScene()
	// Which plugins the copies need is for the scenes that they are made in to say.
	rows.Open(workbench.World()).SetAdmission(nil)
	workbench.isWorkbench = true
	return workbench
}

// PrefabOf makes a prefab of an object as it is now, which it leaves as it is. Copies are active even if the object is not,
// so a template can be kept inactive. They do not take over its DestroyAfter, SetKeptAcrossScenes, coroutines or timers.
func PrefabOf(template *GameObject) *Prefab {
	if template == nil {
		panic("facade: PrefabOf: the object is nil")
	}
	template.mustBeAlive("PrefabOf")
	c := capture{Prefab: &Prefab{}, known: map[unsafe.Pointer]innerPointer{}, nodeOf: map[ecs.Entity]int{}}
	c.self = weakPrefab(c.Prefab)
	c.survey(template)
	for i, e := range c.members {
		for component := range template.scene.world.Components(e) {
			if isCopied(component, template.scene.isWorkbench) {
				value := prefabRules.Copy(reflect.ValueOf(component).Elem(), &c).Interface()
				c.nodes[i].values = append(c.nodes[i].values, c.forgetSurroundings(value, template.scene))
			}
		}
	}
	for _, s := range c.sources {
		value := prefabRules.Copy(reflect.ValueOf(s.value).Elem(), &c)
		*value.Addr().Interface().(scripted).base() = behaviour{}
		c.scripts = append(c.scripts, prefabScript{
			node:     c.nodeOf[s.object.entity],
			value:    value,
			block:    value.Type(),
			steps:    prefabRules.Steps(plan.Of(value.Type())),
			hooks:    s.Hooks,
			disabled: s.disabled,
		})
	}
	c.packTransforms()
	if aliasing.Inside(c.shared, c.slices) != nil {
		panic(fmt.Sprintf("facade: the prefab %q has a pointer into one of its slices, of which each copy gets its own; keep an index, or set the pointer in Init", template.name))
	}
	return c.Prefab
}

// packTransforms has each object's Transform allocated along with its first script that has an update hook.
// The two then share a cache line, however the heap is fragmented.
func (p *Prefab) packTransforms() {
	packed := make([]bool, len(p.nodes))
	for i := range p.scripts {
		s := &p.scripts[i]
		if packed[s.node] || !s.hooks.Has(scripts.AnyUpdate) {
			continue
		}
		packed[s.node] = true
		s.block = reflect.StructOf([]reflect.StructField{
			{Name: "Script", Type: s.value.Type()},
			{Name: "Transform", Type: reflect.TypeFor[Transform]()},
		})
		s.transformOffset = s.block.Field(1).Offset
	}
}

// allocate returns a pointer to a zero script for an object that has no Transform yet.
func (s *prefabScript) allocate(o *GameObject) reflect.Value {
	block := reflect.New(s.block)
	if s.transformOffset == 0 {
		return block
	}
	o.transform = (*Transform)(unsafe.Add(block.UnsafePointer(), s.transformOffset))
	o.transform.object = o
	return block.Elem().Field(0).Addr()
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

func (s *Scene) isWithin(e, root ecs.Entity) bool {
	for e != 0 && e != root {
		e = treeOf(s).Parent(e)
	}
	return e != 0
}
