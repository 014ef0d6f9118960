package scenefile

import (
	"cmp"
	"reflect"
	"strings"
	"unsafe"

	"github.com/facet/facet/internal/assetfile"
	"github.com/facet/facet/internal/format/jsonc"
	"github.com/facet/facet/internal/values/plan"
)

// findObject returns the index of the object that a reference in the layer in hand leads to, or nowhere.
func (l *loader) findObject(id jsonc.Value) (int, error) {
	index, err := l.layer.in.find(id)
	if err != nil && l.layer.in.mayLack(id, l.into.IsEditing()) {
		l.drafts[l.reading].problem = l.blame(l.reading, l.layer.locate(err))
		return nowhere, nil
	}
	if err != nil {
		return nowhere, err
	}
	index += l.layer.base
	if l.keepsTrack {
		l.drafts[l.reading].targets = append(l.drafts[l.reading].targets, index)
	}
	if l.onReference != nil && l.layer.in == l.outline {
		l.onReference(id, index)
	}
	if l.nodes[index].removed {
		return nowhere, nil
	}
	if err := l.prepare(index); err != nil {
		return nowhere, err
	}
	return index, nil
}

// readReference is the Decoder's Reference. It reports false for a pointer to plain data, which it leaves to the Decoder.
func (l *loader) readReference(from jsonc.Value, into reflect.Value) (bool, error) {
	t := into.Type()
	if l.isAssetOrData(from, t) {
		return l.assetsOf(l.layer.in).ReadAsset(from, into)
	}
	var keys [referenceKeyCount]jsonc.Value
	if from.Kind() == jsonc.Object {
		if err := referenceKeys.Sort(from, keys[:]); err != nil {
			return true, err
		}
	}
	index, err := l.findObject(cmp.Or(keys[keyObject], from))
	if err != nil || index == nowhere {
		into.SetZero()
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
		return from.Kind() == jsonc.Object && assetfile.Member(from, referenceKeys[keyObject]).Missing()
	}
	return false
}

// readPart sets a reference to the first of an object's proxies, joints or scripts that fits both the keys and the field.
func (l *loader) readPart(from jsonc.Value, keys *[referenceKeyCount]jsonc.Value, index int, into reflect.Value) error {
	componentName := ""
	scriptIndex := -1
	jointIndex := -1
	err := cmp.Or(
		assetfile.Read(&l.Decoder, referenceKeys[keyComponent], keys[keyComponent], &componentName),
		assetfile.Read(&l.Decoder, referenceKeys[keyScript], keys[keyScript], &scriptIndex),
		assetfile.Read(&l.Decoder, referenceKeys[keyJoint], keys[keyJoint], &jointIndex),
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
	if !part.IsValid() && l.nodes[index].isBare {
		into.SetZero() // The missing prefab is the problem that is told.
		return nil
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
	for i, script := range l.drafts[index].scripts {
		if scriptIndex >= 0 && scriptIndex != i {
			continue
		}
		if part := partOf(reflect.ValueOf(script.live), t); part.IsValid() {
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
