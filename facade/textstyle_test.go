package facade

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/samples"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems"
)

// drawnLetters returns the quads of a scene's glyphs, without their shadows.
func drawnLetters(s *Scene) []render.Quad {
	var c ui.Canvas
	ui.ScreenOf(s.World()).Draw(&c, 1280, 720)
	return slices.DeleteFunc(c.List().Quads, func(q render.Quad) bool {
		return q.Fill != render.FillGlyph || q.Color.Vec3() == mgl32.Vec3{}
	})
}

func letterColors(s *Scene) (colors []mgl32.Vec4) {
	for _, q := range drawnLetters(s) {
		colors = append(colors, q.Color)
	}
	return colors
}

func TestAParagraphGrowsDownAsItWraps(t *testing.T) {
	s := NewScene()
	o := s.NewGameObject("Story", NewParagraph("once upon a time", 20, 60))
	expectScreenRect(t, o.GetWidget(), 610, 322.5, 670, 397.5)
	o.GetWidget().SetSize(mgl32.Vec2{100, 0})
	expectScreenRect(t, o.GetWidget(), 590, 335, 690, 385)
	o.GetTextStyle().SetWrap(false)
	expectScreenRect(t, o.GetWidget(), 590, 347.5, 690, 372.5)
}

func TestLinesKeepToASideOfTheWidget(t *testing.T) {
	s := NewScene()
	font, err := asset.LoadFont(samples.Font(t, samples.DejaVu))
	expect.NoError(t, err)
	s.AddFont(font)
	style := NewTextStyle()
	s.NewGameObject("Button", NewButton("H\n\u05d0", 400, 100), style)
	for align, want := range map[TextAlign][]float32{
		TextAlignDefault: {640, 640},
		TextAlignLeft:    {447, 447},
		TextAlignCenter:  {640, 640},
		TextAlignRight:   {833, 833},
		TextAlignStart:   {447, 833},
	} {
		style.SetAlign(align)
		var middles []float32
		for _, q := range drawnLetters(s) {
			middles = append(middles, (q.Area[0]+q.Area[2])/2)
		}
		expect.Near(t, middles, want, 1.5)
	}
}

func TestPiecesAreColouredAndNeverReadAsMarkup(t *testing.T) {
	s := NewScene()
	style := NewParagraph("", 20, 600)
	const name = "<color=#00f>[b]{0}%s\\n&lt;"
	style.SetPieces(TextPiece{Text: "é"}, TextPiece{Text: name, Color: opaqueRed}, TextPiece{Text: "!"})
	o := s.NewGameObject("Chat", style)
	expect.Equal(t, o.GetWidget().GetText(), "é"+name+"!")
	white := []mgl32.Vec4{{1, 1, 1, 1}}
	expect.Equal(t, letterColors(s), slices.Concat(white, slices.Repeat([]mgl32.Vec4{opaqueRed}, len(name)), white))

	o.SetAlpha(0.5)
	o.GetWidget().SetColor(mgl32.Vec4{1, 1, 1, 0.5})
	style.SetPieces(TextPiece{Text: "a", Color: opaqueRed})
	o.GetWidget().SetText("a")
	expect.Equal(t, letterColors(s), []mgl32.Vec4{{0.25, 0, 0, 0.25}})
	o.GetWidget().SetText("b")
	expect.Equal(t, letterColors(s), []mgl32.Vec4{{0.25, 0.25, 0.25, 0.25}})
}

func TestABadStyleIsRefusedAndChangesNothing(t *testing.T) {
	s := NewScene()
	o := s.NewGameObject("Chat", NewParagraph("", 20, 600))
	style := o.GetTextStyle()
	style.SetPieces(TextPiece{Text: "kept", Color: opaqueRed})

	expect.Panic(t, func() { style.SetAlign(9) }, "SetAlign", "TextAlignLeft")
	expect.Panic(t, func() { style.SetSpans([]Span{{End: 2}, {Start: 1, End: 3}}) }, "SetSpans", "overlap")
	expect.Panic(t, func() { style.SetSpans([]Span{{Start: -1}}) }, "from 0 up")
	expect.Panic(t, func() { style.SetSpans(make([]Span, 4097)) }, "4,096")
	expect.Panic(t, func() { style.SetPieces(TextPiece{Text: "a", Color: mgl32.Vec4{255, 0, 0, 255}}) }, "SetPieces", "0 to 1")
	expect.Panic(t, func() { style.SetPieces(TextPiece{Text: strings.Repeat("a", 1<<16+1)}) }, "SetPieces", "65,536")
	expect.Equal(t, o.GetWidget().GetText(), "kept")
	expect.Equal(t, style.GetSpans(), []Span{{End: 4, Color: opaqueRed}})

	bare := s.NewGameObject("Bare", NewTextStyle()).GetTextStyle()
	expect.Panic(t, func() { bare.SetPieces() }, "add a Widget")
}

func TestAStyleIsKeptInFilesPrefabsAndSnapshots(t *testing.T) {
	font, err := asset.LoadFont(samples.Font(t, samples.DejaVu))
	expect.NoError(t, err)
	s := NewScene()
	o := s.NewGameObject("Story", NewParagraph("", 20, 100))
	style := o.GetTextStyle()
	style.SetAlign(TextAlignRight)
	style.SetPieces(TextPiece{Text: "AVATAR "}, TextPiece{Text: "in red", Color: opaqueRed})
	plain := drawnLetters(s)
	style.SetFont(font)
	want := drawnLetters(s)
	expect.NotEqual(t, want[0], plain[0])

	var file bytes.Buffer
	expect.NoError(t, s.Save(&file))
	loaded := NewScene()
	expect.NoError(t, loaded.Load(&file))
	expect.Equal(t, drawnLetters(loaded), want)

	copies := NewScene()
	copies.Instantiate(PrefabOf(o), Placement{})
	expect.Equal(t, drawnLetters(copies), want)

	var snapshot systems.Snapshot
	err = s.Engine().Snapshot(&snapshot)
	expect.NoError(t, err)
	style.SetPieces(TextPiece{Text: "later"})
	style.SetFont(nil)
	expect.NoError(t, s.Engine().Restore(&snapshot))
	expect.Equal(t, drawnLetters(s), want)
}
