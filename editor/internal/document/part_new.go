package document

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/component"
	"github.com/facet/facet/editor/internal/document/jsonedit"
	"github.com/facet/facet/facade"
)

// AddPart gives an object a component or else a script of a name, with any fields that are given.
// A component starts with the Initial values of its hints. If it then fails its Check, numbers that are 0 are tried as 1,
// and a model that is nil as the one that the object shows.
func (d *Document) AddPart(id, name string, fields ...Field) error {
	return d.change(func() error {
		o, err := d.object(id)
		if err != nil {
			return err
		}
		t, found := d.typeOf(Part{Name: name})
		script, isScript := d.typeOf(Part{Name: name, IsScript: true})
		switch {
		case isScript && (!found || d.componentOf(o.Object, t.Type) != nil):
			t = script
		case !found:
			return fmt.Errorf("the scene has no component or script %q; name it with facade.WithScript or facade.WithData", name)
		case d.componentOf(o.Object, t.Type) != nil:
			return fmt.Errorf("%s has a %s already", id, t.Name)
		}
		if err := d.addPart(o, t, fields); err != nil {
			return fmt.Errorf("%s cannot be given a %s: %w", id, t.Name, err)
		}
		return nil
	})
}

func (d *Document) addPart(o facade.FileObject, t facade.FileComponent, fields []Field) error {
	part := Part{Name: t.Name, IsScript: t.IsScript, Index: len(scriptsOfType(o.Object, t.Type))}
	value, err := d.startingValue(o, part, t.Type, fields)
	if err != nil {
		return err
	}
	d.raiseVersionFor(part, value)
	apply := d.keepOrders()
	own := d.ensureOwnValues(o)
	if !t.IsScript {
		// If it is in "without" too, it starts afresh and not from the prefab's.
		ensure(own, keyComponents, emptyObject).Add(t.Name, value, jsonedit.Tidy)
	} else if item := ensurePartNode(own, part, jsonedit.Tidy); !value.IsEmpty() {
		item.Add(keyFields, value, jsonedit.Compact, keyOrder...)
	}
	if err := apply(); err != nil {
		return withAdvice(err, d.storedType(part), value)
	}
	if _, err := d.findPart(o.ID, part); err != nil {
		return fmt.Errorf("the prefab %s cannot be read; mend that first", o.Prefab)
	}
	return nil
}

// withAdvice names the first field of a part that leads to an asset, if that has been given none.
func withAdvice(err error, stored reflect.Type, value *jsonedit.Node) error {
	if !isStruct(stored) {
		return err
	}
	fields := reflect.VisibleFields(stored)
	i := slices.IndexFunc(fields, func(f reflect.StructField) bool { return f.IsExported() && f.Type.Kind() == reflect.Pointer })
	if i < 0 || value.Get(fields[i].Name) != nil {
		return err
	}
	return fmt.Errorf("choose its %s first: %w", fields[i].Name, err)
}

// startingValue returns the fields of a new part that are not as the default.
func (d *Document) startingValue(o facade.FileObject, part Part, t reflect.Type, given []Field) (*jsonedit.Node, error) {
	fields := given
	stored := reflect.New(d.storedType(part)).Interface()
	if described := component.TypeOf(t); described != nil && !part.IsScript {
		stored = described.NewStored()
		fields = slices.Concat(d.initialFields(described, o.Object), given)
	}
	value := jsonedit.Parse(emptyObject)
	if !isStruct(d.storedType(part)) {
		fields = append([]Field{{Value: stored}}, fields...)
	}
	for _, field := range fields {
		next, err := d.encode(field.Value)
		if err != nil {
			return nil, err
		}
		if field.Name == "" {
			value = next
		} else {
			value.Set(field.Name, next)
		}
	}
	return value, nil
}

// initialFields returns the top-level fields in which a new component differs from the default.
func (d *Document) initialFields(t *component.Type, o *facade.GameObject) (fields []Field) {
	stored := reflect.ValueOf(t.NewStored()).Elem()
	places := map[string]reflect.Value{"": stored}
	names := []string{""}
	if stored.Kind() == reflect.Struct {
		names = nil
		for _, f := range reflect.VisibleFields(stored.Type()) {
			if place, err := stored.FieldByIndexErr(f.Index); err == nil && f.IsExported() && !f.Anonymous {
				names = append(names, f.Name)
				places[f.Name] = place
			}
		}
	}
	isSet := map[string]bool{}
	for _, hint := range t.Hints() {
		if place, isTop := places[hint.Field]; isTop && hint.Initial != nil {
			place.Set(reflect.ValueOf(hint.Initial).Convert(place.Type()))
			isSet[hint.Field] = true
		}
	}

	isValid := func() bool {
		trial := reflect.New(stored.Type())
		trial.Elem().Set(stored)
		_, err := t.Restore(d.scene.Engine().ComponentContext(o.Entity()), trial.Interface())
		return err == nil
	}
	var guessed []string
	for _, name := range names {
		if place := places[name]; place.IsZero() && !isValid() && guess(place, o) {
			guessed = append(guessed, name)
		}
	}
	// Only the guesses that the Check needs are kept, and so none if they have not helped.
	hasHelped := isValid()
	for _, name := range guessed {
		places[name].SetZero()
		isSet[name] = hasHelped && !isValid() && guess(places[name], o)
	}

	for _, name := range names {
		if isSet[name] {
			fields = append(fields, Field{name, places[name].Addr().Interface()})
		}
	}
	return fields
}

// guess gives a field a value that may be valid, and reports false if it knows none.
func guess(v reflect.Value, o *facade.GameObject) bool {
	switch {
	case v.Type() == reflect.TypeFor[*asset.Model]() && o.GetModelRenderer() != nil:
		v.Set(reflect.ValueOf(o.GetModelRenderer().GetModel()))
		return true
	case v.CanFloat() || v.CanInt() || v.CanUint():
		v.Set(reflect.ValueOf(1).Convert(v.Type()))
		return true
	case v.Kind() == reflect.Array && v.Len() > 0 && v.Index(0).CanFloat():
		for i := range v.Len() {
			v.Index(i).SetFloat(1)
		}
		return true
	}
	return false
}
