package scenefile

import (
	"reflect"
	"strconv"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/format/codec"
)

const (
	fileFormat  = "facet-scene"
	fileVersion = 2

	// maxObjects is the most objects that a scene file can have.
	maxObjects = 1 << 21

	// maxNesting is how deeply prefabs may lie within each other.
	maxNesting = 32

	// A file may decode to baseBudget bytes, and budgetPerByte more for each of its own.
	baseBudget    = 64 << 20
	budgetPerByte = 64
)

// Each list of keys is followed by constants for its indices.

var fileKeys = codec.Keys{"format", "version", "settings", "assets", "objects", "relativePaths", "levels"}

const (
	keyFormat = iota
	keyVersion
	keySettings
	keyAssets
	keyObjects
	keyRelativePaths
	keyLevels
	fileKeyCount
)

var objectKeys = codec.Keys{
	"name", "id", "parent", "siblingIndex", "widgetIndex", "active", "inactiveTag",
	"position", "rotation", "scale", "without", "components", "scripts",
	"degrees", "prefab", "overrides", "removed",
}

const (
	keyName = iota
	keyID
	keyParent
	keySiblingIndex
	keyWidgetIndex
	keyActive
	keyInactiveTag
	keyPosition
	keyRotation
	keyScale
	keyWithout
	keyComponents
	keyScripts
	keyDegrees
	keyPrefab
	keyOverrides
	keyRemoved
	objectKeyCount
)

var scriptKeys = codec.Keys{"type", "addedIndex", "enabled", "fields", "removed"}

const (
	keyType = iota
	keyAddedIndex
	keyEnabled
	keyFields
	keyScriptRemoved
	scriptKeyCount
)

// A level is a file whose objects a save has too, but for those that it removes, and those whose ids its own objects have.
var levelKeys = codec.Keys{"file", "removed"}

const (
	keyLevelFile = iota
	keyLevelRemoved
	levelKeyCount
)

// levelPrefix begins the ids of a level's objects.
func levelPrefix(index int) string { return "#" + strconv.Itoa(index+1) + "/" }

// A reference is its object's id. If the field's type does not then lead to the right component, it is
// {"object": id} with a "component" or the index of a "script" or a "joint".
var referenceKeys = codec.Keys{"object", "component", "script", "joint"}

const (
	keyObject = iota
	keyComponent
	keyScript
	keyJoint
	referenceKeyCount
)

var entityType = reflect.TypeFor[ecs.Entity]()
