package facade

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render/ui"
)

// TextStyle wraps, aligns and colours the text or the label of its object's Widget.
type TextStyle struct {
	proxy
	held ui.TextStyle
	face *ui.Widget // It is given to an object that has no Widget.
}

func init() { registerBuiltin((*TextStyle).heldValue) }

func (s *TextStyle) heldValue() *ui.TextStyle { return &s.held }

// TextAlign is the side of a widget that the lines of its text keep to.
type TextAlign = ui.TextAlign

// The alignments. The default aligns a text as its anchor is, and centres a label. Start is the side where each paragraph's script begins.
const (
	TextAlignDefault = ui.TextAlignDefault
	TextAlignLeft    = ui.TextAlignLeft
	TextAlignCenter  = ui.TextAlignCenter
	TextAlignRight   = ui.TextAlignRight
	TextAlignStart   = ui.TextAlignStart
)

// Span colours a range of a text's bytes.
type Span = ui.Span

// TextPiece is a part of a text. With no Color it has that of the widget's text.
type TextPiece struct {
	Text  string
	Color mgl32.Vec4
}

// NewTextStyle returns a style that changes nothing yet.
func NewTextStyle() *TextStyle { return &TextStyle{} }

// NewParagraph returns a style that wraps, with TextAlignStart. It gives its object a white text of that size and width,
// unless it has a Widget already.
func NewParagraph(text string, size, width float32) *TextStyle {
	face := newWidget("NewParagraph", ui.Text, func(w *ui.Widget) {
		w.Text = text
		w.TextSize = size
		w.Size[0] = width
	})
	return &TextStyle{held: ui.TextStyle{Wrap: true, Align: ui.TextAlignStart}, face: &face.held}
}

// GetTextStyle returns the object's TextStyle, or nil.
func (o *GameObject) GetTextStyle() *TextStyle { return getBuiltin[*TextStyle](o, TypeTextStyle) }

// GetType returns TypeTextStyle.
func (*TextStyle) GetType() ComponentType { return TypeTextStyle }

// attach also gives the object the paragraph's text.
func (s *TextStyle) attach(o *GameObject) { attachWithFace(s, o, s.face) }

// GetWrap reports whether lines break at the widget's width.
func (s *TextStyle) GetWrap() bool { return read(s, "TextStyle.GetWrap").Wrap }

// SetWrap breaks lines at the widget's width: between words if it can, and else between letters.
func (s *TextStyle) SetWrap(wrap bool) { write(s, "TextStyle.SetWrap").Wrap = wrap }

// GetAlign returns the alignment.
func (s *TextStyle) GetAlign() TextAlign { return read(s, "TextStyle.GetAlign").Align }

// SetAlign has the lines keep to a side of the widget, whatever its anchor is.
func (s *TextStyle) SetAlign(align TextAlign) {
	change(s, "TextStyle.SetAlign", func(row *ui.TextStyle) { row.Align = align })
}

// GetFont returns the font that was set, or nil.
func (s *TextStyle) GetFont() *asset.Font { return read(s, "TextStyle.GetFont").Font }

// SetFont sets the text in a font. What that lacks comes from the built-in font and the added ones, as all does with nil.
func (s *TextStyle) SetFont(font *asset.Font) { write(s, "TextStyle.SetFont").Font = font }

// GetSpans returns a copy of the coloured ranges.
func (s *TextStyle) GetSpans() []Span { return slices.Clone(read(s, "TextStyle.GetSpans").Spans) }

// SetSpans colours ranges of the text's bytes, which must be in order and must not overlap.
// They last until Widget.SetText sets another text.
func (s *TextStyle) SetSpans(spans []Span) {
	change(s, "TextStyle.SetSpans", func(row *ui.TextStyle) { row.Spans = slices.Clone(spans) })
}

// SetPieces sets the widget's text to the pieces in a row, and colours each. No text is read as markup, so a piece may be a player's.
func (s *TextStyle) SetPieces(pieces ...TextPiece) {
	var text strings.Builder
	var spans []Span
	for _, piece := range pieces {
		start := text.Len()
		text.WriteString(piece.Text)
		if piece.Color != (mgl32.Vec4{}) {
			spans = append(spans, Span{Start: start, End: text.Len(), Color: piece.Color})
		}
	}

	const call = "TextStyle.SetPieces"
	if s.object == nil && s.face != nil {
		face := Widget{held: *s.face}
		change(&face, call, func(row *ui.Widget) { row.Text = text.String() })
		change(s, call, func(row *ui.TextStyle) { row.Spans = spans })
		s.face = &face.held
		return
	}
	widget := s.owner(call).GetWidget()
	if widget == nil {
		s.refuse(call, "add a Widget to the object first, or begin with NewParagraph")
	}
	if err := (&ui.TextStyle{Spans: spans}).Check(); err != nil {
		s.refuse(call, err.Error())
	}
	change(widget, call, func(row *ui.Widget) { row.Text = text.String() })
	write(s, call).Spans = spans
}

// dropSpans takes the colours off a text that has been replaced, as they were ranges of the old one.
func (o *GameObject) dropSpans() {
	styles := ecs.Read[ui.TextStyle](o.scene.world)
	if style := styles.Of(o.entity); style != nil && len(style.Spans) > 0 {
		ecs.Write[ui.TextStyle](o.scene.world).Of(o.entity).Spans = nil
	}
}
