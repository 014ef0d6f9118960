package facade

import (
	"maps"
	"reflect"
	"slices"
	"time"
	"unsafe"
	"weak"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/systems/transform"
)

// stampCache has a stamp for each prefab that a scene has copied, for as long as the prefab lives.
type stampCache struct {
	stamps  map[weak.Pointer[Prefab]]*stamp
	last    *stamp
	sweepAt int
}

// stamp makes one prefab's copies in one scene. It is the remapper of the copy in hand.
type stamp struct {
	scene    *Scene
	source   weak.Pointer[Prefab]
	nodes    []stampNode
	position *transform.Position // in the root's template
	rotation *transform.Rotation
	unturned transform.Rotation // the prefab's

	pointers map[unsafe.Pointer]innerPointer
	inner    map[ecs.Entity]int

	// The copy in hand.
	entities []ecs.Entity
	objects  []*GameObject
	scripts  []reflect.Value
}

type stampNode struct {
	template *ecs.Template
	// unshared are the values that each copy must have finished.
	unshared []unsharedValue
	due      *deadline // in the template, if it has one
	lifetime time.Duration
}

type unsharedValue struct {
	original, cell reflect.Value
	plan           copyPlan
}

func (s *Scene) stampOf(p *Prefab) *stamp {
	c := &s.stamps
	if c.last != nil && c.last.source == p.self {
		return c.last
	}
	c.last = c.stamps[p.self]
	if c.last != nil {
		return c.last
	}
	if c.stamps == nil {
		c.stamps = map[weak.Pointer[Prefab]]*stamp{}
	}
	if len(c.stamps) >= c.sweepAt {
		maps.DeleteFunc(c.stamps, func(p weak.Pointer[Prefab], _ *stamp) bool { return p.Value() == nil })
		c.sweepAt = 2*len(c.stamps) + 16
	}
	c.last = newStamp(s, p)
	c.stamps[p.self] = c.last
	return c.last
}

func newStamp(s *Scene, p *Prefab) *stamp {
	st := &stamp{scene: s, source: p.self, pointers: p.pointers, inner: p.entities}
	for i, node := range p.nodes {
		values := slices.Clone(node.values)
		for _, needed := range newObjectColumns[:2] {
			if i == 0 && !slices.ContainsFunc(values, func(value any) bool { return reflect.TypeOf(value) == reflect.TypeOf(needed) }) {
				values = append(values, needed)
			}
		}
		n := stampNode{template: s.world.Template(values...)}
		for j, value := range values {
			cell := n.template.Value(j)
			if position, ok := cell.(*transform.Position); ok && i == 0 {
				st.position = position
			} else if rotation, ok := cell.(*transform.Rotation); ok && i == 0 {
				st.rotation, st.unturned = rotation, *rotation
			} else if due, ok := cell.(*deadline); ok {
				n.due, n.lifetime = due, time.Duration(*due)
			} else if plan := p.planFor(value); len(plan) > 0 {
				n.unshared = append(n.unshared, unsharedValue{reflect.ValueOf(value), reflect.ValueOf(cell).Elem(), plan})
			}
		}
		st.nodes = append(st.nodes, n)
	}
	return st
}

// planFor leaves out the pointers that stay as they are, such as to a mesh.
func (p *Prefab) planFor(value any) copyPlan {
	own := reflect.New(reflect.TypeOf(value))
	own.Elem().Set(reflect.ValueOf(value))
	return slices.DeleteFunc(slices.Clone(planCopy(own.Type().Elem())), func(step copyStep) bool {
		if step.typ.Kind() != reflect.Pointer {
			return false
		}
		_, inner := p.pointers[*(*unsafe.Pointer)(unsafe.Add(own.UnsafePointer(), step.offset))]
		return !inner
	})
}

// press makes a copy, and appends its scripts, which it does not wake.
func (st *stamp) press(p *Prefab, at *Placement, scripts []*script) (root *GameObject, _ []*script) {
	*st.position = transform.Position(at.Position)
	*st.rotation = st.unturned
	if q := &at.Rotation; q.W != 0 || q.V[0] != 0 || q.V[1] != 0 || q.V[2] != 0 {
		*st.rotation = transform.Rotation(spatial.Unit(*q))
	}
	if len(p.nodes) == 1 && at.Parent == nil && p.pointers == nil && p.entities == nil {
		return st.pressAlone(p, scripts)
	}
	// The rows wait until the hierarchy has given each its last component, and so are placed once.
	var own []*script
	st.scene.world.Defer(func() { root, own = st.pressTree(p, at.Parent) })
	return root, append(scripts, own...)
}

// pressAlone is for a lone object that does not refer to itself, as most shots and effects are.
func (st *stamp) pressAlone(p *Prefab, scripts []*script) (*GameObject, []*script) {
	s := st.scene
	var buffer [1]ecs.Entity
	o := st.newObject(&p.nodes[0], s.world.AppendUpcoming(buffer[:0], 1)[0])
	whole := false
	st.fill(0)
	for i := range p.scripts {
		scripts = append(scripts, st.attachScript(o, &p.scripts[i], reflect.New(p.scripts[i].typ)))
	}
	defer func() {
		if !whole && s.world.AppendUpcoming(nil, 1)[0] == o.entity {
			s.rowGone(o.entity) // the world has refused it
		} else if !whole {
			o.runHooks((*lifecycle).sync) // an observer has panicked
		}
	}()
	st.nodes[0].template.Spawn()
	whole = true
	return o, scripts
}

// newObject is for an entity that is about to be spawned.
func (st *stamp) newObject(node *prefabNode, e ecs.Entity) *GameObject {
	o := st.scene.newObject(e, node.name, node.scripted)
	st.scene.objects.add(o)
	return o
}

// fill finishes the values in a node's template.
func (st *stamp) fill(node int) {
	if n := &st.nodes[node]; n.due != nil {
		*n.due = deadline(after(st.scene.clock.Elapsed(), n.lifetime))
	}
	for _, v := range st.nodes[node].unshared {
		v.cell.Set(v.original)
		finishCopy(v.plan, v.cell.Addr().UnsafePointer(), st, 0)
	}
}

// attachScript takes a pointer to a zero script.
func (st *stamp) attachScript(o *GameObject, from *prefabScript, own reflect.Value) *script {
	own.Elem().Set(from.value)
	if len(from.plan) > 0 {
		finishCopy(from.plan, own.UnsafePointer(), st, 0)
	}
	record := o.attachScript(own.Interface().(scripted), from.hooks)
	record.disabled = from.disabled
	return record
}

func (st *stamp) pressTree(p *Prefab, parent *Transform) (root *GameObject, scripts []*script) {
	s := st.scene
	whole := false
	// The objects and the scripts' memory come first, so that references have something to lead to.
	st.entities = s.world.AppendUpcoming(st.entities[:0], len(p.nodes))
	st.objects = st.objects[:0]
	st.scripts = st.scripts[:0]
	for i, e := range st.entities {
		st.objects = append(st.objects, st.newObject(&p.nodes[i], e))
	}
	for i := range p.scripts {
		st.scripts = append(st.scripts, reflect.New(p.scripts[i].typ))
	}
	root = st.objects[0]
	defer func() {
		for i := 0; !whole && i < len(st.objects); i++ {
			if o := st.objects[i]; o.alive() {
				o.OnDestroy()
			} else if !o.gone() && !s.world.Despawning(o.entity) {
				s.rowGone(o.entity)
			}
		}
	}()
	for i, node := range p.nodes {
		st.fill(i)
		e := st.nodes[i].template.Spawn()
		if node.inactive {
			s.tree.SetActive(e, false)
		}
		if i > 0 {
			_ = s.tree.SetParentLocal(e, st.entities[node.parent]) // a new entity cannot make a cycle
		} else if parent != nil {
			_ = s.tree.SetParentLocal(e, parent.object.entity)
		}
	}
	for i, own := range st.scripts {
		scripts = append(scripts, st.attachScript(st.objects[p.scripts[i].node], &p.scripts[i], own))
	}
	whole = true
	if parent != nil && parent.object.IsDestroyed() {
		root.Destroy()
	}
	return root, scripts
}

func (st *stamp) pointer(p unsafe.Pointer) unsafe.Pointer {
	switch inner, inside := st.pointers[p]; {
	case !inside:
		return p
	case inner.script > 0:
		return unsafe.Add(st.scripts[inner.script-1].UnsafePointer(), inner.offset)
	case inner.builtin != nil:
		return reflect.ValueOf(inner.builtin.ahead(st.objects[inner.node-1])).UnsafePointer()
	default:
		return unsafe.Pointer(st.objects[inner.node-1])
	}
}

func (*stamp) copying(reflect.Value) {}

func (st *stamp) entity(e ecs.Entity) ecs.Entity {
	if node, inside := st.inner[e]; inside {
		return st.entities[node]
	}
	return e
}
