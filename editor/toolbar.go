package editor

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/editor/internal/chrome"
	"github.com/facet/facet/editor/internal/icon"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/editor/internal/play"
	"github.com/facet/facet/editor/internal/view"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/render/ui"
)

const (
	toolbarHeight = 32
	groupGap      = 14
)

// toolbar is the row of buttons at the top.
type toolbar struct {
	bar     *facade.GameObject
	buttons []*toolButton
}

type toolButton struct {
	object *facade.GameObject
	// These are asked only once the file has opened. A nil isOn means never.
	canUse, isOn func() bool
}

func (e *editor) toolbarElement() *widgets.Element {
	editing := func() bool { return !e.isPlaying() }
	always := func() bool { return true }
	tool := func(name, tip string, picture icon.Icon, tool view.Tool) *widgets.Element {
		choose := func() { e.view.SetTool(tool) }
		isChosen := func() bool { return e.view.Tool() == tool }
		return e.toolbar.add(name, tip, choose, editing, isChosen, chrome.Picture(picture))
	}
	add := e.toolbar.add

	file := buttonGroup(
		add("Save", "Save (Ctrl+S)", e.save, always, nil, chrome.Picture(icon.Save)),
		add("Undo", "Undo (Ctrl+Z)", e.undo, func() bool { return editing() && e.doc.CanUndo() }, nil, chrome.Picture(icon.Undo)),
		add("Redo", "Redo (Ctrl+Y)", e.redo, func() bool { return editing() && e.doc.CanRedo() }, nil, chrome.Picture(icon.Redo)),
	)
	tools := buttonGroup(
		tool("Move", "Move (W)", icon.Move, view.Move),
		tool("Turn", "Turn (E)", icon.Turn, view.Rotate),
		tool("Scale", "Scale (R)", icon.Scale, view.Scale),
	)
	options := buttonGroup(
		add("Local", "Use the object's own axes (X)", e.toggleLocal, editing, func() bool { return e.view.IsLocal() }, widgets.Label("Local")),
		add("Snap", "Move, turn, scale and drop in steps", e.toggleSnapping, editing, func() bool { return e.view.IsSnapping() }, widgets.Label("Snap")),
		add("Show", "Choose what the view shows", e.openShowMenu, editing, nil, widgets.Label("Show"), chrome.Picture(icon.Unfolded)),
	)
	isPaused := func() bool { return e.session.State() == play.Paused }
	transport := buttonGroup(
		add("Play", "Play, or stop (Ctrl+P)", e.togglePlay, always, e.isPlaying, chrome.Picture(icon.Play)),
		add("Pause", "Pause (Ctrl+Shift+P)", e.togglePause, e.isPlaying, isPaused, chrome.Picture(icon.Pause)),
		add("Step", "Run one frame (Ctrl+Alt+P)", e.stepOnce, always, nil, chrome.Picture(icon.Step)),
		add("Stop", "Stop, and bring the scene back (Ctrl+P)", e.stop, e.isPlaying, nil, chrome.Picture(icon.Stop)),
	)
	return widgets.Row(widgets.Row(file, tools, options).Gap(groupGap).Grow(1), transport, widgets.Spacer()).
		Name("Toolbar").Keep(&e.toolbar.bar).Color(look.Header).Size(0, toolbarHeight).EdgePadding(ui.Insets{Left: look.Padding, Right: look.Padding})
}

func buttonGroup(buttons ...*widgets.Element) *widgets.Element { return widgets.Row(buttons...).Gap(2) }

func (t *toolbar) add(name, tip string, onClick func(), canUse, isOn func() bool, contents ...*widgets.Element) *widgets.Element {
	b := &toolButton{canUse: canUse, isOn: isOn}
	t.buttons = append(t.buttons, b)
	return chrome.Button(name, onClick, contents...).Tooltip(tip).Keep(&b.object)
}

func (e *editor) updateToolbar() {
	for _, b := range e.toolbar.buttons {
		canUse := e.doc != nil && b.canUse()
		if button := b.object.GetButton(); button.IsInteractable() != canUse {
			button.SetInteractable(canUse)
		}
		color := look.Button
		if canUse && b.isOn != nil && b.isOn() {
			color = look.Selected
		}
		setColor(b.object, color)
	}
	color := look.Header
	if e.isPlaying() {
		color = look.Playing
	}
	setColor(e.toolbar.bar, color)
}

func setColor(o *facade.GameObject, color mgl32.Vec4) {
	if widget := o.GetWidget(); widget.GetColor() != color {
		widget.SetColor(color)
	}
}

func (e *editor) toggleLocal() { e.view.SetLocal(!e.view.IsLocal()) }

func (e *editor) toggleSnapping() { e.view.SetSnapping(!e.view.IsSnapping()) }

func (e *editor) openShowMenu() {
	item := func(label string, flag view.Guides) chrome.Item {
		item := chrome.Item{Label: label, Do: func() { e.view.SetShown(e.view.Shown() ^ flag) }}
		if e.view.Shown()&flag != 0 {
			item.Icon = icon.Check
		}
		return item
	}
	e.popup.MenuUnder(e.ui.Find("Show"),
		item("Grid", view.Grid),
		item("Colliders", view.Colliders),
		item("Lights", view.Lights),
		item("Navigation mesh", view.NavMesh),
	)
}
