package facade

import (
	"fmt"
	"reflect"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/component"
	"github.com/facet/facet/facade/internal/scenefile"
	"github.com/facet/facet/internal/assetfile"
)

// WithScript names a script type for scene files: WithScript[*Spinner]("Spinner"). Its exported fields are saved,
// but for those with the tag save:"-". One that has been renamed can have the tag save:"was=OldName".
//
// If a type is given several names, the first is written and all are read. The name "-" leaves such scripts out.
func WithScript[T Component](name string) Option { return nameScript(name, reflect.TypeFor[T]()) }

// WithData is WithScript for a plain data component: WithData[Health]("Health").
// A type that has a component.Description needs no name here if a plugin lists it. This then gives it
// a former name to read, or leaves it out.
func WithData[T any](name string) Option { return nameData(name, reflect.TypeFor[T]()) }

// WithAsset names something that the program makes, such as a mesh, a prefab or a shared set of rules.
// A scene file or a state then holds the name in place of each pointer to it. Several names work as for WithScript.
func WithAsset[T any](name string, value *T) Option { return nameAsset(name, value) }

// WithLibrary has the paths in scene files and states, and those of LoadModel and LoadLevel, lead into a library instead of to the disk.
//
//go:noinline
func WithLibrary(library *asset.Library) Option {
	return assetOption(func(c *assetfile.Catalog) { c.Library = library })
}

// Unsaved is a tag that leaves an entity and its descendants out of scene files: facade.Data[facade.Unsaved](o).Set(facade.Unsaved{}).
type Unsaved struct{}

// The options above are generic, and so are compiled in the caller's package. They leave the catalog to these functions.

func nameScript(name string, t reflect.Type) Option {
	if t.Kind() != reflect.Pointer || isBuiltinType(t) {
		panic(fmt.Sprintf("facade: WithScript(%q): %v is not a script; give a pointer to a struct that embeds MonoBehaviour, such as *Spinner", name, t))
	}
	if problem := scriptInspector.KindOf(t).Problem; problem != "" {
		panic(fmt.Sprintf("facade: WithScript(%q): cannot use the %v: %s", name, t, problem))
	}
	return catalogOption(func(c *scenefile.Catalog) { c.Scripts.Add("facade: WithScript", name, t) })
}

func nameData(name string, t reflect.Type) Option {
	if isComponentOrItsStruct(t) || t.Kind() == reflect.Interface || component.TypeOf(t) != nil && gameDescription(t) == nil {
		panic(fmt.Sprintf("facade: WithData(%q): %v is not a game's plain data; name a script with WithScript, and a built-in not at all", name, t))
	}
	return catalogOption(func(c *scenefile.Catalog) {
		c.Data.Add("facade: WithData", name, t)
		c.IsBuiltin = func(t reflect.Type) bool { return isSceneComponent()[t] }
	})
}

func nameAsset(name string, pointer any) Option {
	t := reflect.TypeOf(pointer)
	if reflect.ValueOf(pointer).IsNil() || t.Implements(componentInterface) || t == reflect.TypeFor[*GameObject]() {
		panic(fmt.Sprintf("facade: WithAsset(%q): give something that is not nil, and not part of a scene", name))
	}
	return assetOption(func(c *assetfile.Catalog) { c.Assets.Add("facade: WithAsset", name, pointer) })
}

var componentInterface = reflect.TypeFor[Component]()

func isComponentOrItsStruct(t reflect.Type) bool {
	return t.Implements(componentInterface) || reflect.PointerTo(t).Implements(componentInterface)
}

func catalogOption(edit func(*scenefile.Catalog)) Option {
	return func(c *config) { edit(&c.internals.(*sceneInternals).catalog) }
}

func assetOption(edit func(*assetfile.Catalog)) Option {
	return catalogOption(func(c *scenefile.Catalog) { c.AssetOptions = append(c.AssetOptions, edit) })
}

func catalogOf(s *Scene) *scenefile.Catalog { return &internalsOf(s).catalog }
