package assetfile

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/format/jsonc"
)

// This file makes sure that Load will find what the scene has from other files.

// loadAgain returns what Load will find at an asset's path.
func loadAgain[T any](s *Saver, path string, load func(string) (*T, error)) (*T, error) {
	if path == "" {
		return nil, s.NeedsName(reflect.TypeFor[*T]())
	}
	found, err := loadOnce(s.files, path, load)
	if err != nil {
		return nil, fmt.Errorf("%w, so %s would fail; if it came from a Library, give the %s the option WithLibrary",
			err, s.medium.reader, s.medium.owner)
	}
	return found, jsonc.CheckText(path)
}

// checkFile returns an error unless an asset can be saved by its path.
func checkFile[T any](s *Saver, held *T, path string, load func(string) (*T, error), same func(a, b *T) bool) error {
	if s.checked[held] {
		return nil
	}
	found, err := loadAgain(s, path, load)
	if err == nil && found != held && !same(found, held) {
		err = s.otherContents(path)
	}
	s.checked[held] = err == nil
	return err
}

// fileOf returns the model's file that an asset is from. It is an error if there is none, or if Load would not find it.
func (s *Saver) fileOf(held any) (*modelFile, error) {
	origin := OriginOf(held)
	if origin == nil {
		return nil, s.NeedsName(reflect.TypeOf(held))
	}
	return s.useFile(origin)
}

// useFile returns a model's file that the scene file refers to. It is an error if Load would not find it.
func (s *Saver) useFile(origin *Origin) (*modelFile, error) {
	file := s.modelFiles.of(origin)
	if !s.checked[origin.Model] {
		for _, texture := range file.textures.list {
			s.fileWith[texture] = cmp.Or(s.fileWith[texture], origin)
		}
	}
	same := func(found, _ *asset.Model) bool { return file.sameAs(s.modelFiles.of(OriginOf(found))) }
	return file, checkFile(s, origin.Model, file.path(), s.Model, same)
}

// otherContents takes a path that no longer gives what the scene has. A Library loads a file again only for Reload,
// so there the asset is from elsewhere. On the disk the file has been edited, which must not cost the player a save.
func (s *Saver) otherContents(path string) error {
	if s.Library != nil {
		return fmt.Errorf("the %s's Library has another %s, so %s would give something else; "+
			"load it through that Library, or name it with WithAsset", s.medium.owner, path, s.medium.reader)
	}
	s.Doubt = path + " has changed since it was loaded"
	return nil
}
