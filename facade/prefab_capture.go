package facade

import (
	"cmp"
	"reflect"
	"slices"
	"sort"
	"unsafe"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/aliasing"
)

// capture is a prefab being made. As a clone.Remapper it changes nothing, and notes each reference that leads inside.
type capture struct {
	*Prefab
	members   []ecs.Entity
	sources   []*script // They are in the order added.
	byAddress []int     // These are indices in sources, sorted by the address of the script.
	known     map[unsafe.Pointer]innerPointer
	nodeOf    map[ecs.Entity]int

	// shared are the pointers that copies will share, none of which may lead into one of the slices that they get their own of.
	shared, slices []aliasing.Span
}

func (c *capture) Slice(slice reflect.Value) { c.slices = append(c.slices, aliasing.SpanOf(slice)) }

func (c *capture) Handle(handle reflect.Value) { remapHandle(handle, c) }

// survey lists the objects and scripts of the prefab, and the pointers that lead to them.
func (c *capture) survey(root *GameObject) {
	root.scene.mustBeSerial("PrefabOf")
	s := root.scene
	treeOf(s).Walk(root.entity, func(e ecs.Entity) bool {
		if e != root.entity && s.isDestroyed(e) && !root.IsDestroyed() {
			return false
		}
		o := s.ObjectOf(e)
		c.nodeOf[e] = len(c.members)
		c.members = append(c.members, e)
		c.nodes = append(c.nodes, c.newNode(o, o == root))
		c.known[unsafe.Pointer(o)] = innerPointer{node: len(c.nodes)}
		for componentType := range ComponentType(FixedComponentCount) {
			if proxy := o.GetFixedComponent(componentType); proxy != nil {
				c.known[reflect.ValueOf(proxy).UnsafePointer()] = innerPointer{node: len(c.nodes), isProxy: true, proxy: componentType}
			}
		}
		for i, joint := range o.presentJoints() {
			c.known[unsafe.Pointer(joint)] = innerPointer{node: len(c.nodes), joint: i + 1}
		}
		for _, script := range o.scripts {
			if !script.removed {
				c.nodes[len(c.nodes)-1].scripted = true
				c.byAddress = append(c.byAddress, len(c.sources))
				c.sources = append(c.sources, script)
			}
		}
		return true
	})
	slices.SortFunc(c.sources, func(a, b *script) int { return cmp.Compare(a.Serial, b.Serial) })
	slices.SortFunc(c.byAddress, func(a, b int) int { return cmp.Compare(c.address(a), c.address(b)) })
}

// newNode takes an object whose parent has its node already. The root of a copy is always active.
func (c *capture) newNode(o *GameObject, isRoot bool) prefabNode {
	node := prefabNode{name: o.name}
	if isRoot {
		return node
	}
	tree := treeOf(o.scene)
	node.parent = c.nodeOf[tree.Parent(o.entity)]
	node.inactive = tree.SwitchedOff(o.entity)
	if !node.inactive && ecs.Has[ecs.Inactive](o.scene.world, o.entity) {
		node.tagged = !tree.Active(o.entity) || c.nodes[node.parent].tagged
	}
	return node
}

func (c *capture) address(source int) uintptr {
	return reflect.ValueOf(c.sources[source].value).Pointer()
}

func (c *capture) Pointer(p unsafe.Pointer) unsafe.Pointer {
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

func (c *capture) Entity(e uint64) uint64 {
	if node, inside := c.nodeOf[ecs.Entity(e)]; inside {
		if c.entities == nil {
			c.entities = map[ecs.Entity]int{}
		}
		c.entities[ecs.Entity(e)] = node
	}
	return e
}
