package facade

import (
	"github.com/facet/facet/render/ui"
)

// Skin gives its object's Widget a look from the theme, or pictures.
type Skin struct {
	proxy
	held ui.Skin
}

func init() { registerBuiltin((*Skin).heldValue) }

func (s *Skin) heldValue() *ui.Skin { return &s.held }

// NewSkin returns a skin with a role, which may be ui.RoleNone.
func NewSkin(role ui.Role) *Skin {
	s := &Skin{}
	change(s, "NewSkin", func(row *ui.Skin) { row.Role = role })
	return s
}

// GetSkin returns the object's Skin, or nil.
func (o *GameObject) GetSkin() *Skin { return getBuiltin[*Skin](o, TypeSkin) }

// GetType returns TypeSkin.
func (*Skin) GetType() ComponentType { return TypeSkin }

// GetRole returns the part of the theme that the widget takes.
func (s *Skin) GetRole() ui.Role { return read(s, "Skin.GetRole").Role }

// SetRole gives the theme's values to those of the widget's colours, text size, corner radius and border that are zero.
func (s *Skin) SetRole(role ui.Role) {
	change(s, "Skin.SetRole", func(row *ui.Skin) { row.Role = role })
}

// GetPictures returns what SetPictures has set.
func (s *Skin) GetPictures() ui.Pictures { return read(s, "Skin.GetPictures").Pictures }

// SetPictures fills the widget with a picture for each state of its control, which may be cut in nine.
func (s *Skin) SetPictures(pictures ui.Pictures) {
	change(s, "Skin.SetPictures", func(row *ui.Skin) { row.Pictures = pictures })
}
