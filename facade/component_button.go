package facade

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/render/ui"
)

// Button makes its object's Widget take clicks: a left press and release, both on it or on its descendants.
// Scripts on the object get OnClick before that frame's Update, even at time scale 0.
type Button struct {
	control
	held ui.Button
	face *ui.Widget // It is given to an object that has no Widget.
}

func init() { registerBuiltin((*Button).heldValue) }

func (b *Button) heldValue() *ui.Button { return &b.held }

// NewButton returns a button that gives its object a rounded panel of that size with a label, unless it has a Widget already.
func NewButton(label string, width, height float32) *Button {
	face := newWidget("NewButton", ui.Panel, func(w *ui.Widget) {
		w.Text = label
		w.Size = mgl32.Vec2{width, height}
		w.Color = mgl32.Vec4{0.2, 0.33, 0.55, 1}
		w.CornerRadius = 6
	})
	return &Button{face: &face.held}
}

// GetButton returns the object's Button, or nil.
func (o *GameObject) GetButton() *Button { return getBuiltin[*Button](o, TypeButton) }

// GetType returns TypeButton.
func (*Button) GetType() ComponentType { return TypeButton }

// attach also gives the object the button's face.
func (b *Button) attach(o *GameObject) { attachControl(b, o, b.face) }

// SetOnClick sets the func that a click calls before the scripts' hooks, or with nil none. See Callbacks.
func (b *Button) SetOnClick(onClick func()) {
	setFunc(b, "Button.SetOnClick", clickFunc, ignoringArguments(onClick))
}

// IsInteractable reports whether the button takes clicks.
func (b *Button) IsInteractable() bool { return !read(b, "Button.IsInteractable").Disabled }

// SetInteractable with false greys the button out. It takes no clicks, but still keeps them from the game.
func (b *Button) SetInteractable(interactable bool) {
	write(b, "Button.SetInteractable").Disabled = !interactable
}

// WasClicked reports whether the button was clicked in this frame. Ask in Update, as a frame may have no fixed step, or several.
func (b *Button) WasClicked() bool {
	o := b.ownerToRead("Button.WasClicked")
	return internalsOf(o.scene).pointer.Clicked() == o.entity
}

// Click calls the button's func and the object's OnClick hooks now, if the button is active and interactable.
func (b *Button) Click() {
	if o := b.owner("Button.Click"); b.IsInteractable() && o.IsActiveInHierarchy() {
		o.notify(ui.Event{Kind: ui.Clicked})
	}
}

// IsHovered reports whether the pointer is over the button.
func (b *Button) IsHovered() bool {
	o := b.ownerToRead("Button.IsHovered")
	return internalsOf(o.scene).pointer.Hovered() == o.entity
}

// IsPressed reports whether a left press that began on the button still lasts.
func (b *Button) IsPressed() bool {
	o := b.ownerToRead("Button.IsPressed")
	return internalsOf(o.scene).pointer.Pressed() == o.entity
}
