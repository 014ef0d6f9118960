package facade

import (
	"github.com/facet/facet/render/ui"
)

// TextField makes its object's Widget a line of text that the player edits.
// Scripts on the object get OnValueChanged() for each edit, and OnSubmit() for Enter.
type TextField struct {
	control
	held ui.TextField
}

func init() { registerBuiltin((*TextField).heldValue) }

func (t *TextField) heldValue() *ui.TextField { return &t.held }

// NewTextField returns an empty field, which shows a placeholder until it has a text.
func NewTextField(placeholder string) *TextField {
	t := &TextField{}
	change(t, "NewTextField", func(row *ui.TextField) { row.Placeholder = placeholder })
	return t
}

// GetTextField returns the object's TextField, or nil.
func (o *GameObject) GetTextField() *TextField { return getBuiltin[*TextField](o, TypeTextField) }

// GetType returns TypeTextField.
func (*TextField) GetType() ComponentType { return TypeTextField }

func (t *TextField) attach(o *GameObject) { attachControl(t, o, themedFace("")) }

// GetText returns the text.
func (t *TextField) GetText() string { return read(t, "TextField.GetText").Text }

// SetText sets the text, which is cleaned and cut as a paste is, since it may be a player's. It calls no func or hook.
func (t *TextField) SetText(text string) { write(t, "TextField.SetText").SetText(text) }

// GetPlaceholder returns what shows while the text is empty.
func (t *TextField) GetPlaceholder() string { return read(t, "TextField.GetPlaceholder").Placeholder }

// SetPlaceholder sets what shows while the text is empty.
func (t *TextField) SetPlaceholder(placeholder string) {
	change(t, "TextField.SetPlaceholder", func(row *ui.TextField) { row.Placeholder = placeholder })
}

// GetMaxLength returns what SetMaxLength has set.
func (t *TextField) GetMaxLength() int { return read(t, "TextField.GetMaxLength").MaxLength }

// SetMaxLength sets the most characters that the field holds, up to 4,096, and cuts the text to them. 0 means 4,096.
func (t *TextField) SetMaxLength(length int) {
	change(t, "TextField.SetMaxLength", func(row *ui.TextField) {
		row.MaxLength = length
		row.SetText(row.Text)
	})
}

// IsInteractable reports whether the player can change it.
func (t *TextField) IsInteractable() bool { return !read(t, "TextField.IsInteractable").Disabled }

// SetInteractable with false greys it out.
func (t *TextField) SetInteractable(interactable bool) {
	write(t, "TextField.SetInteractable").Disabled = !interactable
}

// SetOnChange sets the func that the player's changes call, or with nil none. See Callbacks.
func (t *TextField) SetOnChange(onChange func(text string)) {
	setFunc(t, "TextField.SetOnChange", textFieldFunc, withValue(onChange, func(o *GameObject) string { return o.GetTextField().GetText() }))
}

// SetOnSubmit sets the func that Enter calls, or with nil none. See Callbacks.
func (t *TextField) SetOnSubmit(onSubmit func(text string)) {
	setFunc(t, "TextField.SetOnSubmit", submitFunc, withValue(onSubmit, func(o *GameObject) string { return o.GetTextField().GetText() }))
}
