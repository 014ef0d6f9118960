package transform

import (
	"math/rand/v2"
	"testing"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
)

// family is a root with two children, the first of which has one of its own.
type family struct {
	w                               *ecs.World
	tree                            *Tree
	root, first, second, grandchild ecs.Entity
}

func newFamily(t *testing.T) family {
	w, tree := newTree()
	spawn := func() ecs.Entity { return w.Spawn(Position{1, 2, 3}) }
	f := family{w: w, tree: tree, root: spawn(), first: spawn(), second: spawn(), grandchild: spawn()}
	expect.NoError(t, tree.SetParentLocal(f.first, f.root))
	expect.NoError(t, tree.SetParentLocal(f.second, f.root))
	expect.NoError(t, tree.SetParentLocal(f.grandchild, f.first))
	return f
}

func TestForgedHierarchiesAreRefused(t *testing.T) {
	for want, forge := range map[string]func(family){
		"cycle": func(f family) {
			ecs.Set(f.w, f.root, localMatrix{})
			ecs.Set(f.w, f.grandchild, branch{})
			f.tree.links.attach(f.root, f.grandchild)
		},
		"not alive":       func(f family) { f.tree.links.find(f.second).entity += 1 << 32 },
		"no local matrix": func(f family) { ecs.Remove[localMatrix](f.w, f.second) },
		"not tagged":      func(f family) { ecs.Remove[branch](f.w, f.first) },
		"broken list":     func(f family) { f.tree.links.find(f.second).next = linkTo(f.first) },
	} {
		f := newFamily(t)
		expect.NoError(t, checkHierarchy(f.w))
		forge(f)
		expect.Error(t, checkHierarchy(f.w), want)
	}
}

func TestAnAcceptedHierarchyIsSafeToUse(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		f := newFamily(t)
		nodes := f.tree.links.nodes.Items()
		for range 1 + random.IntN(3) {
			n := &nodes[random.IntN(len(nodes))]
			fields := []*link{&n.parent, &n.firstChild, &n.lastChild, &n.previous, &n.next}
			*fields[random.IntN(len(fields))] = link(random.IntN(len(nodes)+2) - 1)
		}
		if checkHierarchy(f.w) != nil {
			continue
		}
		for _, e := range []ecs.Entity{f.grandchild, f.root, f.first, f.second} {
			f.tree.UpdateMatrices()
			f.tree.WorldPose(e)
			f.w.Despawn(e)
			expect.NoError(t, checkHierarchy(f.w))
		}
	}
}
