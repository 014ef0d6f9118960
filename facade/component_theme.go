package facade

import (
	"github.com/facet/facet/render/ui"
)

// Theme gives its look to the controls, and the widgets with a role, at and beneath its object's Widget.
type Theme struct {
	proxy
	held ui.Theme
}

func init() { registerBuiltin((*Theme).heldValue) }

func (t *Theme) heldValue() *ui.Theme { return &t.held }

// NewTheme returns a theme with a look. Begin that with ui.DefaultTheme.
func NewTheme(look ui.Theme) *Theme {
	t := &Theme{}
	change(t, "NewTheme", func(row *ui.Theme) { *row = look })
	return t
}

// GetTheme returns the object's Theme, or nil.
func (o *GameObject) GetTheme() *Theme { return getBuiltin[*Theme](o, TypeTheme) }

// GetType returns TypeTheme.
func (*Theme) GetType() ComponentType { return TypeTheme }

// GetLook returns the theme's colours, sizes and pictures.
func (t *Theme) GetLook() ui.Theme { return *read(t, "Theme.GetLook") }

// SetLook restyles the subtree.
func (t *Theme) SetLook(look ui.Theme) {
	change(t, "Theme.SetLook", func(row *ui.Theme) { *row = look })
}
