package facade

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/transform"
)

// readOutline reads all of an object that refers to nothing, and makes its scripts for references to lead to.
func (l *loader) readOutline(i int, d *draft) error {
	var keys [objectKeyCount]jsonc.Value
	if err := objectKeys.Sort(d.source, keys[:]); err != nil {
		return err
	}
	id := ""
	active := true
	if err := cmp.Or(read(l, objectKeys, keys[:], keyName, &d.object.name), read(l, objectKeys, keys[:], keyID, &id),
		read(l, objectKeys, keys[:], keySiblingIndex, &d.siblingIndex), read(l, objectKeys, keys[:], keyWidgetIndex, &d.widgetIndex),
		read(l, objectKeys, keys[:], keyActive, &active),
		expectOrNull(keys[keyComponents], jsonc.Object), expectOrNull(keys[keyScripts], jsonc.Array), l.readPose(d, &keys)); err != nil {
		return err
	}
	d.inactive = !active
	d.components = keys[keyComponents]
	d.firstScript = len(l.scripts)
	if other, taken := l.byID[id]; taken {
		return keys[keyID].Errorf("the object at line %d has that id too", l.drafts[other].source.Line())
	} else if id != "" {
		l.byID[id] = i
	}
	if _, taken := l.byName[d.object.name]; taken {
		i = -1
	}
	l.byName[d.object.name] = i
	for _, source := range keys[keyScripts].Elements() {
		if err := l.makeScript(d, source); err != nil {
			return err
		}
	}
	return nil
}

func (l *loader) readPose(d *draft, keys *[objectKeyCount]jsonc.Value) error {
	var without [4]bool
	for _, name := range keys[keyWithout].Elements() {
		if err := name.Expect(jsonc.String); err != nil {
			return err
		}
		at, err := poseKeys.Find("part of a pose", name)
		if err != nil {
			return err
		}
		without[at] = true
	}
	d.values = make([]any, 0, len(newObjectColumns)+keys[keyComponents].Len()/2)
	for i, value := range newObjectColumns {
		if i < 3 && keys[keyPosition+i].Kind() != jsonc.Null {
			var n mgl32.Vec4
			from := keys[keyPosition+i]
			if err := cmp.Or(l.Floats(from, n[:3+i%2]), atLine(from, outOfRange(!finite(n[:]...), "give finite numbers"))); err != nil {
				return codec.Within(poseKeys[i], err)
			}
			value = poseValue(i, n)
		} else if without[i] {
			continue
		}
		d.values = append(d.values, value)
	}
	return expectOrNull(keys[keyWithout], jsonc.Array)
}

func poseValue(i int, n mgl32.Vec4) any {
	switch q := n.Quat(); {
	case i == 0:
		return transform.Position(n.Vec3())
	case i == 2:
		return transform.Scale(n.Vec3())
	case mgl32.Abs(n.LenSqr()-1) > 1e-5: // as typed by a person; what Save wrote must keep its bits
		return transform.Rotation(spatial.Unit(q))
	default:
		return transform.Rotation(q)
	}
}

func (l *loader) makeScript(d *draft, source jsonc.Value) error {
	var keys [scriptKeyCount]jsonc.Value
	if err := scriptKeys.Sort(source, keys[:]); err != nil {
		return err
	}
	if keys[keyType].Missing() {
		return source.Errorf(`a script needs a "type"`)
	}
	t, err := l.scene.catalog.scripts.find("script", "WithScript", keys[keyType])
	if err != nil {
		return err
	}
	s := draftScript{owner: d.object, fields: keys[keyFields], addedIndex: -1, enabled: true}
	if err := cmp.Or(l.Spend(source, t.Elem(), 1), read(l, scriptKeys, keys[:], keyAddedIndex, &s.addedIndex), read(l, scriptKeys, keys[:], keyEnabled, &s.enabled)); err != nil {
		return err
	}
	s.value = reflect.New(t.Elem()).Interface().(scripted)
	l.scripts = append(l.scripts, s)
	return nil
}

func (l *loader) scriptsOf(i int) []draftScript {
	if i+1 < len(l.drafts) {
		return l.scripts[l.drafts[i].firstScript:l.drafts[i+1].firstScript]
	}
	return l.scripts[l.drafts[i].firstScript:]
}

var animatorKind = storedKindOf[reflect.TypeFor[animation.Animator]()]

// readAnimator comes before the other components, some of which name the nodes of its model.
func (l *loader) readAnimator(_ int, d *draft) error {
	source := member(d.components, animatorKind.name)
	if source.Missing() {
		return nil
	}
	value, err := l.readBuiltin(d, animatorKind, source)
	if err == nil {
		d.values, d.model = append(d.values, value), new(value.(animation.Animator)).Model()
	}
	return codec.Within(animatorKind.name, err)
}

func (l *loader) readContents(i int, d *draft) error {
	var buffer [16]reflect.Type
	given := buffer[:0]
	for key, source := range d.components.Members() {
		at, err := l.componentNames.Find("component", key)
		if err != nil {
			return err
		}
		var value any
		var t reflect.Type
		if at >= len(storedKinds) {
			t = l.scene.catalog.data.values[at-len(storedKinds)]
			value, err = l.readData(t, source)
		} else if t = storedKinds[at].component; storedKinds[at] != animatorKind {
			value, err = l.readBuiltin(d, storedKinds[at], source)
		}
		if slices.Contains(given, t) {
			err = key.Errorf("it is given twice")
		}
		given = append(given, t)
		if err != nil {
			return codec.Within(l.componentNames[at], err)
		} else if value != nil {
			d.values = append(d.values, value)
		}
	}
	for _, s := range l.scriptsOf(i) {
		if err := l.Value(s.fields, reflect.ValueOf(s.value).Elem()); err != nil {
			return codec.Within(l.scene.catalog.scripts.first[reflect.TypeOf(s.value)], err)
		}
	}
	return nil
}

func (l *loader) readData(t reflect.Type, source jsonc.Value) (any, error) {
	if err := l.Spend(source, t, 3); err != nil {
		return nil, err
	}
	value := reflect.New(t).Elem()
	err := l.Value(source, value)
	return value.Interface(), err
}

func (l *loader) readBuiltin(d *draft, kind *storedKind, source jsonc.Value) (any, error) {
	stored := reflect.New(kind.defaults.Type())
	at := storage{scene: l.scene, model: d.model}
	stored.Elem().Set(kind.defaults)
	if err := l.Value(source, stored.Elem()); err != nil {
		return nil, err
	}
	if d.parent >= 0 {
		at.parentModel = l.drafts[d.parent].model
	}
	value, err := kind.restore(at, stored.Interface())
	return value, atLine(source, err)
}
