package component

import (
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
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
		if embeds && isPromoted(d) {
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

	pointer := reflect.PointerTo(goType)
	if _, named := pointer.MethodByName("Check"); named && !pointer.Implements(reflect.TypeFor[checker]()) {
		return nil, errors.New("its method Check would never be called; declare it as Check() error, or give it another name")
	}

	t := &Type{description: d, goType: goType, defaultValue: reflect.New(goType)}
	t.defaultValue.Elem().Set(reflect.ValueOf(d.Default))
	t.storedDefault = reflect.ValueOf(t.Store(emptyContext{}, t.New()))
	if err := checkUnexportedFields(t.storedDefault.Elem()); err != nil {
		return nil, err
	}
	for _, hint := range d.Hints {
		if err := checkHint(hint, t.StoredType()); err != nil {
			return nil, fmt.Errorf("the hint for %q: %w", hint.Field, err)
		}
	}
	return t, nil
}

// checkUnexportedFields refuses a default that could not be saved, and that would replace a zero in every value loaded.
func checkUnexportedFields(stored reflect.Value) error {
	if _, isText := stored.Addr().Interface().(encoding.TextMarshaler); isText {
		return nil
	}
	for i, field := range plan.Of(stored.Type()).Fields {
		leftOut := field.Tag.Get("save") == "-" || field.Tag.Get("json") == "-"
		if !field.IsExported() && !field.Anonymous && !leftOut && !stored.Field(i).IsZero() {
			return fmt.Errorf(`its Default sets the unexported field %s, which files cannot hold; `+
				`export it, give it the tag save:"-", or give the description a stored form`, field.Name)
		}
	}
	return nil
}

// isPromoted reports whether a description that is not its type's own is that of a type which it embeds.
func isPromoted(d Description) bool {
	return d.Default == nil && d.Name == "" || d.Default != nil && d.Default.Describe().Name == d.Name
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

// hintedType returns the type of the field that a hint names.
func hintedType(hint Hint, stored reflect.Type) (reflect.Type, error) {
	if stored.Kind() != reflect.Struct {
		if hint.Field != "" {
			return nil, fmt.Errorf("%v is no struct; leave Field empty", stored)
		}
		return stored, nil
	}
	t := stored
	for name := range strings.SplitSeq(hint.Field, ".") {
		for t.Kind() == reflect.Slice || t.Kind() == reflect.Array || t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		var field reflect.StructField
		found := false
		if t.Kind() == reflect.Struct {
			field, found = t.FieldByName(name)
		}
		if !found || !field.IsExported() {
			return nil, fmt.Errorf("%v has no such exported field; name a field of the stored form", stored)
		}
		t = field.Type
	}
	return t, nil
}

// fits reports whether a hint's value, if it has one, can be given to a field of a type.
func fits(value any, t reflect.Type) bool {
	given := reflect.TypeOf(value)
	return given == nil || given.ConvertibleTo(t) && (given.Kind() == reflect.String) == (t.Kind() == reflect.String)
}

func checkHint(hint Hint, stored reflect.Type) error {
	t, err := hintedType(hint, stored)
	if err != nil {
		return err
	}

	isUnsigned := t.Kind() >= reflect.Uint && t.Kind() <= reflect.Uint64
	isInteger := t.Kind() >= reflect.Int && t.Kind() <= reflect.Uint64
	isColor := t.Kind() == reflect.Array && t.Elem().Kind() == reflect.Float32 && (t.Len() == 3 || t.Len() == 4)
	switch {
	case !(hint.Min <= hint.Max):
		return errors.New("its Min is above its Max; for a range with one end, give math.Inf as the other")
	case hint.Enum != nil && (!isInteger || t.PkgPath() == ""):
		return fmt.Errorf("a %v cannot be an Enum; give the field an integer type of its own", t)
	case !areDistinctNames(hint.Enum):
		return fmt.Errorf("its Enum %q has a name that is empty or repeated; give each value its own", hint.Enum)
	case hint.Color && !isColor:
		return fmt.Errorf("a %v cannot be a Color; give the field the type mgl32.Vec3 or mgl32.Vec4", t)
	case hint.Enum != nil && strings.Contains(hint.Field, "."):
		return errors.New("a field within another cannot have an Enum; give its type the methods MarshalText and UnmarshalText")
	case hint.Flags != nil && (!isUnsigned || len(hint.Flags) > t.Bits()):
		return fmt.Errorf("a %v cannot have these Flags; give the field an unsigned type with a bit for each", t)
	case hint.Choices != nil && t.Kind() != reflect.String:
		return fmt.Errorf("a %v cannot have Choices; for an integer type give an Enum", t)
	case !fits(hint.Initial, t) || !fits(hint.Fallback, t):
		return fmt.Errorf("its Initial or its Fallback does not fit the field; give a %v", t)
	}
	return nil
}

// areDistinctNames takes no account of letter case, as files do not.
func areDistinctNames(names []string) bool {
	seen := map[string]bool{"": true}
	for _, name := range names {
		if seen[strings.ToLower(name)] {
			return false
		}
		seen[strings.ToLower(name)] = true
	}
	return true
}
