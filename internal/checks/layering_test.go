package checks

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

const module = "github.com/facet/facet/"

// project is the module's root folder.
var project = os.DirFS("../..")

// layers lists folders from the top down. A package may import its own layer and those below.
// A folder belongs to the longest entry that it starts with.
var layers = []string{
	"examples/", "cmd/", "editor/", "benchmarks/", "app/", "reload/", "render/window/", "render/opengl/", "facade/", "render/",
	"systems/", "internal/assetfile/", "systems/*/", "asset/", "internal/assetfile/loaded/", "component/", "internal/private/", "ecs/", "internal/",
}

// restricted lists the folders and files that may import what lies outside the module, or is only for tests.
var restricted = map[string][]string{
	"github.com/mlange-42/arche":  {"ecs/arche.go", "benchmarks/"},
	"github.com/mlange-42/ark":    {"benchmarks/"},
	"github.com/yohamta/donburi":  {"benchmarks/"},
	"github.com/go-gl/gl/":        {"render/opengl/", "render/window/"},
	"github.com/ebitengine/oto/":  {"systems/audio/device/"},
	"github.com/go-text/":         {"internal/format/typeface/", "render/ui/internal/typeset/"},
	"github.com/go-gl/glfw/":      {"render/window/"},
	module + "internal/testutil/": {"internal/testutil/"},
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
	for _, name := range allGoFiles(t) {
		if path.Dir(name) == "." || strings.HasSuffix(name, "_test.go") || strings.Contains(name, "/testdata/") {
			continue
		}
		source, err := fs.ReadFile(project, name)
		expect.NoError(t, err)
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
		expect.NoError(t, err)
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if !allowed(name, imported) {
				t.Errorf("%s must not import %s", name, imported)
			}
			checked++
		}
	}
	expect.Greater(t, checked, 100)
}

// allGoFiles lists the project's Go files, for every platform.
func allGoFiles(t *testing.T) (names []string) {
	expect.NoError(t, fs.WalkDir(project, ".", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".go" {
			names = append(names, name)
		}
		return err
	}))
	return names
}

func allowed(file, imported string) bool {
	own := layerOf(path.Dir(file))
	if own < 0 {
		return false
	}
	for prefix, importers := range restricted {
		if strings.HasPrefix(imported, prefix) {
			return slices.ContainsFunc(importers, func(importer string) bool { return strings.HasPrefix(file, importer) })
		}
	}
	inside, ours := strings.CutPrefix(imported, module)
	if ours && layers[own] == "render/window/" && inside == "facade" {
		return false // The window runs any Game, so that a program of systems need not link the facade.
	}
	return !ours || layerOf(inside) >= own
}
