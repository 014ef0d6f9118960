package facade

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/facet/facet/internal/format/jsonc"
	"github.com/facet/facet/internal/format/naming"
)

// find returns the object that has an id or, failing that, the only one of that name.
func (l *loader) find(id jsonc.Value) (int, error) {
	if id.Kind() != jsonc.String {
		return -1, id.Errorf("found %v where the name or the id of an object should be", id)
	}
	if i, ok := l.byID[string(id.Bytes())]; ok {
		return i, nil
	}
	i, ok := l.byName[string(id.Bytes())]
	if !ok {
		known := slices.Sorted(maps.Keys(l.byName))
		if nearest := naming.Nearest(string(id.Bytes()), slices.AppendSeq(known, slices.Values(slices.Sorted(maps.Keys(l.byID))))); nearest != "" {
			return -1, id.Errorf("it refers to %v, but no object has that name or id; did you mean %q?", id, nearest)
		}
		return -1, id.Errorf("it refers to %v, but no object has that name or id", id)
	} else if i < 0 {
		return -1, id.Errorf(`it refers to %v, but several objects have that name; give the one that is meant an "id"`, id)
	}
	return i, nil
}

func (l *loader) reference(from jsonc.Value, into reflect.Value) (bool, error) {
	t := into.Type()
	isInterface := into.Kind() == reflect.Interface
	if t.Kind() == reflect.Pointer && !leadsIntoScene(t) || isInterface && from.Kind() == jsonc.Object && member(from, referenceKeys[0]).Missing() {
		return l.asset(from, into)
	}
	keys := [3]jsonc.Value{from}
	if from.Kind() == jsonc.Object {
		keys[0] = jsonc.Value{}
		if err := referenceKeys.Sort(from, keys[:]); err != nil {
			return true, err
		}
	}
	i, err := l.find(cmp.Or(keys[0], from))
	if err != nil {
		return true, err
	}
	switch o := l.drafts[i].object; {
	case t == entityType:
		into.SetUint(uint64(o.entity))
	case t.Kind() == reflect.Struct:
		into.Addr().Interface().(dataHandle).aim(o)
	case objectType.AssignableTo(t) && keys[1].Missing() && keys[2].Missing():
		into.Set(reflect.ValueOf(o))
	default:
		return true, l.component(from, &keys, i, into)
	}
	return true, nil
}

// component sets a reference to the first of an object's components that fits both the keys and the field.
func (l *loader) component(from jsonc.Value, keys *[3]jsonc.Value, i int, into reflect.Value) error {
	name := ""
	place := -1
	d := &l.drafts[i]
	if err := cmp.Or(read(l, referenceKeys, keys[:], 1, &name), read(l, referenceKeys, keys[:], 2, &place)); err != nil {
		return err
	}
	for k := 0; k < len(builtinKinds) && place < 0; k++ {
		kind := &builtinKinds[k]
		own := kind.sample.GetType().String()
		if has := kind.sample.GetType() == TypeTransform || !member(d.components, own).Missing(); has &&
			reflect.TypeOf(kind.sample).AssignableTo(into.Type()) && (name == "" || strings.EqualFold(name, own)) {
			into.Set(reflect.ValueOf(kind.ahead(d.object)))
			return nil
		}
	}
	for at, s := range l.scriptsOf(i) {
		if part, ok := partOf(reflect.ValueOf(s.value), into.Type()); ok && name == "" && (place < 0 || place == at) {
			into.Set(part)
			return nil
		}
	}
	return from.Errorf("it refers to a %v of %s, which has no such component", into.Type(), l.describe(i))
}

// partOf returns a script as a type, which may be a pointer to a struct that it embeds.
func partOf(script reflect.Value, t reflect.Type) (reflect.Value, bool) {
	if script.Type().AssignableTo(t) {
		return script, true
	}
	for field, value := range script.Elem().Fields() {
		if field.Anonymous && field.Type.Kind() == reflect.Struct {
			if part, ok := partOf(reflect.NewAt(field.Type, value.Addr().UnsafePointer()), t); ok {
				return part, true
			}
		}
	}
	return script, false
}
