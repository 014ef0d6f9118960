package scenefile

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/component"
	"github.com/facet/facet/internal/assetfile"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/values/plan"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
)

// reservedNames are those of the components in files of version 1. A game may have given any other to its own data
// before a built-in had it, so there the built-in gives way.
var reservedNames = []string{
	"Alpha", "AnimationStateMachine", "Animator", "AudioSource", "Billboard", "Bone", "Button", "Camera", "CharacterController",
	"Collider", "DestroyAfter", "KeptAcrossScenes", "Layer", "Light", "Listener", "MeshRenderer", "ModelRenderer", "NavAgent",
	"NavGrid", "ParticleSystem", "Rigidbody", "Terrain", "Type", "Velocity", "Widget",
}

// Catalog has the names that one scene's files use. Fill in its fields, and then call Bind.
type Catalog struct {
	Scripts, Data assetfile.Names[reflect.Type]
	// AssetOptions are what the scene's options add to the engine's names and library.
	AssetOptions []func(*assetfile.Catalog)
	// IsBuiltin reports whether a described type is Facet's own. It is needed only if there is Data.
	IsBuiltin func(reflect.Type) bool

	types  *Types
	engine *systems.Engine
	assets *assetfile.Catalog
	rules  *codec.Rules

	// componentKeys are all the names that a file may have for components, and componentTypes the type of each.
	componentKeys  codec.Keys
	componentTypes []reflect.Type
	byType         map[reflect.Type]namedComponent // Its entries have no value.
}

// Bind adds the components that the engine's plugins list. It panics if their descriptions clash with Data, or with each other.
func (c *Catalog) Bind(engine *systems.Engine, types *Types) {
	c.types = types
	c.engine = engine
	c.byType = map[reflect.Type]namedComponent{}
	c.assets = assetfile.Of(engine)
	for _, option := range c.AssetOptions {
		option(c.assets)
	}
	c.rules = &codec.Rules{
		Private: func(t reflect.Type) bool { return types.isScript(plan.Of(t)) },
		Opaque:  func(t reflect.Type) bool { return t == entityType || types.IsHandle(t) },
		Enums:   maps.Clone(assetfile.Enums),
	}
	c.rules.Enums[reflect.TypeFor[render.ToneMapping]()] = toneMappingNames
	for _, t := range engine.ComponentTypes() {
		name := t.Name()
		if given, data, found := c.Data.Lookup(name); found && data != t.GoType() {
			if slices.Contains(reservedNames, name) || !c.IsBuiltin(t.GoType()) {
				panic(fmt.Sprintf("facade: WithData(%q): the component %v has that name; choose another", given, t.GoType()))
			}
			name = t.GoType().String()
		}
		c.addComponent(name, t.GoType())
	}
	for name, t := range c.Data.All() {
		c.addComponent(name, t)
	}
	for t, name := range c.Data.Written() {
		if name == assetfile.LeftOut {
			c.byType[t] = namedComponent{name: assetfile.LeftOut, described: component.TypeOf(t)}
		}
	}
}

// addComponent has a name read as a type. The first name of each type is the one that is written.
func (c *Catalog) addComponent(name string, t reflect.Type) {
	c.componentKeys = append(c.componentKeys, name)
	c.componentTypes = append(c.componentTypes, t)
	if _, known := c.byType[t]; known {
		return
	}
	described := component.TypeOf(t)
	c.byType[t] = namedComponent{name: name, described: described}
	if described != nil {
		c.addEnums(described)
	}
}

func (c *Catalog) addEnums(t *component.Type) {
	for _, hint := range t.Hints() {
		if hint.Enum == nil {
			continue
		}
		enum := t.StoredType()
		if field, found := fieldOf(enum, hint.Field); found {
			enum = field.Type
		}
		if other := c.rules.Enums[enum]; other != nil && !slices.Equal(other, hint.Enum) {
			panic(fmt.Sprintf("facade: the description of %v gives the values of %v the names %q, but they have the names %q; "+
				"use one list for both", t.GoType(), enum, hint.Enum, other))
		}
		c.rules.Enums[enum] = hint.Enum
	}
}

func fieldOf(t reflect.Type, name string) (field reflect.StructField, found bool) {
	if t.Kind() != reflect.Struct {
		return field, false
	}
	return t.FieldByName(name)
}

// Model loads a model from the library, or else from the disk.
func (c *Catalog) Model(path string) (*asset.Model, error) { return c.assets.Model(path) }

// NamedType is a component or a script that files can hold.
type NamedType struct {
	Name     string
	Type     reflect.Type
	IsScript bool
}

// NamedTypes lists them by name, but for components whose plugins the engine lacks.
func (c *Catalog) NamedTypes() (types []NamedType) {
	for t, named := range c.byType {
		if named.name != assetfile.LeftOut && (named.described == nil || c.engine.CheckComponent(named.described) == nil) {
			types = append(types, NamedType{named.name, t, false})
		}
	}
	for t, name := range c.Scripts.Written() {
		if name != assetfile.LeftOut {
			types = append(types, NamedType{name, t, true})
		}
	}
	slices.SortFunc(types, func(a, b NamedType) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Type.String(), b.Type.String()))
	})
	return types
}
