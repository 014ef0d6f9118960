package inspector

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
)

var (
	entityType    = reflect.TypeFor[ecs.Entity]()
	objectType    = reflect.TypeFor[*facade.GameObject]()
	componentType = reflect.TypeFor[facade.Component]()
)

// isHandle reports whether a type is a facade.DataHandle.
func isHandle(t reflect.Type) bool {
	return t.PkgPath() == objectType.Elem().PkgPath() && strings.HasPrefix(t.Name(), "DataHandle[")
}

// isReference reports whether a type leads to an object, or to a part of one.
func isReference(t reflect.Type) bool {
	isPart := t.Kind() == reflect.Pointer && t.Implements(componentType)
	return t == entityType || t == objectType || isPart || isHandle(t) || t.Kind() == reflect.Interface
}

// canReferTo reports whether an object is, or has, what a reference of a type leads to.
func canReferTo(t reflect.Type, o *facade.GameObject) bool {
	switch {
	case o.IsDestroyed():
		return false
	case t == entityType || objectType.AssignableTo(t):
		return true
	case isHandle(t):
		get, _ := t.MethodByName("Get")
		return componentOf(o, get.Type.Out(0)) != nil
	}
	return slices.ContainsFunc(facade.GetComponents[facade.Component](o), func(c facade.Component) bool {
		return isOrEmbeds(reflect.TypeOf(c), t)
	})
}

// isOrEmbeds takes pointer types.
func isOrEmbeds(have, want reflect.Type) bool {
	if have.AssignableTo(want) {
		return true
	}
	for field := range have.Elem().Fields() {
		if field.Anonymous && field.Type.Kind() == reflect.Struct && isOrEmbeds(reflect.PointerTo(field.Type), want) {
			return true
		}
	}
	return false
}

// referenceTo returns the JSON for a reference of a type to an object.
func referenceTo(t reflect.Type, id string) json.RawMessage {
	if t.Kind() == reflect.Interface {
		return objectOf(member{"object", quoted(id)})
	}
	return quoted(id)
}

func (in *Inspector) addReference(b *block, p *place) *facade.GameObject {
	choices := func() (choices []choice) {
		for _, o := range in.doc.Objects() {
			if !canReferTo(p.typ, o.Object) {
				continue
			}
			c := choice{label: cmp.Or(o.Object.GetName(), o.ID), choose: func() { in.setAll(p, referenceTo(p.typ, o.ID)) }}
			if o.ID != c.label {
				c.detail = o.ID
			}
			choices = append(choices, c)
		}
		return choices
	}
	drop := func(dragged look.Dragged) {
		o, found := in.doc.Find(dragged.ObjectID)
		if !found || !canReferTo(p.typ, o.Object) {
			in.report(fmt.Errorf("%s takes an object%s, which %s is not", p.label, needOf(p.typ), nameOf(dragged)))
			return
		}
		in.setAll(p, referenceTo(p.typ, o.ID))
	}
	return in.addSlot(b, in.newTargetCache(p), choices, drop)
}

func needOf(t reflect.Type) string {
	if t == entityType || objectType.AssignableTo(t) {
		return ""
	}
	return " with a " + kindName(t)
}

func nameOf(dragged look.Dragged) string {
	if dragged.File != "" {
		return strconv.Quote(filepath.Base(dragged.File))
	}
	return strconv.Quote(dragged.ObjectID)
}

// kindName says what a reference or an asset of a type is.
func kindName(t reflect.Type) string {
	switch {
	case t == entityType || objectType.AssignableTo(t):
		return "Object"
	case isHandle(t):
		get, _ := t.MethodByName("Get")
		t = get.Type.Out(0)
	case t.Kind() == reflect.Pointer:
		t = t.Elem()
	}
	name := []rune(readable(t.Name()))
	if len(name) == 0 {
		return "Component"
	}
	name[0] = unicode.ToUpper(name[0])
	return string(name)
}
