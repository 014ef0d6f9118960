package facade

import (
	"github.com/facet/facet/render/ui"
)

// Tooltip shows a text once the pointer or the focus has rested on its object's Widget, or on a descendant, for half a second.
type Tooltip struct {
	proxy
	held ui.Tooltip
}

func init() { registerBuiltin((*Tooltip).heldValue) }

func (t *Tooltip) heldValue() *ui.Tooltip { return &t.held }

// NewTooltip returns a tooltip with a text, which wraps.
func NewTooltip(text string) *Tooltip {
	t := &Tooltip{}
	change(t, "NewTooltip", func(row *ui.Tooltip) { row.Text = text })
	return t
}

// GetTooltip returns the object's Tooltip, or nil.
func (o *GameObject) GetTooltip() *Tooltip { return getBuiltin[*Tooltip](o, TypeTooltip) }

// GetType returns TypeTooltip.
func (*Tooltip) GetType() ComponentType { return TypeTooltip }

// GetText returns the text.
func (t *Tooltip) GetText() string { return read(t, "Tooltip.GetText").Text }

// SetText sets the text. An empty one shows nothing.
func (t *Tooltip) SetText(text string) {
	change(t, "Tooltip.SetText", func(row *ui.Tooltip) { row.Text = text })
}

// IsShown reports whether the tooltip is up.
func (t *Tooltip) IsShown() bool {
	o := t.ownerToRead("Tooltip.IsShown")
	return internalsOf(o.scene).pointer.Tooltip() == o.entity && t.GetText() != ""
}
