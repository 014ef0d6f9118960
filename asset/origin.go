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

// origin is what a file held when it was loaded.
type origin loaded.Origin[Model, Material, HeightMap]

func init() {
	loaded.OriginOf = func(part any) any { return (*loaded.Origin[Model, Material, HeightMap])(originOf(part)) }
	loaded.MaterialAsLoaded = func(material any) any { return &holderOf(material.(*Material)).loaded }
}

func originOf(part any) *origin {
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

// OutsideSnapshots says that a snapshot keeps a pointer to the origin, and does not copy it.
func (*origin) OutsideSnapshots() {}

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
	origin   *origin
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
func (o *origin) newMaterial(value Material) *Material {
	holder := &fileMaterial{material: value, loaded: value, origin: o}
	storeWhileAlive(&materialHolders, &holder.material, weak.Make(holder))
	return &holder.material
}

// record notes a model that has just been loaded.
func (o *origin) record(model *Model) {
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
