package asset

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
	"weak"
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
func (*Origin) AsLoaded(material *Material) Material { return holderOf(material).loaded }

// OutsideSnapshots says that a snapshot keeps a pointer to the origin, and does not copy it.
func (*Origin) OutsideSnapshots() {}

// Path returns the name of the file that the clip's list of tracks was loaded from. It is empty for any other list.
func (c *Clip) Path() string {
	if len(c.Tracks) == 0 {
		return ""
	}
	path, _ := trackPaths.Load(weak.Make(&c.Tracks[0]))
	name, _ := path.(string)
	return name
}

// Materials and clips are plain values that programs compare, so where they came from is kept beside them, by weak pointers.
var (
	materialHolders sync.Map // It has the weak.Pointer[fileMaterial] of each material from a file.
	trackPaths      sync.Map // It has the path for the first track of each clip from a file.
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
		loaded := *scene
		loaded.Parts = slices.Clone(scene.Parts)
		loaded.Clips = clips
		o.Scenes = append(o.Scenes, loaded)
	}
	for _, clip := range clips {
		if len(clip.Tracks) > 0 {
			storeWhileAlive(&trackPaths, &clip.Tracks[0], model.Path)
		}
	}
}

func storeWhileAlive[T any](into *sync.Map, key *T, value any) {
	weakKey := weak.Make(key)
	into.Store(weakKey, value)
	runtime.AddCleanup(key, func(gone weak.Pointer[T]) { into.Delete(gone) }, weakKey)
}
