package transform

import (
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/internal/values/paged"
	"github.com/facet/facet/internal/values/rows"
)

// Tree is one world's hierarchy, and the way to its poses in world space.
// Its getters treat a dead entity as a root at the origin, and its setters ignore one.
type Tree struct {
	world *ecs.World
	links *links

	positions ecs.Column[Position]
	rotations ecs.Column[Rotation]
	scales    ecs.Column[Scale]

	onReparent []func(child ecs.Entity)

	vector      bool // the kernels may use the processor's vector unit
	mover       mover
	matrices    matrixUpdater
	parentCache parentCache
}

// TreeOf returns the world's tree, making it on first use.
func TreeOf(w *ecs.World) *Tree {
	if t := ecs.Resource[Tree](w); t != nil {
		return t
	}
	// A world that holds a state which is being read has its links before it has a Tree.
	hierarchy := ecs.Resource[links](w)
	if hierarchy == nil {
		hierarchy = ecs.SetResource(w, links{})
	}
	t := ecs.SetResource(w, Tree{
		world:     w,
		links:     hierarchy,
		positions: ecs.Read[Position](w).Optional(),
		rotations: ecs.Read[Rotation](w).Optional(),
		scales:    ecs.Read[Scale](w).Optional(),
		vector:    true,
	})
	t.mover.init(t)
	t.matrices.init(t)
	t.parentCache.init(t)
	rows.Open(w).OnRestore(t.reportRestoredParents)
	ecs.With[switchedOff](w) // ReadState knows only the types that the world has used, and a game cannot name this one.
	rows.Open(w).AddPart(rows.Part{Check: checkHierarchy})
	w.Track(ecs.Tracker{
		Dependents: t.links.appendChildren,
		Gone:       t.links.remove,
		Ignores:    t.hasNoMembers,
		Shrink:     t.shrink,
	})
	return t
}

// reportRestoredParents follows a Restore. A child that has gone back to another parent may have the same row and values as before.
func (t *Tree) reportRestoredParents() {
	for _, child := range t.links.reparented {
		t.reportReparented(child)
	}
}

func (t *Tree) reportReparented(child ecs.Entity) {
	for _, note := range t.onReparent {
		note(child)
	}
}

// hasNoMembers reports whether none of a table's entities has a parent or a child.
func (t *Tree) hasNoMembers(table ecs.Table) bool {
	return t.matrices.anyLocal.In(table) == nil && t.matrices.branch.In(table) == nil
}

func (t *Tree) shrink() {
	t.links.nodes = paged.Of(grow.Trimmed(t.links.nodes.Items()))
	t.links.reparented = nil
	p := &t.matrices.propagator
	p.changed = nil
	p.marks = nil
	p.ancestors = nil
}

// OutsideSnapshots says that a Tree only gives access. The hierarchy itself is in snapshots.
func (*Tree) OutsideSnapshots() {}

// UseVectorKernels says whether velocities and matrices may use the processor's vector unit,
// which they do by default. The results have the same bits either way.
func (t *Tree) UseVectorKernels(use bool) { t.vector = use }

// UsesVectorKernels reports what UseVectorKernels has said. Physics follows it too.
func (t *Tree) UsesVectorKernels() bool { return t.vector }

// Parent returns e's parent, or the zero Entity for a root.
func (t *Tree) Parent(e ecs.Entity) ecs.Entity {
	n := t.links.find(e)
	if n == nil || n.parent == none || !t.world.Alive(e) {
		return 0
	}
	// A link can outlive its parent: inside a loop, and when an observer of the child's despawning despawns the parent.
	parent := t.links.parentOf(n)
	if t.world.Deferring() && !t.world.Alive(parent) {
		return 0
	}
	return parent
}

// Parents returns a query term that every entity with children meets. So do some that no longer have any.
func (t *Tree) Parents() ecs.Term { return ecs.With[branch](t.world) }

// OnReparent calls note whenever an entity gets another parent or becomes a root. Like an ecs.Tracker it is called
// in the middle of the change, and must not change the world. A Restore calls it for each child that it moves from one parent to another.
func (t *Tree) OnReparent(note func(child ecs.Entity)) { t.onReparent = append(t.onReparent, note) }

// AppendChildren appends e's children, in the order they were attached.
func (t *Tree) AppendChildren(into []ecs.Entity, e ecs.Entity) []ecs.Entity {
	start := len(into)
	into = t.links.appendChildren(e, into)
	if t.world.Deferring() {
		// Links go with the rows, so they outlast a Despawn inside a loop.
		alive := slices.DeleteFunc(into[start:], func(child ecs.Entity) bool { return !t.world.Alive(child) })
		into = into[:start+len(alive)]
	}
	return into
}

// Walk visits e and its descendants, depth first with each parent before its children. It skips
// the children of an entity for which visit returns false. Visit must not reparent or despawn.
func (t *Tree) Walk(e ecs.Entity, visit func(ecs.Entity) bool) {
	t.links.walk(e, func(member ecs.Entity) bool { return t.world.Alive(member) && visit(member) })
}
