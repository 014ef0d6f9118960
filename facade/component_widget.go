package facade

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render/ui"
)

// Widget shows a text, an image, a panel or a bar over the picture. Sizes are in points, of which every screen is 720 high.
// Colours are sRGB and an opacity, from 0 to 1. Make one with NewText, NewImage, NewPanel or NewBar.
type Widget struct {
	proxy
	held ui.Widget
}

func init() { registerBuiltin((*Widget).heldValue) }

func (w *Widget) heldValue() *ui.Widget { return &w.held }

// NewText returns a white text whose em is size points. A \n begins a new line.
func NewText(text string, size float32) *Widget {
	return newWidget("NewText", ui.Text, func(w *ui.Widget) {
		w.Text = text
		w.TextSize = size
	})
}

// NewImage returns a texture stretched to a size.
func NewImage(texture *asset.Texture, width, height float32) *Widget {
	return newWidget("NewImage", ui.Image, func(w *ui.Widget) {
		w.Texture = texture
		w.Size = mgl32.Vec2{width, height}
	})
}

// NewPanel returns a rectangle of one colour.
func NewPanel(width, height float32, color mgl32.Vec4) *Widget {
	return newWidget("NewPanel", ui.Panel, func(w *ui.Widget) {
		w.Size = mgl32.Vec2{width, height}
		w.Color = color
	})
}

// NewBar returns a full bar, which fills a dark track from the left.
func NewBar(width, height float32, color mgl32.Vec4) *Widget {
	return newWidget("NewBar", ui.Bar, func(w *ui.Widget) {
		w.Size = mgl32.Vec2{width, height}
		w.Color = color
	})
}

func newWidget(call string, kind ui.Kind, edit func(*ui.Widget)) *Widget {
	w := &Widget{}
	w.held = ui.NewWidget(kind)
	change(w, call, edit)
	return w
}

// GetWidget returns the object's Widget, or nil.
func (o *GameObject) GetWidget() *Widget { return getBuiltin[*Widget](o, TypeWidget) }

// GetType returns TypeWidget.
func (*Widget) GetType() ComponentType { return TypeWidget }

// GetColor returns the widget's colour.
func (w *Widget) GetColor() mgl32.Vec4 { return read(w, "Widget.GetColor").Color }

// SetColor sets the colour of a panel, a text or a bar's fill, or an image's tint.
func (w *Widget) SetColor(color mgl32.Vec4) {
	change(w, "Widget.SetColor", func(row *ui.Widget) { row.Color = color })
}

// GetText returns the text or the label.
func (w *Widget) GetText() string { return read(w, "Widget.GetText").Text }

// SetText sets a text, whose lines are aligned as its anchor is, or any other widget's centred label.
func (w *Widget) SetText(text string) {
	changed := text != read(w, "Widget.SetText").Text
	change(w, "Widget.SetText", func(row *ui.Widget) { row.Text = text })
	if changed && w.object != nil {
		w.object.dropSpans()
	}
}

// GetTextSize returns the size of an em, which is 20 points at first for a label.
func (w *Widget) GetTextSize() float32 { return read(w, "Widget.GetTextSize").TextSize }

// SetTextSize sets the size of an em. A line is 1.25 times as high.
func (w *Widget) SetTextSize(size float32) {
	change(w, "Widget.SetTextSize", func(row *ui.Widget) { row.TextSize = size })
}

// GetLabelColor returns the colour of the label, which is white at first.
func (w *Widget) GetLabelColor() mgl32.Vec4 { return read(w, "Widget.GetLabelColor").LabelColor }

// SetLabelColor sets the colour of the label on a panel, an image or a bar.
func (w *Widget) SetLabelColor(color mgl32.Vec4) {
	change(w, "Widget.SetLabelColor", func(row *ui.Widget) { row.LabelColor = color })
}

// GetTexture returns what an image shows.
func (w *Widget) GetTexture() *asset.Texture { return read(w, "Widget.GetTexture").Texture }

// SetTexture sets what an image shows.
func (w *Widget) SetTexture(texture *asset.Texture) {
	change(w, "Widget.SetTexture", func(row *ui.Widget) { row.Texture = texture })
}

// GetValue returns how much of a bar is filled.
func (w *Widget) GetValue() float32 { return read(w, "Widget.GetValue").Value }

// SetValue sets how much of a bar is filled, which is clamped to between 0 and 1.
func (w *Widget) SetValue(value float32) {
	if value != value {
		w.refuse("Widget.SetValue", "give a number from 0 to 1", value)
	}
	write(w, "Widget.SetValue").Value = min(max(value, 0), 1)
}

// GetTrackColor returns the colour beneath a bar's fill, which is a translucent black at first.
func (w *Widget) GetTrackColor() mgl32.Vec4 { return read(w, "Widget.GetTrackColor").TrackColor }

// SetTrackColor sets the colour beneath a bar's fill.
func (w *Widget) SetTrackColor(color mgl32.Vec4) {
	change(w, "Widget.SetTrackColor", func(row *ui.Widget) { row.TrackColor = color })
}

// GetCornerRadius returns how round the corners are.
func (w *Widget) GetCornerRadius() float32 { return read(w, "Widget.GetCornerRadius").CornerRadius }

// SetCornerRadius rounds the corners. Half a square's side, or more, makes a circle.
func (w *Widget) SetCornerRadius(radius float32) {
	change(w, "Widget.SetCornerRadius", func(row *ui.Widget) { row.CornerRadius = radius })
}

// GetBorder returns the border's width and colour.
func (w *Widget) GetBorder() (width float32, color mgl32.Vec4) {
	row := read(w, "Widget.GetBorder")
	return row.BorderWidth, row.BorderColor
}

// SetBorder draws a line along the inside of the edge. On a round, transparent panel that makes a ring.
func (w *Widget) SetBorder(width float32, color mgl32.Vec4) {
	change(w, "Widget.SetBorder", func(row *ui.Widget) {
		row.BorderWidth = width
		row.BorderColor = color
	})
}

// AddFont adds a font for the characters that the built-in one, and those added before, lack. Scene files do not keep it.
func (s *Scene) AddFont(font *asset.Font) { ui.ScreenOf(s.world).AddFont(font) }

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
func (w *Widget) GetAnchor() Anchor { return read(w, "Widget.GetAnchor").Anchor }

// SetAnchor puts that point of the widget on the same point of the nearest widget above it in the hierarchy, or else of the screen.
func (w *Widget) SetAnchor(anchor Anchor) {
	change(w, "Widget.SetAnchor", func(row *ui.Widget) { row.Anchor = anchor })
}

// GetOffset returns how far the widget is from its anchor.
func (w *Widget) GetOffset() mgl32.Vec2 { return read(w, "Widget.GetOffset").Offset }

// SetOffset moves the widget from its anchor, with +Y down.
func (w *Widget) SetOffset(offset mgl32.Vec2) {
	change(w, "Widget.SetOffset", func(row *ui.Widget) { row.Offset = offset })
}

// GetSize returns the size that was set, which is zero at first for a text.
func (w *Widget) GetSize() mgl32.Vec2 { return read(w, "Widget.GetSize").Size }

// SetSize sets the width and height. Where one is 0, a text has that of its lines.
func (w *Widget) SetSize(size mgl32.Vec2) {
	change(w, "Widget.SetSize", func(row *ui.Widget) { row.Size = size })
}

// GetFillScreen reports whether the widget covers the screen.
func (w *Widget) GetFillScreen() bool { return read(w, "Widget.GetFillScreen").FillScreen }

// SetFillScreen has the widget cover the screen, whatever its size and offset.
func (w *Widget) SetFillScreen(fill bool) { write(w, "Widget.SetFillScreen").FillScreen = fill }

// GetOrder returns the widget's order.
func (w *Widget) GetOrder() int { return read(w, "Widget.GetOrder").Order }

// SetOrder puts a widget that has none above it in the hierarchy, with its descendants, over those of a lower order.
// Of equals, those that follow an object are beneath the rest, and older ones beneath newer.
func (w *Widget) SetOrder(order int) { write(w, "Widget.SetOrder").Order = order }

// GetBlocksPointer returns what SetBlocksPointer has set, which is true at first.
func (w *Widget) GetBlocksPointer() bool { return !read(w, "Widget.GetBlocksPointer").IgnoresPointer }

// SetBlocksPointer with false lets the pointer through a panel, an image or a button. A text or a bar always does.
func (w *Widget) SetBlocksPointer(blocks bool) {
	write(w, "Widget.SetBlocksPointer").IgnoresPointer = !blocks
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
	change(w, "Widget.Follow", func(row *ui.Widget) {
		row.Follows = target != nil
		row.Target = entity
		row.WorldOffset = worldOffset
	})
}

// GetFollowed returns the object that the widget follows, or nil, and the offset from it.
func (w *Widget) GetFollowed() (target *GameObject, worldOffset mgl32.Vec3) {
	scene := w.owner("Widget.GetFollowed").scene
	row := read(w, "Widget.GetFollowed")
	return scene.ObjectOf(row.Target), row.WorldOffset
}

// GetScreenRect returns the top left and bottom right corners, in the pixels of Input().MousePosition().
// Both are zero while the widget is hidden because of what it follows.
func (w *Widget) GetScreenRect() (min, max mgl32.Vec2) {
	o := w.owner("Widget.GetScreenRect")
	min, max, _ = ui.ScreenOf(o.scene.world).Rect(o.entity, o.scene.input.ScreenSize())
	return min, max
}

// ScrollIntoView moves the scroll views around an active widget by the least that shows it.
func (w *Widget) ScrollIntoView() {
	o := w.owner("Widget.ScrollIntoView")
	internalsOf(o.scene).pointer.ScrollIntoView(o.entity)
}

// attachWithFace attaches a component that needs a Widget, and gives the face to an object that has none. The face may be nil.
func attachWithFace(c builtin, o *GameObject, face *ui.Widget) {
	w := o.scene.world
	w.Defer(func() {
		attachProxy(c, o)
		if face != nil && !ecs.Has[ui.Widget](w, o.entity) {
			ecs.Set(w, o.entity, *face)
		}
	})
}

// themedFace returns a widget that takes its size from its control, and its look from the theme.
func themedFace(label string) *ui.Widget {
	return &newWidget("a control's constructor", ui.Panel, func(w *ui.Widget) { *w = ui.Widget{Anchor: ui.Center, Text: label} }).held
}
