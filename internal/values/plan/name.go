package plan

import (
	"reflect"
	"strings"
)

var fixedNames = map[reflect.Type]string{}

// FixName gives a type that has been moved or renamed its former name. Hashes take in the names of
// components and resources, and columns are ordered by them. Call it only from an init function.
func FixName[T any](name string) { fixedNames[reflect.TypeFor[T]()] = name }

// Name returns the name by which a type is hashed and ordered.
func Name(t reflect.Type) string {
	if name, fixed := fixedNames[t]; fixed {
		return name
	}
	return t.String()
}

var module = strings.TrimSuffix(reflect.TypeFor[Plan]().PkgPath(), "internal/values/plan")

// IsFacets reports whether a type is the engine's own. Those of its sample games and of its tests' packages are not.
func IsFacets(t reflect.Type) bool {
	path, inModule := strings.CutPrefix(t.PkgPath(), module)
	return inModule && !strings.HasPrefix(path, "cmd/") && !strings.HasPrefix(path, "examples/") && !strings.HasSuffix(path, "_test")
}
