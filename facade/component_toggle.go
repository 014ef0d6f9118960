package facade

import (
	"github.com/facet/facet/render/ui"
)

// Toggle makes its object's Widget a switch, with the widget's text beside it. Scripts on the object get OnValueChanged() when the player flips it.
type Toggle struct {
	control
	held ui.Toggle
	face *ui.Widget // It is given to an object that has no Widget.
}

func init() { registerBuiltin((*Toggle).heldValue) }

func (t *Toggle) heldValue() *ui.Toggle { return &t.held }

// NewToggle returns a toggle that is off. It gives its object a widget with that label, unless it has one already.
func NewToggle(label string) *Toggle { return &Toggle{face: themedFace(label)} }

// GetToggle returns the object's Toggle, or nil.
func (o *GameObject) GetToggle() *Toggle { return getBuiltin[*Toggle](o, TypeToggle) }

// GetType returns TypeToggle.
func (*Toggle) GetType() ComponentType { return TypeToggle }

func (t *Toggle) attach(o *GameObject) { attachControl(t, o, t.face) }

// IsOn reports whether the switch is on.
func (t *Toggle) IsOn() bool { return read(t, "Toggle.IsOn").On }

// SetOn sets the switch. It calls no func or hook.
func (t *Toggle) SetOn(on bool) { write(t, "Toggle.SetOn").On = on }

// IsInteractable reports whether the player can change it.
func (t *Toggle) IsInteractable() bool { return !read(t, "Toggle.IsInteractable").Disabled }

// SetInteractable with false greys it out.
func (t *Toggle) SetInteractable(interactable bool) {
	write(t, "Toggle.SetInteractable").Disabled = !interactable
}

// SetOnChange sets the func that the player's changes call, or with nil none. See Callbacks.
func (t *Toggle) SetOnChange(onChange func(on bool)) {
	setFunc(t, "Toggle.SetOnChange", toggleFunc, withValue(onChange, func(o *GameObject) bool { return o.GetToggle().IsOn() }))
}
