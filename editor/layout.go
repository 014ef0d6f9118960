package editor

import (
	"image"
	"math"

	"github.com/facet/facet/editor/internal/chrome"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/render/ui"
)

// layout is where the panels are.
type layout struct {
	hierarchy, inspector, folder chrome.Seam
	view                         *facade.GameObject
	// failure covers the view while the file cannot be opened.
	failure, failureText *facade.GameObject
}

func (e *editor) buildLayout() {
	l := &e.layout
	l.hierarchy = chrome.Seam{Size: 220, Least: 160, Share: 0.3}
	l.inspector = chrome.Seam{Before: true, Size: look.InspectorWidth, Least: look.InspectorWidth - 30, Share: 0.4}
	l.folder = chrome.Seam{Axis: 1, Before: true, Size: 154, Least: look.HeaderHeight, Share: 0.5}

	// The clip hides the ring that a target gets during a drag.
	view := widgets.Column(
		widgets.Column(l.failureElement()).Name("View").Grow(1).OnDrop(e.dropInView).Keep(&l.view),
	).Grow(1).Clip()
	top := widgets.Row(panel("Hierarchy", &l.hierarchy), l.hierarchy.Element("Hierarchy seam"), view).Gap(0).Grow(1)
	left := widgets.Column(top, l.folder.Element("Folder seam"), panel("Folder", &l.folder)).Gap(0).Grow(1)
	widgets.Column(
		e.toolbarElement(),
		chrome.Block(look.Seam).Size(0, 2),
		widgets.Row(left, l.inspector.Element("Inspector seam"), panel("Inspector", &l.inspector)).Gap(0).Grow(1),
		chrome.Block(look.Seam).Size(0, 2),
		e.status.element(),
	).Name("Editor").Gap(0).Grow(1).Theme(look.Theme()).Build(e.ui)
	l.update()
}

func panel(name string, seam *chrome.Seam) *widgets.Element {
	return widgets.Column().Name(name).Gap(0).Clip().Color(look.Panel).Keep(&seam.Panel)
}

func (l *layout) failureElement() *widgets.Element {
	return widgets.ScrollView(
		widgets.Label("The file cannot be opened").TextSize(16),
		widgets.Label("").Name("Failure").Wrap().Color(look.Error).Keep(&l.failureText),
		widgets.Label("It is left as it is. Mend it in a text editor, and it opens here as soon as it is saved.").Wrap().Color(look.Dim),
	).Padding(24).Gap(12).Color(look.Field).Keep(&l.failure)
}

// fitScreen keeps text legible in a small window, and gives a large one more room.
func (l *layout) fitScreen() {
	scene := l.view.Scene()
	size := scene.Input().ScreenSize()
	ui.ScreenOf(scene.World()).SetHeight(min(size[1]/look.Scale(size), maxScreenHeight))
}

// maxScreenHeight is in points, and is reached only by a window that is a sliver.
const maxScreenHeight = 4000

func (l *layout) update() {
	l.hierarchy.Update()
	l.inspector.Update()
	l.folder.Update()
}

// viewArea is in pixels, and never empty.
func (l *layout) viewArea() image.Rectangle {
	least, most := l.view.GetWidget().GetScreenRect()
	round := func(n float32) int { return int(math.Round(float64(n))) }
	corner := image.Pt(round(least[0]), round(least[1]))
	return image.Rectangle{corner, image.Pt(max(round(most[0]), corner.X+1), max(round(most[1]), corner.Y+1))}
}

func (l *layout) pointsAtView() bool {
	return chrome.IsUnderPointer(l.view) && !l.view.Scene().UITookPointer()
}
