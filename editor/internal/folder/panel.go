// Package folder is the panel that lists the models and prefabs in and beneath a scene file's folder.
package folder

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/editor/internal/chrome"
	"github.com/facet/facet/editor/internal/icon"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/render/ui"
)

const searchWidth = 180

var cellSize = mgl32.Vec2{180, look.RowHeight + 2}

// Panel is the folder. Each of its cells can be dragged, and has a look.Dragged.
type Panel struct {
	scanner    scanner
	all, shown []entry
	whole      bool
	query      chrome.Query
	list       *chrome.List
	summary    *facade.GameObject
}

// New builds the panel in a column. The scene file's path must be clean.
func New(parent *facade.GameObject, scenePath string) *Panel {
	p := &Panel{scanner: scanner{scenePath: scenePath, verdicts: map[string]verdict{}}}
	chrome.Header(
		widgets.Label("Folder"),
		widgets.Row(widgets.Label("").Name("Summary").Color(look.Dim).Keep(&p.summary)).Grow(1).Clip().EdgePadding(ui.Insets{Left: look.Padding}),
		chrome.Search(p.search).Name("Search files").Size(searchWidth, look.RowHeight),
	).BuildIn(parent)
	body := widgets.Column().Grow(1).EdgePadding(ui.Insets{Left: look.Gap, Top: look.Gap}).BuildIn(parent)
	p.list = chrome.NewList(body, cellSize, p.newCell)
	p.Rescan()
	return p
}

// Update follows the scrolling. Call it once a frame, after the editor's scene has stepped.
func (p *Panel) Update() { p.list.Update() }

// Rescan looks at the disk again.
func (p *Panel) Rescan() {
	p.all, p.whole = p.scanner.scan()
	p.filter()
}

func (p *Panel) search(query chrome.Query) {
	p.query = query
	p.filter()
	p.list.Reveal(0)
}

func (p *Panel) filter() {
	p.shown = p.shown[:0]
	for _, e := range p.all {
		if p.query.Matches(e.relative) {
			p.shown = append(p.shown, e)
		}
	}
	p.list.SetCount(len(p.shown))
	p.summary.GetWidget().SetText(p.summarise())
}

func (p *Panel) summarise() string {
	switch {
	case !p.whole:
		return "Only a part is listed, as the folder has over 100,000 files."
	case len(p.all) == 0:
		return "Put .glb or .gltf models in " + filepath.Dir(p.scanner.scenePath)
	case len(p.query) > 0:
		return fmt.Sprintf("%d of %d", len(p.shown), len(p.all))
	}
	return "Drag a model or a prefab into the view."
}

// cell is the widgets that show one file.
type cell struct {
	panel                  *Panel
	object, picture, label *facade.GameObject
}

func (p *Panel) newCell(parent *facade.GameObject) chrome.Cell {
	c := &cell{panel: p}
	c.object = widgets.Row(
		chrome.Picture(icon.Model).Keep(&c.picture),
		widgets.Label("").Keep(&c.label),
	).Gap(look.Gap).EdgePadding(ui.Insets{Left: look.Gap}).Clip().Color(look.Panel).Tooltip("").Draggable().BuildIn(parent)
	return c
}

func (c *cell) Object() *facade.GameObject { return c.object }

func (c *cell) Show(index int) {
	e := c.panel.shown[index]
	c.object.SetName("File " + e.relative)
	c.object.GetTooltip().SetText(e.relative)
	facade.Data[look.Dragged](c.object).Set(look.Dragged{File: e.path})

	picture := icon.Prefab
	tint := look.Prefab
	if IsModel(e.path) {
		picture = icon.Model
		tint = look.Dim
	}
	c.picture.GetWidget().SetTexture(picture())
	c.picture.GetWidget().SetColor(tint)
	c.label.GetWidget().SetText(strings.TrimSuffix(path.Base(e.relative), path.Ext(e.relative)))
}
