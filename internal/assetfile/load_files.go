package assetfile

import (
	"reflect"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/format/jsonc"
)

// This file reads the assets that come from other files.

// findInFile returns the asset that a path and the keys with it lead to, for a field of a type.
func (l *Loader) findInFile(from jsonc.Value, keys *[assetKeyCount]jsonc.Value, t reflect.Type) (any, error) {
	path := keys[keyFile]
	switch t {
	case reflect.TypeFor[*asset.Model]():
		return l.loadModel(path, keys[keyScene])
	case reflect.TypeFor[*asset.Mesh]():
		if !keys[keyChunk].Missing() {
			return l.loadChunk(path, keys[keyChunk])
		}
		return loadPart(l, keys, keyMesh, func(f *modelFile) *namedParts[asset.Mesh] { return &f.meshes })
	case reflect.TypeFor[*asset.Material]():
		return loadPart(l, keys, keyMaterial, func(f *modelFile) *namedParts[asset.Material] { return &f.materials })
	case reflect.TypeFor[*asset.Texture]():
		return l.loadTexture(keys)
	case reflect.TypeFor[*asset.Sound]():
		return loadPath(l, path, l.sound)
	case reflect.TypeFor[*asset.HeightMap]():
		return loadPath(l, path, l.heightMap)
	case reflect.TypeFor[*asset.Panorama]():
		return loadPath(l, path, l.panorama)
	case reflect.TypeFor[*asset.Font]():
		return loadPath(l, path, l.font)
	case reflect.TypeFor[*asset.Shader]():
		return loadPath(l, path, l.shader)
	}
	if l.Prefabs != nil && t == l.Prefabs.Type() {
		prefab, err := l.loadPrefab(Resolve(l.Folder, string(path.Bytes())))
		return prefab, AtLine(path, err)
	}
	return nil, from.Errorf("a %v cannot be given by its %q", t, assetKeys[keyFile])
}

func (l *Loader) loadPrefab(path string) (any, error) {
	if l.guard != nil && l.Library == nil && !l.Prefabs.IsLoaded(path) {
		if err := checkDiskPath(path); err != nil {
			return nil, err
		}
	}
	return l.Prefabs.Load(path)
}

func loadFile[T any](l *Loader, path string, load func(string) (*T, error)) (*T, error) {
	path = Resolve(l.Folder, path)
	if l.guard != nil && l.Library == nil {
		if err := checkDiskPath(path); err != nil {
			return nil, err
		}
	}
	return loadOnce(l.files, path, load)
}

func loadPath[T any](l *Loader, path jsonc.Value, load func(string) (*T, error)) (*T, error) {
	loaded, err := loadFile(l, string(path.Bytes()), load)
	return loaded, AtLine(path, err)
}

func (l *Loader) modelFile(path string) (*modelFile, error) {
	model, err := loadFile(l, path, l.Model)
	if err != nil {
		return nil, err
	}
	return l.modelFiles.of(OriginOf(model)), nil
}

// loadPart returns the mesh, the material or the texture that one of the keys names in a model's file.
func loadPart[T any](l *Loader, keys *[assetKeyCount]jsonc.Value, key int, partsOf func(*modelFile) *namedParts[T]) (*T, error) {
	path := keys[keyFile]
	if keys[key].Missing() {
		return nil, path.Errorf("say which %s of %v is meant, with the key %[1]q", assetKeys[key], path)
	}
	file, err := l.modelFile(string(path.Bytes()))
	if err != nil {
		return nil, AtLine(path, err)
	}
	return partsOf(file).find(file.path(), assetKeys[key], keys[key])
}

// loadModel returns a file's model or, if one is given, another of its scenes.
func (l *Loader) loadModel(path, scene jsonc.Value) (*asset.Model, error) {
	model, err := loadPath(l, path, l.Model)
	if err != nil || scene.Kind() == jsonc.Null {
		return model, err
	}
	return readElement(l, path, keyScene, scene, model.Scenes)
}

// loadChunk returns one of the meshes of a height map.
func (l *Loader) loadChunk(path, chunk jsonc.Value) (*asset.Mesh, error) {
	heightMap, err := loadPath(l, path, l.heightMap)
	if err != nil {
		return nil, err
	}
	return readElement(l, path, keyChunk, chunk, heightMap.Chunks())
}

// readElement returns the one of a file's scenes or chunks whose index is the value of a key.
func readElement[T any](l *Loader, path jsonc.Value, key int, from jsonc.Value, list []*T) (*T, error) {
	var index int
	if err := l.Value(from, reflect.ValueOf(&index).Elem()); err != nil {
		return nil, err
	}
	if !hasIndex(list, index) {
		return nil, path.Errorf("%v has %d %ss, and so no %[3]s %d", path, len(list), assetKeys[key], index)
	}
	return list[index], nil
}
