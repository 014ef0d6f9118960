package scenefile

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/component"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/values/plan"
	"github.com/facet/facet/systems"
)

// LeftOut is the name of a type that scene files leave out.
const LeftOut = "-"

// reservedNames are those of the components in files of version 1. A game may have given any other to its own data
// before a built-in had it, so there the built-in gives way.
var reservedNames = []string{
	"Alpha", "AnimationStateMachine", "Animator", "AudioSource", "Billboard", "Bone", "Button", "Camera", "CharacterController",
	"Collider", "DestroyAfter", "KeptAcrossScenes", "Layer", "Light", "Listener", "MeshRenderer", "ModelRenderer", "NavAgent",
	"NavGrid", "ParticleSystem", "Rigidbody", "Terrain", "Type", "Velocity", "Widget",
}

// Catalog has the names that one scene's files use. Fill in its fields, and then call Bind.
type Catalog struct {
	Scripts, Data Names[reflect.Type]
	Assets        Names[any]
	// Library is where paths lead. If it is nil, they lead to the disk.
	Library *asset.Library
	// IsBuiltin reports whether a described type is Facet's own. It is needed only if there is Data.
	IsBuiltin func(reflect.Type) bool

	types  *Types
	engine *systems.Engine
	rules  *codec.Rules

	// componentKeys are all the names that a file may have for components, and componentTypes the type of each.
	componentKeys  codec.Keys
	componentTypes []reflect.Type
	byType         map[reflect.Type]namedComponent // Its entries have no value.

	// textureFiles has the model's file that Load took each of a Library's textures from. Several may hold one,
	// and Save names the same file again, whatever the order in which this run has loaded them.
	textureFiles map[*asset.Texture]*asset.Origin
}

// Bind adds the components that the engine's plugins list. It panics if their descriptions clash with Data, or with each other.
func (c *Catalog) Bind(engine *systems.Engine, types *Types) {
	c.types = types
	c.engine = engine
	c.byType = map[reflect.Type]namedComponent{}
	c.textureFiles = map[*asset.Texture]*asset.Origin{}
	c.rules = &codec.Rules{
		Private: func(t reflect.Type) bool { return types.isScript(plan.Of(t)) },
		Opaque:  func(t reflect.Type) bool { return t == entityType || types.IsHandle(t) },
		Enums:   maps.Clone(assetEnums),
	}
	for _, t := range engine.ComponentTypes() {
		name := t.Name()
		if at := c.Data.index(name); at >= 0 && c.Data.values[at] != t.GoType() {
			if slices.Contains(reservedNames, name) || !c.IsBuiltin(t.GoType()) {
				panic(fmt.Sprintf("facade: WithData(%q): the component %v has that name; choose another", c.Data.keys[at], t.GoType()))
			}
			name = t.GoType().String()
		}
		c.addComponent(name, t.GoType())
	}
	for i, name := range c.Data.keys {
		c.addComponent(name, c.Data.values[i])
	}
	for t, name := range c.Data.written {
		if name == LeftOut {
			c.byType[t] = namedComponent{name: LeftOut, described: component.TypeOf(t)}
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
func (c *Catalog) Model(path string) (*asset.Model, error) {
	if c.Library != nil {
		return c.Library.Model(path)
	}
	return asset.LoadModel(path)
}

func (c *Catalog) texture(path string) (*asset.Texture, error) {
	if c.Library != nil {
		return c.Library.Texture(path)
	}
	return asset.LoadTexture(path)
}

func (c *Catalog) sound(path string) (*asset.Sound, error) {
	if c.Library != nil {
		return c.Library.Sound(path)
	}
	return asset.LoadSound(path)
}

func (c *Catalog) heightMap(path string) (*asset.HeightMap, error) {
	if c.Library != nil {
		return c.Library.HeightMap(path)
	}
	return asset.LoadHeightMap(path)
}

func (c *Catalog) panorama(path string) (*asset.Panorama, error) {
	if c.Library != nil {
		return c.Library.Panorama(path)
	}
	return asset.LoadPanorama(path)
}

func (c *Catalog) font(path string) (*asset.Font, error) {
	if c.Library != nil {
		return c.Library.Font(path)
	}
	return asset.LoadFont(path)
}

// assetCache spares the disk a look at a file for each object that uses it. It lasts for one save or load.
type assetCache map[assetFile]any

type assetFile struct {
	kind reflect.Type
	path string
}

func loadOnce[T any](cache assetCache, path string, load func(string) (*T, error)) (*T, error) {
	key := assetFile{reflect.TypeFor[T](), path}
	if loaded, known := cache[key].(*T); known {
		return loaded, nil
	}
	loaded, err := load(path)
	if err == nil {
		cache[key] = loaded
	}
	return loaded, err
}
