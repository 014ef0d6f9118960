package assetfile

import (
	"reflect"

	"github.com/facet/facet/asset"
)

// Catalog has the names and the library of one engine, which its states and its scene's files share. The zero value is ready to use.
type Catalog struct {
	Assets Names[any]
	// Library is where paths lead. If it is nil, they lead to the disk.
	Library *asset.Library

	// Prefabs is nil unless the engine has a scene.
	Prefabs Prefabs

	// textureFiles has the model's file that Load took each of a Library's textures from. Several may hold one,
	// and Save names the same file again, whatever the order in which this run has loaded them.
	textureFiles map[*asset.Texture]*Origin
	// reloaded is nil until a file has been.
	reloaded *reloadedFiles
}

// Prefabs loads a scene's prefabs from their files.
type Prefabs interface {
	// Type returns that of a pointer to one.
	Type() reflect.Type
	Load(path string) (any, error)
	IsLoaded(path string) bool
	// PathOf returns "" for anything but a prefab from a file.
	PathOf(pointer any) string
}

// Of returns the catalog of a *systems.Engine. Package systems sets it.
var Of func(engine any) *Catalog

// Named reports whether WithAsset has given a pointer a name.
func (c *Catalog) Named(pointer any) bool {
	name := c.Assets.NameOf(pointer)
	return name != "" && name != LeftOut
}

// NamedValues returns each pointer that is Named, once, in the order given.
func (c *Catalog) NamedValues() []any {
	var pointers []any
	for i, pointer := range c.Assets.values {
		if c.Assets.NameOf(pointer) == c.Assets.keys[i] {
			pointers = append(pointers, pointer)
		}
	}
	return pointers
}

// Model loads a model from the library, or else from the disk.
func (c *Catalog) Model(path string) (*asset.Model, error) {
	if c.Library != nil {
		return c.Library.Model(path)
	}
	return asset.LoadModel(path)
}

func (c *Catalog) texture(path string) (*asset.Texture, error) {
	if c.Library != nil {
		return c.Library.Texture(path)
	}
	return asset.LoadTexture(path)
}

func (c *Catalog) sound(path string) (*asset.Sound, error) {
	if c.Library != nil {
		return c.Library.Sound(path)
	}
	return asset.LoadSound(path)
}

func (c *Catalog) heightMap(path string) (*asset.HeightMap, error) {
	if c.Library != nil {
		return c.Library.HeightMap(path)
	}
	return asset.LoadHeightMap(path)
}

func (c *Catalog) panorama(path string) (*asset.Panorama, error) {
	if c.Library != nil {
		return c.Library.Panorama(path)
	}
	return asset.LoadPanorama(path)
}

func (c *Catalog) font(path string) (*asset.Font, error) {
	if c.Library != nil {
		return c.Library.Font(path)
	}
	return asset.LoadFont(path)
}

func (c *Catalog) shader(path string) (*asset.Shader, error) {
	if c.Library != nil {
		return c.Library.Shader(path)
	}
	return asset.LoadShader(path)
}

// Cache spares the disk a look at a file for each object that uses it. It lasts for one save or load.
type Cache map[assetFile]any

type assetFile struct {
	kind reflect.Type
	path string
}

func loadOnce[T any](cache Cache, path string, load func(string) (*T, error)) (*T, error) {
	key := assetFile{reflect.TypeFor[T](), path}
	if loaded, known := cache[key].(*T); known {
		return loaded, nil
	}
	loaded, err := load(path)
	if err == nil {
		cache[key] = loaded
	}
	return loaded, err
}
