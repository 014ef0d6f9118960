package facade

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
)

// leftOut is the name of a type that scene files leave out.
const leftOut = "-"

// WithScript names a script type for scene files: WithScript[*Spinner]("Spinner"). Its exported fields are saved,
// but for those with the tag save:"-". One that has been renamed can have the tag save:"was=OldName".
//
// If a type is given several names, the first is written and all are read. The name "-" leaves such scripts out.
func WithScript[T Component](name string) Option {
	t := reflect.TypeFor[T]()
	if t.Kind() != reflect.Pointer || isBuiltinType(t) {
		panic(fmt.Sprintf("facade: WithScript(%q): %v is not a script; give a pointer to a struct that embeds MonoBehaviour, such as *Spinner", name, t))
	}
	if problem := kindOfScript(t).problem; problem != "" {
		panic(fmt.Sprintf("facade: WithScript(%q): cannot use the %v: %s", name, t, problem))
	}
	return func(c *config) { c.catalog.scripts.add("WithScript", name, t) }
}

// WithData is WithScript for a plain data component: WithData[Health]("Health").
func WithData[T any](name string) Option {
	t := reflect.TypeFor[T]()
	if isComponentType[T]() || isComponentType[*T]() || t.Kind() == reflect.Interface || storedKindOf[t] != nil {
		panic(fmt.Sprintf("facade: WithData(%q): %v is not a game's plain data; name a script with WithScript, and a built-in not at all", name, t))
	}
	if slices.ContainsFunc(storedKinds, func(kind *storedKind) bool { return strings.EqualFold(kind.name, name) }) {
		panic(fmt.Sprintf("facade: WithData(%q): a built-in component has that name; choose another", name))
	}
	return func(c *config) { c.catalog.data.add("WithData", name, t) }
}

// WithAsset names something that the program makes, such as a mesh, a prefab or a shared set of rules.
// A scene file then holds the name in place of each pointer to it. Several names work as for WithScript.
func WithAsset[T any](name string, value *T) Option {
	if value == nil || isComponentType[*T]() || reflect.TypeFor[T]() == reflect.TypeFor[GameObject]() {
		panic(fmt.Sprintf("facade: WithAsset(%q): give something that is not nil, and not part of a scene", name))
	}
	return func(c *config) { c.catalog.assets.add("WithAsset", name, any(value)) }
}

// WithLibrary has the paths in scene files, and that of LoadModel, lead into a library instead of to the disk.
func WithLibrary(library *asset.Library) Option {
	return func(c *config) { c.catalog.library = library }
}

// Unsaved is a tag that leaves an entity and its descendants out of scene files: facade.Data[facade.Unsaved](o).Set(facade.Unsaved{}).
type Unsaved struct{}

// catalog has the names that a scene's files use.
type catalog struct {
	scripts, data names[reflect.Type]
	assets        names[any]
	library       *asset.Library
}

type names[T comparable] struct {
	keys   codec.Keys
	values []T
	first  map[T]string
}

func (n *names[T]) add(call, name string, value T) {
	if name == "" || jsonc.CheckText(name) != nil {
		panic(fmt.Sprintf("facade: %s(%q): give a name", call, name))
	}
	if at := slices.IndexFunc(n.keys, func(key string) bool { return strings.EqualFold(key, name) }); at >= 0 && n.values[at] != value {
		panic(fmt.Sprintf("facade: %s(%q): something else has that name; letter case does not count", call, name))
	} else if at < 0 && name != leftOut {
		n.keys = append(n.keys, name)
		n.values = append(n.values, value)
	}
	if n.first == nil {
		n.first = map[T]string{}
	}
	if n.first[value] == "" {
		n.first[value] = name
	}
}

func (n *names[T]) find(what, option string, name jsonc.Value) (value T, err error) {
	if err := name.Expect(jsonc.String); err != nil {
		return value, err
	}
	at, err := n.keys.Find(what, name)
	if failure, ok := err.(*jsonc.Error); ok {
		return value, name.Errorf("%w (the scene's option %s names one)", failure.Err, option)
	}
	return n.values[at], nil
}

func (c *catalog) model(path string) (*asset.Model, error) {
	if c.library != nil {
		return c.library.Model(path)
	}
	return asset.LoadModel(path)
}

func (c *catalog) texture(path string) (*asset.Texture, error) {
	if c.library != nil {
		return c.library.Texture(path)
	}
	return asset.LoadTexture(path)
}
