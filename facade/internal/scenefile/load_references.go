package scenefile

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/facet/facet/internal/format/jsonc"
	"github.com/facet/facet/internal/format/naming"
	"github.com/facet/facet/internal/values/plan"
)

// findObject returns the index of the object that has an id or, failing that, of the only one with that name.
func (l *loader) findObject(id jsonc.Value) (int, error) {
	if id.Kind() != jsonc.String {
		return -1, id.Errorf("found %v where the name or the id of an object should be", id)
	}
	if index, found := l.byID[string(id.Bytes())]; found {
		return index, nil
	}
	index, found := l.byName[string(id.Bytes())]
	switch {
	case !found:
		return -1, id.Errorf("it refers to %v, but no object has that name or id%s", id, l.suggestObject(string(id.Bytes())))
	case index == ambiguous:
		return -1, id.Errorf(`it refers to %v, but several objects have that name; give the one that is meant an "id"`, id)
	}
	return index, nil
}

func (l *loader) suggestObject(id string) string {
	known := slices.Concat(slices.Sorted(maps.Keys(l.byName)), slices.Sorted(maps.Keys(l.byID)))
	if nearest := naming.Nearest(id, known); nearest != "" {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	return ""
}

// readReference is the Decoder's Reference. It reports false for a pointer to plain data, which it leaves to the Decoder.
func (l *loader) readReference(from jsonc.Value, into reflect.Value) (bool, error) {
	t := into.Type()
	if l.isAssetOrData(from, t) {
		return l.readAsset(from, into)
	}
	var keys [referenceKeyCount]jsonc.Value
	if from.Kind() == jsonc.Object {
		if err := referenceKeys.Sort(from, keys[:]); err != nil {
			return true, err
		}
	}
	index, err := l.findObject(cmp.Or(keys[keyObject], from))
	if err != nil {
		return true, err
	}

	object := l.drafts[index].object
	namesAPart := !keys[keyComponent].Missing() || !keys[keyScript].Missing() || !keys[keyJoint].Missing()
	switch {
	case t == entityType:
		into.SetUint(uint64(object.Entity()))
	case t.Kind() == reflect.Struct:
		l.into.Aim(into.Addr().Interface(), object)
	case l.types.Object.AssignableTo(t) && !namesAPart:
		into.Set(reflect.ValueOf(object))
	default:
		return true, l.readPart(from, &keys, index, into)
	}
	return true, nil
}

// isAssetOrData reports whether a field leads to something other than a part of the scene.
// For a pointer its type tells, and for an interface the file does.
func (l *loader) isAssetOrData(from jsonc.Value, t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer:
		return !l.types.leadsIntoScene(t)
	case reflect.Interface:
		return from.Kind() == jsonc.Object && member(from, referenceKeys[keyObject]).Missing()
	}
	return false
}

// readPart sets a reference to the first of an object's proxies, joints or scripts that fits both the keys and the field.
func (l *loader) readPart(from jsonc.Value, keys *[referenceKeyCount]jsonc.Value, index int, into reflect.Value) error {
	componentName := ""
	scriptIndex := -1
	jointIndex := -1
	err := cmp.Or(
		read(l, referenceKeys[keyComponent], keys[keyComponent], &componentName),
		read(l, referenceKeys[keyScript], keys[keyScript], &scriptIndex),
		read(l, referenceKeys[keyJoint], keys[keyJoint], &jointIndex),
	)
	if err != nil {
		return err
	}
	var part reflect.Value
	isJoint := jointIndex >= 0 || into.Type() == l.types.Joint
	if isJoint {
		part = l.findJoint(&l.drafts[index], jointIndex, into.Type())
	} else if scriptIndex < 0 {
		part = l.findProxy(&l.drafts[index], componentName, into.Type())
	}
	if !part.IsValid() && componentName == "" && !isJoint {
		part = l.findScript(index, scriptIndex, into.Type())
	}
	if !part.IsValid() {
		return from.Errorf("it refers to a %v of %s, which has no such component", into.Type(), l.describe(index))
	}
	into.Set(part)
	return nil
}

// findProxy takes any component if the name is empty.
func (l *loader) findProxy(d *draft, name string, t reflect.Type) reflect.Value {
	for i, proxy := range l.types.Proxies {
		fits := proxy.Type.AssignableTo(t) && (name == "" || strings.EqualFold(name, proxy.Name))
		isTransform := i == 0
		if fits && (isTransform || l.hasDescribed(d, proxy.Name)) {
			return reflect.ValueOf(l.into.Proxy(d.object, i))
		}
	}
	return reflect.Value{}
}

// findScript takes any script if scriptIndex is below 0.
func (l *loader) findScript(index, scriptIndex int, t reflect.Type) reflect.Value {
	for i, script := range l.scriptsOf(index) {
		if scriptIndex >= 0 && scriptIndex != i {
			continue
		}
		if part := partOf(reflect.ValueOf(script.value), t); part.IsValid() {
			return part
		}
	}
	return reflect.Value{}
}

// partOf returns a pointer to a script, or to a struct that it embeds, that can be assigned to a type.
func partOf(script reflect.Value, t reflect.Type) reflect.Value {
	if script.Type().AssignableTo(t) {
		return script
	}
	for _, field := range plan.Of(script.Type().Elem()).Fields {
		if !field.Anonymous || field.Plan.Kind != reflect.Struct {
			continue
		}
		embedded := reflect.NewAt(field.Type, unsafe.Add(script.UnsafePointer(), field.Offset))
		if part := partOf(embedded, t); part.IsValid() {
			return part
		}
	}
	return reflect.Value{}
}
