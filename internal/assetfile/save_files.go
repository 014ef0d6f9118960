package assetfile

import (
	"reflect"
	"slices"

	"github.com/facet/facet/asset"
)

// This file writes references to other files, and to the meshes in them.

// writeWholeFile writes an asset that is all that its file holds.
func writeWholeFile[T any](s *Saver, held *T, path string, load func(string) (*T, error), same func(a, b *T) bool) error {
	s.writeAssetKey(keyFile, path)
	return checkFile(s, held, path, load, same)
}

// openPart begins a reference to a mesh, a material or a texture in a model's file.
func (s *Saver) openPart(file *modelFile, key int, name string) {
	s.openAsset(keyFile, file.path())
	s.Writer.Key(assetKeys[key])
	s.Writer.String(name)
}

func (s *Saver) writeMesh(mesh *asset.Mesh) error {
	for i, primitive := range primitives {
		if primitive() == mesh {
			s.writeAssetKey(keyPrimitive, primitiveNames[i])
			return nil
		}
	}
	if origin := OriginOf(mesh); origin != nil && origin.HeightMap != nil {
		return s.writeChunk(origin.HeightMap, mesh)
	}
	file, err := s.fileOf(mesh)
	if err != nil {
		return err
	}
	name := file.meshes.nameOf(mesh, func(other *asset.Mesh) bool { return sameMesh(other, mesh) })
	if name == "" {
		return s.NeedsName(reflect.TypeOf(mesh))
	}
	s.openPart(file, keyMesh, name)
	s.Writer.Close()
	return nil
}

// writeChunk writes one of the meshes of a height map.
func (s *Saver) writeChunk(heightMap *asset.HeightMap, mesh *asset.Mesh) error {
	index := slices.Index(heightMap.Chunks(), mesh)
	if index < 0 || heightMap.Path() == "" {
		return s.NeedsName(reflect.TypeOf(mesh))
	}
	s.openAsset(keyFile, heightMap.Path())
	s.Writer.Key(assetKeys[keyChunk])
	s.Int(index)
	s.Writer.Close()
	return checkFile(s, heightMap, heightMap.Path(), s.heightMap, sameHeights)
}

func (s *Saver) writeFont(font *asset.Font) error {
	if font == asset.DefaultFont() {
		s.writeAssetKey(keyPrimitive, defaultFontName)
		return nil
	}
	return writeWholeFile(s, font, font.Path(), s.font, sameFont)
}
