package assetfile

import (
	"cmp"

	"github.com/facet/facet/asset"
)

// modelReference is how a model is written: by its id if it is a changed copy, and otherwise by its file and scene.
type modelReference struct {
	id, path string
	scene    *int // It is nil for the file's default scene.
}

func (s *Saver) writeModel(model *asset.Model) (err error) {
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
	if reference.scene != nil {
		s.Writer.Key(assetKeys[keyScene])
		s.Int(*reference.scene)
	}
	s.Writer.Close()
	return nil
}

func (s *Saver) referenceTo(model *asset.Model) (modelReference, error) {
	file, err := s.sourceOf(model)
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
	return modelReference{path: file.path(), scene: changedValue(scene, file.defaultScene())}, err
}

// sourceOf returns the file that a model is from. One that has been put together field by field
// has no origin of its own, and goes by the first of its meshes that has one, or else by its Path.
func (s *Saver) sourceOf(model *asset.Model) (*modelFile, error) {
	if OriginOf(model) != nil {
		return s.fileOf(model)
	}
	for _, part := range model.Parts {
		if origin := OriginOf(part.Mesh); origin != nil && origin.Model != nil {
			return s.fileOf(part.Mesh)
		}
	}
	found, err := loadAgain(s, model.Path, s.Model)
	if err != nil {
		return nil, err
	}
	return s.fileOf(found)
}
