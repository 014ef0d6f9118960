package assetfile

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/facet/facet/asset"
)

// storedModel is a changed copy of a file's model. A field that is nil is as in the file.
type storedModel struct {
	File       string
	Scene      *int
	Path       *string
	Nodes      []asset.Node
	Rest       *asset.Pose
	MorphNames []string
	Parts      []asset.Part
	Skins      []asset.Skin
	Clips      []storedClip
	Cameras    []asset.Camera
	Lights     []asset.Light
	HalfTurn   bool
}

// sceneOf returns the index of the scene that a model is, or is most likely a copy of.
func (f *modelFile) sceneOf(model *asset.Model) int {
	if index := slices.Index(f.Scenes[0].Scenes, model); index >= 0 {
		return index
	}
	for i := range f.Scenes {
		if slices.Equal(f.Scenes[i].Parts, model.Parts) && !slices.Equal(f.Scenes[f.defaultScene()].Parts, model.Parts) {
			return i
		}
	}
	return f.defaultScene()
}

// sameModel reports whether two models have equal fields. It is quick where they share their lists.
func sameModel(a, b *asset.Model) bool {
	fields := func(m *asset.Model) []any {
		return []any{m.Path, m.Nodes, m.Rest, m.MorphNames, m.Skins, m.Clips, m.Cameras, m.Lights, m.HalfTurn}
	}
	return slices.Equal(a.Parts, b.Parts) && reflect.DeepEqual(fields(a), fields(b))
}

// storeModel returns how a model differs from its file.
func (s *Saver) storeModel(model *asset.Model) (*storedModel, error) {
	file, err := s.sourceOf(model)
	if err != nil {
		return nil, err
	}
	scene := file.sceneOf(model)
	base := &file.Scenes[scene]
	stored := &storedModel{
		File:       file.path(),
		Scene:      changedValue(scene, file.defaultScene()),
		Path:       changedValue(model.Path, base.Path),
		Nodes:      changedList(model.Nodes, base.Nodes),
		Rest:       changedValue(model.Rest, base.Rest),
		MorphNames: changedList(model.MorphNames, base.MorphNames),
		Skins:      changedList(model.Skins, base.Skins),
		Cameras:    changedList(model.Cameras, base.Cameras),
		Lights:     changedList(model.Lights, base.Lights),
		HalfTurn:   model.HalfTurn,
	}
	// The Encoder refuses a pointer that it meets twice, and two copies of a model share these.
	for i := range stored.Nodes {
		if node := &stored.Nodes[i]; node.Skewed != nil {
			node.Skewed = new(*node.Skewed)
		}
	}
	if !slices.Equal(model.Parts, base.Parts) {
		stored.Parts = append([]asset.Part{}, model.Parts...)
	}
	if !reflect.DeepEqual(model.Clips, base.Clips) {
		stored.Clips = make([]storedClip, len(model.Clips))
		for i := range model.Clips {
			stored.Clips[i] = s.storeClip(&model.Clips[i])
		}
	}
	return stored, checkModel(model)
}

// changedValue returns nil for a value that is as it was.
func changedValue[T any](now, was T) *T {
	if reflect.DeepEqual(now, was) {
		return nil
	}
	return &now
}

// changedList returns nil for a list that is as it was, and otherwise a copy that is not nil.
func changedList[T any](now, was []T) []T {
	if len(now)+len(was) == 0 || reflect.DeepEqual(now, was) {
		return nil
	}
	return append([]T{}, now...)
}

// restoreModel returns the file's own model if the program has changed that in the same way, and otherwise a new one.
func (l *Loader) restoreModel(stored *storedModel) (*asset.Model, error) {
	file, err := l.modelFile(stored.File)
	if err != nil {
		return nil, err
	}
	scene := *cmp.Or(stored.Scene, new(file.defaultScene()))
	if !hasIndex(file.Scenes, scene) {
		return nil, fmt.Errorf("%q has %d scenes, and so no scene %d", stored.File, len(file.Scenes), scene)
	}
	model := file.Scenes[scene]
	model.Path = *cmp.Or(stored.Path, &model.Path)
	model.Rest = *cmp.Or(stored.Rest, &model.Rest)
	model.Nodes = listOr(stored.Nodes, model.Nodes)
	model.MorphNames = listOr(stored.MorphNames, model.MorphNames)
	model.Skins = listOr(stored.Skins, model.Skins)
	model.Cameras = listOr(stored.Cameras, model.Cameras)
	model.Lights = listOr(stored.Lights, model.Lights)
	model.HalfTurn = stored.HalfTurn
	// These two are cloned because the origin's own lists must never be written to.
	model.Parts = listOr(stored.Parts, slices.Clone(model.Parts))
	model.Clips = slices.Clone(model.Clips)
	if stored.Clips != nil {
		model.Clips = make([]asset.Clip, len(stored.Clips))
	}
	for i := range stored.Clips {
		clip, err := l.restoreClip(&stored.Clips[i])
		if err != nil {
			return nil, fmt.Errorf("clip %d: %w", i, err)
		}
		model.Clips[i] = *clip
	}
	if l.guard != nil {
		if err := l.guard.addCopy(stored, &model, &file.Scenes[scene]); err != nil {
			return nil, err
		}
	}
	if live := model.Scenes[scene]; sameModel(&model, live) {
		return live, nil
	}
	if l.guard != nil {
		return &model, checkCopy(stored, &model)
	}
	return &model, checkModel(&model)
}

func listOr[T any](given, fallback []T) []T {
	if given != nil {
		return given
	}
	return fallback
}
