package scenefile

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/format/naming"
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
}

// storedClip is the Clip of a File, but for the other fields that are set. With no File it is those fields alone.
type storedClip struct {
	File, Clip string
	Name       *string
	Duration   *float32
	Tracks     []asset.Track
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
		return []any{m.Path, m.Nodes, m.Rest, m.MorphNames, m.Skins, m.Clips, m.Cameras}
	}
	return slices.Equal(a.Parts, b.Parts) && reflect.DeepEqual(fields(a), fields(b))
}

// storeModel returns how a model differs from its file.
func (s *saver) storeModel(model *asset.Model) (*storedModel, error) {
	file := s.modelFiles.of(asset.OriginOf(model))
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

// storeClip names the file that has a clip's tracks. If Load would find none, it keeps the tracks themselves.
func (s *saver) storeClip(clip *asset.Clip) storedClip {
	var stored storedClip
	var base asset.Clip
	if source, index := s.findTracks(clip); source != nil {
		base = source.Clips[index]
		stored.File = clip.Path()
		stored.Clip = naming.NameOrIndex(base.Name, index, source.FindClip)
	} else {
		stored.Tracks = clip.Tracks
	}
	stored.Name = changedValue(clip.Name, base.Name)
	stored.Duration = changedValue(clip.Duration, base.Duration)
	return stored
}

// findTracks returns the model as loaded that has a clip's tracks, and the index of its clip. The model is nil if there is none.
func (s *saver) findTracks(clip *asset.Clip) (source *asset.Model, index int) {
	if clip.Path() == "" {
		return nil, 0
	}
	model, err := loadOnce(s.files, clip.Path(), s.Model)
	if err != nil {
		return nil, 0
	}
	source = &asset.OriginOf(model).Scenes[0]
	// Two clips may have equal tracks, so the very same list is looked for first.
	index = slices.IndexFunc(source.Clips, func(c asset.Clip) bool {
		return len(c.Tracks) == len(clip.Tracks) && &c.Tracks[0] == &clip.Tracks[0]
	})
	if index < 0 {
		index = slices.IndexFunc(source.Clips, func(c asset.Clip) bool { return reflect.DeepEqual(c.Tracks, clip.Tracks) })
	}
	if index < 0 {
		return nil, 0
	}
	return source, index
}

// restoreModel returns the file's own model if the program has changed that in the same way, and otherwise a new one.
func (l *loader) restoreModel(stored *storedModel) (*asset.Model, error) {
	file, err := l.modelFile(stored.File)
	if err != nil {
		return nil, err
	}
	scene := *cmp.Or(stored.Scene, new(file.defaultScene()))
	if scene < 0 || scene >= len(file.Scenes) {
		return nil, fmt.Errorf("%q has %d scenes, and so no scene %d", stored.File, len(file.Scenes), scene)
	}
	model := file.Scenes[scene]
	model.Path = *cmp.Or(stored.Path, &model.Path)
	model.Rest = *cmp.Or(stored.Rest, &model.Rest)
	model.Nodes = listOr(stored.Nodes, model.Nodes)
	model.MorphNames = listOr(stored.MorphNames, model.MorphNames)
	model.Skins = listOr(stored.Skins, model.Skins)
	model.Cameras = listOr(stored.Cameras, model.Cameras)
	// What the copy leaves as it is comes from the live model, because the origin's lists must never be written to.
	live := model.Scenes[scene]
	model.Parts = listOr(stored.Parts, live.Parts)
	model.Clips = live.Clips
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
	if sameModel(&model, live) {
		return live, nil
	}
	return &model, checkModel(&model)
}

func listOr[T any](given, fallback []T) []T {
	if given != nil {
		return given
	}
	return fallback
}

// restoreClip returns a pointer into the file's own model, unless the clip differs from that.
func (l *loader) restoreClip(stored *storedClip) (*asset.Clip, error) {
	var clip asset.Clip
	var live *asset.Clip
	if stored.File != "" {
		file, err := l.modelFile(stored.File)
		if err != nil {
			return nil, err
		}
		index, err := file.Scenes[0].FindClip(stored.Clip)
		if err != nil {
			return nil, err
		}
		clip = file.Scenes[0].Clips[index]
		if index < len(file.Model.Clips) {
			live = &file.Model.Clips[index]
		}
	}
	clip.Name = *cmp.Or(stored.Name, &clip.Name)
	clip.Duration = *cmp.Or(stored.Duration, &clip.Duration)
	clip.Tracks = listOr(stored.Tracks, clip.Tracks)
	if reflect.DeepEqual(&clip, live) {
		return live, nil
	}
	return &clip, nil
}
