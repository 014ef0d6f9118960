package facade

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/format/codec"
)

// A reference is its object's id. If the field's type does not then lead to the right component, it is
// {"object": id} with a "component" or the place of a "script".
var referenceKeys = codec.Keys{"object", "component", "script"}

var objectType = reflect.TypeFor[*GameObject]()

// leadsIntoScene reports whether t is a pointer to an object, a component or a script. A struct that embeds
// such a pointer has its methods too, but is plain data.
func leadsIntoScene(t reflect.Type) bool {
	return t == objectType || isBuiltinType(t) || t.Kind() == reflect.Pointer && isScriptStruct(t.Elem())
}

func isScriptStruct(t reflect.Type) bool {
	for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
		if field := t.Field(i); field.Anonymous && isScriptStruct(field.Type) {
			return true
		}
	}
	return t == reflect.TypeFor[behaviour]()
}

// referent is where a reference leads. The zero value is nowhere, as for something that has been destroyed.
type referent struct {
	entry   *saveEntry
	builtin Component
	script  *script
}

// idOf returns an object's name if that tells it apart, and otherwise the name with a number.
func (v *saver) idOf(entry *saveEntry) string {
	if entry.id != "" {
		return entry.id
	}
	name := entry.name()
	entry.id = name
	if name == "" || v.nameCounts[name] > 1 || strings.Contains(name, "#") {
		v.idCounts[name]++
		entry.id = name + "#" + strconv.Itoa(v.idCounts[name])
	}
	return entry.id
}

// resolve reports false for a value that is no reference into a scene.
func (v *saver) resolve(value reflect.Value) (to referent, isReference bool, err error) {
	var o *GameObject
	if value.Kind() == reflect.Interface && value.Elem().Kind() == reflect.Pointer && value.Elem().IsNil() {
		return to, true, nil
	}
	if isDataHandle(value.Type()) {
		value = value.Addr()
	} else if t := reflect.TypeOf(value.Interface()); t != entityType && !leadsIntoScene(t) {
		return to, false, nil
	}
	switch target := value.Interface().(type) {
	case ecs.Entity:
		to.entry, err = v.savedEntry(target)
		return to, true, err
	case *GameObject:
		o = target
	case dataHandle:
		o = target.target()
	case scripted:
		to.script = target.base().script
		if to.script == nil || to.script.object == nil || target.base().isCopy() {
			return to, true, fmt.Errorf("the %T is not attached to an object; attach it, or %s", target, codec.LeaveOut)
		}
		o = target.GetGameObject()
		if to.script.removed {
			o = nil
		} else if v.scene.catalog.scripts.first[reflect.TypeOf(to.script.value)] == leftOut {
			return to, true, fmt.Errorf("it refers to a %T, which files leave out; %s", target, codec.LeaveOut)
		}
	case Component:
		if p, is := target.(builtin); is && p.isLoose() {
			return to, true, fmt.Errorf("the %T is not attached to an object; attach it, or %s", target, codec.LeaveOut)
		}
		to.builtin, o = target, target.GetGameObject()
	}
	if o == nil || o.IsDestroyed() {
		return referent{}, true, nil
	}
	if o.scene != v.scene {
		return to, true, fmt.Errorf("it refers to %q in another scene; %s", o.name, codec.LeaveOut)
	}
	to.entry, err = v.savedEntry(o.entity)
	return to, true, err
}

func (v *saver) savedEntry(e ecs.Entity) (*saveEntry, error) {
	if v.scene.isDestroyed(e) || !v.scene.world.Alive(e) {
		return nil, nil
	}
	if v.entryAt[e.Index()] == unsaved {
		return nil, errors.New("it refers to an object that is Unsaved; " + codec.LeaveOut + ", and find the object again in Start")
	}
	return v.entryOf(e), nil
}

// rank orders references as their targets lie in the file.
func (v *saver) rank(value reflect.Value) int {
	if value.IsZero() {
		return 0
	}
	to, isReference, err := v.resolve(value)
	switch {
	case !isReference || err != nil:
		return math.MaxInt32 - slices.IndexFunc(v.scene.catalog.assets.values, func(named any) bool { return reflect.ValueOf(named).Equal(value) }) - 1
	case to.entry == nil:
		return -1
	}
	const perObject = 256
	within := 0
	if to.script != nil {
		within = min(FixedComponentCount+1+v.placeOf(to.script), perObject-1)
	} else if to.builtin != nil {
		within = 1 + int(to.builtin.GetType())
	}
	return int(v.entryAt[to.entry.entity.Index()])*perObject + within
}

func (v *saver) placeOf(wanted *script) (place int) {
	for s := range v.scriptsOf(wanted.object) {
		if s == wanted {
			break
		}
		place++
	}
	return place
}

func (v *saver) reference(value reflect.Value) (bool, error) {
	to, isReference, err := v.resolve(value)
	w := v.Writer
	switch {
	case err != nil:
		return true, err
	case !isReference:
		return v.asset(value)
	case to.entry == nil:
		v.Null()
		return true, nil
	case value.Kind() == reflect.Interface && to.script == nil && to.builtin == nil && value.Elem().Type() != objectType:
		return true, fmt.Errorf("an interface that holds a %v cannot be saved; give the field that type", value.Elem().Type())
	case value.Kind() != reflect.Interface && (to.script == nil || v.placeOf(to.script) == 0):
		w.String(v.idOf(to.entry))
		return true, nil
	}
	w.Open('{', true)
	w.Key(referenceKeys[0])
	w.String(v.idOf(to.entry))
	if to.script != nil {
		w.Key(referenceKeys[2])
		v.Int(v.placeOf(to.script))
	} else if to.builtin != nil {
		w.Key(referenceKeys[1])
		w.String(to.builtin.GetType().String())
	}
	w.Close()
	return true, nil
}
