package facade

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"reflect"
	"slices"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/sys/safefile"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/physics"
)

const (
	fileFormat  = "facet-scene"
	fileVersion = 1

	// maxSavedObjects is the most objects that a scene file can have.
	maxSavedObjects = 1 << 21
)

// Save writes every entity as JSON, but for those that are destroyed or Unsaved. It changes nothing, and may be called
// in any hook until Close or ChangeScene begins to tear the scene down.
// What it cannot write, such as a script that WithScript has not named, is an error that names it, and then nothing is written.
func (s *Scene) Save(w io.Writer) error {
	text, err := s.encode()
	if err == nil {
		_, err = w.Write(text)
	}
	return failure("Save", err)
}

// SaveFile is Save to a file. It writes beside the old one and then renames, so a crash never loses both.
func (s *Scene) SaveFile(path string) error {
	text, err := s.encode()
	if err == nil {
		err = safefile.Write(path, text)
	}
	return failure("SaveFile", err)
}

// Load adds a file's objects to the scene, and applies its settings, which a file from Save always has. All are there, with their references,
// before any script gets Init. An error gives the line, the object and the cause, and leaves the scene as it was.
func (s *Scene) Load(r io.Reader) error { return failure("Load", s.load(r)) }

// LoadFile is Load from a file.
func (s *Scene) LoadFile(path string) error { return withFile("LoadFile", path, s.load) }

func withFile(call, path string, read func(io.Reader) error) error {
	file, err := os.Open(path)
	if err != nil {
		return failure(call, err)
	}
	defer file.Close()
	return failure(call+" "+path, read(file))
}

func failure(call string, err error) error {
	if err != nil {
		return fmt.Errorf("facade: %s: %w", call, err)
	}
	return nil
}

// The keys of a file, of an object in it, and of a script.
var (
	fileKeys   = codec.Keys{"format", "version", "settings", "assets", "objects"}
	objectKeys = codec.Keys{"name", "id", "parent", "siblingIndex", "widgetIndex", "active", "position", "rotation", "scale", "without", "components", "scripts"}
	scriptKeys = codec.Keys{"type", "addedIndex", "enabled", "fields"}
	// poseKeys are what an object has unless it is "without" them. They go with newObjectColumns.
	poseKeys = codec.Keys{"position", "rotation", "scale", "worldMatrix"}
)

const (
	keyFormat    = 0
	keyVersion   = 1
	keySettings  = 2
	keyAssets    = 3
	keyObjects   = 4
	fileKeyCount = 5
)
const (
	keyType        = 0
	keyAddedIndex  = 1
	keyEnabled     = 2
	keyFields      = 3
	scriptKeyCount = 4
)

const (
	keyName = iota
	keyID
	keyParent
	keySiblingIndex
	keyWidgetIndex
	keyActive
	keyPosition
	keyRotation
	keyScale
	keyWithout
	keyComponents
	keyScripts
	objectKeyCount
)

var fileRules = &codec.Rules{
	Private: func(t reflect.Type) bool {
		return isScriptStruct(t) || t == reflect.TypeFor[physics.Body]()
	},
	Opaque: func(t reflect.Type) bool { return t == entityType || isDataHandle(t) },
	Enums: map[reflect.Type][]string{
		reflect.TypeFor[physics.Shape]():       {"Sphere", "Box", "AABB", "Capsule"},
		reflect.TypeFor[render.LightType]():    {"Directional", "Point", "Spot"},
		reflect.TypeFor[ui.Kind]():             {"Panel", "Text", "Image", "Bar"},
		reflect.TypeFor[ui.Anchor]():           {"TopLeft", "Top", "TopRight", "Left", "Center", "Right", "BottomLeft", "Bottom", "BottomRight"},
		reflect.TypeFor[asset.AlphaMode]():     {"Opaque", "Mask", "Blend", "Add"},
		reflect.TypeFor[asset.Wrap]():          {"Repeat", "Mirror", "Clamp"},
		reflect.TypeFor[asset.Filter]():        {"Smooth", "Nearest"},
		reflect.TypeFor[asset.Mipmaps]():       {"Smooth", "Nearest", "None"},
		reflect.TypeFor[animation.StateType](): {"None", "Idle", "Walk", "Run", "Jump", "Attack", "Skill", "Hit", "Death"},
	},
}

// A file lists scripts object by object, and children and widgets in the order of their objects' age. Where the true order is another,
// only those that are out of place get an index, so that a change to a scene changes few lines.

// outOfPlace takes the true place of each thing in the file's order, and sets it to -1 where that goes without saying.
func outOfPlace(places []int) {
	for i, least := len(places)-1, len(places); i >= 0; i-- {
		if places[i] < least {
			least = places[i]
			places[i] = -1
		}
	}
}

// inPlace undoes outOfPlace. It takes any indices, as a person may have edited them.
func inPlace[T any](things []T, index func(T) int) []T {
	placed := slices.DeleteFunc(slices.Clone(things), func(t T) bool { return index(t) < 0 })
	if len(placed) == 0 {
		return things
	}
	slices.SortStableFunc(placed, func(a, b T) int { return cmp.Compare(index(a), index(b)) })
	ordered := make([]T, 0, len(things))
	for _, t := range things {
		for ; index(t) < 0 && len(placed) > 0 && index(placed[0]) <= len(ordered); placed = placed[1:] {
			ordered = append(ordered, placed[0])
		}
		if index(t) < 0 {
			ordered = append(ordered, t)
		}
	}
	return append(ordered, placed...)
}
