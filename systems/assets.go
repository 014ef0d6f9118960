package systems

import (
	"fmt"
	"reflect"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/assetfile"
)

// WithAsset names something that the program makes, such as a mesh, a shader or a shared set of rules.
// A state then holds the name in place of each pointer to it, and so do the files of the engine's scene.
// If a thing is given several names, the first is written and all are read.
func WithAsset[T any](name string, value *T) Option { return nameAsset(name, value) }

// WithLibrary has the paths in states lead into a library instead of to the disk, and those of the engine's scene too.
//
//go:noinline
func WithLibrary(library *asset.Library) Option {
	return func(c *config) { c.assets.(*assetfile.Catalog).Library = library }
}

// nameAsset is kept out of WithAsset, which is compiled in the caller's package.
//
//go:noinline
func nameAsset(name string, pointer any) Option {
	if reflect.ValueOf(pointer).IsNil() {
		panic(fmt.Sprintf("systems: WithAsset(%q): give something that is not nil", name))
	}
	return func(c *config) { c.assets.(*assetfile.Catalog).Assets.Add("systems: WithAsset", name, pointer) }
}

func newAssets() any { return &assetfile.Catalog{} }

func assetsOf(e *Engine) *assetfile.Catalog { return e.assets.(*assetfile.Catalog) }

func init() {
	assetfile.Of = func(engine any) *assetfile.Catalog { return assetsOf(engine.(*Engine)) }
}
