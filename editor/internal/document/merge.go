package document

import (
	"reflect"
	"slices"
	"strings"

	"github.com/facet/facet/editor/internal/document/jsonedit"
)

// This file changes a value in the text by as little as it can. Each function takes the value that the text stands for now,
// and the next one. Both are whole, while the text may leave out fields that have their defaults, or a prefab's values.
// The Go type says which objects are structs, and may be nil.

// merge takes a node from the old value to the next. It takes over the next one's nodes.
func merge(node, old, next *jsonedit.Node, t reflect.Type) {
	for t != nil && t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch {
	case jsonedit.Equal(old, next):
	case node.IsObject() && old.IsObject() && next.IsObject():
		mergeObject(node, old, next, t)
	// The pairs of a map may be in any order in the text.
	case node.IsList() && old.IsList() && next.IsList() && !isMap(t) && len(node.Items()) == len(old.Items()):
		mergeList(node, old, next, elementOf(t))
	case !jsonedit.Equal(node, next):
		node.Replace(next)
	}
}

func mergeObject(node, old, next *jsonedit.Node, t reflect.Type) {
	for _, item := range slices.Clone(old.Items()) {
		if written := findField(node, item.Key(), t); written != nil && findField(next, item.Key(), t) == nil {
			node.Remove(written)
		}
	}
	for _, item := range next.Items() {
		mergeField(node, item.Key(), findField(old, item.Key(), t), item, t)
	}
}

// mergeField is merge for a key that an object of a type may lack.
func mergeField(object *jsonedit.Node, key string, old, next *jsonedit.Node, t reflect.Type) {
	if jsonedit.Equal(old, next) {
		return
	}
	fieldType := typeOfField(t, key)
	if written := findField(object, key, t); written != nil && (!written.IsNull() || !isStruct(fieldType)) {
		merge(written, old, next, fieldType)
	} else if written != nil {
		written.Replace(changesOf(old, next, fieldType))
	} else {
		object.Add(key, changesOf(old, next, fieldType), jsonedit.Compact)
	}
}

// changesOf returns what a text that says nothing of a value must be given. Only a struct is read field by field.
func changesOf(old, next *jsonedit.Node, t reflect.Type) *jsonedit.Node {
	if !isStruct(t) || !old.IsObject() || !next.IsObject() {
		return next
	}
	changes := jsonedit.Parse(emptyObject)
	mergeObject(changes, old, next, t)
	return changes
}

// mergeList leaves alone the items at the end that stay, so that adding or removing one changes no other.
func mergeList(node, old, next *jsonedit.Node, element reflect.Type) {
	written := slices.Clone(node.Items())
	from := slices.Clone(old.Items())
	to := next.Items()
	if len(from) > 0 && from[0].IsString() {
		from = slices.Clone(written) // A stored form may give its names in another order.
	}
	for len(from) != len(to) && len(from) > 0 && len(to) > 0 && jsonedit.Equal(from[len(from)-1], to[len(to)-1]) {
		from = from[:len(from)-1]
		to = to[:len(to)-1]
	}
	shared := min(len(from), len(to))
	for i := range shared {
		merge(written[i], from[i], to[i], element)
	}
	node.Remove(written[shared:len(from)]...)
	node.Insert(shared, jsonedit.Compact, to[shared:]...)
}

// findField returns the value of a key of a map, or of a field in any letter case and under any former name.
func findField(object *jsonedit.Node, key string, t reflect.Type) *jsonedit.Node {
	if isMap(t) {
		return object.GetExact(key)
	}
	found := object.Get(key)
	if found != nil || !isStruct(t) || !object.IsObject() {
		return found
	}
	field, _ := t.FieldByName(key)
	if former, renamed := strings.CutPrefix(field.Tag.Get("save"), "was="); renamed {
		for name := range strings.SplitSeq(former, ",") {
			if found := object.Get(name); found != nil {
				return found
			}
		}
	}
	return nil
}

func isStruct(t reflect.Type) bool { return t != nil && t.Kind() == reflect.Struct }

func isMap(t reflect.Type) bool { return t != nil && t.Kind() == reflect.Map }

func typeOfField(t reflect.Type, key string) reflect.Type {
	if isStruct(t) {
		field, _ := t.FieldByName(key)
		return field.Type
	}
	return elementOf(t)
}

func elementOf(t reflect.Type) reflect.Type {
	if t != nil && (t.Kind() == reflect.Slice || t.Kind() == reflect.Array || t.Kind() == reflect.Map) {
		return t.Elem()
	}
	return nil
}
