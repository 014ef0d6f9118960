package scenefile

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/facet/facet/internal/assetfile"
	"github.com/facet/facet/internal/format/jsonc"
	"github.com/facet/facet/internal/format/naming"
	"github.com/facet/facet/internal/format/order"
)

// outline is the objects that a file stands for: its own entries, the members of their prefabs, and the objects of its levels.
// It has who they are and where their values lie, but not the values.
type outline struct {
	header
	file   *File
	assets *assetfile.Loader
	isTop  bool // It is the file that is being loaded, which an error need not name.
	nodes  []node
	levels []includedLevel
	// bytes is the size of all the text that its objects are read from.
	bytes int64

	// These lead from an entry to its node. A name that several have leads to ambiguous.
	byID, byName map[string]int
	// byFullID has every node, and is made when it is first needed.
	byFullID map[string]int
}

const (
	ambiguous = -1
	noParent  = -1
	nowhere   = -1
)

// node is one object. The nodes of an instance lie together, in the order of its prefab's outline.
type node struct {
	id, name string
	// layers are what the files say of it, from the innermost prefab outwards. Each goes over those before it.
	layers       []layer
	parent       int
	siblingIndex int
	// entry is its index in the file's "objects", and member its key in that entry's "overrides".
	entry  int
	member string
	prefab string // It is set on the root of an instance.

	removed bool
	// isBare says that its prefab could not be read, so that it has only a name and a pose.
	isBare bool
}

// layer is a value, and the file that its paths and references are relative to.
type layer struct {
	value jsonc.Value
	in    *outline
	// base is where that outline's nodes begin among those of the outline that has the layer.
	base int
}

func (from layer) part(value jsonc.Value) layer { return layer{value, from.in, from.base} }

// locate has an error name the layer's file, unless that is the one being loaded.
func (from layer) locate(err error) error {
	if err == nil || from.in.isTop {
		return err
	}
	return inFile(from.in.file.path, err)
}

// inFile does not wrap the error, whose line would then be taken for one of the outer file.
func inFile(path string, err error) error { return fmt.Errorf("in %s: %v", path, err) }

type includedLevel struct {
	*outline
	base int
}

func (o *outline) indexOf(id string) (int, bool) {
	if o.byFullID == nil {
		o.byFullID = make(map[string]int, len(o.nodes))
		for i := range slices.Backward(o.nodes) {
			o.byFullID[o.nodes[i].id] = i
		}
	}
	index, found := o.byFullID[id]
	return index, found
}

// find returns the node of the entry that has an id or, failing that, of the only one with that name, or else of a member.
func (o *outline) find(id jsonc.Value) (int, error) {
	if id.Kind() != jsonc.String {
		return nowhere, id.Errorf("found %v where the name or the id of an object should be", id)
	}
	if index, found := o.byID[string(id.Bytes())]; found {
		return index, nil
	}
	index, found := o.byName[string(id.Bytes())]
	if !found {
		index, found = o.indexOf(string(id.Bytes()))
	}
	switch {
	case !found:
		return nowhere, id.Errorf("it refers to %v, but no object has that name or id%s", id, o.suggest(string(id.Bytes())))
	case index == ambiguous:
		return nowhere, id.Errorf(`it refers to %v, but several objects have that name; give the one that is meant an "id"`, id)
	}
	return index, nil
}

func (o *outline) suggest(id string) string {
	known := slices.Concat(slices.Sorted(maps.Keys(o.byName)), slices.Sorted(maps.Keys(o.byFullID)))
	if nearest := naming.Nearest(id, known); nearest != "" {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	return ""
}

// instanceAround returns the root of the instance that an id would be a member of.
func (o *outline) instanceAround(id jsonc.Value) (int, bool) {
	if id.Kind() != jsonc.String {
		return nowhere, false
	}
	for rest := string(id.Bytes()); strings.Contains(rest, "/"); {
		rest = rest[:strings.LastIndex(rest, "/")]
		if index, found := o.indexOf(rest); found && o.nodes[index].prefab != "" {
			return index, true
		}
	}
	return nowhere, false
}

// mayLack reports whether an id that leads nowhere is let through. An editor must open a scene whose prefabs have lost members.
func (o *outline) mayLack(id jsonc.Value, editing bool) bool {
	if !editing {
		return false
	}
	_, isMember := o.instanceAround(id)
	return isMember
}

// children returns those of each node that has any, in their order.
func (o *outline) children() map[int][]int {
	children := map[int][]int{}
	for i := range o.nodes {
		if n := &o.nodes[i]; n.parent != noParent && !n.removed {
			children[n.parent] = append(children[n.parent], i)
		}
	}
	siblingIndex := func(child int) int { return o.nodes[child].siblingIndex }
	for parent, list := range children {
		if slices.ContainsFunc(list, func(child int) bool { return siblingIndex(child) >= 0 }) {
			children[parent] = order.Sort(list, siblingIndex)
		}
	}
	return children
}

// describe names an object for an error.
func (o *outline) describe(index int) string {
	n := &o.nodes[index]
	if n.member != "" || n.entry == noEntry {
		return fmt.Sprintf("the object %q", n.id)
	}
	return describeEntry(n.layers[len(n.layers)-1].value, n.entry)
}

// noEntry is the entry of a level's object.
const noEntry = -1

func describeEntry(entry jsonc.Value, index int) string {
	for _, key := range []int{keyID, keyName} {
		name := assetfile.Member(entry, objectKeys[key])
		if name.Kind() == jsonc.String && len(name.Bytes()) > 0 {
			return fmt.Sprintf("the object %v", name)
		}
	}
	return fmt.Sprintf("object number %d", index+1)
}
