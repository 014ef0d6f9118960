package scenefile

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/format/codec"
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
		return true, s.writeMesh(a)
	case *asset.Model:
		return true, s.writeModel(a)
	case *asset.Texture:
		return true, s.writeTexture(a)
	case *asset.Sound:
		return true, writeWholeFile(s, a, a.Path(), s.sound, sameSound)
	case *asset.HeightMap:
		return true, writeWholeFile(s, a, a.Path(), s.heightMap, sameHeights)
	case *asset.Panorama:
		return true, writeWholeFile(s, a, a.Path(), s.panorama, samePanorama)
	case *asset.Font:
		return true, s.writeFont(a)
	case *asset.Shader:
		s.writeAssetKey(keyAssetID, s.inline.idOf(inlineShaders, a, cmp.Or(a.Name, "Shader")))
		return true, nil
	case *asset.Material:
		return true, s.writeMaterial(a)
	case *animation.States:
		s.writeAssetKey(keyAssetID, s.inline.idOf(inlineStates, a, "States"))
		return true, checkNoCallbacks(a)
	case *asset.Clip:
		s.writeAssetKey(keyAssetID, s.inline.idOf(inlineClips, a, cmp.Or(a.Name, "Clip")))
		return true, nil
	}
	switch {
	case slices.Contains(s.types.Tasks, value.Type()):
		return true, fmt.Errorf("a %T cannot be saved; %s, and start it again in OnEnable", held, codec.LeaveOut)
	case plan.IsOutside(value.Type().Elem()):
		return true, needsName(value.Type())
	case value.Elem().Kind() == reflect.Map && value.Elem().Len() == 1:
		s.doubt = `a pointer to a map whose only key is "asset" reads as a named asset`
	}
	return false, nil
}

// label orders the keys of a map that are assets with no name, by where they came from. It is the Encoder's Label.
func (s *saver) label(key reflect.Value) string {
	if key.IsZero() {
		return ""
	}
	held := key.Interface()
	origin := asset.OriginOf(held)
	if texture, is := held.(*asset.Texture); is && origin != nil {
		held, origin = s.sourceOfTexture(texture)
		if origin == nil {
			return ""
		}
	}
	if origin != nil && origin.Model != nil {
		return s.modelFiles.of(origin).label(held)
	}
	switch a := held.(type) {
	case *asset.Material:
		return a.Name
	case interface{ Path() string }:
		return a.Path()
	}
	return ""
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

func checkNoCallbacks(states *animation.States) error {
	for _, state := range states.List() {
		if state.OnEnter != nil || state.OnExit != nil || state.OnUpdate != nil {
			return fmt.Errorf("the state %v has a callback, which a file cannot hold; "+
				"name the states with the scene's option WithAsset", state.Type)
		}
	}
	return nil
}

func needsName(pointer reflect.Type) error {
	return fmt.Errorf("the %v was made in code; name it with the scene's option WithAsset, or %s", pointer, codec.LeaveOut)
}
