package hierarchy

import (
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/editor/internal/chrome"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems/transform"
)

const none = -1

// node is an object of the document. Its descendants follow it, up to end.
type node struct {
	facade.FileObject
	name               string
	parent, depth, end int
}

// tree is the document's objects in the order of the hierarchy, and which of them have a row.
type tree struct {
	nodes []node
	byID  map[string]int
	rows  []int // They are indices of nodes, in order.
	// unfolded has the objects that the user has folded or unfolded. Of the rest, only instances are folded.
	unfolded map[string]bool
	query    chrome.Query

	byEntity map[ecs.Entity]int // It is scratch memory, with indices of the document's objects.
}

func newTree() tree {
	return tree{byID: map[string]int{}, unfolded: map[string]bool{}, byEntity: map[ecs.Entity]int{}}
}

// read takes the order of children from the scene, since a file may give them another than its own.
func (t *tree) read(objects []facade.FileObject, links *transform.Tree) {
	clear(t.byEntity)
	for i, o := range objects {
		if !o.Object.IsDestroyed() {
			t.byEntity[o.Object.Entity()] = i
		}
	}
	t.followRenames(objects)
	clear(t.byID)
	t.nodes = t.nodes[:0]
	for _, o := range objects {
		if o.Parent == "" && !o.Object.IsDestroyed() {
			links.Walk(o.Object.Entity(), func(e ecs.Entity) bool {
				i, listed := t.byEntity[e]
				if listed {
					t.add(objects[i])
				}
				return listed
			})
		}
	}
	for _, n := range slices.Backward(t.nodes) {
		if n.parent != none {
			t.nodes[n.parent].end = max(t.nodes[n.parent].end, n.end)
		}
	}
}

func (t *tree) add(o facade.FileObject) {
	n := node{FileObject: o, name: o.Object.GetName(), parent: none, end: len(t.nodes) + 1}
	if parent, found := t.byID[o.Parent]; found {
		n.parent = parent
		n.depth = t.nodes[parent].depth + 1
	}
	t.byID[o.ID] = len(t.nodes)
	t.nodes = append(t.nodes, n)
}

// followRenames keeps an object folded or unfolded when its ID changes.
func (t *tree) followRenames(objects []facade.FileObject) {
	if len(t.unfolded) == 0 {
		return
	}
	for _, old := range t.nodes {
		unfolded, chosen := t.unfolded[old.ID]
		if !chosen {
			continue
		}
		if now, listed := t.byEntity[old.Object.Entity()]; listed {
			t.unfolded[objects[now].ID] = unfolded
		}
	}
}

func (t *tree) hasChildren(i int) bool { return t.nodes[i].end > i+1 }

func (t *tree) isUnfolded(i int) bool {
	if unfolded, chosen := t.unfolded[t.nodes[i].ID]; chosen {
		return unfolded
	}
	return t.nodes[i].Prefab == ""
}

func (t *tree) isSearching() bool { return len(t.query) > 0 }

// listRows gives a row to each node that matches the search, or with none to each that no fold hides.
func (t *tree) listRows() {
	t.rows = t.rows[:0]
	for i := 0; i < len(t.nodes); i++ {
		if t.isSearching() && !t.query.Matches(t.nodes[i].name) {
			continue
		}
		t.rows = append(t.rows, i)
		if !t.isSearching() && t.hasChildren(i) && !t.isUnfolded(i) {
			i = t.nodes[i].end - 1
		}
	}
}

// unfoldAbove unfolds an object's ancestors.
func (t *tree) unfoldAbove(id string) {
	i, found := t.byID[id]
	if !found {
		return
	}
	for i = t.nodes[i].parent; i != none; i = t.nodes[i].parent {
		if !t.isUnfolded(i) {
			t.unfolded[t.nodes[i].ID] = true
		}
	}
}

func (t *tree) rowOf(id string) (row int, found bool) {
	i, found := t.byID[id]
	if !found {
		return 0, false
	}
	return slices.BinarySearch(t.rows, i)
}

func (t *tree) at(row int) *node { return &t.nodes[t.rows[row]] }

// nextSibling returns the ID of the sibling after a node, or "".
func (t *tree) nextSibling(i int) string {
	if next := t.nodes[i].end; next < len(t.nodes) && t.nodes[next].parent == t.nodes[i].parent {
		return t.nodes[next].ID
	}
	return ""
}
