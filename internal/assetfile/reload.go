package assetfile

import (
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"slices"
	"strings"
	"weak"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/assetfile/loaded"
	"github.com/facet/facet/systems/animation"
)

// Holder is what has assets that a reload must replace.
type Holder interface {
	// Visit shows a function the assets that it has.
	Visit(func(held any))
	// Renew replaces each by its Newest. On an error it changes nothing.
	Renew() error
}

// reloadedFiles is what a catalog knows of the files that have been reloaded.
type reloadedFiles struct {
	// latest has the last good version of each, by its key.
	latest map[assetFile]any
	keys   map[string]string // They go by the names that assets were loaded by.
	// successors has what earlier reloads have replaced each asset by, for as long as the game holds that.
	// So a copy that it brings back becomes the very one that the scene has, and not a second that is equal.
	successors map[weak.Pointer[byte]]any

	// These hold until the next reload. By the first, all that shared an asset share its replacement.
	renewed    map[any]renewal
	modelFiles modelFiles
	meshes     map[*modelFile]map[*asset.Mesh]*asset.Mesh // These are the results of matchMeshes.
}

type renewal struct {
	asset any
	err   error
}

// Reload reads the assets again that are from a file or need it. Each is replaced everywhere, or on an error nowhere.
func (c *Catalog) Reload(path string, holder Holder) error {
	var errs []error
	for _, version := range loaded.Reread(c.Library, path) {
		if c.reloaded == nil {
			c.reloaded = &reloadedFiles{
				latest:     map[assetFile]any{},
				keys:       map[string]string{},
				successors: map[weak.Pointer[byte]]any{},
				renewed:    map[any]renewal{},
				modelFiles: modelFiles{},
				meshes:     map[*modelFile]map[*asset.Mesh]*asset.Mesh{},
			}
		}
		errs = append(errs, c.take(version, holder))
	}
	return errors.Join(errs...)
}

// HasReloaded reports whether any asset has a newer version.
func (c *Catalog) HasReloaded() bool { return c.reloaded != nil && len(c.reloaded.latest) > 0 }

func (c *Catalog) take(version loaded.Version, holder Holder) error {
	r := c.reloaded
	file := assetFile{reflect.TypeOf(version.Asset), version.Key}
	previous, inUse := c.findInUse(file, holder)
	if !inUse {
		previous = version.Cached
	}
	if version.Err != nil {
		version.Settle(false)
		if !inUse && errors.Is(version.Err, fs.ErrNotExist) {
			return nil // A file that nothing shows may be deleted.
		}
		return version.Err
	}

	r.noteSuccessors()
	undo := succeed(previous, version.Asset)
	last, known := r.latest[file]
	r.setLatest(file, version.Asset, true)
	if err := holder.Renew(); err != nil {
		undo()
		r.setLatest(file, last, known)
		version.Settle(false)
		return fmt.Errorf("%s cannot replace the version in use: %w", fileName(version.Asset), err)
	}
	version.Settle(true)
	for i, named := range c.Assets.values {
		c.Assets.values[i], _ = c.Newest(named) // One that no object has may stay as it is.
	}
	return nil
}

func (r *reloadedFiles) noteSuccessors() {
	for old, successor := range r.successors {
		if old.Value() == nil {
			delete(r.successors, old)
		} else if later, known := r.renewed[successor]; known {
			r.successors[old] = later.asset
		}
	}
	for old, renewed := range r.renewed {
		if renewed.asset != old && isCopyable(old) {
			r.successors[weakKey(old)] = renewed.asset
		}
	}
}

// isCopyable reports whether a reload may have to make a new one of an asset, where others it finds in their files.
func isCopyable(held any) bool {
	switch held.(type) {
	case *asset.Model, *asset.Texture, *animation.States:
		return true
	}
	return false
}

func weakKey(pointer any) weak.Pointer[byte] {
	return weak.Make((*byte)(reflect.ValueOf(pointer).UnsafePointer()))
}

func (r *reloadedFiles) setLatest(file assetFile, version any, present bool) {
	delete(r.latest, file)
	if present {
		r.latest[file] = version
	}
	clear(r.renewed)
	clear(r.modelFiles)
	clear(r.meshes)
}

// findInUse returns the version of a file that the holder has, whole or in part.
func (c *Catalog) findInUse(file assetFile, holder Holder) (version any, found bool) {
	holder.Visit(func(held any) {
		if whole := wholeOf(held); !found && whole != nil && c.fileOfAsset(whole) == file {
			version = whole
			found = true
		}
	})
	return version, found
}

// succeed passes on what a new version takes over from the one before, which may be nil.
func succeed(previous, next any) (undo func()) {
	switch previous := previous.(type) {
	case *asset.Model:
		return loaded.AdoptMaterials(next, previous)
	case *asset.Shader:
		loaded.ShaderFileOf(next.(*asset.Shader)).Previous = previous
	}
	return func() {}
}

// wholeOf returns what a load gave for the file that an asset is from, or nil if it was made in code.
func wholeOf(held any) any {
	switch origin := OriginOf(held); {
	case origin == nil:
	case origin.HeightMap != nil:
		held = origin.HeightMap
	default:
		return origin.Model
	}
	if _, isModel := held.(*asset.Model); isModel || fileName(held) == "" {
		return nil
	}
	return held
}

// fileName returns the name that a whole file was loaded by.
func fileName(whole any) string {
	switch whole := whole.(type) {
	case *asset.Model:
		return OriginOf(whole).Scenes[0].Path
	case interface{ Path() string }:
		return whole.Path()
	}
	return ""
}

func (c *Catalog) fileOfAsset(whole any) assetFile {
	return assetFile{reflect.TypeOf(whole), c.keyOf(fileName(whole))}
}

func (c *Catalog) keyOf(name string) string {
	key, known := c.reloaded.keys[name]
	if !known {
		key = c.Key(name)
		c.reloaded.keys[name] = key
	}
	return key
}

// ReloadedShaders returns the files of the shaders that have been reloaded, in the order of their paths.
func (c *Catalog) ReloadedShaders() (files []*loaded.ShaderFile) {
	if c.reloaded == nil {
		return nil
	}
	for _, version := range c.reloaded.latest {
		if shader, is := version.(*asset.Shader); is {
			files = append(files, loaded.ShaderFileOf(shader))
		}
	}
	slices.SortFunc(files, func(a, b *loaded.ShaderFile) int { return strings.Compare(a.Path, b.Path) })
	return files
}
