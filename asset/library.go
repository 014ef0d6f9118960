package asset

import (
	"errors"
	"io/fs"
	"path"

	"github.com/facet/facet/asset/internal/document"
	"github.com/facet/facet/internal/assetfile/loaded"
)

// Library loads from a file system, such as an embed.FS or a zip, and keeps what it has loaded.
// A model's URIs can reach any file in it. Any number of goroutines can use it.
type Library struct {
	files fs.FS
	// caches is a *libraryCaches. The interface keeps their generic types from being compiled again in a game's packages.
	caches any
}

type libraryCaches struct {
	models     cache[Model]
	textures   cache[Texture]
	fonts      cache[Font]
	images     cache[imageFile]
	sounds     cache[Sound]
	heightMaps cache[HeightMap]
	panoramas  cache[Panorama]
	shaders    cache[Shader]
	pool       texturePool
	needs      modelNeeds
}

var errOutsideLibrary = errors.New("it leads outside the Library; make the Library on a higher folder, and give names relative to it")

// NewLibrary makes a library of the files. Unlike os.DirFS, an os.Root's FS keeps links from leading outside.
func NewLibrary(files fs.FS) *Library {
	if files == nil {
		panic("asset: NewLibrary: the file system is nil")
	}
	return &Library{files: files, caches: &libraryCaches{
		models:     cache[Model]{keep: true},
		textures:   cache[Texture]{keep: true},
		fonts:      cache[Font]{keep: true},
		images:     cache[imageFile]{keep: true},
		sounds:     cache[Sound]{keep: true},
		heightMaps: cache[HeightMap]{keep: true},
		panoramas:  cache[Panorama]{keep: true},
		shaders:    cache[Shader]{keep: true},
	}}
}

// Files returns what the library loads from.
func (l *Library) Files() fs.FS { return l.files }

func cachesOf(l *Library) *libraryCaches { return l.caches.(*libraryCaches) }

// Model loads a .gltf or a .glb. Where models have the same image, byte for byte, and the same sampler, they share one Texture.
func (l *Library) Model(name string) (*Model, error) {
	return loadFromLibrary(&cachesOf(l).models, name, func(clean string) (*Model, error) {
		files := &document.Files{Root: l.files, Folder: path.Dir(clean), Outside: errOutsideLibrary}
		files.Needed = func(name string) { cachesOf(l).needs.add(name, clean) }
		data, err := document.ReadFile(l.files, clean, &files.Budget)
		if err != nil {
			return nil, err
		}
		model, err := decodeModel(name, data, files, &cachesOf(l).images)
		if err != nil {
			return nil, err
		}
		cachesOf(l).pool.share(model)
		return model, nil
	})
}

// Texture loads a PNG, a JPEG or a WebP, with the zero Sampler.
func (l *Library) Texture(name string) (*Texture, error) {
	return loadFromLibrary(&cachesOf(l).textures, name, func(clean string) (*Texture, error) {
		file, err := cachesOf(l).images.get(clean, fileVersion{}, func() (*imageFile, error) {
			return readImage(l.files, clean, new(document.Budget))
		})
		if err != nil {
			return nil, err
		}
		return &Texture{image: file.pixels, path: name}, nil
	})
}

// OutsideSnapshots says that a snapshot keeps a pointer to the library, and does not copy it.
func (*Library) OutsideSnapshots() {}

func loadFromLibrary[T any](files *cache[T], name string, load func(clean string) (*T, error)) (*T, error) {
	clean := loaded.CleanName(name)
	if !fs.ValidPath(clean) {
		return nil, loadError(name, errOutsideLibrary)
	}
	return files.getFile(name, clean, fileVersion{}, func() (*T, error) { return load(clean) })
}
