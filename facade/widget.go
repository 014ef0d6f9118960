package facade

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render/ui"
)

// Widget shows a text, an image, a panel or a bar over the picture. Sizes are in points, of which every screen is 720 high.
// Colours are sRGB and an opacity, from 0 to 1. Make one with NewText, NewImage, NewPanel or NewBar.
type Widget struct{ proxy[ui.Widget] }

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
	change(&w.proxy, call, edit)
	return w
}

// GetWidget returns the object's Widget, or nil.
func (o *GameObject) GetWidget() *Widget { return proxyOf[ui.Widget, Widget](o) }

// GetType returns TypeWidget.
func (*Widget) GetType() ComponentType { return TypeWidget }

func (w *Widget) attach(o *GameObject) { w.attachAs(w, o) }

// GetColor returns the widget's colour.
func (w *Widget) GetColor() mgl32.Vec4 { return w.read("Widget.GetColor").Color }

// SetColor sets the colour of a panel, a text or a bar's fill, or an image's tint.
func (w *Widget) SetColor(color mgl32.Vec4) {
	change(&w.proxy, "Widget.SetColor", func(row *ui.Widget) { row.Color = color })
}

// GetText returns the text or the label.
func (w *Widget) GetText() string { return w.read("Widget.GetText").Text }

// SetText sets a text, whose lines are aligned as its anchor is, or any other widget's centred label.
func (w *Widget) SetText(text string) {
	change(&w.proxy, "Widget.SetText", func(row *ui.Widget) { row.Text = text })
}

// GetTextSize returns the size of an em, which is 20 points at first for a label.
func (w *Widget) GetTextSize() float32 { return w.read("Widget.GetTextSize").TextSize }

// SetTextSize sets the size of an em. A line is 1.25 times as high.
func (w *Widget) SetTextSize(size float32) {
	change(&w.proxy, "Widget.SetTextSize", func(row *ui.Widget) { row.TextSize = size })
}

// GetLabelColor returns the colour of the label, which is white at first.
func (w *Widget) GetLabelColor() mgl32.Vec4 { return w.read("Widget.GetLabelColor").LabelColor }

// SetLabelColor sets the colour of the label on a panel, an image or a bar.
func (w *Widget) SetLabelColor(color mgl32.Vec4) {
	change(&w.proxy, "Widget.SetLabelColor", func(row *ui.Widget) { row.LabelColor = color })
}

// GetTexture returns what an image shows.
func (w *Widget) GetTexture() *asset.Texture { return w.read("Widget.GetTexture").Texture }

// SetTexture sets what an image shows.
func (w *Widget) SetTexture(texture *asset.Texture) {
	change(&w.proxy, "Widget.SetTexture", func(row *ui.Widget) { row.Texture = texture })
}

// GetValue returns how much of a bar is filled.
func (w *Widget) GetValue() float32 { return w.read("Widget.GetValue").Value }

// SetValue sets how much of a bar is filled, which is clamped to between 0 and 1.
func (w *Widget) SetValue(value float32) {
	if value != value {
		w.refuse("Widget.SetValue", "give a number from 0 to 1", value)
	}
	w.write("Widget.SetValue").Value = min(max(value, 0), 1)
}

// GetTrackColor returns the colour beneath a bar's fill, which is a translucent black at first.
func (w *Widget) GetTrackColor() mgl32.Vec4 { return w.read("Widget.GetTrackColor").TrackColor }

// SetTrackColor sets the colour beneath a bar's fill.
func (w *Widget) SetTrackColor(color mgl32.Vec4) {
	change(&w.proxy, "Widget.SetTrackColor", func(row *ui.Widget) { row.TrackColor = color })
}

// GetCornerRadius returns how round the corners are.
func (w *Widget) GetCornerRadius() float32 { return w.read("Widget.GetCornerRadius").CornerRadius }

// SetCornerRadius rounds the corners. Half a square's side, or more, makes a circle.
func (w *Widget) SetCornerRadius(radius float32) {
	change(&w.proxy, "Widget.SetCornerRadius", func(row *ui.Widget) { row.CornerRadius = radius })
}

// GetBorder returns the border's width and colour.
func (w *Widget) GetBorder() (width float32, color mgl32.Vec4) {
	row := w.read("Widget.GetBorder")
	return row.BorderWidth, row.BorderColor
}

// SetBorder draws a line along the inside of the edge. On a round, transparent panel that makes a ring.
func (w *Widget) SetBorder(width float32, color mgl32.Vec4) {
	change(&w.proxy, "Widget.SetBorder", func(row *ui.Widget) {
		row.BorderWidth = width
		row.BorderColor = color
	})
}

// AddFont adds a font for the characters that the built-in one, and those added before, lack. Scene files do not keep it.
func (s *Scene) AddFont(font *asset.Font) { ui.ScreenOf(s.world).AddFont(font) }
