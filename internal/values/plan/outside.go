package plan

import (
	"reflect"
	"time"
)

var markedOutside = map[reflect.Type]bool{}

// MarkOutside stands in for an OutsideSnapshots method. Call it only from an init function.
func MarkOutside(t reflect.Type) { markedOutside[t] = true }

var leftOut = map[reflect.Type]bool{}

// LeaveOut has hashes skip every field of a type. It is for the bookkeeping of a struct that has a CopyFrom method,
// as no other copy would include it. Call it only from an init function.
func LeaveOut(t reflect.Type) { leftOut[t] = true }

// IsLeftOut reports whether a field is no part of the game's state: it is blank or local, or its type was given to LeaveOut.
func (f *Field) IsLeftOut() bool { return f.Name == "_" || f.IsLocal() || leftOut[f.Type] }

// IsLocal reports whether a field has the tag state:"local".
func (f *Field) IsLocal() bool { return f.Tag.Get("state") == "local" }

var scriptBase reflect.Type

// SetScriptBase names the struct that every script embeds. Call it only from an init function.
func SetScriptBase(t reflect.Type) { scriptBase = t }

// IsScript reports whether a type embeds the base of scripts by value. A script keeps its address, so copies do not follow a pointer to one.
func IsScript(t reflect.Type) bool {
	if t.Kind() != reflect.Struct {
		return false
	}
	for field := range t.Fields() {
		if field.Anonymous && (field.Type == scriptBase || IsScript(field.Type)) {
			return true
		}
	}
	return false
}

// IsKept reports whether a pointer's identity is what matters. Time zones are compared by address.
func IsKept(pointer reflect.Type) bool {
	return IsOutside(pointer.Elem()) || pointer == reflect.TypeFor[*time.Location]()
}

// IsOutside reports whether t has an OutsideSnapshots method of its own. One that comes
// from an embedded type does not count, or embedding a mesh would hide the fields beside it.
func IsOutside(t reflect.Type) bool {
	if markedOutside[t] {
		return true
	}
	marked := reflect.TypeFor[interface{ OutsideSnapshots() }]()
	if !reflect.PointerTo(t).Implements(marked) {
		return false
	}
	if t.Kind() == reflect.Struct {
		for field := range t.Fields() {
			if field.Anonymous && (field.Type.Implements(marked) || reflect.PointerTo(field.Type).Implements(marked)) {
				return false
			}
		}
	}
	return true
}
