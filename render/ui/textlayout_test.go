package ui

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/samples"
)

const (
	latinWords  = "The old keeper's lantern flickered all night at the cafe\u0301."
	koreanWords = "오래된 등대지기의 등불이 밤새 깜박였습니다."
	arabicWords = "كان مصباح الحارس العجوز يومض طوال الليل."
)

func koreanAndArabicFonts(t testing.TB) (fonts []*asset.Font) {
	for _, name := range []string{samples.Nanum, samples.DejaVu} {
		font, err := asset.LoadFont(samples.Font(t, name))
		expect.NoError(t, err)
		fonts = append(fonts, font)
	}
	return fonts
}

// paragraphScreen returns a screen with a wrapped, black text for each string, and their entities.
func paragraphScreen(t testing.TB, texts ...string) (*Screen, []ecs.Entity) {
	w := ecs.NewWorld()
	s := ScreenOf(w)
	for _, font := range koreanAndArabicFonts(t) {
		s.AddFont(font)
	}
	var entities []ecs.Entity
	for _, text := range texts {
		widget := NewWidget(Text)
		widget.Text = text
		widget.Color = black
		widget.Size[0] = 150
		entities = append(entities, w.Spawn(widget, TextStyle{Wrap: true, Align: TextAlignStart}))
	}
	return s, entities
}

func TestTheCaretStopsAtClustersAndWords(t *testing.T) {
	var fonts fontStack
	l := fonts.layOut("ne\u0301, don't\ngo", textOptions{size: 20, oneLine: true})
	expect.Equal(t, []int{l.nextStop(1), l.previousStop(4), l.previousStop(0), l.nextStop(14)}, []int{4, 1, 0, 14})
	expect.Equal(t, []int{l.nextWord(0), l.nextWord(4), l.previousWord(12), l.previousWord(6)}, []int{4, 11, 6, 0})
	expect.Equal(t, []int{l.offsetAt(-5), l.offsetAt(l.caretX(4) + 1), l.offsetAt(1e9)}, []int{0, 4, 14})
	expect.Equal(t, l.appendSelection(nil, 14, 0), []xRange{{0, l.size[0]}})
	expect.Equal(t, l.size[1], 25)

	empty := fonts.layOut("", textOptions{size: 20, oneLine: true})
	expect.Equal(t, []int{empty.offsetAt(9), empty.nextStop(0), empty.previousWord(0), int(empty.caretX(0))}, []int{0, 0, 0, 0})
}

func TestASelectionAcrossDirectionsHasSeveralRanges(t *testing.T) {
	fonts := fontStack{fallbacks: koreanAndArabicFonts(t)}
	l := fonts.layOut("ab\u05d0\u05d1", textOptions{size: 20, oneLine: true})
	expect.Equal(t, l.appendSelection(nil, 1, 4), []xRange{{l.caretX(1), l.caretX(2)}, {l.caretX(4), l.size[0]}})
	expect.Equal(t, len(l.appendSelection(nil, 1, 1)), 0)
}

func TestAStillUIAllocatesNothingAndShapesNoTextAgain(t *testing.T) {
	var texts []string
	for i := range 1000 {
		texts = append(texts, fmt.Sprint(i, latinWords), fmt.Sprint(i, koreanWords), fmt.Sprint(i, arabicWords))
	}
	s, entities := paragraphScreen(t, texts...)
	var c Canvas
	s.Draw(&c, 1280, 720)
	expect.NoAllocations(t, 3, func() { s.Draw(&c, 1280, 720) })
	s.Draw(&c, 2560, 1440)
	expect.Equal(t, s.fonts.textsSet+c.fonts.textsSet, len(texts))

	// A counter among them costs only itself.
	for frame := range 5 {
		ecs.Write[Widget](s.world).Of(entities[0]).Text = strconv.Itoa(frame)
		s.Draw(&c, 1280, 720)
	}
	expect.Equal(t, s.fonts.textsSet, len(texts)+5)
}

// counter returns a function that draws a frame with a label and a new number. The text is never on the heap.
func counter(c *Canvas, label string, fonts []*asset.Font) func() {
	score := int64(100000)
	return func() {
		score++
		var buffer [32]byte
		c.Begin(1280, 720, fonts...)
		c.Text(string(strconv.AppendInt(append(buffer[:0], label...), score, 10)), mgl32.Vec2{}, 20, white)
	}
}

var counterLabels = []string{"Score: ", "점수: ", "النتيجة: "}

func TestACounterAllocatesNothing(t *testing.T) {
	for _, label := range counterLabels {
		var c Canvas
		frame := counter(&c, label, koreanAndArabicFonts(t))
		for range 1000 {
			frame()
		}
		expect.NoAllocations(t, 1000, frame)
		expect.Equal(t, len(c.fonts.cache.byKey), keptFrames+1)
	}
}

func TestAScreenThatIsNeverDrawnKeepsFewLayouts(t *testing.T) {
	var fonts fontStack
	for i := range 2 * maxUndrawnLayouts {
		fonts.layOut(strconv.Itoa(i), textOptions{size: 20})
	}
	expect.Equal(t, len(fonts.cache.byKey), maxUndrawnLayouts)
}

func TestTheCacheIsBoundedAndKeepsWhatIsInUse(t *testing.T) {
	var fonts fontStack
	options := textOptions{size: 20}
	kept := fonts.layOut("kept", options)
	const texts = 30
	for i := range texts {
		fonts.layOut(strings.Repeat("a", 60000+i), options)
		expect.Same(t, fonts.layOut("kept", options), kept)
	}
	expect.Between(t, fonts.cache.bytes, maxCacheBytes*9/10, maxCacheBytes)
	expect.Between(t, len(fonts.cache.byKey), 15, texts-5)
}

func TestLinesBreakAlikeAtAnyScale(t *testing.T) {
	for _, text := range []string{latinWords, koreanWords, arabicWords} {
		areasAt := func(scale int) (areas []float32) {
			s, _ := paragraphScreen(t, text)
			var c Canvas
			s.Draw(&c, 1280*scale, 720*scale)
			for _, q := range c.List().Quads {
				area := q.Area.Mul(1 / float32(scale))
				areas = append(areas, area[:]...)
				expect.Between(t, area[0], 640-75-2, 640+75)
			}
			return areas
		}
		expect.Near(t, areasAt(2), areasAt(1), 2)
	}
}

func BenchmarkCounter(b *testing.B) {
	for _, label := range counterLabels {
		b.Run(label, func(b *testing.B) {
			frame := counter(new(Canvas), label, koreanAndArabicFonts(b))
			b.ReportAllocs()
			for b.Loop() {
				frame()
			}
		})
	}
}

func BenchmarkWrapAgain(b *testing.B) {
	for name, text := range map[string]string{"Latin": latinWords, "Korean": koreanWords, "Arabic": arabicWords} {
		b.Run(name, func(b *testing.B) {
			fonts := fontStack{fallbacks: koreanAndArabicFonts(b)}
			for i := 0; b.Loop(); i++ {
				fonts.beginFrame()
				fonts.layOut(text, textOptions{size: 20, width: float32(150 + i%8)})
			}
		})
	}
}
