package facade

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render/ui"
)

// Anchor is one of nine points of a rectangle.
type Anchor = ui.Anchor

// The anchors.
const (
	AnchorTopLeft     = ui.TopLeft
	AnchorTop         = ui.Top
	AnchorTopRight    = ui.TopRight
	AnchorLeft        = ui.Left
	AnchorCenter      = ui.Center
	AnchorRight       = ui.Right
	AnchorBottomLeft  = ui.BottomLeft
	AnchorBottom      = ui.Bottom
	AnchorBottomRight = ui.BottomRight
)

// GetAnchor returns the widget's anchor, which is AnchorCenter at first.
func (w *Widget) GetAnchor() Anchor { return w.read("Widget.GetAnchor").Anchor }

// SetAnchor puts that point of the widget on the same point of the nearest widget above it in the hierarchy, or else of the screen.
func (w *Widget) SetAnchor(anchor Anchor) {
	change(&w.proxy, "Widget.SetAnchor", func(row *ui.Widget) { row.Anchor = anchor })
}

// GetOffset returns how far the widget is from its anchor.
func (w *Widget) GetOffset() mgl32.Vec2 { return w.read("Widget.GetOffset").Offset }

// SetOffset moves the widget from its anchor, with +Y down.
func (w *Widget) SetOffset(offset mgl32.Vec2) {
	change(&w.proxy, "Widget.SetOffset", func(row *ui.Widget) { row.Offset = offset })
}

// GetSize returns the size that was set, which is zero at first for a text.
func (w *Widget) GetSize() mgl32.Vec2 { return w.read("Widget.GetSize").Size }

// SetSize sets the width and height. Where one is 0, a text has that of its lines.
func (w *Widget) SetSize(size mgl32.Vec2) {
	change(&w.proxy, "Widget.SetSize", func(row *ui.Widget) { row.Size = size })
}

// GetFillScreen reports whether the widget covers the screen.
func (w *Widget) GetFillScreen() bool { return w.read("Widget.GetFillScreen").FillScreen }

// SetFillScreen has the widget cover the screen, whatever its size and offset.
func (w *Widget) SetFillScreen(fill bool) { w.write("Widget.SetFillScreen").FillScreen = fill }

// GetOrder returns the widget's order.
func (w *Widget) GetOrder() int { return w.read("Widget.GetOrder").Order }

// SetOrder puts a widget that has none above it in the hierarchy, with its descendants, over those of a lower order.
// Of equals, those that follow an object are beneath the rest, and older ones beneath newer.
func (w *Widget) SetOrder(order int) { w.write("Widget.SetOrder").Order = order }

// GetBlocksPointer returns what SetBlocksPointer has set, which is true at first.
func (w *Widget) GetBlocksPointer() bool { return !w.read("Widget.GetBlocksPointer").IgnoresPointer }

// SetBlocksPointer with false lets the pointer through a panel, an image or a button. A text or a bar always does.
func (w *Widget) SetBlocksPointer(blocks bool) {
	w.write("Widget.SetBlocksPointer").IgnoresPointer = !blocks
}

// Follow puts the widget's anchor where the main camera shows the target's position plus an offset in world space.
// It is hidden while that is behind the camera, or the target is inactive or gone. The pointer goes through it
// and its descendants. The target may be the widget's own object. Nil stops the following.
func (w *Widget) Follow(target *GameObject, worldOffset mgl32.Vec3) {
	var entity ecs.Entity
	if !target.IsDestroyed() {
		entity = target.entity
		if w.object != nil && w.object.scene != target.scene {
			w.refuse("Widget.Follow", "give a target in the widget's own scene", target.name)
		}
	}
	change(&w.proxy, "Widget.Follow", func(row *ui.Widget) {
		row.Follows = target != nil
		row.Target = entity
		row.WorldOffset = worldOffset
	})
}

// GetFollowed returns the object that the widget follows, or nil, and the offset from it.
func (w *Widget) GetFollowed() (target *GameObject, worldOffset mgl32.Vec3) {
	scene := w.owner("Widget.GetFollowed").scene
	row := w.read("Widget.GetFollowed")
	return scene.ObjectOf(row.Target), row.WorldOffset
}

// GetScreenRect returns the top left and bottom right corners, in the pixels of Input().MousePosition().
// Both are zero while the widget is hidden because of what it follows.
func (w *Widget) GetScreenRect() (min, max mgl32.Vec2) {
	o := w.owner("Widget.GetScreenRect")
	min, max, _ = ui.ScreenOf(o.scene.world).Rect(o.entity, o.scene.input.ScreenSize())
	return min, max
}
