package facade

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/render/ui"
)

// Dropdown makes its object's Widget show one of several options, and open a list of them.
// Scripts on the object get OnValueChanged() when the player chooses another.
type Dropdown struct {
	control
	held ui.Dropdown
}

func init() { registerBuiltin((*Dropdown).heldValue) }

func (d *Dropdown) heldValue() *ui.Dropdown { return &d.held }

// NewDropdown returns a dropdown whose first option is selected.
func NewDropdown(options ...string) *Dropdown {
	d := &Dropdown{}
	change(d, "NewDropdown", func(row *ui.Dropdown) { row.Options = slices.Clone(options) })
	return d
}

// GetDropdown returns the object's Dropdown, or nil.
func (o *GameObject) GetDropdown() *Dropdown { return getBuiltin[*Dropdown](o, TypeDropdown) }

// GetType returns TypeDropdown.
func (*Dropdown) GetType() ComponentType { return TypeDropdown }

func (d *Dropdown) attach(o *GameObject) { attachControl(d, o, themedFace("")) }

// GetOptions returns a copy of the options.
func (d *Dropdown) GetOptions() []string { return slices.Clone(read(d, "Dropdown.GetOptions").Options) }

// SetOptions replaces the options. The selected index stays, or becomes the last if it is past that.
func (d *Dropdown) SetOptions(options []string) {
	change(d, "Dropdown.SetOptions", func(row *ui.Dropdown) {
		row.Options = slices.Clone(options)
		row.Selected = min(row.Selected, max(len(options)-1, 0))
	})
}

// GetSelected returns the index of the selected option.
func (d *Dropdown) GetSelected() int { return read(d, "Dropdown.GetSelected").Selected }

// SetSelected selects an option by its index. It calls no func or hook.
func (d *Dropdown) SetSelected(selected int) {
	change(d, "Dropdown.SetSelected", func(row *ui.Dropdown) { row.Selected = selected })
}

// GetOptionRect returns the corners of an option in the open list, as Widget.GetScreenRect does.
// Both are zero while the list is closed or the option is out of view.
func (d *Dropdown) GetOptionRect(option int) (min, max mgl32.Vec2) {
	o := d.owner("Dropdown.GetOptionRect")
	min, max, _ = internalsOf(o.scene).pointer.OptionRect(o.entity, option)
	return min, max
}

// IsInteractable reports whether the player can change it.
func (d *Dropdown) IsInteractable() bool { return !read(d, "Dropdown.IsInteractable").Disabled }

// SetInteractable with false greys it out.
func (d *Dropdown) SetInteractable(interactable bool) {
	write(d, "Dropdown.SetInteractable").Disabled = !interactable
}

// SetOnChange sets the func that the player's changes call, or with nil none. See Callbacks.
func (d *Dropdown) SetOnChange(onChange func(selected int)) {
	setFunc(d, "Dropdown.SetOnChange", dropdownFunc, withValue(onChange, func(o *GameObject) int { return o.GetDropdown().GetSelected() }))
}
