package facade

import (
	"github.com/facet/facet/render/ui"
)

// DragDrop lets its object's Widget be dragged, or take what is dropped, or both. A drop moves nothing:
// scripts on the target get OnDrop(dragged *GameObject), and decide.
type DragDrop struct {
	control
	held ui.DragDrop
}

func init() { registerBuiltin((*DragDrop).heldValue) }

func (d *DragDrop) heldValue() *ui.DragDrop { return &d.held }

// NewDraggable returns a DragDrop that can be dragged.
func NewDraggable() *DragDrop { return &DragDrop{held: ui.DragDrop{Draggable: true}} }

// NewDropTarget returns a DragDrop that takes drops.
func NewDropTarget() *DragDrop { return &DragDrop{held: ui.DragDrop{Target: true}} }

// GetDragDrop returns the object's DragDrop, or nil.
func (o *GameObject) GetDragDrop() *DragDrop { return getBuiltin[*DragDrop](o, TypeDragDrop) }

// GetType returns TypeDragDrop.
func (*DragDrop) GetType() ComponentType { return TypeDragDrop }

func (d *DragDrop) attach(o *GameObject) { attachControl(d, o, nil) }

// IsDraggable reports whether the widget can be dragged.
func (d *DragDrop) IsDraggable() bool { return read(d, "DragDrop.IsDraggable").Draggable }

// SetDraggable says whether the widget can be dragged.
func (d *DragDrop) SetDraggable(draggable bool) {
	write(d, "DragDrop.SetDraggable").Draggable = draggable
}

// IsTarget reports whether the widget takes drops.
func (d *DragDrop) IsTarget() bool { return read(d, "DragDrop.IsTarget").Target }

// SetTarget says whether the widget takes drops, also on its descendants. It does so even if it lets the pointer through.
func (d *DragDrop) SetTarget(target bool) { write(d, "DragDrop.SetTarget").Target = target }

// SetOnDrop sets the func that a drop on this target calls, or with nil none. See Callbacks.
func (d *DragDrop) SetOnDrop(onDrop func(target, dragged *GameObject)) {
	setFunc(d, "DragDrop.SetOnDrop", dropFunc, onDrop)
}
