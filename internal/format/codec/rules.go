package codec

import (
	"encoding"
	"reflect"
	"sync"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/values/plan"
)

// Rules is what an Encoder and a Decoder must agree on.
type Rules struct {
	// Private reports whether the unexported fields of a struct type are left out whatever they hold.
	// In any other struct, one that is not zero is an error.
	Private func(reflect.Type) bool
	// Opaque reports whether a type goes to the Reference hooks, as every pointer and interface does.
	Opaque func(reflect.Type) bool
	// Enums gives names to the values of some integer types, from 0 up.
	Enums map[reflect.Type][]string

	schemas, forms sync.Map
}

var (
	durationType    = reflect.TypeFor[time.Duration]()
	quaternionType  = reflect.TypeFor[mgl32.Quat]()
	textMarshaler   = reflect.TypeFor[encoding.TextMarshaler]()
	textUnmarshaler = reflect.TypeFor[encoding.TextUnmarshaler]()
)

// form is how a type is stored, where its kind does not say.
type form uint8

const (
	byKind form = iota
	byHook
	asEnum
	asDuration
	asQuaternion
	asText
)

func (r *Rules) formOf(t reflect.Type) form {
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
		return byHook
	}
	if t.PkgPath() == "" {
		return byKind
	}
	if known, ok := r.forms.Load(t); ok {
		return known.(form)
	}
	f := byKind
	switch {
	case r.Opaque(t):
		f = byHook
	case r.Enums[t] != nil:
		f = asEnum
	case t == durationType:
		f = asDuration
	case t == quaternionType:
		f = asQuaternion
	case isText(t):
		f = asText
	}
	r.forms.Store(t, f)
	return f
}

// HasFields reports whether a type is stored as an object of its fields.
func (r *Rules) HasFields(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && r.formOf(t) == byKind
}

// isText reports whether a type writes and reads itself as text, as time.Time does.
func isText(t reflect.Type) bool {
	if t.PkgPath() == "" || t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
		return false
	}
	p := reflect.PointerTo(t)
	return p.NumMethod() >= 2 && p.Implements(textMarshaler) && p.Implements(textUnmarshaler) && !borrowsText(t)
}

// borrowsText reports whether a struct's text methods may be those of a type that it embeds, which would not cover all of it.
func borrowsText(t reflect.Type) bool {
	fields := plan.Of(t).Fields
	for _, f := range fields {
		lends := f.Anonymous && (f.Type.Implements(textMarshaler) || reflect.PointerTo(f.Type).Implements(textMarshaler))
		if lends && (len(fields) > 1 || !isText(f.Type)) {
			return true
		}
	}
	return false
}
