package scenefile

import (
	"cmp"
	"errors"
	"strconv"

	"github.com/facet/facet/internal/assetfile"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
)

// outliner makes the outline of one file.
type outliner struct {
	*outline
	loader  *loader
	entries []outlinedEntry
}

// outlinedEntry is one of the file's "objects".
type outlinedEntry struct {
	value, parent, overrides jsonc.Value
	id                       string
	node                     int
	// An instance has these. Its nodes begin at base.
	prefab *outline
	base   int
}

func (l *loader) readOutline(file *File, isTop bool) (*outline, error) {
	h, err := file.readHeader(&l.Decoder)
	if err != nil {
		return nil, err
	}
	o := &outline{header: h, file: file, isTop: isTop, bytes: int64(file.root.Size()), byID: map[string]int{}, byName: map[string]int{}}
	if err := l.readInlineAssets(o); err != nil {
		return nil, err
	}
	list := h.keys[keyObjects]
	count := list.Len()
	if count > maxObjects {
		return nil, list.Errorf("%d objects pass the limit of %d", count, maxObjects)
	}
	if isTop && l.countObjects(h, 0) > maxObjects {
		return nil, list.Errorf("with those of its prefabs and levels, its objects pass the limit of %d", maxObjects)
	}
	b := outliner{outline: o, loader: l, entries: make([]outlinedEntry, count)}
	o.nodes = make([]node, 0, count)
	for i, value := range list.Elements() {
		b.entries[i].value = value
	}
	if err := b.addLevels(); err != nil {
		return nil, err
	}

	// Each pass needs the one before it done for every entry.
	nameCounts := map[string]int{}
	var visitedFrom []int32
	passes := []func(index int) error{
		b.addEntry,
		func(i int) error { return b.identify(i, nameCounts) },
		b.readParent,
		func(i int) error { return b.checkNoCycle(i, &visitedFrom) },
	}
	for _, pass := range passes {
		for i := range b.entries {
			if err := pass(i); err != nil {
				return nil, codec.About(describeEntry(b.entries[i].value, i), err)
			}
		}
	}
	return o, b.removeDescendants()
}

// addEntry adds the nodes of an entry, with no ids or parents yet.
func (b *outliner) addEntry(index int) error {
	e := &b.entries[index]
	var keys [objectKeyCount]jsonc.Value
	if err := objectKeys.Sort(e.value, keys[:]); err != nil {
		return err
	}
	e.parent = keys[keyParent]
	e.overrides = keys[keyOverrides]
	if err := assetfile.Read(&b.loader.Decoder, objectKeys[keyID], keys[keyID], &e.id); err != nil {
		return err
	}
	if !keys[keyRemoved].Missing() {
		return keys[keyRemoved].Errorf(`"removed" is for a member, among the "overrides" of an instance; delete this entry instead`)
	}
	if err := b.addNodes(e, &keys); err != nil {
		return err
	}

	n := &b.nodes[e.node]
	n.entry = index
	if err := b.addLayer(n, e.value, &keys); err != nil {
		return err
	}
	if other, taken := b.byID[e.id]; taken {
		return keys[keyID].Errorf("the object at line %d has that id too", b.entries[b.nodes[other].entry].value.Line())
	}
	if e.id != "" {
		b.byID[e.id] = e.node
	}
	if _, taken := b.byName[n.name]; taken {
		b.byName[n.name] = ambiguous
	} else {
		b.byName[n.name] = e.node
	}
	return nil
}

// addNodes sets an entry's node, which is a new one unless it replaces one of a level.
func (b *outliner) addNodes(e *outlinedEntry, keys *[objectKeyCount]jsonc.Value) error {
	if keys[keyPrefab].Kind() != jsonc.Null {
		return b.addInstance(e, keys[keyPrefab])
	}
	if e.overrides.Kind() != jsonc.Null {
		return e.overrides.Errorf(`it has "overrides", but no "prefab"`)
	}
	e.node = len(b.nodes)
	if replaced, found := b.inLevel(e.id); found {
		e.node = replaced
	} else {
		b.nodes = append(b.nodes, node{})
	}
	b.nodes[e.node] = node{parent: noParent, siblingIndex: noIndex}
	return nil
}

// addLayer lays an entry or an override over a node.
func (b *outliner) addLayer(n *node, value jsonc.Value, keys *[objectKeyCount]jsonc.Value) error {
	own := layer{value: value, in: b.outline}
	if n.layers == nil {
		n.layers = b.loader.oneLayer(own)
	} else {
		n.layers = append(n.layers, own)
	}
	d := &b.loader.Decoder
	return cmp.Or(
		assetfile.Read(d, objectKeys[keyName], keys[keyName], &n.name),
		assetfile.Read(d, objectKeys[keySiblingIndex], keys[keySiblingIndex], &n.siblingIndex),
		assetfile.Read(d, objectKeys[keyRemoved], keys[keyRemoved], &n.removed),
	)
}

// identify gives an entry its id, by which a later version of the file knows it, and then sees to its members.
func (b *outliner) identify(index int, nameCounts map[string]int) error {
	e := &b.entries[index]
	n := &b.nodes[e.node]
	_, nameIsAnID := b.byID[n.name]
	switch {
	case e.id != "":
		n.id = e.id
	case n.name != "" && b.byName[n.name] != ambiguous && !nameIsAnID:
		n.id = n.name
	default:
		for taken := true; taken; _, taken = b.byID[n.id] {
			nameCounts[n.name]++
			n.id = n.name + "#" + strconv.Itoa(nameCounts[n.name])
		}
	}
	if e.prefab == nil {
		return nil
	}
	return b.overrideMembers(index)
}

func (b *outliner) readParent(index int) error {
	e := &b.entries[index]
	if e.parent.Kind() == jsonc.Null {
		return nil
	}
	parent, err := b.find(e.parent)
	if err != nil && b.mayLack(e.parent, b.loader.into.IsEditing()) {
		b.note(index, codec.Within(objectKeys[keyParent], err))
		parent, _ = b.instanceAround(e.parent)
	} else if err != nil {
		return codec.Within(objectKeys[keyParent], err)
	}
	b.nodes[e.node].parent = parent
	return nil
}

// note keeps a problem with an entry, which an editor shows.
func (b *outliner) note(index int, err error) {
	err = codec.About(describeEntry(b.entries[index].value, index), err)
	b.loader.problems = append(b.loader.problems, layer{in: b.outline}.locate(err))
}

// checkNoCycle climbs from an entry until it meets a node that any climb has visited, so that all climbs together take linear time.
// visitedFrom has for each node the index, plus one, of the entry from which it was first reached.
func (b *outliner) checkNoCycle(index int, visitedFrom *[]int32) error {
	if index == 0 {
		*visitedFrom = make([]int32, len(b.nodes))
	}
	visited := *visitedFrom
	thisClimb := int32(index + 1)
	at := b.entries[index].node
	for at != noParent && visited[at] == 0 {
		visited[at] = thisClimb
		at = b.nodes[at].parent
	}
	if at != noParent && visited[at] == thisClimb {
		return b.entries[index].parent.Errorf("its parents make a cycle: %s is beneath itself", b.describe(at))
	}
	return nil
}

// removeDescendants removes all that is beneath a removed node. The file's own entries are not dropped in silence.
func (b *outliner) removeDescendants() error {
	var queue []int
	for i := range b.nodes {
		if b.nodes[i].removed {
			queue = append(queue, i)
		}
	}
	if queue == nil {
		return nil
	}
	children := b.children()
	for ; len(queue) > 0; queue = queue[1:] {
		for _, child := range children[queue[0]] {
			n := &b.nodes[child]
			if n.member != "" || n.entry == noEntry {
				n.removed = true
				queue = append(queue, child)
				continue
			}
			err := assetfile.AtLine(b.entries[n.entry].parent, errors.New("its parent is removed; give it another"))
			if !b.loader.into.IsEditing() {
				return codec.About(b.describe(child), err)
			}
			b.note(n.entry, err)
			n.parent = noParent
		}
	}
	return nil
}
