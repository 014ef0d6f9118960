package assetfile

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/format/naming"
)

// storedClip is the Clip of a File, but for the other fields that are set. With no File it is those fields alone.
type storedClip struct {
	File, Clip string
	Name       *string
	Duration   *float32
	Tracks     []asset.Track
}

// storeClip names the file that has a clip's tracks. If Load would find none, it keeps the tracks themselves.
func (s *Saver) storeClip(clip *asset.Clip) storedClip {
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
func (s *Saver) findTracks(clip *asset.Clip) (source *asset.Model, index int) {
	if clip.Path() == "" {
		return nil, 0
	}
	model, err := loadOnce(s.files, clip.Path(), s.Model)
	if err != nil {
		return nil, 0
	}
	source = &OriginOf(model).Scenes[0]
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

// restoreClip returns a pointer into the file's own model, unless the clip differs from that.
func (l *Loader) restoreClip(stored *storedClip) (*asset.Clip, error) {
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
