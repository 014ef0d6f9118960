package editor

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/facet/facet/editor/internal/document"
	"github.com/facet/facet/editor/internal/play"
	"github.com/facet/facet/reload"
)

func (e *editor) watch() {
	watcher, err := reload.NewWatcher(filepath.Dir(e.path))
	if err != nil {
		e.report(fmt.Errorf("changes to files will not show: %w", err))
		return
	}
	e.watcher = watcher
}

// takeFileChanges applies what other programs have written under the folder.
func (e *editor) takeFileChanges() {
	// A drag goes on with the objects that it began with.
	if e.watcher == nil || e.doc != nil && e.view.Busy() {
		return
	}
	// The drafts of a save are hidden.
	isOwn := func(path string) bool {
		return strings.HasPrefix(filepath.Base(path), ".") || path == e.path+document.RecoverySuffix
	}
	changed := slices.DeleteFunc(e.watcher.Changed(), isOwn)
	if len(changed) == 0 {
		return
	}
	if len(changed) > 1 || changed[0] != e.path {
		e.folder.Rescan()
	}
	if e.doc == nil {
		e.open() // What has been mended may be a file that it needs.
		return
	}
	// A file may have failed for want of another, as a model does that is saved before its texture.
	for path := range e.status.troubles {
		if filepath.IsAbs(path) && path != e.path && !slices.Contains(changed, path) {
			changed = append(changed, path)
		}
	}
	for _, path := range changed {
		// During play, new and removed scripts get their hooks.
		var err error
		e.endPlayOn(play.Guard(func() { err = e.reload(path) }))
		e.status.setTrouble(path, err)
	}
	if e.status.troubles[rebuildTrouble] != nil && !e.isPlaying() {
		e.rebuild()
	}
}

func (e *editor) reload(path string) error {
	if path == e.path {
		err := e.doc.DiskChanged()
		if errors.Is(err, document.ErrChangedOnDisk) {
			return fmt.Errorf("%s has been changed on the disk, and has unsaved changes here; saving asks which to keep", filepath.Base(path))
		}
		return err
	}
	name, err := e.doc.LoadPath(path)
	if err != nil {
		return nil // The scene cannot load it, and so does not use it.
	}
	return e.game.Reload(name)
}
