package asset

import (
	"cmp"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"weak"

	"github.com/facet/facet/internal/assetfile/loaded"
)

// Origin is what a file held when it was loaded, for reading only. By it a scene file tells
// where a thing came from, and what has been changed since.
type Origin struct {
	// Model is the one that the load returned.
	Model *Model
	// Scenes has a copy of each of its scenes, with lists of parts and clips of its own.
	Scenes []Model
	// HeightMap is set in place of those two, for the meshes of a height map.
	HeightMap *HeightMap

	// handedOn has, as they were loaded, the materials that a later version of the file has taken over.
	handedOn map[*Material]Material
}

// OriginOf returns the origin of a *Model, a *Mesh, a *Texture or a *Material. It is nil unless that is
// part of a model's file or of a height map. A copy has the origin of what was copied, unless it is a material.
// A texture that several of a Library's models share has the origin of the first that was loaded.
func OriginOf(part any) *Origin {
	switch part := part.(type) {
	case *Model:
		return cmp.Or(part, &Model{}).origin
	case *Mesh:
		return cmp.Or(part, &Mesh{}).origin
	case *Texture:
		return cmp.Or(part, &Texture{}).origin
	case *Material:
		return holderOf(part).origin
	}
	return nil
}

// AsLoaded returns the value that one of the file's materials had before the program changed it.
func (o *Origin) AsLoaded(material *Material) Material {
	if o != nil {
		if was, found := o.handedOn[material]; found {
			return was
		}
	}
	return holderOf(material).loaded
}

// OutsideSnapshots says that a snapshot keeps a pointer to the origin, and does not copy it.
func (*Origin) OutsideSnapshots() {}

// Path returns the name of the file that the clip's list of tracks was loaded from. It is empty for any other list.
func (c *Clip) Path() string {
	if source := c.source(); source != nil && !source.Derived {
		return source.Path
	}
	return ""
}

// source returns nil for a clip whose keys are from no file.
func (c *Clip) source() *loaded.ClipSource {
	if len(c.Tracks) == 0 {
		return nil
	}
	found, _ := clipSources.Load(weak.Make(&c.Tracks[0]))
	source, _ := found.(*loaded.ClipSource)
	return source
}

// noteDerived records that a new list of tracks was made from a clip, perhaps as a range of it.
func noteDerived(tracks []Track, from *Clip, ranges ...[2]float32) {
	if source := from.source(); source != nil {
		derived := *source
		derived.Derived = true
		derived.Ranges = slices.Concat(source.Ranges, ranges)
		storeWhileAlive(&clipSources, &tracks[0], &derived)
	}
}

// Materials and clips are plain values that programs compare, so where they came from is kept beside them, by weak pointers.
var (
	materialHolders sync.Map // It has the weak.Pointer[fileMaterial] of each material from a file.
	clipSources     sync.Map // It has the *loaded.ClipSource for the first track of each clip from a file.
)

// fileMaterial is one allocation, so a pointer to the material keeps its origin alive.
type fileMaterial struct {
	material Material
	loaded   Material
	origin   *Origin
}

// noHolder stands in for the holder of a material that is from no file.
var noHolder fileMaterial

func holderOf(material *Material) *fileMaterial {
	holder, known := materialHolders.Load(weak.Make(material))
	if !known {
		return &noHolder
	}
	defer runtime.KeepAlive(material)
	return holder.(weak.Pointer[fileMaterial]).Value()
}

// newMaterial returns a copy of a material that belongs to the file.
func (o *Origin) newMaterial(value Material) *Material {
	holder := &fileMaterial{material: value, loaded: value, origin: o}
	storeWhileAlive(&materialHolders, &holder.material, weak.Make(holder))
	return &holder.material
}

// record notes a model that has just been loaded.
func (o *Origin) record(model *Model) {
	o.Model = model
	clips := slices.Clone(model.Clips)
	for _, scene := range model.Scenes {
		copied := *scene
		copied.Parts = slices.Clone(scene.Parts)
		copied.Clips = clips
		o.Scenes = append(o.Scenes, copied)
	}
	named := map[string]bool{}
	for i, clip := range clips {
		name := clip.Name
		if name == "" || named[name] {
			name = "#" + strconv.Itoa(i)
		}
		named[name] = true
		if len(clip.Tracks) > 0 {
			storeWhileAlive(&clipSources, &clip.Tracks[0], &loaded.ClipSource{Path: model.Path, Clip: name})
		}
	}
}

func storeWhileAlive[T any](into *sync.Map, key *T, value any) {
	weakKey := weak.Make(key)
	into.Store(weakKey, value)
	runtime.AddCleanup(key, func(gone weak.Pointer[T]) { into.Delete(gone) }, weakKey)
}
