package scenefile

import (
	"bytes"
	"cmp"
	"fmt"
	"reflect"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/format/jsonc"
)

// This file makes sure that Load will find what the scene has from other files.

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

// checkFile returns an error unless an asset can be saved by its path.
func checkFile[T any](s *saver, held *T, path string, load func(string) (*T, error), same func(a, b *T) bool) error {
	if s.checked[held] {
		return nil
	}
	found, err := loadAgain(s.files, path, load)
	if err == nil && found != held && !same(found, held) {
		err = s.otherContents(path)
	}
	s.checked[held] = err == nil
	return err
}

// fileOf returns the model's file that an asset is from. It is an error if there is none, or if Load would not find it.
func (s *saver) fileOf(held any) (*modelFile, error) {
	origin := asset.OriginOf(held)
	if origin == nil {
		return nil, needsName(reflect.TypeOf(held))
	}
	return s.useFile(origin)
}

// useFile returns a model's file that the scene file refers to. It is an error if Load would not find it.
func (s *saver) useFile(origin *asset.Origin) (*modelFile, error) {
	file := s.modelFiles.of(origin)
	if !s.checked[origin.Model] {
		for _, texture := range file.textures.list {
			s.fileWith[texture] = cmp.Or(s.fileWith[texture], origin)
		}
	}
	same := func(found, _ *asset.Model) bool { return file.sameAs(s.modelFiles.of(asset.OriginOf(found))) }
	return file, checkFile(s, origin.Model, file.path(), s.Model, same)
}

// otherContents takes a path that no longer gives what the scene has. A Library never loads a file again, so there
// the asset is from elsewhere. On the disk the file has been edited, which must not cost the player a save.
func (s *saver) otherContents(path string) error {
	if s.Library != nil {
		return fmt.Errorf("the scene's Library has another %s, so Load would give something else; "+
			"load it through that Library, or name it with WithAsset", path)
	}
	s.doubt = path + " has changed since it was loaded"
	return nil
}

// tryLoading reads a saved file as Load will, if the saver has a doubt. For every file that would take too long.
func (s *saver) tryLoading(text []byte, into Destination) error {
	if s.doubt == "" {
		return nil
	}
	file, err := Parse(s.Catalog, bytes.NewReader(text))
	if err == nil {
		file.assets = s.files
		err = file.newLoader(into).readFile()
	}
	if err != nil {
		return fmt.Errorf("%s, and Load would fail: %w", s.doubt, err)
	}
	return nil
}
