package facade

import (
	"reflect"
	"slices"
	"time"
	"unsafe"
	"weak"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/internal/values/clone"
	"github.com/facet/facet/internal/values/plan"
	"github.com/facet/facet/systems/transform"
)

// prefabSpawner makes one prefab's copies in one scene. It is the clone.Remapper of the copy that is being made.
type prefabSpawner struct {
	scene          *Scene
	source         weak.Pointer[Prefab]
	nodes          []spawnerNode
	position       *transform.Position // This and rotation point into the root's template.
	rotation       *transform.Rotation
	prefabRotation transform.Rotation

	pointers map[unsafe.Pointer]innerPointer
	inner    map[ecs.Entity]int

	// These are the parts of the copy that is being made.
	entities []ecs.Entity
	objects  []*GameObject
	scripts  []reflect.Value
}

type spawnerNode struct {
	template *ecs.Template
	// toFinish are the components that have slices, maps or references, which each copy needs its own of.
	toFinish []valueToFinish
	due      *deadline // It points into the template, if that has a deadline.
	lifetime time.Duration
}

type valueToFinish struct {
	original, cell reflect.Value
	steps          []clone.Step
}

func newSpawner(s *Scene, p *Prefab) *prefabSpawner {
	sp := &prefabSpawner{scene: s, source: p.self, pointers: p.pointers, inner: p.entities}
	for i, node := range p.nodes {
		values := node.values
		if i == 0 {
			values = withPlacement(values)
		}
		sp.addNode(p, values)
	}
	return sp
}

// withPlacement adds the Position and the Rotation that a root needs, if it lacks them.
func withPlacement(values []any) []any {
	values = slices.Clone(values)
	for _, needed := range []any{transform.Position{}, transform.Rotation{W: 1}} {
		if !slices.ContainsFunc(values, func(value any) bool { return reflect.TypeOf(value) == reflect.TypeOf(needed) }) {
			values = append(values, needed)
		}
	}
	return values
}

// addNode makes the template of the next object, and notes which of its values differ from copy to copy.
func (sp *prefabSpawner) addNode(p *Prefab, values []any) {
	isRoot := len(sp.nodes) == 0
	n := spawnerNode{template: sp.scene.world.Template(values...)}
	for i, value := range values {
		switch cell := n.template.Value(i).(type) {
		case *transform.Position:
			if isRoot {
				sp.position = cell
			}
		case *transform.Rotation:
			if isRoot {
				sp.rotation = cell
				sp.prefabRotation = *cell
			}
		case *deadline:
			n.due = cell
			n.lifetime = time.Duration(*cell)
		default:
			if steps := p.stepsFor(value); len(steps) > 0 {
				n.toFinish = append(n.toFinish, valueToFinish{reflect.ValueOf(value), reflect.ValueOf(cell).Elem(), steps})
			}
		}
	}
	sp.nodes = append(sp.nodes, n)
}

// stepsFor returns what is left to do after assigning a component. It leaves out the pointers that stay as they are, such as to a mesh.
func (p *Prefab) stepsFor(value any) []clone.Step {
	own := reflect.New(reflect.TypeOf(value))
	own.Elem().Set(reflect.ValueOf(value))
	return slices.DeleteFunc(slices.Clone(prefabRules.Steps(plan.Of(own.Type().Elem()))), func(step clone.Step) bool {
		if step.Plan.Kind != reflect.Pointer {
			return false
		}
		_, inner := p.pointers[*(*unsafe.Pointer)(unsafe.Add(own.UnsafePointer(), step.Offset))]
		return !inner
	})
}

// spawn makes a copy, and appends the records of its scripts, which it does not wake.
func (sp *prefabSpawner) spawn(p *Prefab, at *Placement, records []*script) (root *GameObject, _ []*script) {
	*sp.position = transform.Position(at.Position)
	*sp.rotation = sp.prefabRotation
	if q := &at.Rotation; q.W != 0 || q.V[0] != 0 || q.V[1] != 0 || q.V[2] != 0 {
		*sp.rotation = transform.Rotation(spatial.Unit(*q))
	}
	if len(p.nodes) == 1 && at.Parent == nil && p.pointers == nil && p.entities == nil {
		return sp.spawnAlone(p, records)
	}
	// The rows wait until the hierarchy has given each its last component, and so are placed once.
	var own []*script
	sp.scene.world.Defer(func() { root, own = sp.spawnTree(p, at.Parent) })
	return root, append(records, own...)
}

// spawnAlone is for a lone object that does not refer to itself, as most shots and effects are.
func (sp *prefabSpawner) spawnAlone(p *Prefab, records []*script) (*GameObject, []*script) {
	s := sp.scene
	var buffer [1]ecs.Entity
	o := sp.newObject(&p.nodes[0], s.world.AppendUpcoming(buffer[:0], 1)[0])
	whole := false
	sp.fill(0)
	for i := range p.scripts {
		records = append(records, sp.attachScript(o, &p.scripts[i], p.scripts[i].allocate(o)))
	}
	defer func() {
		if !whole && s.world.AppendUpcoming(nil, 1)[0] == o.entity {
			s.rowGone(o.entity) // The world has refused it.
		} else if !whole {
			o.runHooks((*lifecycle).sync) // An observer has panicked.
		}
	}()
	sp.nodes[0].template.Spawn()
	whole = true
	return o, records
}

// newObject is for an entity that is about to be spawned.
func (sp *prefabSpawner) newObject(node *prefabNode, e ecs.Entity) *GameObject {
	o := sp.scene.newObject(e, node.name, node.scripted)
	sp.scene.objects.add(o)
	return o
}

// fill prepares a node's template for the next copy: its deadline, and its own slices, maps and references.
func (sp *prefabSpawner) fill(node int) {
	if n := &sp.nodes[node]; n.due != nil {
		*n.due = deadline(after(sp.scene.clock.Elapsed(), n.lifetime))
	}
	for _, v := range sp.nodes[node].toFinish {
		v.cell.Set(v.original)
		prefabRules.Finish(v.steps, v.cell.Addr().UnsafePointer(), sp)
	}
}

// attachScript fills a zero script from the prefab's, and attaches it.
func (sp *prefabSpawner) attachScript(o *GameObject, from *prefabScript, own reflect.Value) *script {
	own.Elem().Set(from.value)
	if len(from.steps) > 0 {
		prefabRules.Finish(from.steps, own.UnsafePointer(), sp)
	}
	record := o.attachScript(own.Interface().(scripted), from.hooks)
	record.disabled = from.disabled
	return record
}

// spawnTree is for a prefab that has several objects, a parent, or references to itself.
func (sp *prefabSpawner) spawnTree(p *Prefab, parent *Transform) (root *GameObject, records []*script) {
	s := sp.scene
	whole := false
	// The objects and the scripts' memory come first, so that references have something to lead to.
	sp.entities = s.world.AppendUpcoming(sp.entities[:0], len(p.nodes))
	sp.objects = sp.objects[:0]
	sp.scripts = sp.scripts[:0]
	for i, e := range sp.entities {
		sp.objects = append(sp.objects, sp.newObject(&p.nodes[i], e))
	}
	for i := range p.scripts {
		sp.scripts = append(sp.scripts, p.scripts[i].allocate(sp.objects[p.scripts[i].node]))
	}
	root = sp.objects[0]
	defer func() {
		if !whole {
			sp.discardCopy()
		}
	}()
	for i, node := range p.nodes {
		sp.fill(i)
		e := sp.nodes[i].template.Spawn()
		if node.inactive {
			treeOf(s).SetActive(e, false)
		}
		if i > 0 {
			_ = treeOf(s).SetParentLocal(e, sp.entities[node.parent]) // A new entity cannot make a cycle.
		} else if parent != nil {
			_ = treeOf(s).SetParentLocal(e, parent.object.entity)
		}
	}
	// The tags come after the links, because linking would pass a tag on to the descendants.
	for i := range p.nodes {
		if p.nodes[i].tagged {
			ecs.Set(s.world, sp.entities[i], ecs.Inactive{})
		}
	}
	for i, own := range sp.scripts {
		records = append(records, sp.attachScript(sp.objects[p.scripts[i].node], &p.scripts[i], own))
	}
	whole = true
	if parent != nil && parent.object.IsDestroyed() {
		root.Destroy()
	}
	return root, records
}

// discardCopy removes the objects of a copy that the world has refused a part of, whether they were spawned or not.
func (sp *prefabSpawner) discardCopy() {
	for _, o := range sp.objects {
		if o.alive() {
			o.OnDestroy()
		} else if !o.gone() && !sp.scene.world.Despawning(o.entity) {
			sp.scene.rowGone(o.entity)
		}
	}
}

func (sp *prefabSpawner) Pointer(p unsafe.Pointer) unsafe.Pointer {
	switch inner, inside := sp.pointers[p]; {
	case !inside:
		return p
	case inner.script > 0:
		return unsafe.Add(sp.scripts[inner.script-1].UnsafePointer(), inner.offset)
	case inner.joint > 0:
		return unsafe.Pointer(sp.objects[inner.node-1].firstJoints(inner.joint)[inner.joint-1])
	case inner.isProxy:
		return reflect.ValueOf(sp.objects[inner.node-1].futureComponent(inner.proxy)).UnsafePointer()
	default:
		return unsafe.Pointer(sp.objects[inner.node-1])
	}
}

func (sp *prefabSpawner) Handle(handle reflect.Value) { remapHandle(handle, sp) }

func (*prefabSpawner) Slice(reflect.Value) {}

func (sp *prefabSpawner) Entity(e uint64) uint64 {
	if node, inside := sp.inner[ecs.Entity(e)]; inside {
		return uint64(sp.entities[node])
	}
	return e
}
