// Package hierarchy is the panel that lists a document's objects as a tree.
package hierarchy

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/editor/internal/chrome"
	"github.com/facet/facet/editor/internal/document"
	"github.com/facet/facet/editor/internal/icon"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/systems/transform"
)

// Host is what the panel asks of the editor.
type Host struct {
	Report func(error)
	// Focus brings the selection into the view.
	Focus func()
	// CreateMenu opens under a button, and ContextMenu at the pointer.
	CreateMenu  func(button *facade.GameObject)
	ContextMenu func()
	// Place adds a model or a prefab, before a sibling or with "" after all.
	Place func(file, parentID, beforeID string)
}

// Panel is the hierarchy.
type Panel struct {
	scene *facade.Scene
	doc   *document.Document
	links *transform.Tree
	host  Host

	tree     tree
	list     *chrome.List
	selected map[string]bool
	// The tree was read from this version of this file, and the selection at that version.
	file                      *facade.File
	version, selectionVersion int
	// rowsChanged has the next Update list the rows again, and reveal has it scroll to an object.
	rowsChanged bool
	reveal      string

	clicks   clicks
	renaming renaming
	marker   *facade.GameObject
	hint     *facade.GameObject
}

// New builds the panel in a column.
func New(parent *facade.GameObject, game *facade.Scene, doc *document.Document, host Host) *Panel {
	p := &Panel{
		scene:    parent.Scene(),
		doc:      doc,
		links:    transform.TreeOf(game.World()),
		host:     host,
		tree:     newTree(),
		selected: map[string]bool{},
	}
	var create, body, target *facade.GameObject
	openMenu := func() { host.CreateMenu(create) }
	chrome.Header(
		widgets.Label("Hierarchy").Grow(1),
		chrome.Button("Create", openMenu, chrome.Picture(icon.Plus), widgets.Label("Create")).Size(0, look.RowHeight).Keep(&create),
	).BuildIn(parent)
	widgets.Column(chrome.Search(p.search).Name("Search objects")).Padding(look.Gap).BuildIn(parent)

	// The clip hides the ring that a target gets during a drag, as the marker says more.
	chrome.Block(look.Clear,
		widgets.Column().Grow(1).OnDrop(p.drop).Keep(&target),
	).Grow(1).Clip().Keep(&body).BuildIn(parent)
	p.list = chrome.NewList(target, mgl32.Vec2{0, look.RowHeight}, p.newRow)
	p.hint = widgets.Label("").Name("Hint").Wrap().Color(look.Dim).Anchor(facade.AnchorTopLeft).Grow(1).Padding(8).BuildIn(body)
	p.marker = newMarker(body)
	p.renaming.build(body, p.finishRenaming)
	return p
}

// Update follows the document and the pointer. Call it once a frame, after the editor's scene has stepped.
func (p *Panel) Update() {
	p.followDocument()
	if p.rowsChanged {
		p.rowsChanged = false
		p.tree.listRows()
		p.list.SetCount(len(p.tree.rows))
		p.showHint()
	}
	if p.reveal != "" {
		p.list.Update() // The list must have its length before it can scroll.
		if row, found := p.tree.rowOf(p.reveal); found {
			p.list.Reveal(row)
		}
		p.reveal = ""
	}
	p.list.Update()
	p.updateRenaming()
	p.updateMarker()
}

func (p *Panel) followDocument() {
	if p.doc.File() != p.file || p.doc.Version() != p.version {
		p.file = p.doc.File()
		p.version = p.doc.Version()
		p.tree.read(p.doc.Objects(), p.links)
		p.rowsChanged = true
	}
	if p.doc.SelectionVersion() != p.selectionVersion {
		p.readSelection()
		for _, id := range p.doc.Selection() {
			p.tree.unfoldAbove(id)
			p.reveal = id
		}
		p.clicks.anchor = p.reveal
		p.clicks.cursor = p.reveal
	}
}

func (p *Panel) readSelection() {
	p.selectionVersion = p.doc.SelectionVersion()
	clear(p.selected)
	for _, id := range p.doc.Selection() {
		p.selected[id] = true
	}
	p.rowsChanged = true
}

func (p *Panel) search(query chrome.Query) {
	p.tree.query = query
	p.rowsChanged = true
	p.list.Reveal(0)
	if len(query) == 0 {
		p.reveal = p.clicks.cursor
		p.tree.unfoldAbove(p.reveal)
	}
}

func (p *Panel) setUnfolded(node int, unfolded bool) {
	p.tree.unfolded[p.tree.nodes[node].ID] = unfolded
	p.rowsChanged = true
}

func (p *Panel) showHint() {
	text := ""
	if len(p.tree.nodes) == 0 {
		text = "The scene is empty. Create an object, or drag a model from the folder into the view."
	} else if len(p.tree.rows) == 0 {
		text = "No object has such a name."
	}
	p.hint.GetWidget().SetText(text)
}
