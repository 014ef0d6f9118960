package scenefile

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/facet/facet/internal/assetfile"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
	"github.com/facet/facet/internal/format/naming"
)

// This file brings the objects of other files into an outline: those of prefabs, and of the levels that a save refers to.

// include returns the outline of another file, which a load reads only once.
func (l *loader) include(path string) (*outline, error) {
	key := l.Catalog.assets.Key(path)
	if at := slices.IndexFunc(l.including, func(open string) bool { return l.Catalog.assets.Key(open) == key }); at >= 0 {
		return nil, fmt.Errorf("it contains itself: %s", strings.Join(append(slices.Clone(l.including[at:]), path), " has "))
	}
	if len(l.including) > maxNesting {
		return nil, fmt.Errorf("prefabs lie over %d deep in each other, which is the limit", maxNesting)
	}
	if known, tried := l.included[key]; tried {
		return known.outline, known.err
	}

	read := l.readIncluded(path)
	err := read.err
	var o *outline
	if err == nil {
		l.including = append(l.including, path)
		o, err = l.readOutline(read.file, false)
		l.including = l.including[:len(l.including)-1]
	}
	l.included[key] = inclusion{o, err}
	return o, err
}

type inclusion struct {
	outline *outline
	err     error
}

// root returns the node of a prefab that an instance's own entry stands for.
func (o *outline) root() (int, error) {
	roots := 0
	root := nowhere
	for i := range o.nodes {
		if o.nodes[i].parent == noParent {
			roots++
			root = i
		}
	}
	if roots != 1 {
		return nowhere, fmt.Errorf("it has %d objects with no parent, and a prefab needs one", roots)
	}
	return root, nil
}

// addInstance adds the nodes of an entry's prefab.
func (b *outliner) addInstance(e *outlinedEntry, name jsonc.Value) error {
	if err := name.Expect(jsonc.String); err != nil {
		return codec.Within(objectKeys[keyPrefab], err)
	}
	path := assetfile.Resolve(b.folder, string(name.Bytes()))
	e.base = len(b.nodes)
	root := 0
	prefab, err := b.loader.include(path)
	if err == nil {
		root, err = prefab.root()
	}
	if err == nil {
		err = b.addNodesOf(prefab)
	}
	e.node = e.base + max(root, 0)
	if err == nil {
		e.prefab = prefab
		b.nodes[e.node].prefab = path
		b.nodes[e.node].siblingIndex = noIndex
		b.nodes[e.node].member = ""
		return nil
	}

	err = name.Errorf("the prefab %s: %v", path, err)
	if !b.loader.mayLack(path) {
		return err
	}
	e.node = e.base
	b.nodes = append(b.nodes, node{parent: noParent, siblingIndex: noIndex, prefab: path, isBare: true})
	b.loader.noteOnce(path, layer{in: b.outline}.locate(err))
	return nil
}

// mayLack reports whether a prefab that fails leaves a bare object. One that was good before keeps its last good version instead.
func (l *loader) mayLack(path string) bool {
	return l.into.IsEditing() && (l.before == nil || l.before.included[l.Catalog.assets.Key(path)].outline == nil || l.pinned != nil)
}

func (l *loader) noteOnce(path string, problem error) {
	if !slices.Contains(l.lacking, path) {
		l.lacking = append(l.lacking, path)
		l.problems = append(l.problems, problem)
	}
}

// addNodesOf adds a copy of each node of another outline.
func (b *outliner) addNodesOf(other *outline) error {
	base := len(b.nodes)
	if base+len(other.nodes) > maxObjects {
		return fmt.Errorf("with its objects there would be over %d, which is the limit", maxObjects)
	}
	b.bytes += other.bytes
	for _, n := range other.nodes {
		n.layers = slices.Clone(n.layers)
		for i := range n.layers {
			n.layers[i].base += base
		}
		if n.parent != noParent {
			n.parent += base
		}
		b.nodes = append(b.nodes, n)
	}
	return nil
}

// overrideMembers names the members of an instance after it, and lays its overrides over them.
func (b *outliner) overrideMembers(index int) error {
	e := &b.entries[index]
	for i := range e.prefab.nodes {
		if n := &b.nodes[e.base+i]; e.base+i != e.node {
			n.entry = index
			n.member = e.prefab.nodes[i].id
			n.id = b.nodes[e.node].id + "/" + n.member
		}
	}
	if err := assetfile.ExpectOrNull(e.overrides, jsonc.Object); err != nil {
		return codec.Within(objectKeys[keyOverrides], err)
	}
	for name, override := range e.overrides.Members() {
		i, found := e.prefab.indexOf(string(name.Bytes()))
		if found && e.base+i != e.node {
			if err := b.override(&b.nodes[e.base+i], override); err != nil {
				return codec.About(fmt.Sprintf("its member %v", name), err)
			}
			continue
		}
		known := slices.DeleteFunc(slices.Sorted(maps.Keys(e.prefab.byFullID)), func(id string) bool { return id == e.prefab.nodes[e.node-e.base].id })
		err := name.Errorf("the prefab %s has no member %v%s", e.prefab.file.path, name, naming.Choices(string(name.Bytes()), known))
		if !b.loader.into.IsEditing() {
			return err
		}
		b.note(index, err)
	}
	return nil
}

func (b *outliner) override(n *node, value jsonc.Value) error {
	var keys [objectKeyCount]jsonc.Value
	if err := objectKeys.Sort(value, keys[:]); err != nil {
		return err
	}
	for _, key := range [...]int{keyID, keyParent, keyPrefab, keyOverrides} {
		if !keys[key].Missing() {
			return keys[key].Errorf("an override cannot have the key %q; change that in the prefab's own file", objectKeys[key])
		}
	}
	if n.layers[len(n.layers)-1].in == b.outline {
		return value.Errorf("it is given twice")
	}
	return b.addLayer(n, value, &keys)
}

// addLevels adds the objects of the files that a save refers to.
func (b *outliner) addLevels() error {
	for i, value := range b.keys[keyLevels].Elements() {
		if !b.isTop {
			return value.Errorf(`a file that has "levels" is a save, and cannot be part of another`)
		}
		if err := b.addLevel(value, levelPrefix(i)); err != nil {
			return codec.About(fmt.Sprintf("level number %d", i+1), err)
		}
	}
	return nil
}

func (b *outliner) addLevel(value jsonc.Value, prefix string) error {
	var keys [levelKeyCount]jsonc.Value
	var removed []string
	if err := levelKeys.Sort(value, keys[:]); err != nil {
		return err
	}
	if keys[keyLevelFile].Kind() != jsonc.String {
		return assetfile.AtLine(value, errors.New(`it needs a "file"`))
	}
	if err := assetfile.Read(&b.loader.Decoder, levelKeys[keyLevelRemoved], keys[keyLevelRemoved], &removed); err != nil {
		return err
	}

	path := assetfile.Resolve(b.folder, string(keys[keyLevelFile].Bytes()))
	base := len(b.nodes)
	level, err := b.loader.include(path)
	if err == nil {
		err = b.addNodesOf(level)
	}
	if err != nil {
		return value.Errorf("%v", inFile(path, err))
	}
	b.levels = append(b.levels, includedLevel{level, base})
	for i := base; i < len(b.nodes); i++ {
		b.nodes[i].id = prefix + b.nodes[i].id
		b.nodes[i].entry = noEntry
	}
	// The level may have lost an object since the save.
	for _, id := range removed {
		if i, found := level.indexOf(id); found {
			b.nodes[base+i].removed = true
		}
	}
	return nil
}

// inLevel returns the node of a level's object.
func (b *outliner) inLevel(id string) (int, bool) {
	for i, level := range b.levels {
		if rest, is := strings.CutPrefix(id, levelPrefix(i)); is {
			index, found := level.indexOf(rest)
			return level.base + index, found && b.nodes[level.base+index].entry == noEntry
		}
	}
	return nowhere, false
}
