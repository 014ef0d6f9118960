package facade

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
	"github.com/facet/facet/internal/format/naming"
	"github.com/facet/facet/internal/values/deep"
	"github.com/facet/facet/systems/animation"
)

func (l *loader) readAssets(from jsonc.Value) error {
	var sections [len(l.inline)]jsonc.Value
	if from.Kind() == jsonc.Null {
		return nil
	}
	if err := inlineKindNames.Sort(from, sections[:]); err != nil {
		return err
	}
	for kind, section := range sections {
		if err := expectOrNull(section, jsonc.Object); err != nil {
			return err
		}
		l.inline[kind] = map[string]reflect.Value{}
		for key, value := range section.Members() {
			a, err := l.readInline(kind, value)
			if _, twice := l.inline[kind][string(key.Bytes())]; twice {
				err = key.Errorf("it is given twice")
			}
			if err != nil {
				return codec.About(fmt.Sprintf("%v among the %s", key, inlineKindNames[kind]), err)
			}
			l.inline[kind][string(key.Bytes())] = a
		}
	}
	return nil
}

func (l *loader) readInline(kind int, from jsonc.Value) (reflect.Value, error) {
	if err := l.Spend(from, inlineKinds[kind].Elem(), 1); err != nil {
		return reflect.Value{}, err
	}
	if inlineKinds[kind] != reflect.TypeFor[*animation.States]() {
		a := reflect.New(inlineKinds[kind].Elem())
		return a, l.Value(from, a.Elem())
	}
	var stored storedStates
	if err := l.Value(from, reflect.ValueOf(&stored).Elem()); err != nil {
		return reflect.Value{}, err
	}
	states, err := animation.NewStates(stored.Model, stored.States...)
	return reflect.ValueOf(states), atLine(from, err)
}

// asset reports false for a pointer to plain data.
func (l *loader) asset(from jsonc.Value, into reflect.Value) (bool, error) {
	t := into.Type()
	if t.Kind() == reflect.Pointer && !deep.IsOutside(t.Elem()) && !isNamedAsset(from, t.Elem()) {
		return false, nil
	}
	var keys [assetKeyCount]jsonc.Value
	if err := assetKeys.Sort(from, keys[:]); err != nil {
		return true, err
	}
	a, err := l.findAsset(from, &keys, t)
	if err == nil && !reflect.TypeOf(a).AssignableTo(t) {
		err = from.Errorf("it is a %T, where a %v should be", a, t)
	}
	if err == nil {
		into.Set(reflect.ValueOf(a))
	}
	return true, err
}

// isNamedAsset tells a name from plain data. Where that has a field Asset, it is the capital letter that tells.
func isNamedAsset(from jsonc.Value, data reflect.Type) bool {
	isKey := func(name string) bool { return strings.EqualFold(name, assetKeys[keyAsset]) }
	for key, value := range from.Members() {
		name := string(key.Bytes())
		if from.Len() != 2 || value.Kind() != jsonc.String || !isKey(name) {
			return false
		} else if name == assetKeys[keyAsset] || data.Kind() != reflect.Struct {
			return name == assetKeys[keyAsset]
		}
		_, isField := data.FieldByNameFunc(isKey)
		return !isField
	}
	return false
}

func (l *loader) findAsset(from jsonc.Value, keys *[assetKeyCount]jsonc.Value, t reflect.Type) (any, error) {
	key := slices.IndexFunc(keys[:keyScene], func(v jsonc.Value) bool { return !v.Missing() })
	if key < 0 {
		return nil, from.Errorf("an asset needs one of the keys %q", assetKeys[:keyScene])
	}
	name := keys[key]
	c := &l.scene.catalog
	if err := name.Expect(jsonc.String); err != nil {
		return nil, err
	}
	switch kind := slices.Index(inlineKinds, t); {
	case key == keyAsset:
		return c.assets.find("asset", "WithAsset", name)
	case key == keyPrimitive:
		i, err := primitiveNames.Find("primitive", name)
		return primitives[max(i, 0)](), err
	case key == keyAssetID && kind >= 0:
		if a, ok := l.inline[kind][string(name.Bytes())]; ok {
			return a.Interface(), nil
		}
		return nil, name.Errorf("there is no %v among the %s%s", name, inlineKindNames[kind], naming.Choices(string(name.Bytes()), slices.Sorted(maps.Keys(l.inline[kind]))))
	case key == keyFile && t == reflect.TypeFor[*asset.Model]():
		model, err := loadOnce(l.files, string(name.Bytes()), c.model)
		scene := -1
		if err = cmp.Or(atLine(name, err), l.Value(keys[keyScene], reflect.ValueOf(&scene).Elem())); err != nil || keys[keyScene].Kind() == jsonc.Null {
			return model, err
		} else if uint(scene) >= uint(len(model.Scenes)) {
			return nil, name.Errorf("%v has %d scenes, and so no scene %d", name, len(model.Scenes), scene)
		}
		return model.Scenes[scene], nil
	case key == keyFile && t == reflect.TypeFor[*asset.Sound]():
		sound, err := loadOnce(l.files, string(name.Bytes()), c.sound)
		return sound, atLine(name, err)
	case key == keyFile && t == reflect.TypeFor[*asset.HeightMap]():
		heightMap, err := loadOnce(l.files, string(name.Bytes()), c.heightMap)
		return heightMap, atLine(name, err)
	case key == keyFile && t == reflect.TypeFor[*asset.Texture]():
		texture, err := loadOnce(l.files, string(name.Bytes()), c.texture)
		var sampler asset.Sampler
		if err = cmp.Or(atLine(name, err), l.Value(keys[keySampler], reflect.ValueOf(&sampler).Elem())); err != nil || sampler == texture.Sampler() {
			return texture, err
		} else if err := sampler.Check(); err != nil {
			return nil, atLine(from, err)
		}
		return texture.WithSampler(sampler), nil
	}
	return nil, from.Errorf("a %v cannot be given by its %q", t, assetKeys[key])
}
