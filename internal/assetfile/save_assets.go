package assetfile

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/systems/animation"
)

// Saver writes the assets of one scene file or state.
type Saver struct {
	*codec.Encoder
	*Catalog
	// Doubt is a reason why the file might not load although each of its values could be written.
	Doubt string
	// folder is where the paths that are written start from, if they are relative.
	folder string

	medium     *medium
	inline     inlineAssets
	files      Cache
	modelFiles modelFiles
	// fileWith has, for each texture of the models' files that are in use, the first of those files.
	fileWith  map[*asset.Texture]*Origin
	checked   map[any]bool // Load will find these assets by their paths.
	models    map[*asset.Model]modelReference
	materials map[materialPlace]*asset.Material // These are the files' own materials that are in use.
}

// NewSaver returns a saver for a scene file. The encoder's Reference must lead back to WriteNamed and WriteAsset.
func NewSaver(catalog *Catalog, encoder *codec.Encoder) *Saver {
	return &Saver{
		Encoder:    encoder,
		Catalog:    catalog,
		medium:     sceneFile,
		files:      Cache{},
		modelFiles: modelFiles{},
		fileWith:   map[*asset.Texture]*Origin{},
		checked:    map[any]bool{},
		models:     map[*asset.Model]modelReference{},
		materials:  map[materialPlace]*asset.Material{},
	}
}

// Files returns what the saver has found at the paths that it has written.
func (s *Saver) Files() Cache { return s.files }

// WriteNamed writes a pointer by its name. It reports false if there is none, and for any other value.
func (s *Saver) WriteNamed(held any) bool {
	if reflect.TypeOf(held).Kind() != reflect.Pointer || !s.Named(held) {
		return false
	}
	s.writeAssetKey(keyAsset, s.Assets.NameOf(held))
	return true
}

// WriteAsset writes an asset that has no name. It reports false for a pointer of any other type.
func (s *Saver) WriteAsset(held any) (written bool, err error) {
	if s.Prefabs != nil && s.Prefabs.PathOf(held) != "" {
		s.writeAssetKey(keyFile, s.Prefabs.PathOf(held))
		return true, nil
	}
	switch a := s.newestFor(s.medium, held).(type) {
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
		if path := a.Path(); path != "" {
			return true, writeWholeFile(s, a, path, s.shader, sameShader)
		}
		s.writeAssetKey(keyAssetID, s.inline.idOf(inlineShaders, a, cmp.Or(a.Name, "Shader")))
		return true, nil
	case *asset.Material:
		return true, s.writeMaterial(a)
	case *animation.States:
		s.writeAssetKey(keyAssetID, s.inline.idOf(inlineStates, a, "States"))
		return true, s.checkNoCallbacks(a)
	case *asset.Clip:
		s.writeAssetKey(keyAssetID, s.inline.idOf(inlineClips, a, cmp.Or(a.Name, "Clip")))
		return true, nil
	}
	return false, nil
}

// RankOf puts named assets after all objects.
func (s *Saver) RankOf(value reflect.Value) int {
	index := slices.IndexFunc(s.Assets.values, func(named any) bool { return reflect.ValueOf(named).Equal(value) })
	return math.MaxInt32 - 1 - index
}

// LabelOf orders the keys of a map that are assets with no name, by where they came from. It is the Encoder's Label.
func (s *Saver) LabelOf(key reflect.Value) string {
	if key.IsZero() {
		return ""
	}
	held := key.Interface()
	origin := OriginOf(held)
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
func (s *Saver) writeAssetKey(key int, name string) {
	s.openAsset(key, name)
	s.Writer.Close()
}

func (s *Saver) openAsset(key int, name string) {
	if key == keyFile {
		name = filepath.ToSlash(relativeTo(s.folder, name))
	}
	s.Writer.Open('{', true)
	s.Writer.Key(assetKeys[key])
	s.Writer.String(name)
}

func (s *Saver) checkNoCallbacks(states *animation.States) error {
	for _, state := range states.List() {
		if state.OnEnter != nil || state.OnExit != nil || state.OnUpdate != nil {
			return fmt.Errorf("the state %v has a callback, which a file cannot hold; name the states with %s", state.Type, s.medium.withAsset)
		}
	}
	return nil
}

// NeedsName returns the error for a pointer that only a name can stand for.
func (s *Saver) NeedsName(pointer reflect.Type) error {
	return fmt.Errorf("the %v was made in code; name it with %s%s", pointer, s.medium.withAsset, s.medium.otherWay)
}
