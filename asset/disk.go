package asset

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/facet/facet/asset/internal/document"
	"github.com/facet/facet/internal/assetfile/loaded"
)

var (
	diskModels   cache[Model]
	diskTextures cache[Texture]
	diskNeeds    modelNeeds

	errOutsideFolder = errors.New("it leads outside the model's folder; load the model through a Library on a higher folder")
)

// LoadModel loads a .gltf or a .glb, whose buffers and images must lie in its own folder or beneath it.
// While a model is in use, any path to the same file returns it again, unless the file's size or time has changed.
func LoadModel(path string) (*Model, error) {
	return loadFromDisk(&diskModels, path, func(absolute string) (*Model, error) {
		files := &document.Files{Folder: ".", Outside: errOutsideFolder}
		files.Needed = func(name string) { diskNeeds.add(filepath.Join(filepath.Dir(absolute), name), absolute) }
		data, err := document.ReadFile(disk{}, absolute, &files.Budget)
		if err != nil {
			return nil, err
		}
		root, err := os.OpenRoot(filepath.Dir(absolute))
		if err != nil {
			return nil, err
		}
		defer root.Close()
		files.Root = root.FS()
		model, err := decodeModel(path, data, files, &cache[imageFile]{keep: true})
		if err != nil {
			return nil, err
		}
		new(texturePool).share(model)
		return model, nil
	})
}

// LoadTexture loads a PNG, a JPEG or a WebP, with the zero Sampler. It is cached as a model is.
func LoadTexture(path string) (*Texture, error) {
	return loadFromDisk(&diskTextures, path, func(absolute string) (*Texture, error) {
		file, err := readImage(disk{}, absolute, new(document.Budget))
		if err != nil {
			return nil, err
		}
		return &Texture{image: file.pixels, path: path}, nil
	})
}

func loadFromDisk[T any](files *cache[T], path string, load func(absolute string) (*T, error)) (*T, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, loadError(path, err)
	}
	version, err := diskVersion(absolute)
	if err != nil {
		return nil, loadError(path, err)
	}
	value, err := files.getFile(path, absolute, version, func() (*T, error) { return load(absolute) })
	if err == nil {
		loaded.Add(absolute)
	}
	return value, err
}

func diskVersion(path string) (fileVersion, error) {
	info, err := os.Stat(path)
	if err != nil {
		return fileVersion{}, document.Cause(err)
	}
	return fileVersion{size: info.Size(), modified: info.ModTime().UnixNano()}, nil
}

// loadError names the file in an error. It returns nil for nil.
func loadError(name string, cause error) error {
	if cause == nil {
		return nil
	}
	return fmt.Errorf("asset: %s: %w", name, cause)
}

// disk is an fs.FS with no root. It is only for the file that the caller named, which may be a link to anywhere.
type disk struct{}

func (disk) Open(name string) (fs.File, error)     { return os.Open(name) }
func (disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }
