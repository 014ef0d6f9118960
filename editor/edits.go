package editor

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/facet/facet/editor/internal/chrome"
	"github.com/facet/facet/editor/internal/icon"
)

func (e *editor) undo() { e.report(e.doc.Undo()) }

func (e *editor) redo() { e.report(e.doc.Redo()) }

func (e *editor) delete() {
	if selection := e.doc.Selection(); len(selection) > 0 {
		e.report(e.doc.Delete(selection))
	}
}

func (e *editor) duplicate() {
	if selection := e.doc.Selection(); len(selection) > 0 {
		_, err := e.doc.Duplicate(selection)
		e.report(err)
	}
}

func (e *editor) openContextMenu() {
	at := chrome.Pointer(e.ui)
	selection := e.doc.Selection()
	if len(selection) == 0 {
		e.popup.Menu(at, e.createItems("")...)
		return
	}
	last := selection[len(selection)-1]
	e.popup.Menu(at,
		chrome.Item{Label: "Rename", Shortcut: "F2", Do: e.hierarchy.Rename},
		chrome.Item{Label: "Duplicate", Shortcut: "Ctrl+D", Do: e.duplicate},
		chrome.Item{Label: "Delete", Shortcut: "Del", Do: e.delete},
		chrome.Item{Label: "Show in view", Shortcut: "F", Do: e.view.Focus},
		chrome.Item{},
		chrome.Item{Label: "Create child…", Icon: icon.Plus, Do: func() { e.popup.Menu(at, e.createItems(last)...) }},
		e.makePrefabItem(),
	)
}

func (e *editor) makePrefabItem() chrome.Item {
	return chrome.Item{Label: "Make prefab…", Icon: icon.Prefab, Do: e.askPrefabName}
}

func (e *editor) askPrefabName() {
	selection := e.doc.Selection()
	if len(selection) == 0 {
		return // The file has been reloaded while the menu was open.
	}
	first, _ := e.doc.Find(selection[0])
	const text = "The selection moves into a new file, and an instance takes its place. The name may begin with a folder."
	e.popup.AskText("Make a prefab", text, first.Object.GetName(), "Make", e.makePrefab)
}

func (e *editor) makePrefab(name string) error {
	name = filepath.FromSlash(strings.TrimSuffix(strings.TrimSpace(name), ".json"))
	base := filepath.Base(name)
	switch {
	case name == "" || strings.HasSuffix(name, string(filepath.Separator)):
		return errors.New("give the prefab a name")
	case !filepath.IsLocal(name):
		return fmt.Errorf("%q is not within the scene's folder", name)
	case strings.HasPrefix(base, "."):
		return errors.New("a name that begins with a dot would hide the file")
	}
	_, err := e.doc.MakePrefab(e.doc.Selection(), filepath.Join(e.doc.Folder(), name+".json"))
	if err == nil {
		e.folder.Rescan()
		e.status.tell("Made " + name + ".json.")
	}
	return err
}
