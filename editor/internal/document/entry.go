package document

import (
	"slices"
	"strconv"

	"github.com/facet/facet/editor/internal/document/jsonedit"
	"github.com/facet/facet/facade"
)

// These are the keys of a scene file.
const (
	keyVersion       = "version"
	keyRelativePaths = "relativePaths"
	keySettings      = "settings"
	keyAssets        = "assets"
	keyObjects       = "objects"

	keyName         = "name"
	keyID           = "id"
	keyParent       = "parent"
	keySiblingIndex = "siblingIndex"
	keyWidgetIndex  = "widgetIndex"
	keyActive       = "active"
	keyPosition     = "position"
	keyRotation     = "rotation"
	keyDegrees      = "degrees"
	keyScale        = "scale"
	keyPrefab       = "prefab"
	keyWithout      = "without"
	keyComponents   = "components"
	keyScripts      = "scripts"
	keyOverrides    = "overrides"
	keyRemoved      = "removed"

	keyType       = "type"
	keyAddedIndex = "addedIndex"
	keyEnabled    = "enabled"
	keyFields     = "fields"

	keyFile   = "file"
	keyObject = "object"
	keyScript = "script"
)

// keyOrder says where a new key goes among those that the file, an entry or a script has.
var keyOrder = []string{
	keySettings, keyAssets, keyObjects,
	keyName, keyID, keyParent, keySiblingIndex, keyWidgetIndex, keyActive, keyPosition, keyRotation, keyDegrees, keyScale,
	keyPrefab, keyWithout, keyComponents, keyScripts, keyOverrides,
	keyType, keyAddedIndex, keyEnabled, keyFields, keyRemoved,
}

func put(object *jsonedit.Node, key string, value *jsonedit.Node) *jsonedit.Node {
	return object.Set(key, value, keyOrder...)
}

func putText(object *jsonedit.Node, key, text string) *jsonedit.Node {
	return put(object, key, jsonedit.String(text))
}

func putFlag(object *jsonedit.Node, key string, flag bool) {
	put(object, key, jsonedit.Parse(strconv.FormatBool(flag)))
}

func integer(n int) *jsonedit.Node { return jsonedit.Parse(strconv.Itoa(n)) }

func null() *jsonedit.Node { return jsonedit.Parse("null") }

func remove(object *jsonedit.Node, keys ...string) {
	for _, key := range keys {
		if item := object.Get(key); item != nil {
			object.Remove(item)
		}
	}
}

// These are the containers that ensure can add.
const (
	emptyObject = "{}"
	emptyList   = "[]"
)

// ensure returns the container of a key, and adds it if it is missing or null.
func ensure(object *jsonedit.Node, key, empty string) *jsonedit.Node {
	if container := object.Get(key); !container.IsNull() {
		return container
	}
	return put(object, key, jsonedit.Parse(empty))
}

// ensureID is ensure for an object under an ID, whose letter case counts.
func ensureID(object *jsonedit.Node, id string) *jsonedit.Node {
	if found := object.GetExact(id); found != nil {
		return found
	}
	return object.Add(id, jsonedit.Parse(emptyObject), jsonedit.Compact)
}

// prune removes the container of a key if nothing is left in it.
func prune(object *jsonedit.Node, key string) {
	if object.Get(key).IsEmpty() {
		remove(object, key)
	}
}

func (d *Document) entries() []*jsonedit.Node { return d.root().Get(keyObjects).Items() }

// ownValues returns what the file itself says of an object: its entry, or a member's overrides, which may be nil.
func (d *Document) ownValues(o facade.FileObject) *jsonedit.Node {
	entry := d.entries()[o.Entry]
	if o.Member == "" {
		return entry
	}
	return entry.Get(keyOverrides).GetExact(o.Member)
}

// ensureOwnValues is ownValues for writing.
func (d *Document) ensureOwnValues(o facade.FileObject) *jsonedit.Node {
	return ensureValues(d.entries()[o.Entry], o.Member)
}

func ensureValues(entry *jsonedit.Node, member string) *jsonedit.Node {
	if member == "" {
		return entry
	}
	return ensureID(ensure(entry, keyOverrides, emptyObject), member)
}

// pruneOwnValues removes the containers of an object that have become empty.
func (d *Document) pruneOwnValues(o facade.FileObject) {
	own := d.ownValues(o)
	for _, key := range []string{keyWithout, keyComponents, keyScripts} {
		prune(own, key)
	}
	if entry := d.entries()[o.Entry]; o.Member != "" && own.IsEmpty() {
		entry.Get(keyOverrides).Remove(own)
		prune(entry, keyOverrides)
	}
}

// inherits reports whether an object's values lie over those of a prefab.
func inherits(o facade.FileObject) bool { return o.Prefab != "" || o.Member != "" }

// mayBePrefab reports whether other files may have instances of this one, whose overrides go by its IDs.
func (d *Document) mayBePrefab() bool {
	isRoot := func(o facade.FileObject) bool { return o.Parent == "" }
	objects := d.Objects()
	first := slices.IndexFunc(objects, isRoot)
	return first >= 0 && !slices.ContainsFunc(objects[first+1:], isRoot)
}
