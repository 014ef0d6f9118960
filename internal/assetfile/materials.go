package assetfile

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
)

// This file saves and loads materials. A model's own are shared and may be written to, so a scene file holds their changes.

// writeMaterial writes a file's own material by its name there. The scene file holds any other itself.
func (s *Saver) writeMaterial(material *asset.Material) error {
	if OriginOf(material) != nil {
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
func (s *Saver) noteMaterial(file *modelFile, name string) error {
	material := file.materials.byName[name]
	place := materialPlace{file.path(), name}
	if first := s.materials[place]; first != nil {
		if first != material && (isChanged(first) || isChanged(material)) {
			return fmt.Errorf("%s has been loaded twice and its material %q changed, but %s would give one; "+
				"load the model through the %s's own Library", place.path, name, s.medium.reader, s.medium.owner)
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
	return *material != OriginOf(material).AsLoaded(material)
}

// writeMaterialChanges writes a file's own material, and the fields in which it now differs from the file.
func (s *Saver) writeMaterialChanges(material *asset.Material) error {
	file := s.modelFiles.of(OriginOf(material))
	s.Writer.Open('{', false)
	defer s.Writer.Close()
	s.Writer.Key(changeKeys[keyOf])
	s.openPart(file, keyMaterial, file.materials.names[file.materials.indices[material]])
	s.Writer.Close()
	s.Writer.Key(changeKeys[keyChanges])
	return s.Fields(reflect.ValueOf(material).Elem(), reflect.ValueOf(file.AsLoaded(material)))
}

// materialChange is the value that one of a file's own materials gets, once the whole scene file has proved good.
type materialChange struct {
	material *asset.Material
	value    asset.Material
}

func (l *Loader) readMaterialChange(from jsonc.Value) error {
	var keys [changeKeyCount]jsonc.Value
	if err := changeKeys.Sort(from, keys[:]); err != nil {
		return err
	}
	var change materialChange
	if err := Read(l.Decoder, changeKeys[keyOf], keys[keyOf], &change.material); err != nil {
		return err
	}
	origin := OriginOf(change.material)
	if origin == nil {
		return from.Errorf(`it needs an %q, with the "file" and the "material" that are changed`, changeKeys[keyOf])
	}
	change.value = origin.AsLoaded(change.material)
	if err := l.Value(keys[keyChanges], reflect.ValueOf(&change.value).Elem()); err != nil {
		return codec.Within(changeKeys[keyChanges], err)
	}
	l.materialChanges = append(l.materialChanges, change)
	return nil
}

// apply leaves a material alone that has the changes already, because another scene may be drawing it.
func (c *materialChange) apply() {
	if *c.material != c.value {
		*c.material = c.value
	}
}
