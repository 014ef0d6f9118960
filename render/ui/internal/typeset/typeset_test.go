package typeset

import (
	"encoding/binary"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/format/typeface"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/samples"
	"github.com/facet/facet/internal/testutil/seeded"
	"pgregory.net/rapid"
)

var builtIn = (*typeface.Font)(asset.DefaultFont())

// fontsWith returns the built-in font, and then some of the samples.
func fontsWith(t *testing.T, names ...string) []*typeface.Font {
	fonts := []*typeface.Font{builtIn}
	for _, name := range names {
		font, err := asset.LoadFont(samples.Font(t, name))
		expect.NoError(t, err)
		fonts = append(fonts, (*typeface.Font)(font))
	}
	return fonts
}

func set(text string, options Options) *Layout {
	if options.Fonts == nil {
		options.Fonts = []*typeface.Font{builtIn}
	}
	var l Layout
	new(Typesetter).Set(&l, text, options)
	return &l
}

func widthOf(text string, fonts ...*typeface.Font) float32 {
	return set(text, Options{Fonts: fonts}).Width
}

// visualLines returns the character that each glyph stands for, from left to right.
func visualLines(l *Layout) (lines []string) {
	for _, line := range l.Lines {
		var runes []rune
		for _, glyph := range l.Glyphs[line.First:line.End] {
			r, _ := utf8.DecodeRune(l.Text[glyph.Offset:])
			runes = append(runes, r)
		}
		lines = append(lines, string(runes))
	}
	return lines
}

func idsOf(l *Layout) (ids []typeface.GlyphID) {
	for _, glyph := range l.Glyphs {
		ids = append(ids, glyph.ID)
	}
	return ids
}

func plainIDs(font *typeface.Font, text string) (ids []typeface.GlyphID) {
	for _, r := range text {
		ids = append(ids, font.Glyph(r))
	}
	return ids
}

func TestPairsAreKerned(t *testing.T) {
	dejaVu := fontsWith(t, samples.DejaVu)[1]
	expect.Between(t, widthOf("A", dejaVu)+widthOf("V", dejaVu)-widthOf("AV", dejaVu), 0.05, 0.08)
}

func TestTheShortcutsGiveWhatTheLibraryWould(t *testing.T) {
	var ts Typesetter
	tried := 0
	for r := range rune(0x2100) {
		if !standsAlone(r) || isControl(r) {
			continue
		}
		ts.segmenter.Init([]rune{'a', r, 'a'})
		clusters := 0
		for graphemes := ts.segmenter.GraphemeIterator(); graphemes.Next(); {
			clusters++
		}
		expect.Equal(t, clusters, 3)

		if id := builtIn.Glyph(r); id != 0 && r != softHyphen {
			shaped := ts.runs.shape([]rune{r}, run{font: builtIn, end: 1})
			expect.Equal(t, shaped, []shapedGlyph{{ID: id, advance: builtIn.Advance(id)}})
			tried++
		}
	}
	expect.Between(t, tried, 500, 700)
}

func TestMarksJoinTheirLetters(t *testing.T) {
	fonts := fontsWith(t, samples.Nanum, samples.DejaVu)
	expect.Equal(t, builtIn.Glyph('\u0301'), 0)
	expect.Equal(t, idsOf(set("e\u0301и\u0306", Options{Fonts: fonts})), plainIDs(builtIn, "éй"))

	// No font has a composed q with an accent, so letter and mark both come from the font that has the mark.
	l := set("q\u0301", Options{Fonts: fonts})
	expect.Equal(t, idsOf(l), plainIDs(fonts[2], "q\u0301"))
	expect.Equal(t, l.Width, widthOf("q", fonts[2]))
	expect.Equal(t, idsOf(set("q\u0301", Options{})), []typeface.GlyphID{builtIn.Glyph('q'), 0})

	expect.Equal(t, idsOf(set("\u1112\u1161\u11ab", Options{Fonts: fonts})), plainIDs(fonts[1], "한"))
	expect.Equal(t, len(set("q"+strings.Repeat("\u0301", 1000)+"q", Options{Fonts: fonts}).Glyphs), maxClusterRunes+1)
}

func TestArabicLettersJoin(t *testing.T) {
	fonts := fontsWith(t, samples.DejaVu)
	const (
		final   = "\ufe90"
		medial  = "\ufe92"
		initial = "\ufe91"
	)
	expect.Equal(t, idsOf(set("ببب", Options{Fonts: fonts})), plainIDs(fonts[1], final+medial+initial))

	// The same run is shaped by what stands beside it, though runs are cached.
	l := set("ب\u0640\n\u0628\x00\u0628\nب", Options{Fonts: fonts})
	expect.Equal(t, idsOf(l), plainIDs(fonts[1], "\u0640"+initial+final+initial+"ب"))
}

func TestLinesAreOrderedByDirection(t *testing.T) {
	options := Options{Fonts: fontsWith(t, samples.DejaVu)}
	for text, want := range map[string]string{
		"ab \u05d0\u05d1 cd":       "ab \u05d1\u05d0 cd",
		"ab \u05d0\u05d1 12 cd":    "ab 12 \u05d1\u05d0 cd",
		"\u05d0\u05d1 ab cd 12!":   "!ab cd 12 \u05d1\u05d0",
		"12 \u05d0\u05d1":          "\u05d1\u05d0 12",
		"\u2068\u05d0\u2069: 12 a": "\u05d0: 12 a",
		"ab\u202ecd ef":            "abcd ef",
	} {
		expect.Equal(t, visualLines(set(text, options)), []string{want})
	}

	l := set("\u05d0(\nab \u05d0\n12", options)
	expect.Equal(t, l.Glyphs[0].ID, builtIn.Glyph(')'))
	expect.Equal(t, []bool{l.Lines[0].RightToLeft, l.Lines[1].RightToLeft, l.Lines[2].RightToLeft}, []bool{true, false, false})

	options.Width = widthOf("\u05d0\u05d1 \u05d2\u05d3", options.Fonts...)
	expect.Equal(t, visualLines(set("\u05d0\u05d1 \u05d2\u05d3 \u05d4\u05d5", options)), []string{"\u05d3\u05d2 \u05d1\u05d0", "\u05d5\u05d4"})
}

func TestWhereLinesBreak(t *testing.T) {
	fonts := fontsWith(t, samples.Nanum, samples.MicroHei)
	for _, c := range []struct{ text, room, want string }{
		{"one two three", "one two", "one two|three"},
		{"one   two", "one t", "one|two"},
		{"one\n\ntwo\r\nsix\u2028ten\n", "one two", "one||two|six|ten|"},
		{"one \r\none \u200b", "one", "one|one"},
		{"well-known", "well-kno", "well-|known"},
		{"a 10\u00a0km", "a 10 kn", "a|10\u00a0km"},
		{"a nnnnnnn", "nnn", "a|nnn|nnn|n"},
		{"  nnnn", "  nn", "  nn|nn"},
		{"mm", "i", "m|m"},
		{"nn\u00adnn\u00adnn", "nnnn-", "nnnn\u00ad|nn"},
		{"nn\u00adnn\u00adnn", "nnnn", "nn\u00ad|nnnn"},
		{"nn\u00adnn", "nn", "nn|nn"},
		{"一二三四五", "一二", "一二|三四|五"},
		{"一二三。四", "一二三", "一二|三。四"},
		{"가나 다라마", "가나 다라", "가나|다라마"},
		{"가나다라마", "가나다", "가나다|라마"},
	} {
		l := set(c.text, Options{Fonts: fonts, Width: widthOf(c.room, fonts...)})
		expect.Equal(t, strings.Join(visualLines(l), "|"), c.want)
	}
	expect.Equal(t, idsOf(set("nn\u00adnn", Options{Width: widthOf("nn-")})), plainIDs(builtIn, "nn-nn"))
}

func hasInk(l *Layout) bool {
	return slices.ContainsFunc(l.Glyphs, func(glyph Glyph) bool {
		outline, _ := glyph.Font.Outline(glyph.ID)
		return glyph.ID == 0 || !outline.Rasterize(40, 0).Rect.Empty()
	})
}

func TestSpacesAndControlsHaveNoInk(t *testing.T) {
	var spaces, invisible int
	for r := range unicode.MaxRune {
		switch {
		case unicode.Is(unicode.Zs, r):
			expect.Between(t, widthOf(string(r)), 0.1, 1)
			spaces++
		case r != '\t' && unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp, unicode.Variation_Selector):
			expect.Equal(t, widthOf(string(r)), 0)
			invisible++
		default:
			continue
		}
		// A joiner makes a cluster of several runes, which takes another path.
		if hasInk(set(string(r), Options{})) || hasInk(set(string(r)+"\u200d", Options{})) {
			t.Errorf("%U has ink", r)
		}
	}
	expect.Equal(t, spaces, 17)
	expect.Between(t, invisible, 450, 550)

	expect.Equal(t, []float32{widthOf("\t"), widthOf("\u3000"), widthOf("\u2009"), widthOf("\u2007")}, []float32{2, 1, 0.2, widthOf("0")})
	expect.Equal(t, hasInk(set("\u3164\u2800", Options{})), false)
	expect.Equal(t, idsOf(set("한", Options{})), []typeface.GlyphID{0})
}

func TestBadBytesShowAsReplacementCharacters(t *testing.T) {
	l := set("a\xff\xe2\x82b\x00\x1bc", Options{OneLine: true})
	expect.Equal(t, idsOf(l), plainIDs(builtIn, "a\ufffd\ufffd\ufffdbc"))
	expect.Equal(t, l.Glyphs[4].Offset, 4)
}

var anyText = rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{
	"a", "word", "fi", "AV", " ", " ", "  ", "\n", "\r\n", "\t", "-", "(", ")", "12", ".", "\u00ad", "\u00a0", "\u2009",
	"\u0301", "\u200d", "\u200b", "\u200f", "\u202e", "\u2067", "\u2068", "\u2069", "\ufe0f", "\x00", "\x1c", "\u0085", "\xff", "\xe2\x82",
	"\u0644\u0627", "\u0628\u064e", "\u0661", "\u0600", "\u05d0", "한", "\u1112", "\u1161", "\u0915\u094d", "😀", "🇰",
}), 0, 24), func(parts []string) string { return strings.Join(parts, "") })

func TestAnyTextWrapsWholeAndAlikeAtItsOwnMeasure(t *testing.T) {
	fonts := fontsWith(t, samples.Nanum, samples.DejaVu)
	var used Typesetter
	var l Layout
	inked := func(l *Layout) []rune {
		runes := slices.DeleteFunc([]rune(strings.Join(visualLines(l), "")), func(r rune) bool { return unicode.IsSpace(r) || r == softHyphen })
		slices.Sort(runes)
		return runes
	}
	seeded.Check(t, func(t *rapid.T) {
		text := anyText.Draw(t, "text")
		options := Options{Fonts: fonts, Width: rapid.Float32Range(8, 16).Draw(t, "width")}
		used.Set(&l, text, options)
		fresh := set(text, options)
		expect.Equal(t, slices.Equal(l.Glyphs, fresh.Glyphs) && slices.Equal(l.Lines, fresh.Lines), true)
		expect.Equal(t, inked(&l), inked(set(text, Options{Fonts: fonts})))
		expect.AtMost(t, l.Width, options.Width+2*slack)

		if l.Width > 0 && l.Width <= options.Width {
			options.Width = l.Width
			expect.Equal(t, set(text, options).Lines, l.Lines)
		}
	})
}

func TestTheCaretWalksAnyTextBothWays(t *testing.T) {
	fonts := fontsWith(t, samples.Nanum, samples.DejaVu)
	seeded.Check(t, func(t *rapid.T) {
		text := anyText.Draw(t, "text")
		l := set(text, Options{Fonts: fonts, OneLine: true})
		expect.Equal(t, len(l.Lines), 1)
		var covered float32
		for offset := 0; offset < len(text); offset = l.NextStop(offset) {
			next := l.NextStop(offset)
			expect.Between(t, next, offset+1, len(text))
			expect.Equal(t, l.PreviousStop(next), offset)
			expect.Between(t, l.NextWord(offset), next, len(text))
			expect.Between(t, l.PreviousWord(next), 0, offset)
			expect.Within(t, l.CaretX(l.OffsetAt(l.CaretX(next))), l.CaretX(next), 1e-4)
			for left, right := range l.Selection(offset, next) {
				covered += right - left
			}
		}
		expect.Within(t, covered, l.Width, 1e-3)
	})
}

func TestTheCaretStandsWithinALigature(t *testing.T) {
	options := Options{Fonts: fontsWith(t, samples.DejaVu)[1:], OneLine: true}
	l := set("fi", options)
	expect.Equal(t, len(l.Glyphs), 1)
	expect.Equal(t, []float32{l.CaretX(0), l.CaretX(1), l.CaretX(2)}, []float32{0, l.Width / 2, l.Width})

	l = set("\u0644\u0627", options)
	expect.Equal(t, []float32{l.CaretX(0), l.CaretX(2), l.CaretX(4), l.Glyphs[0].X}, []float32{l.Width, l.Width / 2, 0, 0})
}

func TestAMutatedFontIsRefusedOrDrawn(t *testing.T) {
	data, err := os.ReadFile(samples.Font(t, samples.DejaVu))
	expect.NoError(t, err)
	random := rand.New(rand.NewPCG(1, 2))
	var refused, drawn int
	for record := range slices.Chunk(data[12:12+16*int(data[5])], 16) {
		for range 4 {
			mutated := slices.Clone(data)
			table := mutated[binary.BigEndian.Uint32(record[8:]):][:binary.BigEndian.Uint32(record[12:])]
			for range 8 {
				table[random.IntN(min(len(table), 1<<random.IntN(14)))] = byte(random.Uint32())
			}
			font, err := typeface.Parse(mutated, "")
			if err != nil {
				refused++
			} else if hasInk(set("AV fi q\u0301 \u0644\u0627\u0628\u064e", Options{Fonts: []*typeface.Font{font}, Width: 3})) {
				drawn++
			}
		}
	}
	expect.Between(t, refused, 4, 30)
	expect.Between(t, drawn, 40, 80)
}
