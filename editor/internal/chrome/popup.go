package chrome

import (
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems/input"
)

// popupOrder puts a popup over all panels.
const popupOrder = 100

// Popup shows one menu or dialog at a time, which keeps the pointer from all else.
type Popup struct {
	scene   *facade.Scene
	root    *facade.GameObject // nil while none is open
	isMenu  bool
	escapes bool
}

// NewPopup returns a popup that is closed.
func NewPopup(scene *facade.Scene) *Popup { return &Popup{scene: scene} }

// IsOpen reports whether a menu or a dialog shows.
func (p *Popup) IsOpen() bool { return p.root != nil }

// Close takes away what shows.
func (p *Popup) Close() {
	if p.root != nil {
		p.root.SetActive(false)
		p.root.Destroy()
		p.root = nil
		p.scene.SetFocus(nil)
	}
}

// Update closes the popup on Escape, and a menu on a right click too.
func (p *Popup) Update() {
	keys := p.scene.Input().Uncaptured()
	if p.escapes && keys.JustPressed(input.KeyEscape) || p.isMenu && keys.JustPressed(input.MouseRight) {
		p.Close()
	}
}

// cover puts a built backdrop over the whole screen.
func (p *Popup) cover(backdrop *facade.GameObject) {
	p.Close()
	p.root = backdrop
	backdrop.AddComponent(facade.NewTheme(look.Theme()))
	backdrop.GetWidget().SetFillScreen(true)
	backdrop.GetWidget().SetOrder(popupOrder)
}
