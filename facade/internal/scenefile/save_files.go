package scenefile

import (
	"bytes"
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/format/jsonc"
)

// This file writes the assets that came from files, once it is sure that Load will find the same there.

// loadAgain returns what Load will find at an asset's path.
func loadAgain[T any](cache assetCache, path string, load func(string) (*T, error)) (*T, error) {
	if path == "" {
		return nil, needsName(reflect.TypeFor[*T]())
	}
	found, err := loadOnce(cache, path, load)
	if err != nil {
		return nil, fmt.Errorf("%w, so Load would fail; if it came from a Library, give the scene the option WithLibrary", err)
	}
	return found, jsonc.CheckText(path)
}

// checkFile returns an error unless Load will find an asset, or one with the same contents, by its path.
func checkFile[T any](s *saver, held *T, path string, load func(string) (*T, error), same func(a, b *T) bool) error {
	if s.checked[held] {
		return nil
	}
	found, err := loadAgain(s.files, path, load)
	if err != nil {
		return err
	}
	if found != held && !same(found, held) {
		return otherFileError(path)
	}
	s.checked[held] = true
	return nil
}

// writeWholeFile writes an asset that is all that its file holds.
func writeWholeFile[T any](s *saver, held *T, path string, load func(string) (*T, error), same func(a, b *T) bool) error {
	s.writeAssetKey(keyFile, path)
	return checkFile(s, held, path, load, same)
}

func samePixels(a, b *asset.Texture) bool {
	return a.Image() == b.Image() || a.Image().Rect == b.Image().Rect && bytes.Equal(a.Image().Pix, b.Image().Pix)
}

func sameSound(a, b *asset.Sound) bool {
	return a.Rate() == b.Rate() && a.Channels() == b.Channels() && slices.Equal(a.Samples(), b.Samples())
}

func sameHeights(a, b *asset.HeightMap) bool { return reflect.DeepEqual(a.Data(), b.Data()) }

// fileOf returns the model's file that an asset is from. It is an error if there is none, or if Load would find another.
func (s *saver) fileOf(held any) (*modelFile, error) {
	origin := asset.OriginOf(held)
	if origin == nil {
		return nil, needsName(reflect.TypeOf(held))
	}
	file := s.modelFiles.of(origin)
	if s.checked[origin] {
		return file, nil
	}
	found, err := loadAgain(s.files, file.path(), s.Model)
	if err == nil && asset.OriginOf(found) != origin {
		err = file.checkSame(s.modelFiles.of(asset.OriginOf(found)))
	}
	s.checked[origin] = err == nil
	return file, err
}

// openPart begins a reference to a mesh, a material or a texture in a model's file.
func (s *saver) openPart(file *modelFile, key int, name string) {
	s.openAsset(keyFile, file.path())
	s.Writer.Key(assetKeys[key])
	s.Writer.String(name)
}

func (s *saver) writeMesh(mesh *asset.Mesh) error {
	for i, primitive := range primitives {
		if primitive() == mesh {
			s.writeAssetKey(keyPrimitive, primitiveNames[i])
			return nil
		}
	}
	file, err := s.fileOf(mesh)
	if err != nil {
		return err
	}
	name := file.meshes.nameOf(mesh, func(other *asset.Mesh) bool { return reflect.DeepEqual(other.Data(), mesh.Data()) })
	if name == "" {
		return needsName(reflect.TypeOf(mesh))
	}
	s.openPart(file, keyMesh, name)
	s.Writer.Close()
	return nil
}

func (s *saver) writeTexture(texture *asset.Texture) error {
	var loaded asset.Sampler
	if texture.Path() != "" {
		if err := checkFile(s, texture, texture.Path(), s.texture, samePixels); err != nil {
			return err
		}
		s.openAsset(keyFile, texture.Path())
	} else {
		file, err := s.fileOf(texture)
		if err != nil {
			return err
		}
		name := cmp.Or(
			file.textures.nameOf(texture, func(other *asset.Texture) bool { return *other == *texture }),
			file.textures.nameOf(texture, func(other *asset.Texture) bool { return other.Image() == texture.Image() }),
		)
		if name == "" {
			return needsName(reflect.TypeOf(texture))
		}
		loaded = file.textures.byName[name].Sampler()
		s.openPart(file, keyTexture, name)
	}
	defer s.Writer.Close()
	if texture.Sampler() == loaded {
		return nil
	}
	s.Writer.Key(assetKeys[keySampler])
	return s.Fields(reflect.ValueOf(new(texture.Sampler())).Elem(), reflect.ValueOf(loaded))
}

// writeMaterial writes a file's own material by its name there. The scene file holds any other itself.
func (s *saver) writeMaterial(material *asset.Material) error {
	if asset.OriginOf(material) != nil {
		// A material needs no file, so it is saved by its values if Load would not find that.
		if file, err := s.fileOf(material); err == nil {
			name := file.materials.names[file.materials.indices[material]]
			s.openPart(file, keyMaterial, name)
			s.Writer.Close()
			return s.noteMaterial(file, name)
		}
	}
	s.writeAssetKey(keyAssetID, s.inline.idOf(inlineMaterials, material, cmp.Or(material.Name, "Material")))
	return nil
}

// noteMaterial has the scene file hold the changes to one of a file's own materials, if it has any.
func (s *saver) noteMaterial(file *modelFile, name string) error {
	material := file.materials.byName[name]
	place := materialPlace{file.path(), name}
	if first := s.materials[place]; first != nil {
		if first != material && (isChanged(first) || isChanged(material)) {
			return fmt.Errorf("%s has been loaded twice and its material %q changed, but Load would give one; "+
				"load the model through the scene's own Library", place.path, name)
		}
		return nil
	}
	s.materials[place] = material
	if isChanged(material) {
		s.inline.idOf(inlineChanges, material, name)
	}
	return nil
}

type materialPlace struct{ path, name string }

// isChanged takes a file's own material.
func isChanged(material *asset.Material) bool {
	return *material != asset.OriginOf(material).Materials[material]
}

// writeMaterialChanges writes a file's own material, and the fields in which it now differs from the file.
func (s *saver) writeMaterialChanges(material *asset.Material) error {
	file := s.modelFiles.of(asset.OriginOf(material))
	s.Writer.Open('{', false)
	defer s.Writer.Close()
	s.Writer.Key(changeKeys[keyOf])
	s.openPart(file, keyMaterial, file.materials.names[file.materials.indices[material]])
	s.Writer.Close()
	s.Writer.Key(changeKeys[keyChanges])
	return s.Fields(reflect.ValueOf(material).Elem(), reflect.ValueOf(file.Materials[material]))
}

// modelReference is how a model is written: by its id if it is a changed copy, and otherwise by its file and scene.
type modelReference struct {
	id, path string
	scene    int
}

func (s *saver) writeModel(model *asset.Model) (err error) {
	reference, known := s.models[model]
	if !known {
		reference, err = s.referenceTo(model)
		if err != nil {
			return err
		}
		s.models[model] = reference
	}
	if reference.id != "" {
		s.writeAssetKey(keyAssetID, reference.id)
		return nil
	}
	s.openAsset(keyFile, reference.path)
	s.writeIndex(assetKeys[keyScene], reference.scene)
	s.Writer.Close()
	return nil
}

func (s *saver) referenceTo(model *asset.Model) (modelReference, error) {
	if asset.OriginOf(model) == nil && model.Path != "" {
		return modelReference{}, fmt.Errorf("the model has the Path %q but was not loaded from there; "+
			"load it from the disk or the Library of WithLibrary, or name it with WithAsset", model.Path)
	}
	file, err := s.fileOf(model)
	if err != nil {
		return modelReference{}, err
	}
	for _, part := range model.Parts {
		if index, own := file.materials.indices[part.Material]; own {
			err = cmp.Or(err, s.noteMaterial(file, file.materials.names[index]))
		}
	}
	scene := file.sceneOf(model)
	if !sameModel(model, &file.Scenes[scene]) {
		return modelReference{id: s.inline.idOf(inlineModels, model, model.Path)}, err
	}
	if scene == file.defaultScene() {
		scene = noIndex
	}
	return modelReference{path: file.path(), scene: scene}, err
}

func (s *saver) writeFont(font *asset.Font) error {
	if font == asset.DefaultFont() {
		s.writeAssetKey(keyPrimitive, defaultFontName)
		return nil
	}
	// A font does not show its outlines, so any that its path leads to counts as the same.
	return writeWholeFile(s, font, font.Path(), s.font, func(_, _ *asset.Font) bool { return true })
}
