// Package codec writes Go values as JSON and reads them back exactly. It refuses by name what it cannot write,
// and leaves references, which only its user understands, to hooks.
package codec

import (
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/format/jsonc"
	"github.com/facet/facet/internal/format/naming"
)

// Rules is what an Encoder and a Decoder must agree on.
type Rules struct {
	// Private says of a struct type that its unexported fields are its own affair, and are left out whatever they hold.
	Private func(reflect.Type) bool
	// Opaque says of a type that is no pointer or interface that it goes to the hooks, as those do.
	Opaque func(reflect.Type) bool
	// Enums gives names to the values of some integer types, from 0 up.
	Enums map[reflect.Type][]string

	shapes, forms sync.Map
}

// shape is how a struct type is stored.
type shape struct {
	fields  []field
	keys    Keys
	owners  []int   // the place in fields of each key; a field has one for each former name too
	hidden  []field // unexported, and so must be zero
	retired Keys    // names that are read and dropped
	private bool
	err     error
}

type field struct {
	name   string
	index  []int
	former []string
}

var (
	durationType   = reflect.TypeFor[time.Duration]()
	quaternionType = reflect.TypeFor[mgl32.Quat]()
	textMarshaler  = reflect.TypeFor[encoding.TextMarshaler]()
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
	if kind := t.Kind(); kind == reflect.Pointer || kind == reflect.Interface {
		return byHook
	} else if t.PkgPath() == "" {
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

// isText reports whether a type writes and reads itself as text, as time.Time does.
func isText(t reflect.Type) bool {
	if t.PkgPath() == "" || t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
		return false
	}
	p := reflect.PointerTo(t)
	return p.NumMethod() >= 2 && p.Implements(textMarshaler) && p.Implements(reflect.TypeFor[encoding.TextUnmarshaler]()) && !borrowsText(t)
}

// borrowsText is so for a struct whose methods may be those of something that it embeds, and would not cover all of it.
func borrowsText(t reflect.Type) bool {
	for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
		f := t.Field(i)
		lends := f.Anonymous && (f.Type.Implements(textMarshaler) || reflect.PointerTo(f.Type).Implements(textMarshaler))
		if lends && (t.NumField() > 1 || !isText(f.Type)) {
			return true
		}
	}
	return false
}

func (r *Rules) shapeOf(t reflect.Type) *shape {
	if known, ok := r.shapes.Load(t); ok {
		return known.(*shape)
	}
	s := &shape{private: r.Private(t)}
	r.gather(s, t, nil, "")
	// A field that is hidden by another of its name is known by the type that it comes from.
	for i := range s.fields {
		f := &s.fields[i]
		short := f.name[strings.LastIndex(f.name, ".")+1:]
		if promoted, ok := t.FieldByName(short); ok && slices.Equal(promoted.Index, f.index) {
			f.name = short
		}
		s.keys = append(s.keys, f.name)
		s.owners = append(s.owners, i)
	}
	for i, f := range s.fields {
		for _, former := range f.former {
			s.keys = append(s.keys, former)
			s.owners = append(s.owners, i)
		}
	}
	r.shapes.Store(t, s)
	return s
}

func (r *Rules) gather(s *shape, t reflect.Type, index []int, prefix string) {
	for f := range t.Fields() {
		entry := field{name: prefix + f.Name, index: append(slices.Clip(index), f.Index[0])}
		tag := f.Tag.Get("save")
		if former, renamed := strings.CutPrefix(tag, "was="); renamed {
			entry.former = strings.Split(former, ",")
		} else if tag != "" && tag != "-" {
			s.err = fmt.Errorf(`the field %s of %v has the tag save:%q; the tags are save:"-" and save:"was=OldName"`, f.Name, t, tag)
		}
		switch {
		case f.Name == "_" && entry.former != nil:
			s.retired = append(s.retired, entry.former...)
		case tag == "-" || f.Tag.Get("json") == "-" || f.Name == "_" || f.Type.Size() == 0:
		case f.Anonymous && f.Type.Kind() == reflect.Struct && (!f.IsExported() || r.formOf(f.Type) == byKind):
			r.gather(s, f.Type, entry.index, entry.name+".")
		case f.IsExported():
			s.fields = append(s.fields, entry)
		case !s.private:
			s.hidden = append(s.hidden, entry)
		}
	}
}

// Keys are the names that an object may have.
type Keys []string

// Find returns the place of a key, in any letter case. Its error suggests the nearest.
func (k Keys) Find(what string, key jsonc.Value) (int, error) {
	name := key.Bytes()
	for i := range k {
		if k[i] == string(name) {
			return i, nil
		}
	}
	for i := range k {
		if strings.EqualFold(k[i], string(name)) {
			return i, nil
		}
	}
	return -1, key.Errorf("unknown %s %v%s", what, key, naming.Choices(string(name), k))
}

// Sort puts each of an object's values in the place of its key. The places of those that it lacks are left as they are.
func (k Keys) Sort(object jsonc.Value, into []jsonc.Value) error {
	if err := object.Expect(jsonc.Object); err != nil {
		return err
	}
	for key, value := range object.Members() {
		i, err := k.Find("key", key)
		if err != nil {
			return err
		}
		if !into[i].Missing() {
			return key.Errorf("the key %v is given twice", key)
		}
		into[i] = value
	}
	return nil
}

// pathError is an error in a field of a field.
type pathError struct {
	path string
	err  error
}

func (e *pathError) Error() string { return strings.TrimPrefix(e.path, ".") + ": " + e.err.Error() }
func (e *pathError) Unwrap() error { return e.err }

// Within says where an error is: in a step such as ".Speed" or "[3]". The line, if it has one, stays in front.
func Within(step string, err error) error {
	if err == nil {
		return nil
	}
	if at, ok := err.(*jsonc.Error); ok {
		return &jsonc.Error{Line: at.Line, Err: Within(step, at.Err)}
	}
	if inner, ok := err.(*pathError); ok {
		return &pathError{step + inner.path, inner.err}
	}
	return &pathError{step, err}
}

// About puts what an error is about before it, and after its line.
func About(subject string, err error) error {
	if at, ok := errors.AsType[*jsonc.Error](err); ok {
		return &jsonc.Error{Line: at.Line, Err: fmt.Errorf("%s: %w", subject, at.Err)}
	}
	return fmt.Errorf("%s: %w", subject, err)
}
