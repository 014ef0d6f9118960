package editor

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/editor/internal/chrome"
	"github.com/facet/facet/editor/internal/folder"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
)

// tagOffset is from the pointer to the tag, in points.
var tagOffset = mgl32.Vec2{14, 12}

// preview shows what is being dragged.
type preview struct {
	// tag has its name, beside the pointer.
	tag *facade.GameObject
	// A file that is over the view has an object where it would land, in the game's scene but not in the document.
	file   string
	object *facade.GameObject // It is nil if the file does not load. Dropping it then says why.
}

func (p *preview) build(scene *facade.Scene) {
	p.tag = widgets.Box("").Name("Tag").Color(look.Selected).Anchor(facade.AnchorTopLeft).Theme(look.Theme()).Build(scene)
	p.tag.GetWidget().SetBlocksPointer(false)
	p.tag.GetWidget().SetOrder(1)
	p.tag.SetActive(false)
}

func (e *editor) updatePreview() {
	var dragged look.Dragged
	if widget := e.ui.GetDragged(); widget != nil {
		dragged = facade.Data[look.Dragged](widget).Get()
	}
	file := ""
	if dragged.File != "" && !e.isPlaying() && chrome.IsUnderPointer(e.layout.view) {
		file = dragged.File
	}
	p := &e.preview
	if file != p.file {
		p.remove()
		p.file = file
		p.object = e.loadPreview(file)
	}
	if p.object != nil {
		// It must not land on itself.
		p.object.SetActive(false)
		p.object.GetTransform().SetPosition(e.view.Surface(e.ui.Input().MousePosition()))
		p.object.SetActive(true)
	}
	p.showTag(e.nameOf(dragged))
}

func (e *editor) nameOf(dragged look.Dragged) string {
	switch {
	case dragged.File != "":
		return filepath.Base(dragged.File)
	case dragged.ObjectID != "" && len(e.doc.Selection()) > 1 && slices.Contains(e.doc.Selection(), dragged.ObjectID):
		return fmt.Sprintf("%d objects", len(e.doc.Selection()))
	}
	return dragged.ObjectID
}

func (p *preview) showTag(name string) {
	if shown := name != "" && p.object == nil; shown != p.tag.IsActive() {
		p.tag.SetActive(shown)
	}
	if p.tag.IsActive() {
		p.tag.GetWidget().SetText(chrome.Fit(name))
		p.tag.GetWidget().SetOffset(chrome.Pointer(p.tag.Scene()).Add(tagOffset))
	}
}

func (p *preview) remove() {
	if p.object != nil {
		p.object.OnDestroy() // Destroy would wait for a step.
	}
	*p = preview{tag: p.tag}
}

func (e *editor) loadPreview(file string) *facade.GameObject {
	if file == "" {
		return nil
	}
	path, err := e.doc.LoadPath(file)
	if err != nil {
		return nil
	}
	if folder.IsModel(file) {
		object, _ := e.game.LoadModel(path)
		return object
	}
	prefab, err := e.game.LoadPrefab(path)
	if err != nil {
		return nil
	}
	return e.game.Instantiate(prefab, facade.Placement{})
}
