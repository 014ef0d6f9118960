package reload

import (
	"errors"
	"fmt"
	"log"
	"maps"
	"path/filepath"
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/assetfile"
	"github.com/facet/facet/internal/assetfile/loaded"
	"github.com/facet/facet/internal/values/inspect"
	"github.com/facet/facet/systems"
)

// game applies a watcher's changes to a scene.
type game struct {
	watcher *Watcher
	scene   *facade.Scene
	catalog *assetfile.Catalog
	system  string // It is empty once the watcher is closed.
	// list is which of the notices' Lists is this game's.
	notices *inspect.Notices
	list    int

	// failed has the error of each file that has not been mended, by its path on the disk.
	failed map[string]string
	// untried are the reloaded shaders that no renderer has refused so far, and refused has the errors of the others.
	untried []*loaded.ShaderFile
	refused []string
}

// Watch has a scene reload the files in a folder as they change, at the start of a frame. If the scene has a Library,
// the folder must be that one's root. An error is logged, and shown over the game until its file is mended.
func Watch(scene *facade.Scene, folder string) (*Watcher, error) {
	if scene == nil {
		return nil, errors.New("reload: Watch: the scene is nil")
	}
	w, err := NewWatcher(folder)
	if err != nil {
		return nil, err
	}
	notices := ecs.Resource[inspect.Notices](scene.World())
	if notices == nil {
		notices = ecs.SetResource(scene.World(), inspect.Notices{})
	}
	notices.Lists = append(notices.Lists, nil)
	w.game = &game{
		watcher: w,
		scene:   scene,
		catalog: assetfile.Of(scene.Engine()),
		system:  fmt.Sprint("reload.Watch", len(notices.Lists)),
		notices: notices,
		list:    len(notices.Lists) - 1,
		failed:  map[string]string{},
	}
	scene.Engine().Add(systems.FrameStart, ecs.System{Name: w.game.system, Run: w.game.update})
	return w, nil
}

func (g *game) leave() {
	if g.system != "" {
		g.scene.Engine().Remove(systems.FrameStart, g.system)
		g.system = ""
		g.notices.Lists[g.list] = nil
	}
}

func (g *game) update(*ecs.Context) {
	changed := g.watcher.takeSettled()
	if len(changed) == 0 {
		if g.takeRefusedShaders() {
			g.show()
		}
		return
	}
	for _, path := range changed {
		g.reload(path)
	}
	// A file may have failed only for want of another, such as a prefab that names a clip which its model did not have yet.
	for _, path := range slices.Sorted(maps.Keys(g.failed)) {
		if len(changed) > 1 || path != changed[0] {
			g.reload(path)
		}
	}
	g.untried = g.catalog.ReloadedShaders()
	g.refused = nil
	g.takeRefusedShaders()
	g.show()
}

func (g *game) reload(path string) {
	err := g.scene.Reload(g.nameOf(path))
	if err == nil {
		delete(g.failed, path)
		return
	}
	if g.failed[path] != err.Error() {
		log.Printf("reload: %v", err)
	}
	g.failed[path] = err.Error()
}

// nameOf returns the path by which the scene loads a file.
func (g *game) nameOf(path string) string {
	if g.catalog.Library == nil {
		return path
	}
	name, _ := filepath.Rel(g.watcher.folder, path) // The path starts with the folder.
	return filepath.ToSlash(name)
}

// takeRefusedShaders reports whether there were any new ones. A shader is compiled only when it is drawn, and the renderer logs its error.
func (g *game) takeRefusedShaders() bool {
	before := len(g.refused)
	g.untried = slices.DeleteFunc(g.untried, func(file *loaded.ShaderFile) bool {
		problem := file.Problem.Load()
		if problem != nil {
			g.refused = append(g.refused, (*problem).Error())
		}
		return problem != nil
	})
	return len(g.refused) > before
}

func (g *game) show() {
	if g.system == "" {
		return // A script that the reload has woken has closed the watcher.
	}
	texts := slices.AppendSeq(slices.Clone(g.refused), maps.Values(g.failed))
	slices.Sort(texts)
	g.notices.Lists[g.list] = slices.Compact(texts)
}
