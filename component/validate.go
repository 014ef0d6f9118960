package component

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"unicode/utf8"

	"github.com/facet/facet/internal/values/plan"
)

// newType returns nil, and no error, for a type that has no description of its own.
func newType(goType reflect.Type) (*Type, error) {
	if goType.Kind() == reflect.Pointer || !reflect.PointerTo(goType).Implements(describedType) {
		return nil, nil
	}
	embeds := embedsDescribed(goType)
	d := describe(goType, embeds)
	if reflect.TypeOf(d.Default) != goType {
		if embeds {
			return nil, nil
		}
		return nil, fmt.Errorf("its Default is a %T; give a %v, and give Describe a value receiver", d.Default, goType)
	}
	if d.Name == "" || d.Name == "-" || !utf8.ValidString(d.Name) {
		return nil, fmt.Errorf("its Name is %q; give one such as %q", d.Name, goType.Name())
	}
	if form := d.Stored.component; form != nil && form != goType {
		return nil, fmt.Errorf("its stored form is that of a %v; give StoredAs functions for a %v", form, goType)
	}

	t := &Type{description: d, goType: goType}
	t.storedDefault = reflect.ValueOf(t.Store(emptyContext{}, t.New())).Elem()
	for _, hint := range d.Hints {
		if err := checkHint(hint, t.StoredType()); err != nil {
			return nil, fmt.Errorf("the hint for %q: %w", hint.Field, err)
		}
	}
	return t, nil
}

func embedsDescribed(t reflect.Type) bool {
	return slices.ContainsFunc(plan.Of(t).Fields, func(field plan.Field) bool {
		return field.Anonymous && (field.Type.Implements(describedType) || reflect.PointerTo(field.Type).Implements(describedType))
	})
}

// describe calls Describe on a zero value. A method that is promoted through a nil pointer gives no description.
func describe(t reflect.Type, mayBePromoted bool) (d Description) {
	if mayBePromoted {
		defer func() { _ = recover() }()
	}
	return reflect.New(t).Interface().(Described).Describe()
}

func checkHint(hint Hint, stored reflect.Type) error {
	t := stored
	if stored.Kind() == reflect.Struct {
		field, found := stored.FieldByName(hint.Field)
		if !found || !field.IsExported() {
			return fmt.Errorf("%v has no such exported field; name a field of the stored form", stored)
		}
		t = field.Type
	} else if hint.Field != "" {
		return fmt.Errorf("%v is no struct; leave Field empty", stored)
	}

	isInteger := t.Kind() >= reflect.Int && t.Kind() <= reflect.Uint64
	isColor := t.Kind() == reflect.Array && t.Elem().Kind() == reflect.Float32 && (t.Len() == 3 || t.Len() == 4)
	switch {
	case !(hint.Min <= hint.Max):
		return errors.New("its Min is above its Max; for a range with one end, give math.Inf as the other")
	case hint.Enum != nil && (!isInteger || t.PkgPath() == ""):
		return fmt.Errorf("a %v cannot be an Enum; give the field an integer type of its own", t)
	case hint.Color && !isColor:
		return fmt.Errorf("a %v cannot be a Color; give the field the type mgl32.Vec3 or mgl32.Vec4", t)
	}
	return nil
}
