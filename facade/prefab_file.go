package facade

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"weak"

	"github.com/facet/facet/facade/internal/scenefile"
	"github.com/facet/facet/internal/assetfile"
)

// LoadPrefab returns the prefab in a scene file that has one root. The path leads into the scene's library if it has one.
// While anything holds the prefab, the scene gives the same one for that path. Scene files and states hold it by the path.
func (s *Scene) LoadPrefab(path string) (*Prefab, error) {
	s.mustBeSerial("LoadPrefab")
	prefab, err := internalsOf(s).prefabs.load(path)
	return prefab, failure("LoadPrefab", err)
}

// prefabFile is where a prefab has come from.
type prefabFile struct {
	path string
	uses func(path string) bool
	// built is the prefab that the one with the file is a copy of, and whose life the spawners of this version go by.
	built *Prefab
}

// prefabFiles has the prefabs that a scene has loaded. It is an assetfile.Prefabs.
type prefabFiles struct {
	scene  *Scene
	loaded map[string]weak.Pointer[Prefab] // They go by the key of the path.
	// begun has the keys of those that the load under way has led to.
	begun []string
}

func (c *prefabFiles) key(path string) string { return assetfile.Of(c.scene.engine).Key(path) }

func (*prefabFiles) Type() reflect.Type { return reflect.TypeFor[*Prefab]() }

func (c *prefabFiles) Load(path string) (any, error) { return c.load(path) }

func (c *prefabFiles) IsLoaded(path string) bool { return c.loaded[c.key(path)].Value() != nil }

func (*prefabFiles) PathOf(pointer any) string {
	if p, is := pointer.(*Prefab); is && p.file != nil {
		return p.file.path
	}
	return ""
}

// load lists a prefab before it reads it, since a script in it may have it as a field, as a slime that splits does.
func (c *prefabFiles) load(path string) (*Prefab, error) {
	key := c.key(path)
	if known := c.loaded[key].Value(); known != nil {
		return known, nil
	}
	if c.loaded == nil {
		c.loaded = map[string]weak.Pointer[Prefab]{}
	}
	p := &Prefab{file: &prefabFile{path: path}}
	c.loaded[key] = weak.Make(p)
	first := len(c.begun)
	c.begun = append(c.begun, key)
	err := c.read(p)
	if err != nil {
		// Those that it has led to may hold it.
		for _, begun := range c.begun[first:] {
			delete(c.loaded, begun)
		}
		p = nil
	}
	if first == 0 {
		c.begun = nil
	}
	return p, err
}

// read fills a prefab from its file, or leaves it as it is.
func (c *prefabFiles) read(p *Prefab) error {
	path := p.file.path
	file, err := scenefile.Read(catalogOf(c.scene), path)
	var root scenefile.Object
	var uses func(string) bool
	if err == nil {
		root, uses, err = file.OpenPrefab(&fileDestination{scene: newWorkbench()})
	}
	if err != nil {
		return fmt.Errorf("%s: %v", path, err) // Wrapping would have its line taken for one of the file that refers to it.
	}
	built := PrefabOf(root.(*GameObject))
	*p = *built
	p.file = &prefabFile{path, uses, built}
	return nil
}

// reload is the part of Reload for the prefabs that scripts hold.
func (c *prefabFiles) reload(path string) (err error) {
	for _, key := range slices.Sorted(maps.Keys(c.loaded)) {
		if p := c.loaded[key].Value(); p == nil {
			delete(c.loaded, key)
		} else if p.file.uses(path) {
			err = errors.Join(err, c.read(p))
		}
	}
	return err
}
