package scenefile

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
	"github.com/facet/facet/internal/format/naming"
	"github.com/facet/facet/internal/values/plan"
	"github.com/facet/facet/systems/animation"
)

// readInlineAssets reads the assets that the file holds itself.
func (l *loader) readInlineAssets(from jsonc.Value) error {
	if from.Kind() == jsonc.Null {
		return nil
	}
	var sections [inlineCount]jsonc.Value
	if err := inlineKeys.Sort(from, sections[:]); err != nil {
		return err
	}
	for section, assets := range sections {
		if err := expectOrNull(assets, jsonc.Object); err != nil {
			return err
		}
		byID := map[string]reflect.Value{}
		l.inline[section] = byID
		for id, source := range assets.Members() {
			pointer, err := l.readInlineAsset(section, source)
			if _, twice := byID[string(id.Bytes())]; twice {
				err = id.Errorf("it is given twice")
			}
			if err != nil {
				return codec.About(fmt.Sprintf("%v among the %s", id, inlineKeys[section]), err)
			}
			byID[string(id.Bytes())] = pointer
		}
	}
	return nil
}

func (l *loader) readInlineAsset(section int, from jsonc.Value) (pointer reflect.Value, err error) {
	if section == inlineChanges {
		return pointer, l.readMaterialChange(from)
	}
	t := inlineTypes[section].Elem()
	if err := l.Spend(from, t, 1); err != nil {
		return pointer, err
	}
	switch section {
	case inlineRenderTextures:
		return readStored(l, from, restoreCanvas)
	case inlineClips:
		return readStored(l, from, l.restoreClip)
	case inlineModels:
		return readStored(l, from, l.restoreModel)
	case inlineStates:
		return readStored(l, from, func(stored *storedStates) (*animation.States, error) {
			return animation.NewStates(stored.Model, stored.States...)
		})
	}
	pointer = reflect.New(t)
	return pointer, l.Value(from, pointer.Elem())
}

// readStored reads an asset that files hold in another form.
func readStored[S, T any](l *loader, from jsonc.Value, restore func(*S) (*T, error)) (reflect.Value, error) {
	var stored S
	if err := l.Value(from, reflect.ValueOf(&stored).Elem()); err != nil {
		return reflect.Value{}, err
	}
	restored, err := restore(&stored)
	return reflect.ValueOf(restored), atLine(from, err)
}

// readAsset sets a pointer or an interface to an asset. It reports false for a pointer to plain data.
func (l *loader) readAsset(from jsonc.Value, into reflect.Value) (bool, error) {
	t := into.Type()
	isClip := t == inlineTypes[inlineClips] && !member(from, assetKeys[keyAssetID]).Missing()
	if t.Kind() == reflect.Pointer && !plan.IsOutside(t.Elem()) && !isClip && !isNamedAsset(from, t.Elem()) {
		return false, nil
	}
	var keys [assetKeyCount]jsonc.Value
	if err := assetKeys.Sort(from, keys[:]); err != nil {
		return true, err
	}
	found, err := l.findAsset(from, &keys, t)
	if texture, is := found.(*asset.Texture); is && err == nil {
		found, err = l.applySampler(texture, keys[keySampler])
	}
	if err != nil {
		return true, err
	}
	if !reflect.TypeOf(found).AssignableTo(t) {
		return true, from.Errorf("it is a %T, where a %v should be", found, t)
	}
	into.Set(reflect.ValueOf(found))
	return true, nil
}

// isNamedAsset reports whether a value is {"asset": name}, and not the fields of the data that a pointer leads to.
// If that data has a field Asset itself, only the key in lower case means a name.
func isNamedAsset(from jsonc.Value, data reflect.Type) bool {
	const oneKeyAndValue = 2
	if from.Kind() != jsonc.Object || from.Len() != oneKeyAndValue {
		return false
	}
	isAssetKey := func(name string) bool { return strings.EqualFold(name, assetKeys[keyAsset]) }
	for key, value := range from.Members() {
		name := string(key.Bytes())
		switch {
		case value.Kind() != jsonc.String || !isAssetKey(name):
			return false
		case name == assetKeys[keyAsset]:
			return true
		case data.Kind() == reflect.Struct:
			_, hasField := data.FieldByNameFunc(isAssetKey)
			return !hasField
		}
	}
	return false
}

// findAsset returns the asset that the first of the keys leads to, for a field of a type.
func (l *loader) findAsset(from jsonc.Value, keys *[assetKeyCount]jsonc.Value, t reflect.Type) (any, error) {
	key := slices.IndexFunc(keys[:keyFile+1], func(v jsonc.Value) bool { return !v.Missing() })
	if key < 0 {
		return nil, from.Errorf("an asset needs one of the keys %q", assetKeys[:keyFile+1])
	}
	name := keys[key]
	if err := name.Expect(jsonc.String); err != nil {
		return nil, err
	}
	section := slices.Index(inlineTypes[:], t)
	switch {
	case key == keyAsset:
		return l.Assets.find("asset", "WithAsset", name)
	case key == keyPrimitive:
		return findPrimitive(name)
	case key == keyAssetID && section >= 0:
		return l.findInlineAsset(section, name)
	case key == keyFile:
		return l.findInFile(from, keys, t)
	}
	return nil, from.Errorf("a %v cannot be given by its %q", t, assetKeys[key])
}

func findPrimitive(name jsonc.Value) (any, error) {
	if strings.EqualFold(string(name.Bytes()), defaultFontName) {
		return asset.DefaultFont(), nil
	}
	i, err := primitiveNames.Find("primitive", name)
	if err != nil {
		return nil, err
	}
	return primitives[i](), nil
}

func (l *loader) findInlineAsset(section int, id jsonc.Value) (any, error) {
	if pointer, found := l.inline[section][string(id.Bytes())]; found {
		return pointer.Interface(), nil
	}
	known := slices.Sorted(maps.Keys(l.inline[section]))
	return nil, id.Errorf("there is no %v among the %s%s", id, inlineKeys[section], naming.Choices(string(id.Bytes()), known))
}
