package systems

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/facet/facet/component"
	"github.com/facet/facet/internal/format/naming"
)

// Plugin is a feature that can be added to an engine: some components, and the systems that make them work.
// One value serves any number of engines, so keep an engine's state in its world.
type Plugin struct {
	// Name is what WithoutPlugins, hasPlugin and a component's description know it by.
	Name string
	// Components has a value of each type that the plugin brings. Scene files then know those by name.
	Components []component.Described
	// Build adds the systems, resources and observers. It runs once for each engine, and may be nil.
	Build func(*Engine)
}

// pluginSet is what an engine knows of its plugins.
type pluginSet struct {
	names, leftOut []string
	components     []*component.Type
}

// WithPlugins adds plugins, which are built in the order given, after the built-in ones.
// NewEngine panics if two plugins, or two components, have one name.
func WithPlugins(plugins ...Plugin) Option {
	plugins = slices.Clone(plugins)
	return func(c *config) { c.plugins = append(c.plugins, plugins...) }
}

// WithoutPlugins leaves out some of the built-in plugins, as a server may. They are "physics", "audio", "transform"
// (velocities and world matrices), "nav", "animation" and "particles". Adding one of their components then panics.
func WithoutPlugins(names ...string) Option {
	var known []string
	for _, plugin := range builtinPlugins {
		known = append(known, plugin.Name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			panic(fmt.Sprintf("systems: WithoutPlugins: there is no built-in plugin %q%s", name, naming.Choices(name, known)))
		}
	}
	names = slices.Clone(names)
	return func(c *config) { c.leftOut = append(c.leftOut, names...) }
}

func (e *Engine) hasPlugin(name string) bool { return slices.Contains(e.plugins.names, name) }

// ComponentTypes returns the types that the engine's plugins list. Those of the built-in plugins
// are among them even if they were left out, so that their names stay taken.
func (e *Engine) ComponentTypes() []*component.Type { return slices.Clone(e.plugins.components) }

// CheckComponent returns an error, with the fix, if a component of the type needs a plugin that the engine lacks.
func (e *Engine) CheckComponent(t *component.Type) error {
	if t.Plugin() == "" || e.hasPlugin(t.Plugin()) {
		return nil
	}
	fix := "give the engine that plugin with systems.WithPlugins"
	if slices.Contains(e.plugins.leftOut, t.Plugin()) {
		fix = "take its name out of systems.WithoutPlugins"
	}
	return fmt.Errorf("the component %s (%v) needs the plugin %q, which this engine lacks; %s", t.Name(), t.GoType(), t.Plugin(), fix)
}

// admit is asked by the world before the first entity gains a component of a type.
func (e *Engine) admit(goType reflect.Type) error {
	t := component.TypeOf(goType)
	if t == nil {
		return nil
	}
	if err := e.CheckComponent(t); err != nil {
		return fmt.Errorf("systems: %w", err)
	}
	return nil
}

// addPlugins registers every plugin before it builds any, so that one may use the components of a later one.
func (e *Engine) addPlugins(added []Plugin) {
	var plugins []Plugin
	for _, plugin := range builtinPlugins {
		e.registerComponents(plugin)
		if !slices.Contains(e.plugins.leftOut, plugin.Name) {
			e.registerName(plugin.Name)
			plugins = append(plugins, plugin)
		}
	}
	for _, plugin := range added {
		e.registerName(plugin.Name)
		e.registerComponents(plugin)
		plugins = append(plugins, plugin)
	}
	for _, plugin := range plugins {
		if plugin.Build != nil {
			plugin.Build(e)
		}
	}
}

func (e *Engine) registerName(name string) {
	if name == "" {
		panic("systems: WithPlugins: a plugin has no name; set Plugin.Name")
	}
	if e.hasPlugin(name) {
		panic(fmt.Sprintf("systems: the plugin %q is added twice; give it to WithPlugins once, or give one of the two another name. "+
			"To replace one that WithoutPlugins knows, leave that out", name))
	}
	e.plugins.names = append(e.plugins.names, name)
}

func (e *Engine) registerComponents(plugin Plugin) {
	for _, value := range plugin.Components {
		var t *component.Type
		if value != nil {
			t = component.TypeOf(reflect.TypeOf(value))
		}
		if t == nil {
			panic(fmt.Sprintf("systems: the plugin %q lists a %T, which has no description of its own; "+
				"list a value, not a pointer, of a type whose Describe gives that type as its Default", plugin.Name, value))
		}
		if t.Plugin() != "" && t.Plugin() != plugin.Name {
			panic(fmt.Sprintf("systems: the plugin %q lists %v, whose description names the plugin %q; "+
				"make the two names the same", plugin.Name, t.GoType(), t.Plugin()))
		}
		e.registerComponent(t)
	}
}

func (e *Engine) registerComponent(t *component.Type) {
	for _, other := range e.plugins.components {
		if other == t {
			return
		}
		if strings.EqualFold(other.Name(), t.Name()) {
			panic(fmt.Sprintf("systems: the descriptions of %v and %v both have the name %q; "+
				"give one another Name (letter case does not count)", other.GoType(), t.GoType(), t.Name()))
		}
	}
	e.plugins.components = append(e.plugins.components, t)
}
