package asset

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/facet/facet/internal/assetfile/loaded"
)

// This file reads assets again, for facade.Scene.Reload. A new version is a new asset, since others may be reading the old one.

func init() {
	loaded.Reread = func(library any, path string) []loaded.Version {
		if l := library.(*Library); l != nil {
			return rereadFromLibrary(l, path)
		}
		return rereadFromDisk(path)
	}
	loaded.AdoptMaterials = func(model, earlier any) func() { return adoptMaterials(model.(*Model), earlier.(*Model)) }
	loaded.SourceOfClip = func(clip any) *loaded.ClipSource { return clip.(*Clip).source() }
}

// modelNeeds has, for each buffer or image, the keys of the models that have asked for it.
// A file that was missing or broken counts too, since mending it mends the model.
type modelNeeds struct {
	mutex  sync.Mutex
	byFile map[string][]string
}

func (n *modelNeeds) add(file, model string) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if n.byFile == nil {
		n.byFile = map[string][]string{}
	}
	if !slices.Contains(n.byFile[file], model) {
		n.byFile[file] = append(n.byFile[file], model)
	}
}

// matching returns the keys of the models that need a file.
func (n *modelNeeds) matching(isFile func(key string) bool) (models []string) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	for file, needing := range n.byFile {
		if isFile(file) {
			models = append(models, needing...)
		}
	}
	return models
}

func rereadFromDisk(path string) []loaded.Version {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil // Nothing can have been loaded by it.
	}
	isFile := func(key string) bool { return key == absolute || inSameFolder(key, absolute) }
	needing := diskNeeds.matching(isFile)
	isModel := func(key string) bool { return isFile(key) || slices.Contains(needing, key) }
	versionOf := func(key string) fileVersion {
		version, _ := diskVersion(key) // The load reports a file that is missing.
		return version
	}
	return slices.Concat(
		diskTextures.reread(isFile, versionOf),
		diskModels.reread(isModel, versionOf),
		diskSounds.reread(isFile, versionOf),
		diskShaders.reread(isFile, versionOf),
		diskFonts.reread(isFile, versionOf),
		diskHeightMaps.reread(isFile, versionOf),
		diskPanoramas.reread(isFile, versionOf),
	)
}

// inSameFolder reports whether two paths have one name in one folder, which a link may lead to.
func inSameFolder(a, b string) bool {
	if filepath.Base(a) != filepath.Base(b) {
		return false
	}
	folderA, errA := os.Stat(filepath.Dir(a))
	folderB, errB := os.Stat(filepath.Dir(b))
	return errA == nil && errB == nil && os.SameFile(folderA, folderB)
}

func rereadFromLibrary(l *Library, name string) []loaded.Version {
	c := cachesOf(l)
	clean := loaded.CleanName(name)
	isFile := func(key string) bool { return key == clean }
	needing := c.needs.matching(isFile)
	isModel := func(key string) bool { return isFile(key) || slices.Contains(needing, key) }
	versionOf := func(string) fileVersion { return fileVersion{} }
	c.images.drop(clean)
	c.pool.drop(isModel)
	return slices.Concat(
		c.textures.reread(isFile, versionOf),
		c.models.reread(isModel, versionOf),
		c.sounds.reread(isFile, versionOf),
		c.shaders.reread(isFile, versionOf),
		c.fonts.reread(isFile, versionOf),
		c.heightMaps.reread(isFile, versionOf),
		c.panoramas.reread(isFile, versionOf),
	)
}

// reread loads the chosen keys again, of those that have ever been loaded. It leaves the cache as it is.
func (c *cache[T]) reread(chosen func(key string) bool, versionOf func(key string) fileVersion) (versions []loaded.Version) {
	c.mutex.Lock()
	loaders := maps.Clone(c.loaders)
	c.mutex.Unlock()
	for _, key := range slices.Sorted(maps.Keys(loaders)) {
		if !chosen(key) {
			continue
		}
		version := versionOf(key)
		last := c.peek(key)
		value, err := loaders[key].load()
		if err != nil {
			value = nil
		}
		v := loaded.Version{Key: key, Asset: value, Err: loadError(loaders[key].name, err)}
		if last != nil {
			v.Cached = last
		}
		v.Settle = func(accepted bool) {
			if accepted {
				c.put(key, version, value)
			} else if last != nil {
				c.put(key, version, last)
			}
		}
		versions = append(versions, v)
	}
	return versions
}
