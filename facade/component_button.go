package facade

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems"
)

// Button makes its object's Widget take clicks: a left press and release, both on it or on its descendants.
// Scripts on the object get OnClick before that frame's Update, even at time scale 0.
type Button struct {
	proxy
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
func (b *Button) attach(o *GameObject) {
	w := o.scene.world
	w.Defer(func() {
		attachProxy(b, o)
		if b.face != nil && !ecs.Has[ui.Widget](w, o.entity) {
			ecs.Set(w, o.entity, *b.face)
		}
	})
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

// Click calls the object's OnClick hooks now, if the button is active and interactable: for a key, a gamepad or a test.
func (b *Button) Click() {
	if o := b.owner("Button.Click"); b.IsInteractable() && o.IsActiveInHierarchy() {
		o.click()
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

// UITookPointer reports whether the pointer is over a panel, an image or a button, or a press that began on one
// lasts into this frame. The game should then ignore the mouse. Ask in Update.
//
//go:noinline
func (s *Scene) UITookPointer() bool { return internalsOf(s).pointer.Took() }

// installPointer comes after the scripts' own systems, so that Start comes before OnClick.
func (s *Scene) installPointer() {
	internalsOf(s).pointer = ui.PointerOf(s.world)
	s.engine.Add(systems.FrameStart, ecs.System{Name: "ui.Pointer", Run: func(*ecs.Context) {
		internalsOf(s).pointer.Step()
		if internalsOf(s).pointer.Clicked() != 0 {
			s.ObjectOf(internalsOf(s).pointer.Clicked()).click()
		}
	}})
}

func (o *GameObject) click() {
	var life lifecycle
	var buffer scriptBuffer
	for _, script := range o.orderedScripts(&buffer) {
		if script.Active() {
			callHook(&life, script, "OnClick", clickListener.OnClick)
		}
	}
	life.raise()
}
