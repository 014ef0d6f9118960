package assetfile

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

// Loader reads the assets of one scene file or state. It changes none until Commit.
type Loader struct {
	*codec.Decoder
	*Catalog
	// Folder is where paths start from. It is empty unless the file has relative ones.
	Folder string

	medium          *medium
	guard           *stateGuard // It is nil for a scene file.
	files           Cache
	inline          [inlineCount]map[string]inlineAsset
	modelFiles      modelFiles
	materialChanges []materialChange
	sampled         map[sampledTexture]*asset.Texture
	// lastID is that of the inline asset that was read last, and so of one that has failed.
	lastID string
}

type inlineAsset struct {
	pointer reflect.Value
	source  jsonc.Value
}

// NewLoader returns a loader for a scene file. The decoder's Reference must lead back to ReadAsset.
func NewLoader(catalog *Catalog, decoder *codec.Decoder, files Cache) *Loader {
	return &Loader{
		Decoder:    decoder,
		Catalog:    catalog,
		medium:     sceneFile,
		files:      files,
		modelFiles: modelFiles{},
		sampled:    map[sampledTexture]*asset.Texture{},
	}
}

// Commit makes the changes to the materials of models' files.
func (l *Loader) Commit() {
	for i := range l.materialChanges {
		l.materialChanges[i].apply()
	}
}

// ReadInline reads the assets that the file holds itself. It comes before all references to them.
func (l *Loader) ReadInline(from jsonc.Value) error { return l.ReadInlineAgain(from, nil) }

// ReadInlineAgain is ReadInline for a new version of a file that another loader has read, or nil.
// An asset that is as it was stays the same one, unless it may refer to one that is not.
func (l *Loader) ReadInlineAgain(from jsonc.Value, before *Loader) error {
	if before != nil && before.Folder != l.Folder {
		before = nil
	}
	anyNew := false
	if from.Kind() == jsonc.Null {
		return nil
	}
	var sections [inlineCount]jsonc.Value
	if err := inlineKeys.Sort(from, sections[:]); err != nil {
		return err
	}
	for section, assets := range sections {
		if err := ExpectOrNull(assets, jsonc.Object); err != nil {
			return err
		}
		byID := map[string]inlineAsset{}
		l.inline[section] = byID
		for id, source := range assets.Members() {
			l.lastID = string(id.Bytes())
			var err error
			pointer, same := before.sameInline(section, l.lastID, source)
			if !same || anyNew && MayReferToInline(source) {
				pointer, err = l.readInlineAsset(section, source)
				anyNew = true
			}
			if _, twice := byID[l.lastID]; twice {
				err = id.Errorf("it is given twice")
			}
			if err != nil {
				return codec.About(fmt.Sprintf("%v among the %s", id, inlineKeys[section]), err)
			}
			byID[l.lastID] = inlineAsset{pointer, source}
		}
	}
	return nil
}

func (l *Loader) readInlineAsset(section int, from jsonc.Value) (pointer reflect.Value, err error) {
	if section == inlineChanges {
		return pointer, l.readMaterialChange(from)
	}
	if l.guard != nil {
		if err := checkSection(section); err != nil {
			return pointer, err
		}
	}
	t := inlineTypes[section].Elem()
	if err := l.Spend(from, t, 1); err != nil {
		return pointer, err
	}
	switch section {
	case inlineRenderTextures:
		return readStored(l, from, l.restoreRenderTexture)
	case inlineClips:
		return readStored(l, from, l.restoreClip)
	case inlineModels:
		return readStored(l, from, l.restoreModel)
	case inlineStates:
		return readStored(l, from, l.restoreStates)
	}
	pointer = reflect.New(t)
	return pointer, l.Value(from, pointer.Elem())
}

func (l *Loader) restoreStates(stored *storedStates) (*animation.States, error) {
	if l.guard != nil {
		if err := l.guard.addStates(stored.Model, stored.States); err != nil {
			return nil, err
		}
	}
	return animation.NewStates(stored.Model, stored.States...)
}

// readStored reads an asset that files hold in another form.
func readStored[S, T any](l *Loader, from jsonc.Value, restore func(*S) (*T, error)) (reflect.Value, error) {
	var stored S
	if err := l.Value(from, reflect.ValueOf(&stored).Elem()); err != nil {
		return reflect.Value{}, err
	}
	restored, err := restore(&stored)
	return reflect.ValueOf(restored), AtLine(from, err)
}

// ReadAsset sets a pointer or an interface to an asset. It reports false for a pointer to plain data.
func (l *Loader) ReadAsset(from jsonc.Value, into reflect.Value) (bool, error) {
	t := into.Type()
	isClip := t == inlineTypes[inlineClips] && !Member(from, assetKeys[keyAssetID]).Missing()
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
	into.Set(reflect.ValueOf(l.newestFor(l.medium, found)))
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
func (l *Loader) findAsset(from jsonc.Value, keys *[assetKeyCount]jsonc.Value, t reflect.Type) (any, error) {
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
		return l.findNamed(name, t)
	case key == keyPrimitive:
		return findPrimitive(name)
	case key == keyAssetID && section >= 0:
		return l.findInlineAsset(section, name)
	case key == keyFile:
		return l.findInFile(from, keys, t)
	}
	return nil, from.Errorf("a %v cannot be given by its %q", t, assetKeys[key])
}

// findNamed lets the name of animation states stand for their model in a state.
func (l *Loader) findNamed(name jsonc.Value, t reflect.Type) (any, error) {
	named, err := l.Assets.Find("asset", l.medium.withAsset, name)
	if states, is := named.(*animation.States); is && l.medium == state && t == inlineTypes[inlineModels] && states.Model() != nil {
		return states.Model(), nil
	}
	return named, err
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

func (l *Loader) findInlineAsset(section int, id jsonc.Value) (any, error) {
	if held, found := l.inline[section][string(id.Bytes())]; found {
		return held.pointer.Interface(), nil
	}
	known := slices.Sorted(maps.Keys(l.inline[section]))
	return nil, id.Errorf("there is no %v among the %s%s", id, inlineKeys[section], naming.Choices(string(id.Bytes()), known))
}
