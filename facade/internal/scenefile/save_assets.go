package scenefile

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
	"github.com/facet/facet/internal/values/plan"
	"github.com/facet/facet/systems/animation"
)

// writeAsset writes a pointer or an interface that does not lead into the scene. It reports false for a pointer to plain data.
func (s *saver) writeAsset(value reflect.Value) (written bool, err error) {
	held := value.Interface()
	if reflect.TypeOf(held).Kind() == reflect.Pointer {
		if name := s.Assets.written[held]; name != "" && name != LeftOut {
			s.writeAssetKey(keyAsset, name)
			return true, nil
		}
	}
	if value.Kind() == reflect.Interface {
		return true, fmt.Errorf("an interface that holds a %T cannot be saved; give the field that type, or %s", held, codec.LeaveOut)
	}

	switch a := held.(type) {
	case *asset.Mesh:
		return true, s.writePrimitive(a)
	case *asset.Model:
		return true, s.writeModel(a)
	case *asset.Texture:
		return true, s.writeTexture(a)
	case *asset.Sound:
		s.writeAssetKey(keyFile, a.Path())
		return true, checkLoadable(s.files, a.Path(), s.sound)
	case *asset.HeightMap:
		s.writeAssetKey(keyFile, a.Path())
		return true, checkLoadable(s.files, a.Path(), s.heightMap)
	case *asset.Shader:
		s.writeAssetKey(keyAssetID, s.inline.idOf(inlineShaders, a, cmp.Or(a.Name, "Shader")))
		return true, nil
	case *asset.Material:
		s.writeAssetKey(keyAssetID, s.inline.idOf(inlineMaterials, a, cmp.Or(a.Name, "Material")))
		return true, nil
	case *animation.States:
		s.writeAssetKey(keyAssetID, s.inline.idOf(inlineStates, a, "States"))
		return true, checkNoCallbacks(a)
	case *asset.Clip:
		return true, fmt.Errorf("a clip is part of its model; keep the clip's name, or %s", codec.LeaveOut)
	}
	switch {
	case slices.Contains(s.types.Tasks, value.Type()):
		return true, fmt.Errorf("a %T cannot be saved; %s, and start it again in OnEnable", held, codec.LeaveOut)
	case plan.IsOutside(value.Type().Elem()):
		return true, needsName(value.Type())
	}
	return false, nil
}

// writeAssetKey writes an asset that one key is enough for.
func (s *saver) writeAssetKey(key int, name string) {
	s.openAsset(key, name)
	s.Writer.Close()
}

func (s *saver) openAsset(key int, name string) {
	s.Writer.Open('{', true)
	s.Writer.Key(assetKeys[key])
	s.Writer.String(name)
}

func (s *saver) writePrimitive(mesh *asset.Mesh) error {
	for i, primitive := range primitives {
		if primitive() == mesh {
			s.writeAssetKey(keyPrimitive, primitiveNames[i])
			return nil
		}
	}
	return needsName(reflect.TypeOf(mesh))
}

func (s *saver) writeModel(model *asset.Model) error {
	if err := checkLoadable(s.files, model.Path, s.Model); err != nil {
		return err
	}
	s.openAsset(keyFile, model.Path)
	defer s.Writer.Close()
	whole, err := loadOnce(s.files, model.Path, s.Model)
	if err == nil && whole != model {
		s.writeIndex(assetKeys[keyScene], slices.Index(whole.Scenes, model))
	}
	return err
}

func (s *saver) writeTexture(texture *asset.Texture) error {
	if err := checkLoadable(s.files, texture.Path(), s.texture); err != nil {
		return err
	}
	s.openAsset(keyFile, texture.Path())
	defer s.Writer.Close()
	if texture.Sampler() == (asset.Sampler{}) {
		return nil
	}
	s.Writer.Key(assetKeys[keySampler])
	return s.Fields(reflect.ValueOf(new(texture.Sampler())).Elem(), reflect.ValueOf(asset.Sampler{}))
}

// checkLoadable returns an error unless Load will find an asset by its path.
func checkLoadable[T any](cache assetCache, path string, load func(string) (*T, error)) error {
	if path == "" {
		return needsName(reflect.TypeFor[*T]())
	}
	if _, err := loadOnce(cache, path, load); err != nil {
		return fmt.Errorf("%w, so Load would fail; if it came from a Library, give the scene the option WithLibrary", err)
	}
	return jsonc.CheckText(path)
}

func checkNoCallbacks(states *animation.States) error {
	for _, state := range states.List() {
		if state.OnEnter != nil || state.OnExit != nil {
			return fmt.Errorf("the state %v has a callback, which a file cannot hold; "+
				"name the states with the scene's option WithAsset", state.Type)
		}
	}
	return nil
}

func needsName(pointer reflect.Type) error {
	return fmt.Errorf("the %v was made in code; name it with the scene's option WithAsset, or %s", pointer, codec.LeaveOut)
}
