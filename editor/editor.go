package editor

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/facet/facet/editor/internal/chrome"
	"github.com/facet/facet/editor/internal/document"
	"github.com/facet/facet/editor/internal/folder"
	"github.com/facet/facet/editor/internal/hierarchy"
	"github.com/facet/facet/editor/internal/inspector"
	"github.com/facet/facet/editor/internal/play"
	"github.com/facet/facet/editor/internal/view"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/reload"
	"github.com/facet/facet/render/window"
	"github.com/facet/facet/systems/input"
)

// editor is all of Run but the window, whose input it gets through its own scene.
type editor struct {
	// The game's scene has only the game's objects, and ui has the widgets and the gizmos.
	game, ui *facade.Scene
	path     string
	session  *play.Session
	watcher  *reload.Watcher // It is nil if the folder cannot be watched.

	layout  layout
	toolbar toolbar
	status  status
	popup   *chrome.Popup
	folder  *folder.Panel

	// These are nil until the file has opened.
	doc       *document.Document
	view      *view.View
	hierarchy *hierarchy.Panel
	inspector *inspector.Inspector

	recovery recovery
	preview  preview
	// stepsOnce has a paused game run one frame.
	stepsOnce bool
	done      bool
}

// checkPath returns the absolute path of a file that can be edited, or made.
func checkPath(path string) (string, error) {
	if path == "" {
		return "", errors.New("editor: the path is empty; give a scene file, such as level.json")
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return "", fmt.Errorf("editor: %w", err)
	}
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(filepath.Dir(path)); err != nil {
			return "", fmt.Errorf("editor: the file's folder must exist: %w", err)
		}
		return path, nil
	}
	if err != nil {
		return "", fmt.Errorf("editor: %w", err)
	}
	if !info.Mode().IsRegular() {
		return "", fmt.Errorf("editor: %s is not a file; give a scene file, such as level.json", path)
	}
	return path, nil
}

// newEditor takes a path from checkPath.
func newEditor(game *facade.Scene, path string) *editor {
	e := &editor{game: game, ui: facade.NewScene(), path: path}
	e.session = play.New(game, e.ui.Input())
	e.popup = chrome.NewPopup(e.ui)
	e.buildLayout()
	e.preview.build(e.ui)
	e.watch()
	e.folder = folder.New(e.layout.folder.Panel, path)
	e.open()
	return e
}

// open tries to open the file, and makes the panels that need it.
func (e *editor) open() {
	doc, err := document.Open(e.game, e.path)
	e.layout.failure.SetActive(err != nil)
	if err != nil {
		e.layout.failureText.GetWidget().SetText(e.shorten(err.Error()))
		return
	}
	e.doc = doc
	e.view = view.New(e.ui, e.game, doc, e.report)
	e.inspector = inspector.New(e.ui, e.layout.inspector.Panel, e.game, doc, e.report)
	e.hierarchy = hierarchy.New(e.layout.hierarchy.Panel, e.game, doc, hierarchy.Host{
		Report:      e.report,
		Focus:       e.view.Focus,
		CreateMenu:  e.openCreateMenu,
		ContextMenu: e.openContextMenu,
		Place:       e.placeInTree,
	})
	e.offerRecovery()
}

// Step runs a frame on the input that the editor's scene has been fed.
func (e *editor) Step(dt time.Duration) {
	fed := e.takeInput()
	e.layout.fitScreen()
	// The key that closes a popup, or ends some typing, must do nothing else.
	covered := e.popup.IsOpen()
	typing := e.ui.Input().KeyboardCaptured()
	e.ui.Step(dt)
	e.popup.Update()
	covered = covered || e.popup.IsOpen()
	typing = typing || e.ui.Input().KeyboardCaptured()

	e.takeFileChanges()
	e.layout.update()
	e.folder.Update()
	if e.doc != nil {
		focus := play.Focus{Area: e.layout.viewArea(), Pointer: !covered && e.layout.pointsAtView(), Keys: !covered && !typing}
		if focus.Keys && !e.view.Busy() && e.ui.GetDragged() == nil {
			e.readShortcuts()
		}
		if e.isPlaying() {
			e.session.Feed(&fed, focus)
			e.stepGame(dt)
		}
		e.updatePanels(focus, covered)
		e.updateRecovery(dt)
	}
	e.updateToolbar()
	e.updateStatus(dt)
}

// takeInput returns what the window has fed. F3 is kept from the editor's scene, whose own statistics would cover the game's.
func (e *editor) takeInput() input.Fed {
	fed := e.ui.Input().Fed()
	if fed.Flips[input.KeyF3] > 0 {
		own := fed
		own.Down[input.KeyF3] = false
		own.Flips[input.KeyF3] = 0
		e.ui.Input().SetFed(own)
	}
	return fed
}

func (e *editor) updatePanels(focus play.Focus, covered bool) {
	e.updatePreview()
	e.view.Update(focus.Area, focus.Pointer, focus.Keys)
	if !covered && !e.view.Busy() {
		e.hierarchy.ReadClicks()
		if !e.isPlaying() {
			e.hierarchy.ReadArrows()
		}
	}
	e.hierarchy.Update()
	e.inspector.Update()
}

// finishTyping enters what is half typed.
func (e *editor) finishTyping() {
	if !e.popup.IsOpen() {
		e.ui.SetFocus(nil)
		e.hierarchy.Update()
		e.inspector.Update()
	}
}

// layers returns what a frame shows.
func (e *editor) layers() [2]window.Layer {
	return [2]window.Layer{
		{World: e.game.World(), Area: e.layout.viewArea(), Mute: e.session.State() != play.Playing},
		{World: e.ui.World()},
	}
}

// close keeps unsaved work for recovery, unless the user has thrown that away.
func (e *editor) close() (err error) {
	if e.doc != nil && !e.done && e.doc.IsDirty() {
		err = e.doc.WriteRecovery()
	}
	if e.watcher != nil {
		_ = e.watcher.Close() // Nothing depends on it any more.
	}
	return err
}

// title is what the title bar tells.
type title struct {
	file             string
	unsaved, playing bool
}

func (e *editor) title() title {
	return title{filepath.Base(e.path), e.doc != nil && e.doc.IsDirty(), e.isPlaying()}
}

func (t title) format(program string) string {
	text := t.file
	if t.unsaved {
		text += "*"
	}
	if t.playing {
		text += " (playing)"
	}
	return text + " - " + program
}
