package inspector

import (
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/render/ui"
)

// fold is a heading that shows and hides a block. The rows are built when they are first shown, so a type may contain itself.
type fold struct {
	in    *Inspector
	path  string
	usual bool // It is unfolded until the user says otherwise.
	arrow *facade.GameObject
	body  block
	build func(*block)
	built bool
}

func (in *Inspector) newFold(path string, unfolded bool, build func(*block)) *fold {
	return &fold{in: in, path: path, usual: unfolded, build: build}
}

// button returns the heading's arrow and title.
func (f *fold) button(title *widgets.Element) *widgets.Element {
	const arrowSize = 8
	arrow := widgets.Label("").TextSize(arrowSize).Color(look.Dim).Size(arrowWidth, 0).Keep(&f.arrow)
	return widgets.Row(arrow, title).Gap(0).Color(look.Clear).OnClick(f.flip).Name(f.path + "/Fold")
}

// attach puts the body at the end of a block.
func (f *fold) attach(b *block, indent float32) {
	f.body = newBlock(b.column)
	f.body.column.GetLayout().SetPadding(ui.Insets{Left: indent})
}

func (f *fold) isUnfolded() bool {
	if unfolded, chosen := f.in.unfolded[f.path]; chosen {
		return unfolded
	}
	return f.usual
}

func (f *fold) flip() { f.setUnfolded(!f.isUnfolded()) }

func (f *fold) setUnfolded(unfolded bool) {
	f.in.unfolded[f.path] = unfolded
	f.in.stale = true
}

// rebuild has the rows made again.
func (f *fold) rebuild() {
	f.body.clear()
	f.built = false
}

func (f *fold) show() {
	unfolded := f.isUnfolded()
	if unfolded && !f.built {
		f.build(&f.body)
		f.built = true
	}
	arrow := "►"
	if unfolded {
		arrow = "▼"
	}
	f.setArrow(arrow)
	f.body.showIf(unfolded && len(f.body.shows) > 0)
}

// showEmpty is show for a fold that has nothing to unfold.
func (f *fold) showEmpty() {
	f.setArrow("")
	f.body.showIf(false)
}

func (f *fold) setArrow(arrow string) {
	if f.arrow != nil {
		f.arrow.GetWidget().SetText(arrow)
	}
}
