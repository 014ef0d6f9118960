package plan

import "reflect"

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
