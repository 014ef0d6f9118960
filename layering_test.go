package facet

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/facet/facet/internal/expect"
)

const module = "github.com/facet/facet/"

// layers lists folders from the top down. A package may import its own layer and those below.
// A folder belongs to the longest entry that it starts with.
var layers = []string{
	"examples/", "cmd/", "benchmarks/", "render/window/", "render/opengl/", "facade/", "internal/overlay/", "render/",
	"systems/", "systems/*/", "internal/puppet/", "internal/culling/", "asset/", "ecs/", "internal/",
}

// restricted lists who may import what lies outside the module.
var restricted = map[string][]string{
	"github.com/mlange-42/arche": {"ecs/", "benchmarks/"},
	"github.com/mlange-42/ark":   {"benchmarks/"},
	"github.com/yohamta/donburi": {"benchmarks/"},
	"github.com/go-gl/gl/":       {"render/opengl/", "render/window/"},
	"github.com/ebitengine/oto/": {"systems/audio/device/"},
	"github.com/go-gl/glfw/":     {"render/window/"},
}

func layerOf(folder string) int {
	if strings.HasPrefix(folder, "systems/") {
		folder = "systems/*"
	}
	best := -1
	for i, layer := range layers {
		if strings.HasPrefix(folder+"/", layer) && (best < 0 || len(layer) > len(layers[best])) {
			best = i
		}
	}
	return best
}

func TestImportsPointDown(t *testing.T) {
	checked := 0
	expect.NoError(t, filepath.WalkDir(".", func(name string, _ fs.DirEntry, err error) error {
		folder := path.Dir(filepath.ToSlash(name))
		if err != nil || folder == "." || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if !allowed(folder, imported) {
				t.Errorf("%s must not import %s", name, imported)
			}
			checked++
		}
		return nil
	}))
	expect.Equal(t, checked > 100, true)
}

func allowed(folder, imported string) bool {
	own := layerOf(folder)
	if own < 0 {
		return false
	}
	for prefix, importers := range restricted {
		if strings.HasPrefix(imported, prefix) {
			return slices.Contains(importers, layers[own]) || slices.Contains(importers, folder+"/")
		}
	}
	inside, ours := strings.CutPrefix(imported, module)
	if ours && layers[own] == "render/window/" && inside == "facade" {
		return false // it runs any Game, so that a program of systems need not link the facade
	}
	return !ours || layerOf(inside) >= own
}
