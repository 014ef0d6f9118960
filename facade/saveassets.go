package facade

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
	"github.com/facet/facet/internal/values/deep"
	"github.com/facet/facet/systems/animation"
)

// An asset is {"asset": name} if WithAsset has named it, {"primitive": name}, {"file": path}, or {"id": id} if the file itself has it.
var assetKeys = codec.Keys{"asset", "primitive", "id", "file", "scene", "sampler"}

const (
	keyAsset      = 0
	keyPrimitive  = 1
	keyAssetID    = 2
	keyFile       = 3
	keyScene      = 4
	keySampler    = 5
	assetKeyCount = 6
)

var (
	primitiveNames = codec.Keys{"Cube", "Plane", "Sphere", "Cylinder", "Cone", "Capsule"}
	primitives     = []func() *asset.Mesh{asset.Cube, asset.Plane, asset.Sphere, asset.Cylinder, asset.Cone, asset.Capsule}
)

// inlineKinds are the assets that a file holds itself, each under its kind and an id. They may refer only to kinds before their own.
var (
	inlineKindNames = codec.Keys{"shaders", "materials", "animationStates"}
	inlineKinds     = []reflect.Type{reflect.TypeFor[*asset.Shader](), reflect.TypeFor[*asset.Material](), reflect.TypeFor[*animation.States]()}
)

type storedStates struct {
	Model  *asset.Model
	States []animation.State
}

// assetSaver has what a saver has met so far.
type assetSaver struct {
	inline [3][]inlineAsset
	ids    map[any]string
	taken  map[string]int
	files  assetFiles
}

type inlineAsset struct {
	id     string
	stored any
}

// asset reports false for a pointer to plain data.
func (v *saver) asset(value reflect.Value) (bool, error) {
	w := v.Writer
	pointer := value
	if value.Kind() == reflect.Interface {
		pointer = value.Elem()
	}
	refer := func(key int, name string) {
		w.Open('{', true)
		w.Key(assetKeys[key])
		w.String(name)
	}
	if pointer.Kind() == reflect.Pointer && cmp.Or(v.scene.catalog.assets.first[pointer.Interface()], leftOut) != leftOut {
		refer(keyAsset, v.scene.catalog.assets.first[pointer.Interface()])
		w.Close()
		return true, nil
	}
	if value.Kind() == reflect.Interface {
		return true, fmt.Errorf("an interface that holds a %v cannot be saved; give the field that type, or %s", pointer.Type(), codec.LeaveOut)
	}
	var err error
	switch a := value.Interface().(type) {
	case *asset.Mesh:
		i := slices.IndexFunc(primitives, func(primitive func() *asset.Mesh) bool { return primitive() == a })
		if i < 0 {
			return true, needsName(a)
		}
		refer(keyPrimitive, primitiveNames[i])
	case *asset.Model:
		refer(keyFile, a.Path)
		var whole *asset.Model
		whole, err = loadOnce(v.assets.files, a.Path, v.scene.catalog.model)
		if err == nil && whole != a && slices.Contains(whole.Scenes, a) {
			w.Key(assetKeys[keyScene])
			v.Int(slices.Index(whole.Scenes, a))
		}
		err = cmp.Or(unfindable(a, a.Path, err), jsonc.CheckText(a.Path))
	case *asset.Texture:
		refer(keyFile, a.Path())
		if a.Sampler() != (asset.Sampler{}) {
			w.Key(assetKeys[keySampler])
			_ = v.Fields(reflect.ValueOf(new(a.Sampler())).Elem(), reflect.ValueOf(asset.Sampler{})) // it has only enums
		}
		_, err = loadOnce(v.assets.files, a.Path(), v.scene.catalog.texture)
		err = cmp.Or(unfindable(a, a.Path(), err), jsonc.CheckText(a.Path()))
	case *asset.Sound:
		refer(keyFile, a.Path())
		_, err = loadOnce(v.assets.files, a.Path(), v.scene.catalog.sound)
		err = cmp.Or(unfindable(a, a.Path(), err), jsonc.CheckText(a.Path()))
	case *asset.HeightMap:
		refer(keyFile, a.Path())
		_, err = loadOnce(v.assets.files, a.Path(), v.scene.catalog.heightMap)
		err = cmp.Or(unfindable(a, a.Path(), err), jsonc.CheckText(a.Path()))
	case *asset.Shader:
		refer(keyAssetID, v.assets.idOf(0, a, a, cmp.Or(a.Name, "Shader")))
	case *asset.Material:
		refer(keyAssetID, v.assets.idOf(1, a, a, cmp.Or(a.Name, "Material")))
	case *animation.States:
		refer(keyAssetID, v.assets.idOf(2, a, &storedStates{a.Model(), a.List()}, "States"))
		for _, state := range a.List() {
			if state.OnEnter != nil || state.OnExit != nil {
				err = fmt.Errorf("the state %v has a callback, which a file cannot hold; name the states with the scene's option WithAsset", state.Type)
			}
		}
	case *asset.Clip:
		return true, fmt.Errorf("a clip is part of its model; keep the clip's name, or %s", codec.LeaveOut)
	case *Timer, *Coroutine:
		return true, fmt.Errorf("a %T cannot be saved; %s, and start it again in OnEnable", a, codec.LeaveOut)
	default:
		if deep.IsOutside(value.Type().Elem()) {
			return true, needsName(a)
		}
		return false, nil
	}
	w.Close()
	return true, err
}

func needsName(a any) error {
	return fmt.Errorf("the %T was made in code; name it with the scene's option WithAsset, or %s", a, codec.LeaveOut)
}

func unfindable(a any, path string, err error) error {
	if path == "" {
		return needsName(a)
	} else if err != nil {
		return fmt.Errorf("%w, so Load would fail; if it came from a Library, give the scene the option WithLibrary", err)
	}
	return nil
}

func (s *assetSaver) idOf(kind int, a, stored any, name string) string {
	if s.ids == nil {
		s.ids = map[any]string{}
		s.taken = map[string]int{}
	}
	if s.ids[a] == "" {
		name = strings.ReplaceAll(strings.ToValidUTF8(name, "?"), "#", "")
		s.taken[name]++
		if s.taken[name] > 1 || name == "" {
			name += "#" + strconv.Itoa(s.taken[name])
		}
		s.ids[a] = name
		s.inline[kind] = append(s.inline[kind], inlineAsset{name, stored})
	}
	return s.ids[a]
}

func (v *saver) writeAssets() error {
	file := v.Writer
	var sections [len(v.assets.inline)]jsonc.Writer
	for kind := len(sections) - 1; kind >= 0; kind-- { // from the last, which may bring earlier ones
		v.Writer = &sections[kind]
		sections[kind].Indent = 2
		v.Writer.Open('{', false)
		for _, a := range v.assets.inline[kind] {
			v.Writer.Key(a.id)
			stored := reflect.ValueOf(a.stored).Elem()
			if err := v.Fields(stored, reflect.Zero(stored.Type())); err != nil {
				return codec.About(fmt.Sprintf("%q among the %s", a.id, inlineKindNames[kind]), err)
			}
		}
		v.Writer.Close()
	}
	v.Writer = file
	file.Key(fileKeys[keyAssets])
	file.Open('{', false)
	for kind := range sections {
		if len(v.assets.inline[kind]) > 0 {
			file.Key(inlineKindNames[kind])
			file.Splice(&sections[kind])
		}
	}
	file.Close()
	return nil
}

// assetFiles spares the disk a look at a file for each object that uses it.
type assetFiles map[assetFile]any

type assetFile struct {
	kind reflect.Type
	path string
}

func loadOnce[T any](loaded assetFiles, path string, load func(string) (*T, error)) (a *T, err error) {
	key := assetFile{reflect.TypeFor[T](), path}
	a, _ = loaded[key].(*T)
	if a == nil {
		a, err = load(path)
		loaded[key] = a
	}
	return a, err
}
